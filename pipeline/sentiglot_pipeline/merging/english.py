"""The English seeds that every language is scored by, and the maps that score any word's vector."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import compress
from pathlib import Path

import numpy as np
import wordfreq
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression, Ridge

from sentiglot.text.tokens import kind_of, term_of
from sentiglot_pipeline.alignment.seeds import AFINN, open_seeds
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.embedding.encoder import Encoder, Vectors
from sentiglot_pipeline.merging.model_labelled import read_labels
from sentiglot_pipeline.merging.names import english_names

Floats = NDArray[np.float32]

SHIPPED = Path(__file__).parents[1] / "data" / "english.npz"
SEEDS = Source(
    "english-seeds",
    "seeds",
    "Sentiglot, from VADER (Hutto and Gilbert 2014), wordfreq (Robyn Speer 2022, with the freely "
    "available SUBTLEX lists of Marc Brysbaert et al., OpenSubtitles and Google Books Ngrams), "
    "WordNet 3.0 (Copyright 2006 Princeton University), LaBSE (Feng et al. 2022), "
    "paraphrase-multilingual-mpnet-base-v2 (Reimers and Gurevych 2020), the names and "
    "keywords of emoji in CLDR (Copyright Unicode, Inc.) and the Emoji "
    f"Sentiment Ranking (Kralj Novak et al. 2015). {AFINN.credit}",
    "CC BY-SA 4.0",
    True,
)

_VOCABULARY = 50_000
# Most words that VADER and AFINN lack are neutral, and that is surest for the common ones.
_COMMON = 15_000
_SURE_OF_NEUTRAL = 0.25
# How far a listed word keeps its listed score; the encoder has the rest of the say.
_LISTED_SHARE = 0.6
# The share of its score that a word keeps though it seems to hold no opinion.
_LEAST_GATE = 0.35
# A word that is listed with this score surely holds an opinion.
_CLEARLY_LISTED = 0.4
# A model's label is taken if the encoder gives the word at least this chance of an opinion,
# and it counts for at most this much more than the encoder's own score.
_LEAST_CHANCE, _MOST_BEYOND = 0.1, 0.3


@dataclass(frozen=True, eq=False)
class English:
    """Words, the commonest first, and then emoji. The first five arrays run beside `terms`.

    `borrowed` is a word's score in another language's text, and `listed` its score in VADER, AFINN,
    the model-labelled words or the emoji table. The maps take an encoder's vector; a map's last
    number is its intercept.
    """

    terms: list[str]
    scores: Floats
    borrowed: Floats
    listed: Floats
    is_name: NDArray[np.bool_]
    is_face: NDArray[np.bool_]
    polarity_map: Floats
    opinion_map: Floats
    name_map: Floats

    @cached_property
    def index(self) -> dict[str, int]:
        return {term: row for row, term in enumerate(self.terms)}

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(compress(self.terms, self.is_name))

    def features(self, vectors: Vectors) -> Vectors:
        """What `polarity_map` applies to: the vectors, shrunk where a word holds no opinion.

        A linear map alone would give "table" as much noise as it gives "dreadful".
        """
        opinion = expit(vectors @ self.opinion_map[:-1] + self.opinion_map[-1])
        gate = _LEAST_GATE + (1 - _LEAST_GATE) * opinion
        features: Vectors = np.column_stack([vectors * gate[:, None], gate])
        return features

    def own_features(self, encoder: Encoder) -> Vectors:
        """The features of `terms`. Emoji have none."""
        words = self.features(encoder.vectors(self.terms[: int((~self.is_face).sum())]))
        return np.pad(words, ((0, len(self.terms) - len(words)), (0, 0)))

    def opinion_chances(self, own_features: Vectors) -> Floats:
        """How likely each term is to hold an opinion, as "slow" does and "our" or "bus" do not."""
        by_encoder = (own_features[:, -1] - _LEAST_GATE) / (1 - _LEAST_GATE)
        by_list = np.abs(self.listed) / _CLEARLY_LISTED + self.is_face
        chances: Floats = np.maximum(by_encoder, by_list).clip(0, 1).astype(np.float32)
        return chances

    def name_chance(self, vectors: Vectors) -> Floats:
        chance: Floats = expit(vectors @ self.name_map[:-1] + self.name_map[-1])
        return chance

    @cached_property
    def listed_part(self) -> Floats:
        """The part of each score that does not come from the encoder."""
        return (self.listed * np.where(self.is_face, 1, _LISTED_SHARE)).astype(np.float32)

    @cached_property
    def encoder_share(self) -> Floats:
        share = np.where(self.listed != 0, 1 - _LISTED_SHARE, 1) * ~self.is_name
        return share.astype(np.float32)

    @cached_property
    def anchors(self) -> Floats:
        """How sure we are that a word's own polarity is what `listed` says, 0 included."""
        common = np.arange(len(self.terms)) < _COMMON
        sure = np.where(self.listed != 0, 1, _SURE_OF_NEUTRAL * common) * ~self.is_face
        return sure.astype(np.float32)

    def save(self, path: Path) -> None:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays["terms"] = np.frombuffer("\n".join(self.terms).encode(), np.uint8)
        with path.open("wb") as file:
            np.savez_compressed(file, **arrays)

    @classmethod
    def load(cls, path: Path = SHIPPED) -> "English":
        with np.load(path) as file:
            arrays = dict(file)
        return cls(arrays.pop("terms").tobytes().decode().split("\n"), **arrays)


def widen(encoder: Encoder, capitalised: dict[str, float], faces: dict[str, float]) -> English:
    """The listed words, spread by the encoder over the common words of English. No texts yet."""
    seeds = {term: seed.score for term, seed in open_seeds().items()}
    common = (term_of(word, "eng") for word in wordfreq.top_n_list("en", _VOCABULARY))
    words = [
        term
        for term in dict.fromkeys([*common, *seeds])
        if term[:1].isalpha() and kind_of(term) != "emoji" and term_of(term, "eng") == term
    ]
    is_name = english_names(words, capitalised, seeds)
    listed = np.array([seeds.get(word, 0) for word in words], np.float32) * ~is_name
    vectors, ranks = encoder.vectors(words), np.arange(len(words))

    def probe(rows: NDArray[np.bool_], truth: NDArray[np.bool_]) -> Floats:
        model = LogisticRegression(C=5, max_iter=200).fit(vectors[rows], truth[rows])
        return np.append(model.coef_, model.intercept_).astype(np.float32)

    opinion_map = probe((listed != 0) | (ranks < _COMMON), listed != 0)
    listed = np.append(listed, list(faces.values())).astype(np.float32)
    english = English(
        [*words, *faces],
        listed,
        listed,
        listed,
        np.pad(is_name, (0, len(faces))),
        np.arange(len(listed)) >= len(words),
        np.zeros_like(opinion_map),
        opinion_map,
        probe(ranks < 2 * _COMMON, is_name),
    )
    features = english.own_features(encoder)
    english = _with_model_labels(_spread(english, features), features)
    rated = english.listed[: len(words)] != 0
    english = replace(english, opinion_map=probe(rated | (ranks < _COMMON), rated))
    return _spread(english, english.own_features(encoder))


def _spread(english: English, features: Vectors) -> English:
    """With the map that best predicts the listed scores, and the scores that follow from it."""
    sure = english.anchors > 0
    ridge = Ridge(alpha=0.3, fit_intercept=False)
    polarity = ridge.fit(features[sure], english.listed[sure], english.anchors[sure]).coef_
    scores = (english.listed_part + english.encoder_share * (features @ polarity)).clip(-1, 1)
    return replace(english, scores=scores, borrowed=scores, polarity_map=polarity)


def _with_model_labels(english: English, features: Vectors) -> English:
    """Both encoders err on single words, so a label is listed only where the two agree."""
    labels = read_labels()
    said = np.array([labels.get(term, 0) for term in english.terms], np.float32)
    agrees = (said * english.scores > -0.01) & (english.opinion_chances(features) >= _LEAST_CHANCE)
    is_taken = agrees & (english.listed == 0) & ~english.is_name
    most = np.abs(english.scores) + _MOST_BEYOND
    return replace(english, listed=np.where(is_taken, said.clip(-most, most), english.listed))
