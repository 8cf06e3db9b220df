"""A language's dictionaries as links between its terms and English words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy import sparse

from sentiglot.reading.rules import POLAR
from sentiglot.text.tokens import is_han, is_unspaced, term_of
from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.alignment.senses import Glosser, Glosses
from sentiglot_pipeline.corpora.dictionaries import Dictionary, Sense

# Raise it when the same dictionaries would get other links, which caches must then forget.
VERSION = 8
# With fewer polar headwords than this, a language's dictionaries are not used.
_FEWEST_POLAR_HEADWORDS = 10

_MOST_WORDS = 5
# However many senses a term has, they count as this many links.
_MOST_LINKS = 2.0
_MOST_FORMS = 8
_ALTERNATIVES = re.compile("[,;،、，]")
# Brackets, placeholders, tone numbers, and signs of phonetic transcription that no spelling uses.
_NOT_WRITTEN = re.compile(r"^-|-$|\.\.|[\d()\[\]{}<>*~=/…_ːˑˈˌʰʲˠˤⁿ˥-˩͜͡¹²³⁴⁵]")


def link_dictionaries(dictionaries: Sequence[Dictionary], glosser: Glosser) -> Links | None:
    """The dictionaries of one language together, if they have enough polar headwords."""
    language = dictionaries[0].language
    senses = (sense for dictionary in dictionaries for sense in dictionary.senses())
    glosses, forms = _headwords(senses, language, glosser)
    polar = [term for term, found in glosses.items() if abs(glosser.score(found)) >= POLAR]
    if len(polar) < _FEWEST_POLAR_HEADWORDS:
        return None
    # A neutral phrase would hide the words inside it, and so would a compound without spaces.
    words = {term: found for term, found in glosses.items() if not _is_compound(term)}
    inflected = {
        form: glosses[term]
        for term in polar
        for form in _inflections(term, forms.get(term, ()), language)
        if form not in glosses
    }
    return _links(words | inflected | {term: glosses[term] for term in polar}, dictionaries)


def _headwords(
    senses: Iterable[Sense], language: str, glosser: Glosser
) -> tuple[dict[str, Glosses], dict[str, tuple[str, ...]]]:
    """Each term's glosses over all its senses, in which the first counts most, and its forms."""
    by_headword: defaultdict[str, list[Sense]] = defaultdict(list)
    for sense in senses:
        for headword in _ALTERNATIVES.split(sense.headword):
            by_headword[headword.strip()].append(sense)
    glosses: defaultdict[str, Glosses] = defaultdict(lambda: defaultdict(float))
    forms = {}
    for headword, own in by_headword.items():
        found = [(sense, fits) for sense in own if (fits := glosser.glosses(sense))]
        if found and (term := _written_term(headword, language)):
            forms[term] = found[0][0].forms
            for sense, fits in found:
                for word, fit in fits.items():
                    glosses[term][word] += fit / sense.rank
    return dict(glosses), forms


def _written_term(headword: str, language: str) -> str:
    """The term, or nothing for what would match no text, or would match a stray letter."""
    if _NOT_WRITTEN.search(headword) or headword.count(" ") >= _MOST_WORDS:
        return ""
    term = term_of(headword, language)
    return term if len(term) > 1 or (term and is_unspaced(term)) else ""


def _is_compound(term: str) -> bool:
    return " " in term or (len(term) > 2 and is_unspaced(term) and is_han(term))


def _inflections(term: str, forms: Iterable[str], language: str) -> list[str]:
    """The shortest forms that start as the term does.

    Wiktionary lists transliterations, auxiliary verbs and the names of dialects among the forms.
    """
    written = {_written_term(form, language) for form in forms if form[:1].lower() == term[0]}
    stem = term[: max(3, len(term) - 3)]
    alike = [
        form for form in written if form.count(" ") == term.count(" ") and form.startswith(stem)
    ]
    return sorted(alike, key=lambda form: (len(form), form))[:_MOST_FORMS]


def _links(glosses: Mapping[str, Glosses], dictionaries: Sequence[Dictionary]) -> Links:
    """A dictionary does not show how often a word is used, so all frequencies are 0."""
    terms = sorted(glosses)
    english = sorted({word for found in glosses.values() for word in found})
    columns = {word: column for column, word in enumerate(english)}
    cells = [
        (row, columns[word], weight * min(1, _MOST_LINKS / total))
        for row, term in enumerate(terms)
        for total in [sum(glosses[term].values())]
        for word, weight in glosses[term].items()
    ]
    rows, places, weights = zip(*cells, strict=True)
    shape = len(terms), len(english)
    per_term, per_word = np.zeros(len(terms), np.float32), np.zeros(len(english), np.float32)
    return Links(
        dictionaries[0].language,
        tuple(dict.fromkeys(dictionary.source for dictionary in dictionaries)),
        terms,
        english,
        sparse.csr_array((weights, (rows, places)), shape, np.float32),
        frequency=per_term,
        support=np.ones(len(terms), np.int32),
        capitalised=per_term,
        english_frequency=per_word,
        english_capitalised=per_word,
        order=np.zeros((len(terms), 2), np.float32),
    )
