"""The settings by which a lexicon is read. A release keeps them in the model named `rules`."""

from dataclasses import dataclass, field
from typing import Final

from sentiglot.lexicons import Lexicon

# The fields of grammar words. In the first kind each word has a side, which is where it stands,
# seen from what it acts on: "precedes", "follows" or "both".
SIDED_ROLES: Final = ("concessions", "intensifiers", "near_negators", "negators")
WORD_ROLES: Final = ("contrasts", "exceptions")

# A word is neutral below POLAR. `count` takes it from COUNTED on, and `rule` from STRONG.
COUNTED: Final = 0.1
POLAR: Final = 0.25
STRONG: Final = 0.45
# How many tokens a negator reaches, where parallel text has not shown that.
REACH_AHEAD: Final = 3
REACH_BEHIND: Final = 2


@dataclass
class Rules:
    """A language's grammar, and numbers that were tuned on labelled texts of many languages."""

    negators: dict[str, str] = field(default_factory=dict)
    near_negators: dict[str, str] = field(default_factory=dict)
    intensifiers: dict[str, str] = field(default_factory=dict)
    concessions: dict[str, str] = field(default_factory=dict)
    contrasts: list[str] = field(default_factory=list)
    # Words and phrases that only look like grammar words, such as "not only".
    exceptions: list[str] = field(default_factory=list)
    # Parts of words, with a space for the word's edge: "negator", "opposite" as "un-" is,
    # "contrast", or "plain" for one that overrules those.
    affixes: dict[str, str] = field(default_factory=dict)
    # Which of all these come from the model-written table, and not from parallel text.
    written: list[str] = field(default_factory=list)
    # Words such as "recommend" and "works", which say little until they are negated.
    desirable: list[str] = field(default_factory=list)
    reach_ahead: int = REACH_AHEAD
    reach_behind: int = REACH_BEHIND
    # What a capital inside a sentence marks: "names", or "nouns" as in German. Empty if unknown.
    capitals: str = ""

    counted: float = COUNTED
    polar: float = POLAR
    strong: float = STRONG

    # "Not good" is bad, but "not bad" is only mildly good.
    negated_positive: float = -1.2
    negated_negative: float = -0.3
    # What is desirable counts as at least this positive when it is negated.
    least_negated: float = 0.55
    # Complaints have more negators than praise has, even where we know no word that they act on.
    lone_negator: float = -0.25
    # A negator right before a complaint makes at least this much praise, as in "no regrets".
    least_relief: float = 0.28
    intensified: float = 1.3
    # People intensify only what matters to them, so a faint word becomes polar: "very slow".
    intensified_faint: float = 2.0
    # What "too long" counts as, and what "better" is multiplied by in "should be better".
    excess: float = -0.35
    wished: float = -0.7
    emphasised: float = 1.2
    # People put an emoticon where the words alone would not tell, so it outweighs several.
    emoticon: float = 1.8

    # In "A but B" and in "although A, B", A yields and B leads.
    yielding: float = 0.2
    leading: float = 1.7
    # Sentences that state facts beside one that gives an opinion.
    aside: float = 0.2
    # Praise in a question, as in "Is it good?".
    asked: float = 0.05

    # The `weighted` score is tanh(gain * sum / length), and a text is neutral below `band`,
    # or if no word reaches `telling`. These two gave the best macro F1 on AfriSenti's `train`.
    gain: float = 2.0
    band: float = 0.12
    telling: float = 0.15

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Rules":
        model = lexicon.models.get("rules")
        return cls(**model.parameters) if model else cls()
