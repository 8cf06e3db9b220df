"""What the readers give to the rest of the pipeline."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

SourceKind = Literal["bible", "parallel", "wordlist", "encoder", "embeddings", "seeds", "texts"]


class Source(NamedTuple):
    """Where data came from. `open` says that its licence allows commercial use."""

    name: str
    kind: SourceKind
    credit: str = ""
    licence: str = "unstated"
    open: bool = False


@dataclass(frozen=True)
class Edition:
    """One translation of the Bible, with its text as published, by verse number (BBCCCVVV).

    An empty text means that the verse is merged into the one before; a missing verse is absent.
    """

    language: str
    source: Source
    verses: dict[int, str]


@dataclass(frozen=True)
class Bitext:
    """Text beside its English translation. Each call of `pairs` streams (English, text) anew."""

    language: str
    source: Source
    pairs: Callable[[], Iterable[tuple[str, str]]]
