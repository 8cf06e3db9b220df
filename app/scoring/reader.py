"""The way from Python to the compiled reader: texts in, and totals or tokens out."""

import copy
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from app.lexicon import Entry, Model
from app.scoring import codes
from app.scoring.ngrams import ngram_tables
from app.scoring.vocabulary import Vocabulary
from app.scoring.weighted import score_texts
from app.text.normalise import compose
from app.text.tokens import GROWTH, text_of


class Token(NamedTuple):
    """A piece of a text. `role` and `rules` have the codes of `app.scoring.codes`.

    `score` is the lexicon's, `value` the token's own worth, and `factor` what its neighbours make
    of that. The span is in the composed text.
    """

    key: str
    role: int
    entry: Entry | None
    via: str | None
    score: float
    value: float
    factor: float
    rules: int
    start: int
    end: int


class Reader:
    """Reads by the lexicon alone, or with a `trained` model. Threads may share it."""

    def __init__(self, vocabulary: Vocabulary, model: Model | None = None) -> None:
        self.vocabulary = vocabulary
        rules, backoff = vocabulary.rules, vocabulary.backoff
        settings = np.zeros(1, codes.SETTINGS)
        for name in set(codes.SETTINGS.names or ()) & set(vars(rules)):
            settings[name] = getattr(rules, name)
        settings["floor"] = backoff.parameters["floor"] if backoff else np.inf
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
        """A record of `app.scoring.codes.TOTALS` for each text."""
        return self._run(texts)[0]

    def read(self, text: str) -> tuple[list[Token], codes.Records]:
        """A text's tokens, and its totals. A phrase's entry stands at its first word."""
        totals, scratch = self._run([text])
        found = scratch.tokens[: totals["size"][0]].tolist()
        keys = text_of(scratch.keys[: found[-1][3]]) if found else ""
        rows, tokens = self.vocabulary.rows, []
        for start, end, first, last, row, role, via, rules, _, score, value, factor, *_ in found:
            key, entry = keys[first:last], rows[row] if row >= 0 else None
            if via == codes.GUESSED and self.vocabulary.backoff:
                entry = Entry(key, score, "word", self.vocabulary.backoff.parameters["confidence"])
            tokens.append(
                Token(key, role, entry, codes.VIAS[via], score, value, factor, rules, start, end)
            )
        return tokens, totals

    def _run(self, texts: Sequence[str]) -> tuple[codes.Records, codes.Scratch]:
        composed = list(map(compose, texts))
        lengths = [len(text) + 1 for text in composed]
        # A hashtag is spelt whole and in parts, and a stretched part once more behind itself.
        room = 3 * GROWTH * max(lengths, default=0) + 8
        scratch = codes.Scratch(
            np.empty(room // 3, codes.TOKEN),
            np.empty(room, np.uint32),
            np.empty(room, np.int32),
            np.empty((room, 3), np.int32),
        )
        totals, points = (
            np.empty(len(texts), codes.TOTALS),
            self.vocabulary.alphabet.points("\0".join(composed)),
        )
        score_texts(
            self._tables, scratch, points, np.array(list(accumulate(lengths)), np.int64), totals
        )
        return totals, scratch
