"""The words about which a speaker's answer helps most."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from sentiglot.formats.review_sheet import Question
from sentiglot.formats.spellings import stored_term
from sentiglot.lexicons import NAME, Entry
from sentiglot.review.forms import FormFinder
from sentiglot.review.usage import Usage
from sentiglot.scoring.scorer import Scorer

# These numbers were tuned with `benchmarks/review.py` on `train` texts.
# A word's use counts by this power, so that rarer words with a clearer need have their turn.
_POWER_OF_USE = 0.75
# Words with more support than this, or in a larger share of the texts, count for less and less.
# They are grammar or have many senses, and one answer for all of their uses tends to do harm.
_COMMON_SUPPORT, _COMMON_SHARE = 15, 0.01
# How likely an entry of 0 and an unknown word are to be opinions. A score adds, up to a cap.
_NEUTRAL_PRIOR, _UNKNOWN_PRIOR, _CAP = 0.02, 0.05, 0.3
# An entry with a score past this is seldom wrong, and keeps only a share of that likelihood.
_CLEAR, _CLEAR_SHARE = 0.45, 0.3
_COMPANY_WEIGHT, _CONFIDENCE_WEIGHT = 1.5, 0.85
_LONGEST_TERM = 40


def choose_questions(scorer: Scorer, usage: Mapping[str, Usage], count: int) -> list[Question]:
    """The words of the texts come first, and then the lexicon's own, if the texts have too few."""
    entries = {entry.term: entry for entry in scorer.vocabulary.entries}
    written = sorted(usage, key=lambda term: -_benefit(entries.get(term), usage[term]))
    others = sorted(entries, key=lambda term: -_benefit(entries[term], None))
    others = [term for term in others if entries[term].kind in ("word", "phrase")]
    return list(islice(questions_about(chain(written, others), scorer, usage), count))


def questions_about(
    terms: Iterable[str], scorer: Scorer, usage: Mapping[str, Usage]
) -> Iterator[Question]:
    """A question for each word. Its other forms go with it, and have none of their own.

    What the user has corrected is not asked again, so a second sheet goes on from the first.
    """
    vocabulary = scorer.vocabulary
    finder = FormFinder(vocabulary, usage)
    covered = {*vocabulary.overrides, *vocabulary.grammar.terms}

    def is_open(term: str) -> bool:
        return term not in covered and _survives_a_sheet(term, scorer.language)

    for term in filter(is_open, terms):
        forms = list(filter(is_open, finder.forms(term)))
        covered.update([term, *forms])
        found = scorer.lookup(term)
        example = " ".join(usage[term].example.split()) if term in usage else ""
        yield Question(term, found.label, found.glosses, example, forms)


def _benefit(entry: Entry | None, usage: Usage | None) -> float:
    """How much a word is used, times how likely it is to be an opinion that is scored wrongly.

    Without texts, its support in the lexicon's sources stands for its use.
    """
    support, strength = (entry.support, abs(entry.score)) if entry else (0, 0.0)
    use = (usage.texts if usage else support + 1) ** _POWER_OF_USE
    opinion = _NEUTRAL_PRIOR + min(strength, _CAP) if entry else _UNKNOWN_PRIOR
    if strength > _CLEAR or (entry and NAME in entry.sources):
        opinion *= _CLEAR_SHARE
    # A word that keeps to the positive or to the negative texts may well be why they are so.
    opinion += _COMPANY_WEIGHT * abs(usage.company) if usage else 0.0
    doubt = 1 - _CONFIDENCE_WEIGHT * entry.confidence if entry else 1.0
    commonness = (1 + support / _COMMON_SUPPORT) * (1 + usage.share / _COMMON_SHARE if usage else 1)
    return float(use * opinion * doubt / commonness)


def _survives_a_sheet(term: str, language: str) -> bool:
    """A spreadsheet would turn "mar10" into a date. Nor is a lone letter or a face a word."""
    is_word = any(map(str.isalpha, term)) and not any(map(str.isdigit, term))
    is_lone_letter = len(term) == 1 and term != term.upper()
    if not is_word or is_lone_letter or len(term) > _LONGEST_TERM or {*term} & {*"?,;|"}:
        return False
    return stored_term(term, language) == term
