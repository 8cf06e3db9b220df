import random

import pytest

from sentiglot_pipeline.corpora.model import Bitext, Source


@pytest.fixture(scope="session")
def bitext():
    def make(pairs, kind="parallel", language="deu"):
        return Bitext(language, Source("sample", kind), lambda: pairs)

    return make


@pytest.fixture(scope="session")
def translated():
    """Random sentences, put word for word into a language that spells English backwards."""

    def make(special=None, separator=" ", size=400, spell=lambda word: word[::-1]):
        rng = random.Random(0)
        special = special or {}
        plain = [f"w{a}{b}" for a in "abcdef" for b in "ghijkl"]
        sentences = [rng.sample([*plain, *special], 6) for _ in range(size)]
        return [
            (" ".join(words), separator.join(special.get(w) or spell(w) for w in words))
            for words in sentences
        ]

    return make
