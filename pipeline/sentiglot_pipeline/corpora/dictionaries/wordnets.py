"""Dictionaries that name each sense by a synset of WordNet: the open wordnets and Panlexia."""

from collections.abc import Iterator
from pathlib import Path

from sentiglot_pipeline.corpora.dictionaries.sense import Sense, rows_of


def read_omw(path: Path, _language: str) -> Iterator[Sense]:
    """A table of the Open Multilingual Wordnet. A plus sign sets off a particle: "抽象+的"."""
    for synset, kind, lemma, *_ in rows_of(path, 3):
        if kind.endswith("lemma"):
            yield Sense(lemma.partition("+")[0].replace("_", " "), synset)


def read_panlexia(path: Path, _language: str) -> Iterator[Sense]:
    """A concept is a synset such as "PWN:small.a.01", or one of Panlexia's own: "PLX:not.r"."""
    for name, _style, word, *_ in rows_of(path, 3):
        scheme, _colon, concept = name.partition(":")
        if scheme == "PWN":
            yield Sense(word, concept)
        elif scheme == "PLX" and concept.islower():
            yield Sense(word, definition=concept.partition(".")[0])
