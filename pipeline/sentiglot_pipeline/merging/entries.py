"""From opinions to the entries that are worth storing, each with its glosses and sources."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.preprocessing import normalize

from sentiglot.lexicons import NAME, Entry
from sentiglot.reading.rules import COUNTED, POLAR, STRONG
from sentiglot.releases.merge import HALF_CONFIDENT
from sentiglot.text.normalise import bare
from sentiglot.text.tokens import is_unspaced, kind_of
from sentiglot_pipeline.embedding.encoder import Vectors
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.english_concepts import IDENTITIES
from sentiglot_pipeline.merging.evidence import Evidence
from sentiglot_pipeline.merging.opinions import Opinions


class _Thrift(NamedTuple):
    """What a term that is not polar needs in order to be stored."""

    # The error that its entry saves, times the root of how often it is met.
    worth: float
    # This share of the words, the commonest, is stored anyway, so that a look-up says "neutral".
    plain_share: float
    # How often a name must be met. Left out, it would be scored by back-off or by `trained`.
    name_met: float


# By a language's best source. A Bible's rare words are rare on the web too, and the bundle has
# to hold hundreds of Bibles.
_THRIFT = {
    "seeds": _Thrift(0.14, 0.15, 0.3),
    "encoder": _Thrift(0.14, 0.12, 0.75),
    "wordlist": _Thrift(0.2, 0.1, 3),
    "parallel": _Thrift(0.2, 0.1, 3),
}
_BIBLE_THRIFT = _Thrift(0.33, 0.05, 8)
_FAINTEST = 0.04
_FEWEST_PLAIN = 700
_MOST_GLOSSES = 3
_GLOSS_SHARE = 0.18
# A rarer translation is shown if its share times its score comes to this much.
_TELLING_GLOSS = 0.06
_NEAREST_GLOSS, _GLOSS_WORDS = 0.78, 12_000
_SOURCE_SHARE = 0.1
_BORROWED, _WELL_KNOWN = 20_000, 5_000


def worth_storing(
    opinions: Opinions, met: NDArray[np.float64], otherwise: Mapping[str, float]
) -> list[int]:
    """`otherwise` is what a term would score without an entry, by back-off or as English."""
    terms, scores = opinions.terms, opinions.scores
    instead = np.array([otherwise.get(term, 0.0) for term in terms])
    error = np.abs(scores - instead)
    thrift = next((one for by, one in _THRIFT.items() if by in opinions.weights), _BIBLE_THRIFT)
    keep = (error >= _FAINTEST) & (error * np.sqrt(met) >= thrift.worth)
    keep |= np.abs(scores) >= POLAR
    if "encoder" in opinions.weights:
        keep |= (opinions.weights["encoder"] >= 1) & (np.abs(scores) >= COUNTED)
    keep |= (np.abs(instead) >= POLAR) & (error >= POLAR)
    keep |= opinions.is_name & (met >= thrift.name_met)
    # Without spaces, the neutral words are what keeps a polar one from matching in their midst.
    keep |= np.array([is_unspaced(term) for term in terms], bool) & (met >= 1.5)
    keep[
        np.argsort(-met, kind="stable")[: max(int(thrift.plain_share * len(terms)), _FEWEST_PLAIN)]
    ] = True
    # A plain spelling that is left out would be read as an accented word.
    plain = (opinions.index.get(bare(terms[row])) for row in np.flatnonzero(keep).tolist())
    keep[[row for row in plain if row is not None]] = True
    return sorted(np.flatnonzero(keep & (met > 0)).tolist(), key=terms.__getitem__)


def entries_of(
    opinions: Opinions,
    rows: Sequence[int],
    support: NDArray[np.int_],
    glosses: Mapping[str, tuple[str, ...]],
) -> list[Entry]:
    """`confidence` is the share that the evidence has in a score, in steps of 0.1."""
    weight = opinions.weight[rows]
    names = sorted(opinions.weights)
    telling = np.array([opinions.weights[name][rows] > _SOURCE_SHARE * weight for name in names])
    masks = ((1 << np.arange(len(names))) @ telling).tolist()
    sources = {
        mask: tuple(name for bit, name in enumerate(names) if mask >> bit & 1)
        for mask in set(masks)
    }
    scores, confidences = opinions.scores[rows], weight / (weight + HALF_CONFIDENT)
    entries = []
    for row, score, confidence, mask in zip(
        rows, scores.tolist(), confidences.tolist(), masks, strict=True
    ):
        term, score = opinions.terms[row], round(score, 2) + 0.0
        kind = "word" if term.isalpha() and term[0] != "x" and len(term) > 1 else kind_of(term)
        entries.append(
            Entry(
                term,
                score,
                kind,
                max(round(confidence, 1), 0.1),
                int(support[row]),
                abs(score) >= STRONG,
                _unicode_name(term) if kind == "emoji" else glosses.get(term, ()),
                (*sources[mask], NAME) if opinions.is_name[row] else sources[mask],
            )
        )
    return entries


def glosses_of(
    evidence: Evidence, english: English, terms: Iterable[str], known: Vectors | None = None
) -> dict[str, tuple[str, ...]]:
    """The likeliest translations; or else the nearest of the `known` English vectors."""
    index = {term: row for row, term in enumerate(evidence.terms)}
    rows = [index[term] for term in terms if term in index]
    table = evidence.translations[rows]
    found, scores = {}, english.scores.tolist()
    ends, columns, weights = table.indptr.tolist(), table.indices.tolist(), table.data.tolist()
    for row, start, end in zip(rows, ends, ends[1:], strict=False):
        likely = sorted(zip(weights[start:end], columns[start:end], strict=True), reverse=True)
        if best := _chosen_glosses(likely, scores):
            found[evidence.terms[row]] = tuple(english.terms[column] for column in best)
    faint = np.array(rows, int)[table.sum(axis=1) < 0.25]
    places = np.flatnonzero(np.isin(evidence.encoded, faint) & ~evidence.is_name[evidence.encoded])
    if known is not None and len(places):
        nearness = normalize(evidence.features[places, :-1]) @ known[:_GLOSS_WORDS].T
        for place, near in zip(places, nearness, strict=True):
            if near[column := int(near.argmax())] >= _NEAREST_GLOSS:
                found[evidence.terms[evidence.encoded[place]]] = (english.terms[column],)
    return found


def _chosen_glosses(likely: Sequence[tuple[float, int]], scores: Sequence[float]) -> list[int]:
    """From pairs of a weight and the number of an English term, with the heaviest first.

    If the usual translations are neutral, a rarer one is added that explains the score. French
    "chouette" mostly means "owl", and is positive because it also means "great".

    >>> _chosen_glosses([(0.7, 0), (0.15, 1), (0.15, 2)], [0.0, 0.1, 0.6])
    [0, 2]
    >>> _chosen_glosses([(0.95, 0), (0.05, 2)], [0.0, 0.1, 0.6])
    [0]
    """
    if not likely:
        return []
    total = sum(weight for weight, _ in likely)
    best = [term for weight, term in likely[:_MOST_GLOSSES] if weight >= _GLOSS_SHARE * total]
    best = best or [likely[0][1]]
    if any(abs(scores[term]) >= POLAR for term in best):
        return best
    part, telling = max((weight * abs(scores[term]), term) for weight, term in likely)
    is_wanted = part >= _TELLING_GLOSS * total and telling not in best
    return [*best[: _MOST_GLOSSES - 1], telling] if is_wanted else best


def shared_entries(english: English) -> list[Entry]:
    """What every language reads: emoji, emoticons, and the English words that say something."""
    faces = [
        Entry(term, round(score, 2), "emoji", 0.9, 0, abs(score) >= STRONG, _unicode_name(term))
        for term, score, is_face in zip(
            english.terms, english.scores.tolist(), english.is_face, strict=True
        )
        if is_face
    ]
    # A short or rare English word is more likely a word of the text's own language.
    words = [
        Entry(term, round(score, 2), kind_of(term), 0.5, 0, abs(score) >= STRONG, (term,))
        for rank, (term, score) in enumerate(
            zip(english.terms[:_BORROWED], english.borrowed.tolist(), strict=False)
        )
        if len(term) > 2
        and not english.is_face[rank]
        and term not in IDENTITIES
        and abs(score) >= (COUNTED if len(term) > 3 and rank < _WELL_KNOWN else POLAR)
    ]
    return sorted(entry._replace(sources=("seeds",)) for entry in [*faces, *words])


def _unicode_name(face: str) -> tuple[str, ...]:
    name = unicodedata.name(face, "") if len(face) == 1 else ""
    return (name.lower(),) if name else ()
