"""English set phrases, such as "fed up" and "rip off", scored by their synonyms in WordNet."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from scipy import sparse

from sentiglot.text.tokens import term_of
from sentiglot_pipeline.alignment.senses import Glosser, Glosses
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.merging.evidence import Evidence

# A phrase takes the place of its words, so it has to be clearly polar, and to say more than they.
_CLEAR = 0.3
# The senses that have synonyms must be this share of a phrase's uses.
_KNOWN_USES = 0.5
_WEIGHT = 1.5


def english_phrases(glosser: Glosser) -> dict[str, Glosses]:
    """Each polar phrase with its synonyms, whose weights sum to 1. A verb has all its forms."""
    wordnet = glosser.wordnet
    found: dict[str, Glosses] = {}
    lemmas = {lemma for synset in wordnet.synsets.values() for lemma in synset.lemmas}
    for lemma in sorted(lemma for lemma in lemmas if lemma.islower() and not lemma.isalpha()):
        uses = wordnet.uses(lemma)
        synonyms: Glosses = defaultdict(float)
        for key, share in uses.items():
            for word, fit in glosser.of_synset(wordnet.synsets[key]).items():
                synonyms[word] += share * fit
        total = sum(synonyms.values())
        first, _, rest = term_of(lemma.replace("_", " "), "eng").partition(" ")
        score = glosser.score(synonyms)
        by_words = sum(glosser.scores.get(word, 0) for word in [first, *rest.split()])
        says_more = abs(score) >= _CLEAR and by_words / score < 1
        if rest and total >= _KNOWN_USES and says_more:
            is_verb = any(part == "v" for part, _ in uses)
            forms = [
                form for form in wordnet.verb_forms(first) if is_verb and form in glosser.scores
            ]
            weights = {word: weight / total for word, weight in synonyms.items()}
            for form in forms:
                found.setdefault(f"{form} {rest}", weights)
            found[f"{first} {rest}"] = weights
    return found


def with_phrases(evidence: Evidence, phrases: Mapping[str, Glosses], english: English) -> Evidence:
    """The evidence of English, with the phrases that the seeds lack."""
    new = [phrase for phrase in phrases if phrase not in english.index]
    table = sparse.dok_array((len(new), len(english.terms)), dtype=np.float32)
    for row, phrase in enumerate(new):
        for word in filter(english.index.__contains__, phrases[phrase]):
            table[row, english.index[word]] = _WEIGHT * phrases[phrase][word]
    after, before = (0, len(new)), (len(evidence.terms), 0)
    weights = {source: np.pad(values, after) for source, values in evidence.weights.items()}
    return replace(
        evidence,
        terms=[*evidence.terms, *new],
        translations=sparse.vstack([evidence.translations, table], "csr"),
        weights=weights | {"wordnet": np.pad(table.tocsr().sum(axis=1), before)},
        support=np.pad(evidence.support, after, constant_values=1),
        is_name=np.pad(evidence.is_name, after),
        frequency=np.pad(evidence.frequency, after),
    )
