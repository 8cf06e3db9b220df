"""What the pipeline makes, the store keeps and the scorer reads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Kind = Literal["word", "phrase", "subword", "emoji"]

DEFAULT_LEXICON = "combined"

# A release keeps what all languages share under the code for "undetermined": emoji, emoticons
# and borrowed English in its `combined`, and the pooled models of each lexicon name.
SHARED_LANGUAGE = "und"

# In UTF-8 this still fits a row of PostgreSQL's index.
LONGEST_TERM = 500

# Among an entry's sources, this marks the name of a person, people, place or faith: it is neutral.
NAME = "name"


class Entry(NamedTuple):
    """One term of a lexicon. The term is unique, and as `text.tokens.term_of` gives it."""

    term: str
    score: float
    kind: Kind = "word"
    confidence: float = 1.0
    support: int = 0
    strong: bool = False
    glosses: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()


def _no_weights() -> "NDArray[np.float32]":
    # `import sentiglot` imports this module, and should not wait for NumPy.
    import numpy as np

    return np.zeros((0, 1), np.float32)


@dataclass(frozen=True, eq=False)
class Model:
    """Fitted numbers: settings as JSON, and a table with a row of weights for each feature.

    A table whose rows have no names, such as an SVM's support vectors, has no `features`.
    """

    parameters: dict[str, Any] = field(default_factory=dict)
    features: Sequence[str] = ()
    weights: "NDArray[np.float32]" = field(default_factory=_no_weights)


@dataclass(frozen=True, eq=False)
class Lexicon:
    """A language's entries, with the models that were fitted on them.

    `about` is JSON for people: `sources` (each with `name`, `kind`, `credit`, `licence` and
    `open`), `parameters` and `quality`.
    """

    language: str
    name: str
    entries: Sequence[Entry]
    models: dict[str, Model] = field(default_factory=dict)
    about: dict[str, Any] = field(default_factory=dict)
