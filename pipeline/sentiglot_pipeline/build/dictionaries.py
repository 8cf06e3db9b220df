"""The stage of a build that reads a language's dictionaries."""

import hashlib
from collections.abc import Sequence
from functools import cache
from itertools import compress

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Lexicon
from sentiglot.reading.rules import POLAR
from sentiglot_pipeline.alignment.dictionaries import VERSION, link_dictionaries
from sentiglot_pipeline.alignment.expansion import wordnet_folder
from sentiglot_pipeline.alignment.links import Links
from sentiglot_pipeline.alignment.senses import Glosser, Glosses
from sentiglot_pipeline.alignment.wordnet import WordNet
from sentiglot_pipeline.build.publishing import say
from sentiglot_pipeline.cache import cached
from sentiglot_pipeline.corpora.dictionaries import Dictionary
from sentiglot_pipeline.corpora.storybooks import CLOSED_STORYBOOKS, STORYBOOKS
from sentiglot_pipeline.merging.english import SHIPPED, English
from sentiglot_pipeline.merging.english_phrases import english_phrases

# A language that has only dictionaries or storybooks needs this many polar entries.
FEWEST_POLAR = 25


def dictionary_links(dictionaries: Sequence[Dictionary]) -> tuple[Links, ...]:
    """The links of all the dictionaries together, or nothing if they say too little."""
    if not dictionaries:
        return ()
    files = [(one.language, one.source, one.checksum) for one in dictionaries]
    key = [VERSION, _seeds_digest(), files]
    links = cached("dictionaries", key, lambda: link_dictionaries(dictionaries, glosser()))
    return (links,) if links else ()


def is_too_small(combined: Lexicon, links: Sequence[Links], dictionaries: Sequence[Links]) -> bool:
    """Whether only dictionaries and storybooks stand behind it, and it has few polar entries.

    A user's own sources make a lexicon however few their words are.
    """
    others = {source for one in links for source in one.sources} - {STORYBOOKS, CLOSED_STORYBOOKS}
    if others or not (links or dictionaries):
        return False
    return sum(abs(entry.score) >= POLAR for entry in combined.entries) < FEWEST_POLAR


def set_phrases() -> dict[str, Glosses]:
    """Those of English. A machine without WordNet builds English without them."""
    try:
        return cached("phrases", [VERSION, _seeds_digest()], lambda: english_phrases(glosser()))
    except SentiglotError as error:
        say(f"Left out the set phrases of English: {error}")
        return {}


@cache
def glosser() -> Glosser:
    """The shipped seeds tell which words are polar. Those of the build then give the scores."""
    english = English.load()
    scores = dict(zip(english.terms, english.scores.tolist(), strict=True))
    return Glosser(WordNet(wordnet_folder()), scores, set(compress(english.terms, english.listed)))


@cache
def _seeds_digest() -> str:
    return hashlib.sha256(SHIPPED.read_bytes()).hexdigest()
