"""Finding known terms inside a string that has no spaces: a run, a compound or a hashtag."""

from sentiglot.scoring import codes
from sentiglot.scoring.codes import Scratch, Tables
from sentiglot.scoring.hashing import EMPTY, MISSING, probe, step
from sentiglot.text import alphabet as a
from sentiglot.text.compiled import compiled

# The columns of `Scratch.cuts`. After `split`, LINK leads from each piece's start to its end.
COST, LINK, IS_KNOWN = range(3)
_UNKNOWN_LETTER_COST = 2
_SHORTEST_WORD, _LONGEST_PIECE = 3, 64


@compiled
def split(tables: Tables, scratch: Scratch, start: int, end: int, heading: int) -> int:
    """Cuts a key into the fewest terms under the heading, and gives how many letters are left over.

    A tie goes to the longer last piece, as Chinese words tend to bind to the right.
    """
    cuts, size = scratch.cuts, end - start
    for at in range(size + 1):
        cuts[at, COST] = (_UNKNOWN_LETTER_COST * size + 1) * (at > 0)
    for at in range(size):
        _offer(scratch, at, at + 1, _UNKNOWN_LETTER_COST, False)
        if at and not _may_cut(tables, scratch, start + at):
            continue
        hash_ = EMPTY
        for stop in range(at + 1, min(size, at + _LONGEST_PIECE) + 1):
            hash_ = step(hash_, scratch.keys[start + stop - 1])
            found = _piece(tables, heading, hash_, stop - at)
            if found == MISSING:
                break
            if found == codes.WHOLE and (stop == size or _may_cut(tables, scratch, start + stop)):
                _offer(scratch, at, stop, 1, True)

    # Turns the links around, and joins letters that are left over side by side.
    left_over, stop, at, known = 0, size, cuts[size, LINK], cuts[size, IS_KNOWN]
    while stop:
        while at and not known and not cuts[at, IS_KNOWN]:
            at = cuts[at, LINK]
        before, known_before = cuts[at, LINK], cuts[at, IS_KNOWN]
        cuts[at, LINK], cuts[at, IS_KNOWN] = stop, known
        left_over += 0 if known else stop - at
        stop, at, known = at, before, known_before
    return left_over


@compiled
def _piece(tables: Tables, heading: int, hash_: int, length: int) -> int:
    if heading != codes.EXACT:
        return probe(tables.slots, heading, hash_)
    known = max(probe(tables.slots, codes.EXACT, hash_), probe(tables.slots, codes.SHARED, hash_))
    return codes.WHOLE if known != MISSING and length >= _SHORTEST_WORD else codes.PREFIX


@compiled
def _offer(scratch: Scratch, start: int, stop: int, cost: int, is_known: bool) -> None:
    cuts = scratch.cuts
    if cuts[start, COST] + cost < cuts[stop, COST]:
        cuts[stop, COST], cuts[stop, LINK] = cuts[start, COST] + cost, start
        cuts[stop, IS_KNOWN] = is_known


@compiled
def _may_cut(tables: Tables, scratch: Scratch, at: int) -> bool:
    table, keys = tables.alphabet, scratch.keys
    return not (
        table[keys[at - 1], a.CLASS] & a.LEANS_ON or table[keys[at], a.CLASS] & a.LEANS_BACK
    )
