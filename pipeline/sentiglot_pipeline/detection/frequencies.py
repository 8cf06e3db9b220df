"""A language's word frequencies in each of its scripts, mixed from all its samples."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sentiglot.text.detect.features import words_of
from sentiglot.text.normalise import bare
from sentiglot_pipeline.detection.samples import Kind, Sample

# How like the texts that people score each kind of source is.
_KIND_WEIGHTS: dict[Kind, float] = {
    "wordfreq": 4, "posts": 4, "romanised": 2, "parallel": 2, "bible": 1, "wordlist": 0.7,
}  # fmt: skip
# A sample of this many words counts for half of what an endless one would.
_HALF_TRUSTED = 10_000
# A script that makes up less of a sample is there for quotations and names.
_LEAST_SCRIPT_SHARE, _FEWEST_WORDS = 0.25, 200
# The share of words that people type without their accents and special letters.
_TYPED_BARE = 0.15
_MOST_WORDS = 80_000
# Japanese mixes three scripts, and some Latin alphabets start words with a modifier letter.
_SCRIPT_NAMES = {
    **dict.fromkeys(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC"), "CJK"),
    **dict.fromkeys(("MODIFIER", "COMBINING"), "LATIN"),
}


class Frequencies(NamedTuple):
    """The words of a language in one script, commonest first, each with its share of a text.

    `script_share` is how much of the language's writing is in that script, by its samples.
    `kinds` are the kinds of those samples, and `size` is how many words they have together.
    """

    words: dict[bytes, float]
    script: str
    script_share: float
    kinds: set[Kind]
    size: int


def frequencies(samples: Sequence[Sample]) -> list[Frequencies]:
    """One for each script that the samples are written in."""
    mixed: defaultdict[str, defaultdict[bytes, float]] = defaultdict(lambda: defaultdict(float))
    kinds: defaultdict[str, set[Kind]] = defaultdict(set)
    sizes: Counter[str] = Counter()
    of_kind = Counter(sample.kind for sample in samples)
    for kind, counts in samples:
        least = max(_LEAST_SCRIPT_SHARE * counts.total(), _FEWEST_WORDS)
        for script, words in _by_script(counts).items():
            if (size := words.total()) >= least:
                kinds[script].add(kind)
                sizes[script] += size
                weight = _KIND_WEIGHTS[kind] / of_kind[kind] / (size + _HALF_TRUSTED)
                for word, count in words.items():
                    mixed[script][word] += weight * count
    totals = {script: sum(words.values()) for script, words in sorted(mixed.items())}
    return [
        Frequencies(
            _shares(_with_bare_spellings(mixed[script]) if script == "LATIN" else mixed[script]),
            script,
            total / max(totals.values()),
            kinds[script],
            sizes[script],
        )
        for script, total in totals.items()
    ]


def _by_script(counts: Counter[bytes]) -> dict[str, Counter[bytes]]:
    scripts: defaultdict[str, Counter[bytes]] = defaultdict(Counter)
    for word, count in counts.items():
        scripts[_script(word.decode()[0])][word] = count
    return scripts


@cache
def _script(letter: str) -> str:
    name = re.split("[ -]", unicodedata.name(letter, ""))[0]
    return _SCRIPT_NAMES.get(name, name)


def _with_bare_spellings(words: dict[bytes, float]) -> dict[bytes, float]:
    mixed = defaultdict(float, words)
    for word, weight in words.items():
        if not word.isascii():
            for spelling in words_of(bare(word.decode())):
                mixed[spelling] += _TYPED_BARE * weight
    return mixed


def _shares(words: dict[bytes, float]) -> dict[bytes, float]:
    total = sum(words.values())
    commonest = sorted(words, key=words.__getitem__, reverse=True)[:_MOST_WORDS]
    return {word: words[word] / total for word in commonest}
