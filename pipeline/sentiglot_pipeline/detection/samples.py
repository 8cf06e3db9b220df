"""Word counts from each source that a language has: Bibles, parallel text, posts and wordfreq."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

import opencc
import wordfreq

from sentiglot.text.detect.features import words_of
from sentiglot.text.spelling import DEFAULT, SPELLINGS
from sentiglot_pipeline.corpora.bibles import EditionFile
from sentiglot_pipeline.corpora.frequent import WORDFREQ_CODES
from sentiglot_pipeline.corpora.model import Bitext
from sentiglot_pipeline.corpora.readers.common import BrokenEditionError
from sentiglot_pipeline.merging.romanising import romanised

Kind = Literal["bible", "parallel", "wordlist", "posts", "wordfreq", "romanised"]

_MOST_VERSES, _MOST_SENTENCES, _MOST_WORDFREQ_WORDS = 8000, 5000, 80_000
# Verses 20, 40 and so on of each chapter are kept for measuring.
_HELD_OUT = 20
# A word of people's own posts is kept only if this many different posts have it.
_PRIVACY_FLOOR = 3
# People who write a language of India in Latin letters mix in much everyday English.
_ENGLISH_WORDS, _ENGLISH_IN_ROMANISED = 5000, 0.4
# wordfreq gives shares. They become counts in a text of this many words.
_WORDFREQ_TEXT = 10**8


class Sources(NamedTuple):
    """What there is in one language. `posts` has the texts of each labelled set and each pool."""

    language: str
    editions: Sequence[EditionFile] = ()
    bitexts: Sequence[Bitext] = ()
    posts: Sequence[Sequence[str]] = ()


class Sample(NamedTuple):
    """How often each word stands in one source."""

    kind: Kind
    counts: Counter[bytes]


def sample(sources: Sources) -> list[Sample]:
    """A sample of each source, and of wordfreq's list."""
    samples = [
        *_from_editions(sources.editions),
        *_from_bitexts(sources.bitexts),
        *from_wordfreq(sources.language),
        *map(_from_posts, sources.posts),
    ]
    is_chinese = SPELLINGS.get(sources.language, DEFAULT).simplifies
    return list(map(_in_both_character_sets, samples)) if is_chinese else samples


def _from_editions(files: Sequence[EditionFile]) -> Iterator[Sample]:
    """Verses from all through each edition."""
    for file in files:
        texts = [text for verse, text in _verses(file).items() if verse % _HELD_OUT]
        step = 1 + len(texts) * min(len(files), 3) // _MOST_VERSES
        yield Sample("bible", _count(texts[::step]))


def held_out_verses(file: EditionFile) -> list[str]:
    """The verses that no sample takes, so that they can measure the detector."""
    return [text for verse, text in _verses(file).items() if not verse % _HELD_OUT]


def _from_bitexts(bitexts: Iterable[Bitext]) -> Iterator[Sample]:
    """The language's own side of parallel text and of word lists."""
    for bitext in bitexts:
        texts = (text for _, text in islice(bitext.pairs(), _MOST_SENTENCES))
        yield Sample("wordlist" if bitext.source.kind == "wordlist" else "parallel", _count(texts))


def _from_posts(posts: Iterable[str]) -> Sample:
    """Posts, reviews and the like. Copies of a post count once, and rare words are left out."""
    distinct = dict.fromkeys(tuple(words_of(post)) for post in posts)
    posts_with = Counter(word for words in distinct for word in dict.fromkeys(words))
    common = {word: count for word, count in posts_with.items() if count >= _PRIVACY_FLOOR}
    return Sample("posts", Counter(common))


def from_wordfreq(language: str) -> Iterator[Sample]:
    """wordfreq's list if it has one, and for a language of India the same in Latin letters."""
    if language not in WORDFREQ_CODES:
        return
    shares = wordfreq.get_frequency_dict(WORDFREQ_CODES[language])
    own: Counter[bytes] = Counter()
    latin: Counter[bytes] = Counter()
    for entry, share in islice(shares.items(), _MOST_WORDFREQ_WORDS):
        count = round(share * _WORDFREQ_TEXT)
        for word in words_of(entry):
            own[word] += count
        for spelling in (spellings := romanised(entry)):
            latin[spelling.encode()] += count // len(spellings)
    yield Sample("wordfreq", +own)
    # The lists of other languages hold a few stray words in the scripts of India.
    if latin.total() > own.total() / 2:
        for word, count in next(from_wordfreq("eng")).counts.most_common(_ENGLISH_WORDS):
            latin[word] += round(count * _ENGLISH_IN_ROMANISED)
        yield Sample("romanised", +latin)


def _in_both_character_sets(found: Sample) -> Sample:
    """Mandarin and Cantonese are both written in simplified and in traditional characters."""
    counts: Counter[bytes] = Counter()
    for converter in map(opencc.OpenCC, ("t2s", "s2t")):
        for word, count in found.counts.items():
            counts[converter.convert(word.decode()).encode()] += count
    return Sample(found.kind, counts)


def _count(texts: Iterable[str]) -> Counter[bytes]:
    return Counter(words_of(" ".join(texts)))


def _verses(file: EditionFile) -> dict[int, str]:
    try:
        return file.read().verses
    except BrokenEditionError:
        # The build names a broken edition, and leaves it out too.
        return {}
