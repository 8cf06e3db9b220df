"""Which English words stand for a dictionary's sense, and how well.

An English word's score is that of its usual meaning. So a word counts for a sense as far as it
usually means that: "blunt" and "dull" say little of a knife's edge, and "louse" the insect nothing.
"""

import re
from collections import Counter
from collections.abc import Container, Mapping
from functools import cache

from sentiglot.reading.rules import POLAR
from sentiglot_pipeline.alignment.english import NEGATORS
from sentiglot_pipeline.alignment.wordnet import Synset, WordNet
from sentiglot_pipeline.corpora.dictionaries import Sense
from sentiglot_pipeline.corpora.dictionaries.sense import OTHER_PART

Glosses = dict[str, float]

# A sense is left out if the shares of its English words come to less than this.
_LEAST_FIT = 0.2
# What "unpleasant" counts for "icky", of which it is the head in WordNet.
_HEAD = 0.3
# Among synonyms, one that people have scored counts this many times as much as another.
_RATED = 4
# What the words of a short description, such as "bad smell", count together.
_DESCRIPTION, _LONGEST_DESCRIPTION = 0.5, 2
_NOTE = re.compile(r"\([^()]*\)|\[[^\]]*\]")
_SAID_OF = re.compile(r"\(of (?:an? |the )?(\w+)")
_OPENING = re.compile(r"^(to )?((be|become|feel|get) )?((an?|the|very) )?")
_CROSS_REFERENCE = re.compile(
    r"\b(form|spelling|plural|singular|participle|tense|synonym) of\b", re.I
)
_REVERSING = NEGATORS | {"lack", "lacking", "free", "less", "un", "non", "little", "too", "stop"}


class Glosser:
    """`scores` has the English words that may be glosses, of which people have scored `rated`.

    The weights of a sense's glosses sum to at most 1.
    """

    def __init__(
        self, wordnet: WordNet, scores: Mapping[str, float], rated: Container[str]
    ) -> None:
        self.wordnet, self.scores, self.rated = wordnet, scores, rated
        # The same synsets and words come up in every language.
        self._uses = cache(wordnet.uses)
        self._of_name = cache(self._named)
        self._of_words = cache(self._translation)

    def glosses(self, sense: Sense) -> Glosses:
        return self._of_name(sense.synset) if sense.synset else self._defined(sense)

    def score(self, glosses: Mapping[str, float]) -> float:
        total = sum(self.scores[word] * weight for word, weight in glosses.items())
        return total / sum(glosses.values()) if glosses else 0.0

    def of_synset(self, synset: Synset) -> Glosses:
        found = self._lemmas(synset)
        if synset.head is not None:
            head = self._lemmas(self.wordnet.synsets[synset.part, synset.head])
            found = {word: _HEAD * share for word, share in _capped(head).items()} | found
        favoured = {
            word: fit * (_RATED if word in self.rated else 1) for word, fit in found.items()
        }
        scale = sum(found.values()) / (sum(favoured.values()) or 1)
        return _capped({word: fit * scale for word, fit in favoured.items()})

    def _named(self, name: str) -> Glosses:
        synset = self.wordnet.find(name)
        return self.of_synset(synset) if synset else {}

    def _lemmas(self, synset: Synset) -> Glosses:
        return {
            word: self._uses(word).get((synset.part, synset.offset), 0)
            for word in synset.lemmas
            if word in self.scores and not (synset.is_concrete and self._is_polar(word))
        }

    def _defined(self, sense: Sense) -> Glosses:
        if _CROSS_REFERENCE.search(text := _NOTE.sub("", _NOTE.sub("", sense.definition))):
            return {}
        found: Counter[str] = Counter()
        for words in re.split(r"[,;:/!?.]", text):
            part = sense.part or ("v" if words.strip().startswith("to ") else "")
            found.update(self._of_words(_OPENING.sub("", words.strip().lower()), part))
        said_of = _SAID_OF.search(sense.definition)
        if said_of and said_of[1] != "food" and self._is_thing(said_of[1]):
            return _capped({word: fit for word, fit in found.items() if not self._is_polar(word)})
        return _capped(found)

    def _translation(self, words: str, part: str) -> Glosses:
        """One of a definition's translations: a word, a phrase of WordNet's or a description."""
        uses = self._uses(words)
        fitting = {key: share for key, share in uses.items() if part in (key[0], "", OTHER_PART)}
        if words in self.scores:
            usual_part = max(uses, key=uses.__getitem__)[0] if uses else ""
            is_noun = part == "n" or (not part and usual_part == "n")
            if is_noun and self._is_polar(words) and self._is_thing(words):
                return {}
            # Many languages say with a verb what English says with an adjective.
            is_state = part == "v" and not fitting
            # A word such as "kind" has its score as an adjective, however common the noun is.
            is_whole = not uses or is_state or (part == "a" and bool(fitting))
            return {words: 1.0 if is_whole else sum(fitting.values())}
        if fitting:
            return self.of_synset(self.wordnet.synsets[max(fitting, key=fitting.__getitem__)])
        each = words.split()
        if len(each) > _LONGEST_DESCRIPTION or not _REVERSING.isdisjoint(each):
            return {}
        return {word: _DESCRIPTION / len(each) for word in each if word in self.scores}

    def _is_polar(self, word: str) -> bool:
        return abs(self.scores[word]) >= POLAR

    def _is_thing(self, noun: str) -> bool:
        """Whether its first sense as a noun is an animal, a tool or the like."""
        first = self.wordnet.find(f"{noun}.n.01")
        return first is not None and first.is_concrete


def _capped(glosses: Mapping[str, float]) -> Glosses:
    total = sum(glosses.values())
    if total < _LEAST_FIT:
        return {}
    return {word: weight / max(total, 1) for word, weight in glosses.items() if weight}
