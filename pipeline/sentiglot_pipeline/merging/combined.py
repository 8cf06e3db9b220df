"""Merging every source that a language has into its `combined` lexicon."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from sentiglot.lexicons import DEFAULT_LEXICON, Entry, Lexicon, Model
from sentiglot.reading.rules import POLAR, SIDED_ROLES, STRONG
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.normalise import normaliser
from sentiglot.text.tokens import is_unspaced, kind_of, term_of
from sentiglot_pipeline.embedding.encoder import Vectors
from sentiglot_pipeline.merging.backoff import FLOOR, Backoff, fit_backoff
from sentiglot_pipeline.merging.concepts import terms_for
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.english_concepts import DESIRABLE, IDENTITIES
from sentiglot_pipeline.merging.entries import entries_of, glosses_of, worth_storing
from sentiglot_pipeline.merging.evidence import Evidence
from sentiglot_pipeline.merging.inflections import with_inflections
from sentiglot_pipeline.merging.negated_forms import negated_praise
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


@dataclass(frozen=True)
class Materials:
    """What a language's lexicon is made from. `common` is its words by frequency.

    `has_own_seeds` says that the seeds were tuned for this language, and are not the shared ones.
    """

    evidence: Evidence
    modifiers: Mapping[str, Any]
    common: Sequence[str] = ()
    zs: Sequence[Entry] = ()
    loans: Sequence[Loan] = ()
    pool: Sequence[str] = ()
    has_own_seeds: bool = False


class _Draft(NamedTuple):
    """What each step takes and returns. `met` is how often a reader meets each term."""

    opinions: Opinions
    met: dict[str, float]


def combine(
    materials: Materials, english: English, shared: Scorer, known: Vectors | None = None
) -> Lexicon:
    """`known` holds vectors of common English words, to gloss words that were never aligned."""
    evidence, language = materials.evidence, materials.evidence.language
    draft = _own_draft(materials, english)
    for loan in materials.loans:
        draft = _with_loan(draft, loan, english, materials)
    originals = _latin_spellings(draft, shared)
    draft = _with_latin_spellings(draft, originals)
    draft, backoff = _smoothed_and_scaled(draft, evidence, english)

    def words_for(concepts: Collection[str]) -> list[str]:
        terms = terms_for(concepts, evidence, english, known)
        return sorted(terms | {latin for latin, word in originals.items() if word in terms})

    rules = _rules(materials, originals)
    praise = negated_praise(draft.opinions.by_term(), rules.get("affixes", {}))
    rules["desirable"] = sorted({*words_for(DESIRABLE), *praise})
    models = {"rules": Model(rules)} | ({"backoff": backoff.model} if backoff else {})
    otherwise = _scores_without_entry(backoff, shared)
    if materials.has_own_seeds:
        draft = _with_own_faces(draft, english, otherwise)
    if materials.pool:
        scorer = scorer_of(draft.opinions, language, models, shared)
        draft = _with_pool(draft, materials.pool, scorer, english)

    # A word that praises is more than a plain word for a group, whatever it is near to.
    praising = set(compress(draft.opinions.terms, draft.opinions.scores >= STRONG))
    identities = [word for word in words_for(IDENTITIES) if word not in praising]
    met = _met_at_least(draft.met, dict.fromkeys(identities, float(_RANK_OF_ONE)))
    draft = _Draft(draft.opinions.naming(identities), met)

    opinions = draft.opinions
    rows = _stored_rows(draft, rules["negators"], otherwise)
    glosses = _glosses([opinions.terms[row] for row in rows], materials, originals, english, known)
    support = np.pad(evidence.support, (0, len(opinions.terms) - len(evidence.terms)))
    return Lexicon(language, DEFAULT_LEXICON, entries_of(opinions, rows, support, glosses), models)


def scorer_of(
    opinions: Opinions, language: str, models: dict[str, Model], shared: Scorer
) -> Scorer:
    """A scorer that knows every term, before the faint ones are left out."""
    entries = list(map(Entry, opinions.terms, opinions.scores.tolist()))
    return Scorer(Lexicon(language, DEFAULT_LEXICON, entries, models), shared)


def _own_draft(materials: Materials, english: English) -> _Draft:
    """The language's own evidence, and what `zs` says of the same terms."""
    evidence = materials.evidence
    opinions = with_inflections(Opinions.of(evidence, english), evidence.language)
    met = dict(zip(evidence.terms, evidence.support.astype(float).tolist(), strict=True))
    met |= dict.fromkeys(opinions.terms[len(evidence.terms) :], 1.0)
    for rank, word in enumerate(materials.common, 1):
        met[word] = max(met.get(word, 0), _RANK_OF_ONE / rank)
    if words := [entry for entry in materials.zs if entry.term in opinions.index]:
        scores = [_ZS_SCALE * entry.score for entry in words]
        opinions = opinions.adding("zs", [entry.term for entry in words], scores, _ZS_WEIGHT)
    return _Draft(opinions, met)


def _with_loan(draft: _Draft, loan: Loan, english: English, materials: Materials) -> _Draft:
    """A lent word counts for less than an own one, so a false friend keeps its own sense."""
    lender, language, own = loan.evidence, materials.evidence.language, draft.opinions.index
    normalise = normaliser(language)
    # Words come by frequency as far as the encoder read them, and then as aligned.
    ranks = np.minimum(np.arange(len(lender.terms)) + 1, _LENT_WORDS)
    common = np.maximum(lender.support, (ranks < _LENT_WORDS) * _RANK_OF_ONE / ranks)
    # A language whose own vocabulary we know takes opinions on its words, but no new words.
    common *= not materials.common
    rows = [
        row
        for row, term in enumerate(lender.terms)
        if (common[row] >= 1.5 or term in own) and normalise(term) == term
        and (term.isalpha() or term_of(term, language) == term)
    ]  # fmt: skip
    terms = [lender.terms[row] for row in rows]
    names = [term for term in compress(terms, lender.is_name[rows]) if term not in own]
    opinions = draft.opinions.including(terms)
    own_weights = opinions.weight[opinions.rows(terms)]
    weights = loan.weight * np.minimum(lender.weight[rows], 1.5) / (1 + 2 * own_weights)
    opinions = opinions.adding("relatives", terms, lender.scores(english)[rows], weights)
    met = dict(zip(terms, (0.3 * loan.weight * common[rows]).tolist(), strict=True))
    return _Draft(opinions.naming(names), _met_at_least(draft.met, met))


def _latin_spellings(draft: _Draft, shared: Scorer) -> dict[str, str]:
    """Each Latin spelling that is worth adding, with the commonest word that has it."""
    originals: dict[str, str] = {}
    met = draft.met
    if "encoder" in draft.opinions.weights:
        for word in sorted(met, key=met.__getitem__, reverse=True)[:_ROMANISED_WORDS]:
            for latin in romanised(word):
                # Such posts are full of English, which goes first.
                if shared.vocabulary.row(latin) is None and met.get(latin, 0) < met[word]:
                    originals.setdefault(latin, word)
    return {latin: word for latin, word in originals.items() if kind_of(latin) == "word"}


def _with_latin_spellings(draft: _Draft, originals: Mapping[str, str]) -> _Draft:
    if not originals:
        return draft
    spellings = list(originals)
    own = draft.opinions.including(list(originals.values()))
    rows = own.rows(list(originals.values()))
    opinions = own.adding("romanised", spellings, own.scores[rows], own.weight[rows] / 2)
    met = {latin: draft.met[word] / 2 for latin, word in originals.items()}
    return _Draft(opinions.naming(spellings, own.is_name[rows]), draft.met | met)


def _smoothed_and_scaled(
    draft: _Draft, evidence: Evidence, english: English
) -> tuple[_Draft, Backoff | None]:
    """The draft as back-off smooths it, and the back-off model, both on the scale of English."""
    backoff = fit_backoff(draft.opinions)
    opinions = backoff.smoothing(draft.opinions) if backoff else draft.opinions
    gain = _gain(opinions, evidence, english)
    return _Draft(opinions.amplified(gain), draft.met), backoff.amplified(gain) if backoff else None


def _gain(opinions: Opinions, evidence: Evidence, english: English) -> float:
    """What puts the scores on the scale of English: a translation is as heated as its original.

    Scattered links and thin evidence draw scores toward 0, the more so the less a language has.
    """
    ours = evidence.frequency @ opinions.scores[: len(evidence.terms)] ** 2
    theirs = evidence.english_frequency @ english.scores**2
    return float(np.clip(_OF_ENGLISH * np.sqrt(theirs / np.maximum(ours, 1e-9)), 1, _MOST_GAIN))


def _rules(materials: Materials, originals: Mapping[str, str]) -> dict[str, Any]:
    """The modifiers, also in Latin letters, and the numbers that suit the lexicon's size."""
    with_latin = {
        role: {latin: words[word] for latin, word in originals.items() if word in words} | words
        for role, words in materials.modifiers.items()
        if role in SIDED_ROLES
    }
    numbers = _FULL_LEXICON if materials.pool or materials.common else {}
    return {**materials.modifiers, **with_latin, **numbers}


def _scores_without_entry(backoff: Backoff | None, shared: Scorer) -> dict[str, float]:
    """What terms would score if they were left out: as English, as emoji or by back-off."""
    guesses = backoff.guesses if backoff else {}
    answered = {word: guess for word, guess in guesses.items() if abs(guess) >= FLOOR}
    return answered | shared.vocabulary.entries.scores()


def _with_own_faces(draft: _Draft, english: English, shared: Mapping[str, float]) -> _Draft:
    """Seeds that were tuned without this language's labels have emoji of their own."""
    faces = {
        english.terms[row]: float(english.scores[row])
        for row in np.flatnonzero(english.is_face).tolist()
        if abs(english.scores[row] - shared.get(english.terms[row], 0)) > 0.0051
    }
    if not faces:
        return draft
    opinions = draft.opinions.overruled("emoji", list(faces), np.array(list(faces.values())), 1)
    return _Draft(opinions, draft.met | dict.fromkeys(faces, float(_RANK_OF_ONE)))


def _with_pool(draft: _Draft, pool: Sequence[str], scorer: Scorer, english: English) -> _Draft:
    polar = set(compress(draft.opinions.terms, np.abs(draft.opinions.scores) >= 0.3))
    opinions, counts = learn_from_pool(draft.opinions, scorer, pool)
    names = names_in(pool, scorer.language, english) - polar
    opinions = opinions.naming([name for name in names if name in opinions.index])
    return _Draft(opinions, _met_at_least(draft.met, counts))


def _met_at_least(met: dict[str, float], more: Mapping[str, float]) -> dict[str, float]:
    return met | {term: max(met.get(term, 0), times) for term, times in more.items()}


def _stored_rows(
    draft: _Draft, negators: Collection[str], otherwise: Mapping[str, float]
) -> list[int]:
    opinions = draft.opinions
    met = draft.met | dict.fromkeys(_hiding_negators(opinions.by_term(), negators), 0)
    return worth_storing(opinions, np.array([met.get(t, 0) for t in opinions.terms]), otherwise)


def _glosses(
    terms: Sequence[str],
    materials: Materials,
    originals: Mapping[str, str],
    english: English,
    known: Vectors | None,
) -> dict[str, tuple[str, ...]]:
    """A term's own glosses go before a lender's. A Latin spelling has those of its word."""
    glosses: dict[str, tuple[str, ...]] = {}
    for loan in materials.loans:
        glosses |= glosses_of(loan.evidence, english, terms)
    glosses |= glosses_of(materials.evidence, english, [*terms, *originals.values()], known)
    return glosses | {latin: glosses[word] for latin, word in originals.items() if word in glosses}


def _hiding_negators(scores: Mapping[str, float], negators: Collection[str]) -> list[str]:
    """Terms such as "not good", 不快乐 and 我不, which would keep their negator from its work."""
    unspaced = tuple(filter(is_unspaced, negators))
    starts = (*unspaced, *(f"{negator} " for negator in negators))

    def hides(term: str) -> bool:
        if rests := [term.removeprefix(start) for start in starts if term.startswith(start)]:
            return any(scores.get(rest, 0) >= POLAR for rest in rests)
        return abs(scores[term]) < POLAR and " " not in term

    suspects = (t for t in scores if t.startswith(starts) or any(no in t for no in unspaced))
    return [term for term in suspects if term not in negators and hides(term)]
