"""Expanding a polarity lexicon by one step through WordNet (alignment paper, 3.1: L_M+W)."""

import os
from collections.abc import Iterator
from pathlib import Path

from sentiglot.text.tokens import words
from sentiglot_pipeline.alignment.seeds import Seeds, merge
from sentiglot_pipeline.alignment.wordnet import read_synsets
from sentiglot_pipeline.corpora.dictionaries.sense import PARTS
from sentiglot_pipeline.corpora.model import Source

WORDNET = Source("wordnet", "seeds", "Princeton University", "WordNet 3.0 licence", True)


def wordnet_folder() -> Path:
    """WordNet's own variable, or where Debian's `wordnet-base` puts it."""
    return Path(os.environ.get("WNSEARCHDIR") or "/usr/share/wordnet")


def expand(seeds: Seeds, folder: Path | None = None) -> Seeds:
    """The seeds and their synonyms, without any term that gets both polarities.

    A synonym takes the score and strength of its seed. A seed keeps its own.
    """
    found = list(seeds.items())
    for part, lemmas in synsets(folder or wordnet_folder()):
        # Capitals mark names, and the "Job" of the Bible is no synonym of "problem".
        common = [lemma for lemma in lemmas if lemma.islower()]
        synset = [" ".join(words(lemma, "eng")) for lemma in common] if len(common) > 1 else []
        for word in synset:
            if (seed := seeds.get(word)) and (not seed.parts or part in seed.parts):
                found += [(other, seed._replace(parts=frozenset([part]))) for other in synset]
    return {term: seeds.get(term, seed) for term, seed in merge(found).items()}


def synsets(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """Each synset's part of speech and lemmas, as WordNet spells them."""
    for part in PARTS:
        for synset in read_synsets(folder, part):
            yield part, synset.lemmas
