"""Finding known terms inside a string that has no spaces: a run, a compound or a hashtag."""

from typing import Final

from librt.vecs import vec
from mypy_extensions import i64

from sentiglot.reading.index import BEGINNING, WHOLE
from sentiglot.reading.table import EMPTY_HASH, MISSING, Table, extend
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at

# A preferred term costs 1 less for each of its letters.
_TERM_COST: Final = 1000
_UNKNOWN_LETTER_COST: Final = 2000
_SHORTEST_WORD: Final = 3
_LONGEST_PIECE: Final = 64

# A piece's start and end, and whether it is a term. If not, it is letters that were left over.
Piece = tuple[int, int, bool]


def split(
    key: str, tables: list[Table], preferred: Table | None = None, whole_words: bool = False
) -> list[Piece]:
    """Cuts a key into the fewest terms of the tables, which `index.pieces_of` made.

    With `whole_words` the tables are lexicons' rows, and the shortest words are passed over, as
    they would be found in anything. A tie goes to long terms of `preferred`, so that "不太好" keeps
    its negator "不太", and then to the longer last piece, since Chinese words bind to the right.

    >>> from sentiglot.reading.index import pieces_of
    >>> split("我很快乐", [pieces_of(["快乐"])])
    [(0, 2, False), (2, 4, True)]
    """
    size: i64 = len(key)
    # For each place: the cost of the best way to it, and where that way's last piece starts.
    costs = vec[i64]([_UNKNOWN_LETTER_COST * size + 1] * (size + 1))
    starts, is_term = vec[i64]([0] * (size + 1)), vec[bool]([False] * (size + 1))
    costs[0] = 0
    for start in range(size):
        cost = costs[start]
        if cost + _UNKNOWN_LETTER_COST < costs[start + 1]:
            costs[start + 1] = cost + _UNKNOWN_LETTER_COST
            starts[start + 1], is_term[start + 1] = start, False
        if not _may_cut(key, start):
            continue
        hash_: i64 = EMPTY_HASH
        for end in range(start + 1, min(size, start + _LONGEST_PIECE) + 1):
            hash_ = extend(hash_, ord(key[end - 1]))
            if whole_words and end - start < _SHORTEST_WORD:
                continue
            found: i64 = MISSING if preferred is None else preferred.get(hash_)
            total = cost + _TERM_COST - (end - start if found == WHOLE else 0)
            for table in tables:
                found = max(found, table.get(hash_))
            if whole_words:
                found = WHOLE if found != MISSING else BEGINNING
            if found == MISSING:
                break
            if found == WHOLE and total < costs[end] and _may_cut(key, end):
                costs[end], starts[end], is_term[end] = total, start, True

    pieces: list[Piece] = []
    end = size
    while end:
        start = starts[end]
        while start and not is_term[end] and not is_term[start]:
            start = starts[start]
        pieces.append((start, end, is_term[end]))
        end = start
    pieces.reverse()
    return pieces


def hashtag_word(text: str, start: i64, end: i64) -> tuple[i64, i64]:
    """The next word of a hashtag, as underscores, digits and capitals divide it.

    >>> hashtag_word("#BBCNews", 1, 8), hashtag_word("#BBCNews", 4, 8)
    ((1, 4), (4, 8))
    """
    while start < end and not classes_at(text, start) & c.LETTER:
        start += 1
    at = min(start + 1, end)
    while at < end:
        before, here = classes_at(text, at - 1), classes_at(text, at)
        # The "N" of "BBCNews" begins a word, as does any capital after a small letter.
        begins = here & c.UPPER and (before | classes_at(text, at + 1)) & c.LOWER
        if begins or not here & (c.LETTER | c.MARK | c.APOSTROPHE) or (before ^ here) & c.DIGIT:
            break
        at += 1
    return start, at


def _may_cut(key: str, at: i64) -> bool:
    if at == 0 or at == len(key):
        return True
    return not (classes_at(key, at - 1) & c.LEANS_ON or classes_at(key, at) & c.LEANS_BACK)
