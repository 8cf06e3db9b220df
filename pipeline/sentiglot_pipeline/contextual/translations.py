"""What held-out translations tell of a language: how well the encoder reads it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sentiglot.contextual.passages import is_latin
from sentiglot_pipeline.contextual.vectors import CachedEncoder
from sentiglot_pipeline.corpora.model import Bitext
from sentiglot_pipeline.corpora.pairs import FLORES, NTREX, TATOEBA

# English sentences, each with its translation.
Pairs = Sequence[tuple[str, str]]

_PAIRS_OF_A_CORPUS = 32
# This many pairs are enough to tell a language that the encoder has never seen.
_FIRST_PAIRS, _NEVER_SEEN = 6, 0.6


def samples(held_out: Iterable[Bitext]) -> dict[str, Pairs]:
    """For each language, some sentences of news and then some everyday ones."""
    corpora: defaultdict[str, dict[str, Bitext]] = defaultdict(dict)
    for bitext in held_out:
        corpora[bitext.language][bitext.source.name] = bitext
    found: dict[str, Pairs] = {}
    for language, named in sorted(corpora.items()):
        chosen = named.get(FLORES.name) or named.get(NTREX.name), named.get(TATOEBA.name)
        if pairs := [pair for bitext in chosen if bitext for pair in _first(bitext)]:
            found[language] = pairs
    return found


def _first(bitext: Bitext) -> Pairs:
    """A corpus may have a language in two scripts. Latin is then a transliteration."""
    versions = defaultdict(list)
    for english, text in bitext.pairs():
        versions[english].append(text)
    pairs = [(english, min(texts, key=is_latin)) for english, texts in versions.items()]
    return pairs[:_PAIRS_OF_A_CORPUS]


def is_often_latin(texts: Sequence[str]) -> bool:
    """Whether a tenth of the texts or more are in Latin letters, as those in Serbian are."""
    return 10 * sum(map(is_latin, texts)) >= len(texts)


def familiarity(encoder: CachedEncoder, pairs: Pairs) -> float:
    """The mean cosine between a sentence and its English: 0.9 in German, and 0.2 in Hausa."""
    first = _mean_cosine(encoder, pairs[:_FIRST_PAIRS])
    return first if first < _NEVER_SEEN else _mean_cosine(encoder, pairs)


def _mean_cosine(encoder: CachedEncoder, pairs: Pairs) -> float:
    english, translated = (encoder.vectors(side) for side in zip(*pairs, strict=True))
    return float((english * translated).sum(axis=1).mean())
