"""What a language's sources say of each term, weighed by how good each source is there.

A term's score is linear in the English seeds, so that the seeds can be tuned through it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import wordfreq
from numpy.typing import NDArray
from scipy import sparse

from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.embedding.encoder import Encoder, Vectors
from sentiglot_pipeline.merging.english import English, Floats

# What each kind of source weighs for a term that it attests well. A perfect encoder weighs 1.
_WEIGHTS = {"bible": 0.6, "parallel": 1.0, "wordlist": 2.0}
_ENCODER = 1.5
# A term with one link has half of its source's weight, and one with very many has twice it.
_HALF, _OFTEN = 1.0, 30.0
# The weight of the belief that a word is neutral.
DOUBT = 0.15
# The encoder's correlation with the alignments: of no use at the first, and at its best.
_USELESS, _BEST = 0.15, 0.7
_WELL_ATTESTED = 0.5
_FAINT = 0.2
# A word is the Bible's own from this many times its everyday frequency, which is at least _RARE.
_BIBLICAL, _RARE, _LEAST_EVERYDAY = 15, 1e-5, 0.3


@dataclass(frozen=True, eq=False)
class Evidence:
    """Arrays run beside `terms`, but `features` beside `encoded`, which holds row numbers.

    `translations` is terms by English terms, and each row sums to the weight of the term's links.
    `weights` has each source's weight for each term. `english_frequency` runs beside the seeds.
    """

    language: str
    terms: list[str]
    translations: sparse.csr_array
    encoded: NDArray[np.intp]
    features: Vectors
    weights: dict[str, Floats]
    support: NDArray[np.int_]
    is_name: NDArray[np.bool_]
    frequency: Floats
    english_frequency: Floats

    @property
    def weight(self) -> Floats:
        return sum(self.weights.values(), np.zeros(len(self.terms), np.float32))

    @property
    def shares(self) -> Floats:
        """What turns a term's weighted sum into its score."""
        shares: Floats = ~self.is_name / (self.weight + DOUBT)
        return shares

    def scores(self, english: English) -> Floats:
        total: Floats = self.translations @ english.scores
        if len(self.encoded):
            said = np.clip(self.features @ english.polarity_map, -1, 1)
            total[self.encoded] += self.weights["encoder"][self.encoded] * said
        return total * self.shares


def gather(
    language: str,
    links: Sequence[Links],
    english: English,
    encoder: Encoder | None = None,
    words: Sequence[str] = (),
) -> Evidence:
    """The evidence of the links, and of the encoder on `words`."""
    rows = _numbered([*words, *(term for one in links for term in one.terms)])
    size = len(rows)
    translations = sparse.csr_array((size, len(english.terms)), dtype=np.float32)
    weights: dict[str, Floats] = {}
    support = np.zeros(size, int)
    for one in links:
        own = np.array([rows[term] for term in one.terms], int)
        kind = one.sources[0].kind
        weighed = _weighed(one, own, size, english)
        translations += weighed
        weights[kind] = weights.get(kind, 0) + weighed.sum(axis=1)
        support[own] += one.support

    aligned = translations.sum(axis=1)
    names = translations @ english.is_name.astype(np.float32)
    total = aligned.copy()
    encoded = np.array([rows[word] for word in dict.fromkeys(words) if encoder], np.intp)
    features = np.zeros((0, len(english.polarity_map)), np.float32)
    if encoder and words:
        vectors = encoder.vectors(list(dict.fromkeys(words)))
        features = english.features(vectors)
        by_links = (translations @ english.scores / np.maximum(aligned, 1e-6))[encoded]
        attested = aligned[encoded] >= _WELL_ATTESTED
        trust = _trust((features @ english.polarity_map)[attested], by_links[attested])
        weights["encoder"] = np.zeros(size, np.float32)
        weights["encoder"][encoded] = trust
        names[encoded] += trust * english.name_chance(vectors)
        total[encoded] += trust
    evidence = Evidence(
        language, list(rows), translations, encoded, features, weights, support, names > total / 2,
        *_use(links, rows, english),
    )  # fmt: skip
    # Little is lost if a faint word is wrongly taken for a name, so less proof will do.
    spelt_alike = [len(term) > 3 and term in english.names for term in rows]
    may_be_name = (names > total / 3) | np.array(spelt_alike, bool)
    evidence.is_name[may_be_name & (np.abs(evidence.scores(english)) < _FAINT)] = True
    return evidence


def _use(links: Sequence[Links], rows: dict[str, int], english: English) -> tuple[Floats, Floats]:
    """How often the running text has each term, and its English side each English term."""
    ours, theirs = np.zeros(len(rows), np.float32), np.zeros(len(english.terms) + 1, np.float32)
    for one in links:
        ours[[rows[term] for term in one.terms]] += one.frequency
        theirs[[english.index.get(word, -1) for word in one.english]] += one.english_frequency
    return ours, theirs[:-1]


def of_english(english: English) -> Evidence:
    """English needs no translation: its evidence is the seeds themselves."""
    size, weight = int((~english.is_face).sum()), 100 * DOUBT
    return Evidence(
        "eng",
        english.terms[:size],
        sparse.eye_array(size, len(english.terms), dtype=np.float32, format="csr") * weight,
        np.zeros(0, np.intp),
        np.zeros((0, len(english.polarity_map)), np.float32),
        {"seeds": np.full(size, weight, np.float32)},
        (english.listed[:size] != 0).astype(int),
        english.is_name[:size],
        *_use([], _numbered(english.terms[:size]), english),
    )


def _numbered(terms: Iterable[str]) -> dict[str, int]:
    return {term: row for row, term in enumerate(dict.fromkeys(terms))}


def _weighed(links: Links, rows: NDArray[np.int_], size: int, english: English) -> sparse.csr_array:
    """The links on the rows and columns of the evidence, each row summing to its weight."""
    columns = np.array([english.index.get(word, -1) for word in links.english], int)
    cells = links.counts.tocoo()
    known = columns[cells.col] >= 0
    row, column, count = cells.row[known], columns[cells.col[known]], cells.data[known]
    linked = np.bincount(row, count, len(links.terms))
    weight = _WEIGHTS[links.sources[0].kind] / (linked + _HALF) * (1 + linked / (linked + _OFTEN))
    values = (count * weight[row]).astype(np.float32)
    if links.sources[0].kind == "bible":
        values *= _everyday_share(links)[cells.col[known]]
    return sparse.csr_array((values, (rows[row], column)), shape=(size, len(english.terms)))


def _everyday_share(links: Links) -> Floats:
    """Less than 1 for a word that the Bible uses far more than people do, as "lord" and "flesh".

    Its sense there is often not the one that the seeds scored, so any other source counts for more.
    """
    everyday = wordfreq.get_frequency_dict("en")
    usual = np.array([everyday.get(word, 0) for word in links.english]) + _RARE
    excess = links.english_frequency / links.english_frequency.sum() / usual
    share: Floats = np.clip(_BIBLICAL / excess, _LEAST_EVERYDAY, 1).astype(np.float32)
    return share


def _trust(by_encoder: Floats, by_links: Floats) -> float:
    """The two sources err independently, so their agreement tells the encoder's quality."""
    if len(by_links) < 100:
        return _ENCODER / 2
    agreement = np.corrcoef(by_encoder, by_links)[0, 1]
    return float(_ENCODER * np.clip((agreement - _USELESS) / (_BEST - _USELESS), 0.03, 1) ** 2)
