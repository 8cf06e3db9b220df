"""From a text to its tokens, each with what the lexicon says of it."""

from sentiglot.scoring import codes
from sentiglot.scoring.codes import Records, Scratch, Tables
from sentiglot.scoring.finding import find, find_word
from sentiglot.scoring.hashing import MISSING, probe
from sentiglot.scoring.ngrams import LONGEST_WORD
from sentiglot.scoring.splitting import IS_KNOWN, LINK, split
from sentiglot.text import alphabet as a
from sentiglot.text import patterns as p
from sentiglot.text.alphabet import Points
from sentiglot.text.compiled import compiled
from sentiglot.text.scanner import JOINER, SPACE, next_token, spell

_LONGEST_PHRASE = 12


@compiled
def match(tables: Tables, scratch: Scratch, text: Points, at: int, end: int) -> int:
    """Fills the scratch with the tokens of one text, and gives their number."""
    count, size, tag_end = 0, 0, 0
    while True:
        in_tag = at < tag_end
        if in_tag:
            start, at = _tag_part(tables, text, at, tag_end)
            kind, state = p.WORD, 0
        else:
            kind, start, at, state = next_token(
                text, tables.alphabet, at, end, tables.settings[0].elides
            )
        if kind == p.NOTHING:
            _join_phrases(tables, scratch, count)
            return count
        if kind == p.LINK or kind == p.ENTITY or start == at:
            continue
        stop = spell(
            text, tables.alphabet, kind, start, at, state, scratch.keys, scratch.origins, size
        )
        token = _begin(scratch, count, start, at, size, stop)
        count += 1
        if kind == p.RUN:
            split(tables, scratch, size, stop, codes.RUN_PIECE)
            count = _add_pieces(tables, scratch, count - 1)
        elif kind == p.WORD:
            count = _add_word(
                tables, scratch, count - 1, _in_capitals(tables, text, start, at), in_tag
            )
        elif kind == p.EMOJI or kind == p.EMOTICON:
            token.role, token.rules = codes.EMOJI, codes.EMOTICON * (kind == p.EMOTICON)
            # A joined emoji that we lack is read as its first picture.
            if (
                not find(tables, scratch, token, True)
                and stop > size + 1
                and scratch.keys[size + 1] == JOINER
            ):
                token.key_end = size + 1
                find(tables, scratch, token, True)
        else:
            token.role = codes.STOP if kind == p.PUNCTUATION else codes.HASHTAG
            find(tables, scratch, token, False)
            token.row, token.score, token.via = MISSING, 0.0, codes.NOT_FOUND
            if kind == p.HASHTAG:
                at, tag_end = start + 1, at
        size = scratch.tokens[count - 1].key_end + 1
        scratch.keys[size - 1] = SPACE


@compiled
def _begin(
    scratch: Scratch, number: int, start: int, end: int, key_start: int, key_end: int
) -> Records:
    token = scratch.tokens[number]
    token.start, token.end, token.key_start, token.key_end = start, end, key_start, key_end
    token.row, token.role, token.via, token.rules, token.score = (
        MISSING,
        codes.UNKNOWN,
        codes.NOT_FOUND,
        0,
        0.0,
    )
    token.is_phrase = False
    return token


@compiled
def _add_word(tables: Tables, scratch: Scratch, number: int, capitals: bool, in_tag: bool) -> int:
    """A word that is not found may be several in a hashtag, or hold subwords."""
    token = scratch.tokens[number]
    start, end = token.key_start, token.key_end
    token.rules = codes.CAPITALS * capitals
    may_be_several = (
        in_tag and end - start <= LONGEST_WORD and not find(tables, scratch, token, True)
    )
    if may_be_several and not split(tables, scratch, start, end, codes.EXACT):
        return _add_pieces(tables, scratch, number)
    if not find_word(tables, scratch, token) and tables.settings[0].has_subwords:
        split(tables, scratch, start, token.key_end, codes.SUBWORD)
        return _add_pieces(tables, scratch, number)
    return number + 1


@compiled
def _add_pieces(tables: Tables, scratch: Scratch, number: int) -> int:
    """Puts the pieces that `split` found in the place of a token, and gives the new count."""
    whole = scratch.tokens[number]
    end, first, last, rules = whole.end, whole.key_start, whole.key_end, whole.rules
    at, start = first, whole.start
    while at < last:
        stop = first + scratch.cuts[at - first, LINK]
        piece_end = scratch.origins[stop] if stop < last else end
        token = _begin(scratch, number, start, max(piece_end, start + 1), at, stop)
        token.rules = rules
        if find(tables, scratch, token, True) and not scratch.cuts[at - first, IS_KNOWN]:
            token.row, token.score, token.via = MISSING, 0.0, codes.NOT_FOUND
        at, start, number = stop, piece_end, number + 1
    return number + 1 if first == last else number


@compiled
def _in_capitals(tables: Tables, text: Points, start: int, end: int) -> bool:
    capitals = 0
    for at in range(start, end):
        if tables.alphabet[text[at], a.CLASS] & a.LOWER:
            return False
        capitals += tables.alphabet[text[at], a.CLASS] & a.UPPER != 0
    return capitals > 2


@compiled
def _tag_part(tables: Tables, text: Points, start: int, end: int) -> tuple[int, int]:
    """The next word of a hashtag, as underscores, digits and capitals divide it."""
    table, inside = tables.alphabet, a.LETTER | a.MARK | a.APOSTROPHE
    while start < end and not table[text[start], a.CLASS] & a.LETTER:
        start += 1
    at = min(start + 1, end)
    while at < end:
        before, here = table[text[at - 1], a.CLASS], table[text[at], a.CLASS]
        # The "N" of "BBCNews" begins a word, as does any capital after a small letter.
        begins = here & a.UPPER and (before & a.LOWER or table[text[at + 1], a.CLASS] & a.LOWER)
        if begins or not here & inside or (before ^ here) & a.DIGIT:
            break
        at += 1
    return start, at


@compiled
def _join_phrases(tables: Tables, scratch: Scratch, count: int) -> None:
    """Leftmost and longest first. A phrase's entry goes to its first word."""
    tokens, trial, first = scratch.tokens, scratch.tokens[count], 0
    while first < count - 1:
        token, last, bare = tokens[first], first, tokens[first].bare
        for following in range(first + 1, min(count, first + _LONGEST_PHRASE)):
            if probe(tables.slots, codes.PHRASE, bare) == MISSING:
                break
            _begin(scratch, count, 0, 0, token.key_start, tokens[following].key_end)
            if find(tables, scratch, trial, tables.settings[0].borrows):
                token.row, token.score, token.via, last = (
                    trial.row,
                    trial.score,
                    trial.via,
                    following,
                )
            bare = trial.bare
        token.is_phrase = last > first
        for rest in range(first + 1, last + 1):
            tokens[rest].role, tokens[rest].via, tokens[rest].row = (
                codes.PHRASE_REST,
                token.via,
                MISSING,
            )
            tokens[rest].score, tokens[rest].rules = 0.0, 0
        first = last + 1
