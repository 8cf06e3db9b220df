"""Bitexts as blocks of word numbers, which wait on disk between the passes of training."""

import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray
from scipy import sparse

from sentiglot.text.tokens import is_unspaced
from sentiglot_pipeline.alignment.chunks import Chunk, read_chunk
from sentiglot_pipeline.alignment.english import bag
from sentiglot_pipeline.corpora.model import Bitext
from sentiglot_pipeline.embedding.segmentation import Segmenter

Floats = NDArray[np.float32]
Integers = NDArray[np.int32]

# Translations of one text are found within this many pairs: a whole Bible beside eight editions.
_WINDOW = 250_000
# A block ends at this sum of the products of its sentences' lengths, in characters.
_BLOCK_AREA = 2.5e8
# Alignment takes quadratic time or worse, and a longer line is no sentence.
LONGEST_SENTENCE = 2000
# The pieces of unspaced scripts are learnt from this many sentences of each bitext.
_SAMPLE = 30_000
_MERGES = 8
# Japanese shows some edges of words: endings in hiragana stop, and a case particle follows a noun.
_JAPANESE_EDGE = regex.compile(
    r"(?<=\p{Hiragana})(?=[\p{Han}\p{Katakana}を])|(?<=を)(?=.)"
    r"|(?<=[\p{Han}\p{Katakana}ー])(?=[をはがのにともでなだ])"
)


class Side(NamedTuple):
    """Sentence `s` is tokens `starts[s]` to `starts[s + 1]`. Other arrays have a value a token.

    `place` runs from 0 to 1 along the sentence, and `case` is as in `chunks`. `head` is the
    distance from an English modifier to the word that it acts on.
    """

    starts: Integers
    ids: Integers
    weight: Floats
    place: Floats
    case: Floats
    head: Floats

    def sentences(self) -> Integers:
        return np.repeat(np.arange(len(self.starts) - 1, dtype=np.int32), np.diff(self.starts))

    def incidence(self, size: int) -> sparse.csr_array:
        """Sentences by words: how far each sentence has the word, from 0 to 1."""
        shape = len(self.starts) - 1, size
        matrix = sparse.csr_array((self.weight, self.ids, self.starts), shape, copy=True)
        matrix.sum_duplicates()
        np.minimum(matrix.data, 1, out=matrix.data)
        return matrix


def plain_side(starts: Integers, ids: Integers, case: Floats) -> Side:
    lengths = np.diff(starts)
    place = (np.arange(len(ids)) - np.repeat(starts[:-1], lengths) + 0.5) / lengths.repeat(lengths)
    ones = np.ones(len(ids), np.float32)
    return Side(starts, ids, ones, place.astype(np.float32), case, np.zeros_like(ones))


class Block(NamedTuple):
    """Sentence pairs. Those that translate the same text share a `weight` of 1."""

    text: Side
    english: Side
    weight: Floats


class Blocks:
    """A sequence to be read many times, of which one block at a time is in memory."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._offsets = []
        for block in blocks:
            self._offsets.append(self._file.tell())
            pickle.dump(block, self._file, pickle.HIGHEST_PROTOCOL)

    def __iter__(self) -> Iterator[Block]:
        for offset in self._offsets:
            self._file.seek(offset)
            yield pickle.load(self._file)

    def __del__(self) -> None:
        self._file.close()


class Corpus(NamedTuple):
    terms: list[str]
    english: list[str]
    blocks: Blocks


class _Sentence(NamedTuple):
    text: str
    editions: tuple[str, ...]
    weight: float


def encode(bitexts: Sequence[Bitext], language: str, pooled: bool) -> Corpus:
    """With `pooled`, a text's English editions make one bag; otherwise, a pair each."""
    terms: defaultdict[str, int] = defaultdict(count().__next__)
    english: defaultdict[str, int] = defaultdict(count().__next__)
    streams = [_sentences(bitext, pooled) for bitext in bitexts]
    samples = [list(islice(stream, _SAMPLE)) for stream in streams]
    reader = _Reader(language, {sentence.text for sample in samples for sentence in sample})
    sentences = chain.from_iterable(map(chain, samples, streams))
    blocks = Blocks(
        Block(
            reader.side([sentence.text for sentence in batch], terms),
            _english_side([sentence.editions for sentence in batch], english),
            np.array([sentence.weight for sentence in batch], np.float32),
        )
        for batch in _batches(sentences)
    )
    return Corpus(list(terms), list(english), blocks)


def _sentences(bitext: Bitext, pooled: bool) -> Iterator[_Sentence]:
    pairs = iter(bitext.pairs())
    while True:
        translations = defaultdict(list)
        for english, text in islice(pairs, _WINDOW):
            translations[text].append(english)
        if not translations:
            return
        for text, every in translations.items():
            editions = tuple(one for one in every if len(one) <= LONGEST_SENTENCE)[:16]
            if len(text) > LONGEST_SENTENCE or not editions:
                continue
            if pooled:
                yield _Sentence(text, editions, 1)
            else:
                yield from (_Sentence(text, (one,), 1 / len(editions)) for one in editions)


def _batches(sentences: Iterable[_Sentence]) -> Iterator[list[_Sentence]]:
    batch, area = [], 0
    for sentence in sentences:
        batch.append(sentence)
        area += (len(sentence.text) + 20) * (len(sentence.editions[0]) + 20)
        if area > _BLOCK_AREA:
            yield batch
            batch, area = [], 0
    if batch:
        yield batch


def _starts(lengths: Iterable[int]) -> Integers:
    return np.fromiter(chain([0], lengths), np.int32).cumsum(dtype=np.int32)


def _english_side(sentences: list[tuple[str, ...]], ids: dict[str, int]) -> Side:
    bags = [bag(editions) for editions in sentences]
    words = chain.from_iterable(one.words for one in bags)
    columns = np.concatenate([one.columns for one in bags]).T.copy()
    numbers = np.fromiter(map(ids.__getitem__, words), np.int32)
    return Side(_starts(len(one.words) for one in bags), numbers, *columns)


class _Reader:
    """Cuts a language's sentences into words, and runs of unspaced scripts into pieces."""

    def __init__(self, language: str, sample: set[str]) -> None:
        self._language = language
        counts = Counter(" ".join(sample).split())
        self._known = {raw: read_chunk(raw, language) for raw in counts}
        runs: Counter[str] = Counter()
        for raw, chunk in self._known.items():
            for word in filter(is_unspaced, chunk.words):
                for run in _JAPANESE_EDGE.split(word):
                    runs[run] += counts[raw]
        self._segmenter = Segmenter(runs, _vocabulary_size(runs)) if runs else None

    def side(self, texts: list[str], ids: dict[str, int]) -> Side:
        split = [text.split() for text in texts]
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        at = np.fromiter(map(numbers.__getitem__, chain.from_iterable(split)), np.int32)
        chunks = [self._chunk(raw) for raw in numbers]
        openings = _starts(map(len, split))
        inside = np.append(False, ~np.array([chunk.ends for chunk in chunks], bool)[at])
        inside[openings] = False

        # Lay the words of the distinct chunks end to end, and gather them for each occurrence.
        offsets = _starts(len(chunk.words) for chunk in chunks)
        lengths = np.diff(offsets)[at]
        edges = np.append(0, lengths.cumsum()).astype(np.int32)
        gather = np.arange(edges[-1]) + (offsets[at] - edges[:-1]).repeat(lengths)
        words = np.array([ids[word] for chunk in chunks for word in chunk.words], np.int32)
        cases = np.array(
            [[case for chunk in chunks for case in chunk.cases[row]] for row in (0, 1)], np.float32
        )
        case = cases[inside[:-1].repeat(lengths).astype(int), gather]
        return plain_side(edges[openings], words[gather], case)

    def _chunk(self, raw: str) -> Chunk:
        chunk = self._known.get(raw) or read_chunk(raw, self._language)
        if self._segmenter is None or not any(map(is_unspaced, chunk.words)):
            return chunk
        words: list[str] = []
        for word in chunk.words:
            if not is_unspaced(word):
                words.append(word)
                continue
            for piece in chain.from_iterable(self._segmenter.split(_JAPANESE_EDGE.split(word))):
                # A vowel sign or tone mark belongs to the letter before it.
                if words and not is_unspaced(piece):
                    words[-1] += piece
                else:
                    words.append(piece)
        return Chunk(words, ([0] * len(words), [0] * len(words)), chunk.ends)


def _vocabulary_size(runs: Counter[str]) -> int:
    """Merges grow with the root of the text's length, as its words do (Heaps' law)."""
    letters = sum(len(run) * number for run, number in runs.items())
    return len(set("".join(runs))) + int(_MERGES * letters**0.5)
