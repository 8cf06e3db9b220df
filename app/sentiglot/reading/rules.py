"""The settings by which a lexicon is read. A release keeps them in the model named `rules`."""

from dataclasses import dataclass, field
from typing import Final, Literal

from sentiglot.lexicon import Lexicon

# Where a modifier stands, seen from the word that it acts on.
Side = Literal["precedes", "follows", "both"]

# A word is neutral below POLAR. `count` takes it from COUNTED on, and `rule` from STRONG.
COUNTED: Final = 0.1
POLAR: Final = 0.25
STRONG: Final = 0.45


@dataclass
class Rules:
    """A language's modifiers, and numbers that were tuned on labelled tweets of many languages."""

    negators: dict[str, Side] = field(default_factory=dict)
    intensifiers: dict[str, Side] = field(default_factory=dict)
    contrasts: list[str] = field(default_factory=list)

    counted: float = COUNTED
    polar: float = POLAR
    strong: float = STRONG

    # "Not good" is bad, but "not bad" is only mildly good.
    negated_positive: float = -0.9
    negated_negative: float = -0.3
    # Complaints have more negators than praise has, even where we know no word that they act on.
    lone_negator: float = -0.3
    intensified: float = 1.3
    emphasised: float = 1.2
    # People put an emoticon where the words alone would not tell, so it outweighs several.
    emoticon: float = 1.8

    # The `weighted` score is tanh(gain * sum / length), and a text is neutral below `band`,
    # or if no word reaches `telling`. These two gave the best macro F1 on AfriSenti's `train`.
    gain: float = 2.0
    band: float = 0.12
    telling: float = 0.15

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Rules":
        model = lexicon.models.get("rules")
        return cls(**model.parameters) if model else cls()
