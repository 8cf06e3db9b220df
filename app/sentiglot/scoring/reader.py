"""The way from Python to the compiled reader: texts in, and totals or tokens out."""

import copy
import threading
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from sentiglot.lexicon import Entry, Model
from sentiglot.scoring import codes
from sentiglot.scoring.ngrams import ngram_tables
from sentiglot.scoring.vocabulary import Vocabulary
from sentiglot.scoring.weighted import score_texts
from sentiglot.text.compiled import unchecked
from sentiglot.text.normalise import compose
from sentiglot.text.tokens import GROWTH, text_of

# So many characters' tokens are made at a time, which bounds their memory.
_PIECE = 10_000
_TWEET = 600
_score_texts = unchecked(score_texts)


class Token(NamedTuple):
    """A piece of a text. `role` and `rules` have the codes of `sentiglot.scoring.codes`.

    `score` is the lexicon's, `value` the token's own worth, and `factor` what its neighbours make
    of that. The span is in the composed text.
    """

    key: str
    via: str | None
    vocabulary: Vocabulary
    row: int
    role: int
    score: float
    value: float
    factor: float
    rules: int
    is_strong: bool
    start: int
    end: int

    @property
    def entry(self) -> Entry | None:
        """A phrase's stands at its first word."""
        if self.via == "backoff" and (backoff := self.vocabulary.backoff):
            return Entry(self.key, self.score, "word", backoff["confidence"])
        return self.vocabulary.entry(self.row) if self.row >= 0 else None


# A text's tokens, and its record of `sentiglot.scoring.codes.TOTALS`.
Reading = tuple[list[Token], codes.Records]


class Reader:
    """Reads by the lexicon alone, or with a `trained` model. Threads may share it."""

    def __init__(self, vocabulary: Vocabulary, model: Model | None = None) -> None:
        self.vocabulary = vocabulary
        rules, backoff = vocabulary.rules, vocabulary.backoff
        settings = np.zeros(1, codes.SETTINGS)
        for name in set(codes.SETTINGS.names or ()) & set(vars(rules)):
            settings[name] = getattr(rules, name)
        settings["floor"] = backoff["floor"] if backoff else np.inf
        settings["elides"], settings["borrows"] = vocabulary.alphabet.elides, True
        settings["has_subwords"] = vocabulary.has_subwords
        if model:
            settings["is_trained"], settings["gain"] = True, model.parameters["gain"]
            settings["trust"], settings["mass"] = model.parameters["lexicon"]
            settings["polarity_bias"], settings["salience_bias"] = model.parameters["intercepts"]
        self._tables = codes.Tables(
            vocabulary.alphabet.table,
            vocabulary.slots,
            vocabulary.records,
            *vocabulary.backoff_tables,
            *ngram_tables(model, vocabulary.alphabet),
            settings,
        )

    def with_vocabulary(self, vocabulary: Vocabulary) -> "Reader":
        """The same model on the same lexicon with overrides."""
        changed = copy.copy(self)
        changed.vocabulary = vocabulary
        changed._tables = self._tables._replace(slots=vocabulary.slots, entries=vocabulary.records)
        return changed

    def own_words_only(self) -> "Reader":
        """A reader for look-ups, which takes no English word and splits off no subword."""
        changed, settings = copy.copy(self), self._tables.settings.copy()
        settings["borrows"] = settings["has_subwords"] = False
        changed._tables = self._tables._replace(settings=settings)
        return changed

    def totals(self, texts: Sequence[str]) -> codes.Records:
        """A record of `sentiglot.scoring.codes.TOTALS` for each text."""
        return self._run(texts, keeps=False)[0]

    def read(self, text: str) -> Reading:
        return next(self._read([text]))

    def read_many(self, texts: Sequence[str]) -> Iterator[Reading]:
        """Several times as fast as `read` for each."""
        pieces = [end // _PIECE for end in accumulate(len(text) + 1 for text in texts)]
        for _, piece in groupby(zip(pieces, texts, strict=True), itemgetter(0)):
            yield from self._read([text for _, text in piece])

    def _read(self, texts: Sequence[str]) -> Iterator[Reading]:
        totals, scratch = self._run(texts, keeps=True)
        ends = list(accumulate(totals["size"].tolist(), initial=0))
        found = scratch.tokens[: ends[-1]]
        starts, stops = found["key_start"].tolist(), found["key_end"].tolist()
        keys = text_of(scratch.keys[: stops[-1]]) if stops else ""
        fields = zip(
            map(keys.__getitem__, map(slice, starts, stops)),
            map(codes.VIAS.__getitem__, found["via"].tolist()),
            repeat(self.vocabulary),
            *[found[name].tolist() for name in Token._fields[3:]],
        )
        tokens = list(map(tuple.__new__, repeat(Token), fields))
        return zip([tokens[start:end] for start, end in pairwise(ends)], totals, strict=True)

    def _run(self, texts: Sequence[str], keeps: bool) -> tuple[codes.Records, codes.Scratch]:
        composed = list(map(compose, texts))
        lengths = [len(text) + 1 for text in composed]
        size = sum(lengths) if keeps else max(lengths, default=0)
        scratch = _kept.scratch if size <= _TWEET else _scratch(size)
        totals = np.empty(len(texts), codes.TOTALS)
        points = self.vocabulary.alphabet.points("\0".join(composed))
        ends = np.array(list(accumulate(lengths)), np.int64)
        _score_texts(self._tables, scratch, points, ends, totals, keeps)
        return totals, scratch


def _scratch(characters: int) -> codes.Scratch:
    # A hashtag is spelt whole and in parts, and a stretched part once more behind itself.
    room = 3 * GROWTH * characters + 8
    return codes.Scratch(
        np.empty(room // 3, codes.TOKEN),
        np.empty(room, np.uint32),
        np.empty(room, np.int32),
        np.empty((room, 3), np.int32),
    )


class _Kept(threading.local):
    """Each thread keeps room for a tweet, as making it takes longer than reading one."""

    def __init__(self) -> None:
        self.scratch = _scratch(_TWEET)


_kept = _Kept()
