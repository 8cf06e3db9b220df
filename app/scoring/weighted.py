"""`weighted` and `trained`: sums of real-valued scores, each word in its context."""

import math
from collections.abc import Callable

from app.lexicon import NAME, Model
from app.scoring.context import Change, changes
from app.scoring.ngrams import NgramSum
from app.scoring.reader import INTENSIFIER, NEGATOR, POLAR, POLAR_EMOJI, Token
from app.scoring.rules import Rules
from app.scoring.verdict import Method, Verdict

# Evidence grows with the number of different words up to a long tweet, and no further.
_MOST_WORDS = 30


def scale(keys: list[str]) -> float:
    """One over the root of the length, in a form that repeating the text does not change."""
    return math.sqrt(min(len(set(keys)), _MOST_WORDS)) / len(keys) if keys else 1.0


def in_context(
    tokens: list[Token], roles: str, rules: Rules
) -> tuple[list[float], list[Change]]:
    """Each token's value after negation and intensifiers, and the changes made."""
    values = [token.value for token in tokens]
    if NEGATOR not in roles and INTENSIFIER not in roles:
        return values, []
    made = changes(tokens, roles, rules)
    for at, factor, _ in made:
        values[at] *= factor
    return values, made


def weighted(rules: Rules) -> Method:
    """The lexicon alone."""

    def method(tokens: list[Token], keys: list[str], roles: str) -> Verdict:
        values, made = in_context(tokens, roles, rules)
        total = sum(values)
        score = math.tanh(rules.gain * total * scale(keys))
        # Faint words tilt a verdict, but however many they are, they make no opinion.
        polar = abs(score) >= rules.band and (POLAR in roles or POLAR_EMOJI in roles)
        return score, polar, values, total, made

    return method


def is_learnt(token: Token) -> bool:
    """Whether `trained` may give the token a weight of its own."""
    return token.via != "override" and not (token.entry and NAME in token.entry.sources)


def learnt_values(model: Model) -> Callable[[Token], None]:
    """Gives a token its value and salience under a `trained` model.

    The model's features are character n-grams, and its columns are polarity and salience. The
    two ride in one complex number, so that a single pass adds up both.
    """
    weights = (model.weights[:, 0] + 1j * model.weights[:, 1]).tolist()
    own: NgramSum[complex] = NgramSum(model.features, weights)
    trust, salience = model.parameters["lexicon"]
    override = model.parameters["override"]

    def adjust(token: Token) -> None:
        if is_learnt(token):
            learnt = own(token.key)
            token.salience = salience * abs(token.value) + learnt.imag
            token.value = trust * token.value + learnt.real
        else:
            token.value *= override
            token.salience = abs(token.value)

    return adjust


def trained(model: Model, rules: Rules) -> Method:
    """Logistic regression over three classes; the score is P(positive) - P(negative).

    The logits are salience + polarity, salience - polarity, and 0 for neutral.
    """
    polarity_bias, salience_bias = model.parameters["intercepts"]

    def method(tokens: list[Token], keys: list[str], roles: str) -> Verdict:
        values, made = in_context(tokens, roles, rules)
        if not any(values):
            return 0.0, False, values, polarity_bias, made
        factor = scale(keys)
        polarity = polarity_bias + factor * sum(values)
        salience = salience_bias + factor * sum([token.salience for token in tokens])
        # The logit of the likelier sign against neutral, and the odds of the other sign.
        lead, other = salience + abs(polarity), math.exp(-2 * abs(polarity))
        strength = (1 - other) / (1 + other + math.exp(min(-lead, 50.0)))
        return math.copysign(strength, polarity), lead > 0, values, polarity / factor, made

    return method
