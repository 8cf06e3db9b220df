"""From a token's key to the entry that answers for it."""

from sentiglot.scoring import codes
from sentiglot.scoring.codes import Records, Scratch, Tables
from sentiglot.scoring.hashing import EMPTY, MISSING, bare_step, probe, step
from sentiglot.scoring.ngrams import LONGEST_WORD, ngram_sums
from sentiglot.text import alphabet as a
from sentiglot.text.compiled import compiled

_APOSTROPHE, _N, _T = map(ord, "'nt")
# Three letters in a row are a stretched word in nearly every spelling; two are ordinary.
_STRETCH = 3
_MOST_STRETCHES = 3
_SHORTEST_GUESS = 4


@compiled
def find(tables: Tables, scratch: Scratch, token: Records, borrow: bool) -> bool:
    """The language's own entry, as it is spelt or else without accents; then a shared one."""
    token.hash = token.bare = EMPTY
    for at in range(token.key_start, token.key_end):
        token.hash = step(token.hash, scratch.keys[at])
        token.bare = bare_step(token.bare, scratch.keys[at], tables.alphabet)
    row, via = probe(tables.slots, codes.EXACT, token.hash), codes.AS_SPELT
    is_face = token.role == codes.EMOJI
    if row == MISSING and not is_face:
        row, via = probe(tables.slots, codes.FOLDED, token.bare), codes.RESPELT
    if row == MISSING and (borrow or is_face):
        row, via = (
            probe(tables.slots, codes.SHARED, token.hash),
            codes.AS_SPELT if is_face else codes.BORROWED,
        )
    if row == MISSING:
        return False
    token.row, token.score = row, tables.entries[row].score
    token.via = codes.OVERRIDDEN if tables.entries[row].is_override else via
    return True


@compiled
def find_word(tables: Tables, scratch: Scratch, token: Records) -> bool:
    """As `find`, and then by plainer spellings and by back-off. It may shorten the key."""
    borrows = tables.settings[0].borrows
    if find(tables, scratch, token, borrows):
        return True
    if probe(tables.slots, codes.MODIFIER, token.hash) != MISSING:
        return True
    if _unstretched(tables, scratch, token, borrows) or _unclitic(tables, scratch, token, borrows):
        token.via = codes.RESPELT if token.via == codes.AS_SPELT else token.via
        return True
    if _SHORTEST_GUESS <= token.key_end - token.key_start <= LONGEST_WORD:
        guess, _ = ngram_sums(
            tables.backoff_slots,
            tables.backoff_weights,
            scratch.keys,
            token.key_start,
            token.key_end,
        )
        if abs(guess) >= tables.settings[0].floor:
            token.score, token.via = round(max(-1.0, min(1.0, guess)) * 100) / 100, codes.GUESSED
            return True
    return False


@compiled
def _unstretched(tables: Tables, scratch: Scratch, token: Records, borrow: bool) -> bool:
    """Double letters are tried first, so that "goood" is "good" and not "god"."""
    start, end = token.key_start, token.key_end
    stretches = _shorten(tables, scratch, token, start, end, 0)
    if not stretches:
        token.key_start, token.key_end = start, end
        return False
    token.rules = codes.STRETCHED
    found = False
    for singles in range(1 << stretches if stretches <= _MOST_STRETCHES else 0):
        _shorten(tables, scratch, token, start, end, singles)
        found = find(tables, scratch, token, borrow)
        if found:
            break
    if not found:
        _shorten(tables, scratch, token, start, end, -1)
    for at in range(token.key_end - end):
        scratch.keys[start + at] = scratch.keys[end + at]
    token.key_start, token.key_end = start, start + token.key_end - end
    return find(tables, scratch, token, borrow)


@compiled
def _shorten(
    tables: Tables, scratch: Scratch, token: Records, start: int, end: int, singles: int
) -> int:
    """Makes the token's key a copy, after `end`, with two letters or one for each stretch.

    Each stretch has a bit in `singles`. Gives the number of stretches.
    """
    keys, size, stretches, at = scratch.keys, end, 0, start
    while at < end:
        stop = at + 1
        while stop < end and keys[stop] == keys[at]:
            stop += 1
        times = stop - at
        if times >= _STRETCH and not tables.alphabet[keys[at], a.CLASS] & a.DIGIT:
            times = 2 - (singles >> min(stretches, _MOST_STRETCHES) & 1)
            stretches += 1
        for _ in range(times):
            keys[size] = keys[at]
            size += 1
        at = stop
    token.key_start, token.key_end = end, size
    return stretches


@compiled
def _unclitic(tables: Tables, scratch: Scratch, token: Records, borrow: bool) -> bool:
    """The longer side of an apostrophe, as in "friend's". But "won't" is no form of "won"."""
    keys, start, end = scratch.keys, token.key_start, token.key_end
    for at in range(start + 1, end - 1):
        if keys[at] == _APOSTROPHE and not (keys[at - 1] == _N and keys[at + 1] == _T):
            if at - start >= end - at - 1:
                token.key_end = at
            else:
                token.key_start = at + 1
            if find(tables, scratch, token, borrow):
                return True
            token.key_start, token.key_end = start, end
            return find(tables, scratch, token, borrow)
    return False
