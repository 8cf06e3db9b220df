"""`weighted` and `trained`: sums of real-valued scores, each word in its context."""

import math

from sentiglot.scoring import codes
from sentiglot.scoring.codes import Records, Scratch, Tables
from sentiglot.scoring.context import apply_modifiers
from sentiglot.scoring.hashing import MISSING, Integers, probe
from sentiglot.scoring.matching import match
from sentiglot.scoring.ngrams import ngram_sums
from sentiglot.text.alphabet import Points
from sentiglot.text.compiled import compiled, entry_point

# Evidence grows with the number of different words up to a long tweet, and no further.
_MOST_WORDS = 30


@entry_point
def score_texts(
    tables: Tables, room: Scratch, text: Points, ends: Integers, totals: Records, keeps: bool
) -> None:
    """Scores texts that stand one after another, a 0 between them.

    If it `keeps` them, all their tokens and keys stay in `room`, also one after another.
    """
    start, kept, spelt, settings = 0, 0, 0, tables.settings[0]
    for number in range(len(ends)):
        scratch = Scratch(room.tokens[kept:], room.keys[spelt:], room.origins, room.cuts)
        count = match(tables, scratch, text, start, ends[number] - 1)
        for at in range(count):
            _weigh(tables, scratch, scratch.tokens[at])
        apply_modifiers(scratch.tokens, count, settings)
        _add_up(scratch.tokens, count, totals[number], settings)
        totals[number].scale = _scale(scratch, count)
        if settings.is_trained:
            _decide_trained(totals[number], settings)
        else:
            _decide_weighted(totals[number], settings)
        if keeps and count:
            for at in range(count):
                token = scratch.tokens[at]
                token.start, token.end = token.start - start, token.end - start
                token.key_start, token.key_end = token.key_start + spelt, token.key_end + spelt
            kept, spelt = kept + count, scratch.tokens[count - 1].key_end + 1
        start = ends[number]


@compiled
def _weigh(tables: Tables, scratch: Scratch, token: Records) -> None:
    """Gives a token its role and its own worth."""
    settings, overridden = tables.settings[0], token.via == codes.OVERRIDDEN
    token.is_strong = token.row != MISSING and tables.entries[token.row].is_strong
    value = token.score
    if token.rules:
        value *= settings.emoticon if token.rules & codes.EMOTICON else settings.emphasised
    is_polar = abs(token.score) >= settings.polar or (overridden and value != 0)
    if token.role == codes.EMOJI and is_polar:
        token.role = codes.POLAR_EMOJI
    elif token.role == codes.UNKNOWN:
        modifier = (
            MISSING
            if overridden or token.is_phrase
            else probe(tables.slots, codes.MODIFIER, token.hash)
        )
        if modifier != MISSING:
            token.role, token.side = divmod(modifier, codes.SIDE_COUNT)
        elif token.via != codes.NOT_FOUND:
            token.role = codes.POLAR if is_polar else codes.KNOWN
    if token.role == codes.NEGATOR:
        value, token.rules = settings.lone_negator, codes.LONE_NEGATOR
    is_opinion = token.role in (codes.POLAR, codes.POLAR_EMOJI)
    token.value, token.factor, token.salience = value, 1.0, abs(value) * is_opinion

    if not settings.is_trained:
        return
    if overridden or (token.row != MISSING and tables.entries[token.row].is_name):
        token.salience *= settings.gain
        return
    polarity, salience = ngram_sums(
        tables.learnt_slots, tables.learnt_weights, scratch.keys, token.key_start, token.key_end
    )
    # The gain is taken out here and put back in the sum, so that values read as scores do.
    token.value = (settings.trust * value + polarity) / settings.gain
    token.salience = settings.mass * token.salience + salience


@compiled
def _add_up(tokens: Records, count: int, totals: Records, settings: Records) -> None:
    totals.positive = totals.negative = totals.salience = 0.0
    totals.is_polar, totals.size, words, known = False, count, 0, 0
    for at in range(count):
        token = tokens[at]
        totals.positive += max(token.value * token.factor, 0.0)
        totals.negative -= min(token.value * token.factor, 0.0)
        totals.salience += token.salience
        is_telling = abs(token.score) >= settings.telling and token.role != codes.NEGATOR
        totals.is_polar |= is_telling or token.role in (codes.POLAR, codes.POLAR_EMOJI)
        words += token.role < codes.STOP
        known += codes.UNKNOWN < token.role < codes.STOP
    totals.total, totals.coverage = totals.positive - totals.negative, known / max(words, 1)


@compiled
def _scale(scratch: Scratch, count: int) -> float:
    """One over the root of the length, in a form that repeating the text does not change."""
    firsts, distinct = scratch.origins, 0
    for at in range(count):
        seen = 0
        while seen < distinct and scratch.tokens[firsts[seen]].hash != scratch.tokens[at].hash:
            seen += 1
        if seen == distinct:
            firsts[distinct] = at
            distinct += 1
            if distinct == _MOST_WORDS:
                break
    return math.sqrt(distinct) / count if count else 1.0


@compiled
def _decide_weighted(totals: Records, settings: Records) -> None:
    totals.score = math.tanh(settings.gain * totals.total * totals.scale)
    # Faint words tilt a verdict, but however many they are, they make no opinion.
    totals.is_polar &= abs(totals.score) >= settings.band


@compiled
def _decide_trained(totals: Records, settings: Records) -> None:
    """Logistic regression over three classes; the score is P(positive) - P(negative).

    The logits are salience + polarity, salience - polarity, and 0 for neutral.
    """
    has_evidence = totals.positive + totals.negative > 0
    slope = settings.gain * totals.scale
    polarity = settings.polarity_bias + slope * totals.total
    # The logit of the likelier sign against neutral, and the odds of the other sign.
    lead = settings.salience_bias + totals.scale * totals.salience + abs(polarity)
    other = math.exp(-2 * abs(polarity))
    strength = (1 - other) / (1 + other + math.exp(-lead))
    totals.score = math.copysign(strength, polarity) if has_evidence else 0.0
    totals.total, totals.is_polar = polarity / slope, has_evidence and lead > 0
