"""Merging every source that a language has into its `combined` lexicon."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from sentiglot.lexicon import DEFAULT_LEXICON, NAME, Entry, Lexicon, Model
from sentiglot.scoring.rules import Rules
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.normalise import normaliser
from sentiglot.text.tokens import is_unspaced, kind_of, term_of
from sentiglot_pipeline.embedding.encoder import Vectors
from sentiglot_pipeline.merging.backoff import FLOOR, fit_backoff
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.entries import entries_of, glosses_of, worth_storing
from sentiglot_pipeline.merging.evidence import Evidence
from sentiglot_pipeline.merging.opinions import Opinions
from sentiglot_pipeline.merging.pool import learn_from_pool, names_in
from sentiglot_pipeline.merging.romanising import romanised

# A `zs` score is a probability of the sign, and says little of the strength.
_ZS_SCALE, _ZS_WEIGHT = 0.45, 0.15
# A word of this rank in wordfreq is met as often as one that a single sentence attests.
_RANK_OF_ONE = 15_000
_LENT_WORDS = 20_000
# A lexicon that knows everyday words finds more in any text, so neutral reaches further.
_FULL_LEXICON = {"band": 0.16, "telling": 0.2}
_ROMANISED_WORDS = 8_000
# The best served languages reach this share of the scale of English by themselves.
_OF_ENGLISH, _MOST_GAIN = 0.8, 2.0


class Loan(NamedTuple):
    """Another language's evidence, and what it weighs here."""

    evidence: Evidence
    weight: float


@dataclass
class Materials:
    """`common` is the language's words by frequency, and `served` entries that are to be kept."""

    evidence: Evidence
    modifiers: Mapping[str, Any]
    common: Sequence[str] = ()
    zs: Sequence[Entry] = ()
    loans: Sequence[Loan] = ()
    pool: Sequence[str] = ()
    served: Sequence[Entry] = field(default_factory=list)


def combine(
    materials: Materials, english: English, shared: Scorer, known: Vectors | None = None
) -> Lexicon:
    """`known` holds vectors of common English words, to gloss words that were never aligned."""
    evidence, language = materials.evidence, materials.evidence.language
    opinions = Opinions(evidence, english)
    met = dict(zip(evidence.terms, evidence.support.astype(float).tolist(), strict=True))
    for rank, word in enumerate(materials.common, 1):
        met[word] = max(met.get(word, 0), _RANK_OF_ONE / rank)
    _add_lexicons(opinions, materials, met)
    for loan in materials.loans:
        _borrow(opinions, loan, english, materials, met)

    originals = _add_romanised(opinions, shared, met)

    is_full = bool(materials.pool or materials.common)
    rules = _with_romanised(materials.modifiers, originals)
    rules |= _FULL_LEXICON if is_full else {}
    models = {"rules": Model(rules)}
    otherwise: dict[str, float] = {}
    backoff = fit_backoff(opinions)
    opinions.amplify(gain := _gain(opinions, evidence, english))
    if backoff := backoff and backoff.amplified(gain):
        models["backoff"] = backoff.model
        otherwise = {word: guess for word, guess in backoff.guesses.items() if abs(guess) >= FLOOR}
    otherwise |= shared.vocabulary.entries.scores()
    met |= _own_faces(opinions, english, otherwise)
    if materials.pool:
        met |= _adapt(opinions, materials.pool, language, models, english, shared, met)

    scores = dict(zip(opinions.terms, opinions.scores.tolist(), strict=True))
    met |= dict.fromkeys(_hiding_negators(scores, rules["negators"]), 0)
    rows = worth_storing(opinions, np.array([met.get(t, 0) for t in opinions.terms]), otherwise)
    terms = [opinions.terms[row] for row in rows]
    glosses = {entry.term: entry.glosses for entry in materials.served}
    for source in [loan.evidence for loan in materials.loans]:
        glosses |= glosses_of(source, english, terms)
    glosses |= glosses_of(evidence, english, [*terms, *originals.values()], known)
    glosses |= {latin: glosses[word] for latin, word in originals.items() if word in glosses}
    support = np.pad(evidence.support, (0, len(opinions.terms) - len(evidence.terms)))
    return Lexicon(language, DEFAULT_LEXICON, entries_of(opinions, rows, support, glosses), models)


def scorer_of(
    opinions: Opinions, language: str, models: dict[str, Model], shared: Scorer
) -> Scorer:
    """A scorer that knows every term, before the faint ones are left out."""
    entries = list(map(Entry, opinions.terms, opinions.scores.tolist()))
    return Scorer(Lexicon(language, DEFAULT_LEXICON, entries, models), shared)


def _gain(opinions: Opinions, evidence: Evidence, english: English) -> float:
    """What puts the scores on the scale of English: a translation is as heated as its original.

    Scattered links and thin evidence draw scores toward 0, the more so the less a language has.
    """
    ours = evidence.frequency @ opinions.scores[: len(evidence.terms)] ** 2
    theirs = evidence.english_frequency @ english.scores**2
    return float(np.clip(_OF_ENGLISH * np.sqrt(theirs / np.maximum(ours, 1e-9)), 1, _MOST_GAIN))


def _add_lexicons(opinions: Opinions, materials: Materials, met: dict[str, float]) -> None:
    if words := [entry for entry in materials.zs if entry.term in opinions.index]:
        scores = [_ZS_SCALE * entry.score for entry in words]
        opinions.add("zs", [entry.term for entry in words], scores, _ZS_WEIGHT)
    if served := materials.served:
        terms = [entry.term for entry in served]
        # The inverse of how a weight became a confidence.
        weights = [0.6 * entry.confidence / (1.05 - entry.confidence) for entry in served]
        opinions.add("earlier", terms, [entry.score for entry in served], weights)
        opinions.is_name[opinions.rows([e.term for e in served if NAME in e.sources])] = True
        met.update(dict.fromkeys(terms, float(_RANK_OF_ONE)))


def _borrow(
    opinions: Opinions, loan: Loan, english: English, materials: Materials, met: dict[str, float]
) -> None:
    """A lent word counts for less than an own one, so a false friend keeps its own sense."""
    lender, language = loan.evidence, materials.evidence.language
    normalise = normaliser(language)
    # Words come by frequency as far as the encoder read them, and then as aligned.
    ranks = np.minimum(np.arange(len(lender.terms)) + 1, _LENT_WORDS)
    common = np.maximum(lender.support, (ranks < _LENT_WORDS) * _RANK_OF_ONE / ranks)
    # A language whose own vocabulary we know takes opinions on its words, but no new words.
    common *= not materials.common
    rows = [
        row
        for row, term in enumerate(lender.terms)
        if (common[row] >= 1.5 or term in opinions.index) and normalise(term) == term
        and (term.isalpha() or term_of(term, language) == term)
    ]  # fmt: skip
    terms = [lender.terms[row] for row in rows]
    is_new = np.array([term not in opinions.index for term in terms], bool)
    places = opinions.rows(terms)
    weights = loan.weight * np.minimum(lender.weight[rows], 1.5) / (1 + 2 * opinions.weight[places])
    opinions.add("relatives", terms, lender.scores(english)[rows], weights)
    opinions.is_name[places] |= lender.is_name[rows] & is_new
    for term, times in zip(terms, (0.3 * loan.weight * common[rows]).tolist(), strict=True):
        met[term] = max(met.get(term, 0), times)


def _add_romanised(opinions: Opinions, shared: Scorer, met: dict[str, float]) -> dict[str, str]:
    """Gives each Latin spelling that was added, with the commonest word that has it."""
    originals: dict[str, str] = {}
    if "encoder" in opinions.weights:
        for word in sorted(met, key=met.__getitem__, reverse=True)[:_ROMANISED_WORDS]:
            for latin in romanised(word):
                # Such posts are full of English, which goes first.
                if shared.vocabulary.row(latin) is None and met.get(latin, 0) < met[word]:
                    originals.setdefault(latin, word)
    originals = {latin: word for latin, word in originals.items() if kind_of(latin) == "word"}
    if originals:
        rows = opinions.rows(list(originals.values()))
        opinions.add("romanised", list(originals), opinions.scores[rows], opinions.weight[rows] / 2)
        places = opinions.rows(list(originals))
        opinions.is_name[places] = opinions.is_name[rows]
        met |= {latin: met[word] / 2 for latin, word in originals.items()}
    return originals


def _with_romanised(modifiers: Mapping[str, Any], originals: Mapping[str, str]) -> dict[str, Any]:
    added = {
        role: {latin: sides[word] for latin, word in originals.items() if word in sides} | sides
        for role, sides in modifiers.items()
        if role != "contrasts"
    }
    return {**modifiers, **added}


def _own_faces(
    opinions: Opinions, english: English, shared: Mapping[str, float]
) -> dict[str, float]:
    """Seeds that were tuned without this language's labels have emoji of their own."""
    faces = {
        english.terms[row]: float(english.scores[row])
        for row in np.flatnonzero(english.is_face).tolist()
        if abs(english.scores[row] - shared.get(english.terms[row], 0)) > 0.0051
    }
    if faces:
        opinions.overrule("emoji", list(faces), np.array(list(faces.values())), 1)
    return dict.fromkeys(faces, float(_RANK_OF_ONE))


def _adapt(
    opinions: Opinions,
    pool: Sequence[str],
    language: str,
    models: dict[str, Model],
    english: English,
    shared: Scorer,
    met: Mapping[str, float],
) -> dict[str, float]:
    polar = {t for t, s in zip(opinions.terms, opinions.scores, strict=True) if abs(s) >= 0.3}
    counts = learn_from_pool(opinions, scorer_of(opinions, language, models, shared), pool)
    names = names_in(pool, language, english) - polar
    opinions.is_name[[opinions.index[name] for name in names if name in opinions.index]] = True
    return {term: max(met.get(term, 0), count) for term, count in counts.items()}


def _hiding_negators(scores: Mapping[str, float], negators: Collection[str]) -> list[str]:
    """Terms such as "not good", 不快乐 and 我不, which would keep their negator from its work."""
    polar = Rules().polar
    unspaced = tuple(filter(is_unspaced, negators))
    starts = (*unspaced, *(f"{negator} " for negator in negators))

    def hides(term: str) -> bool:
        if rests := [term.removeprefix(start) for start in starts if term.startswith(start)]:
            return any(scores.get(rest, 0) >= polar for rest in rests)
        return abs(scores[term]) < polar and " " not in term

    suspects = (t for t in scores if t.startswith(starts) or any(no in t for no in unspaced))
    return [term for term in suspects if term not in negators and hides(term)]
