"""Words that a lexicon has, but that a text spells in another way: masked, plain or romanised."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.accents import AccentedTwins
from sentiglot.reading.censored import NegativeTerms
from sentiglot.reading.document import Role, Token
from sentiglot.reading.matching import match_word
from sentiglot.reading.romanised import Romanised
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at, classes_in
from sentiglot.text.latin_spellings import script_of

# So many of a lexicon's terms tell its script.
_SAMPLE: Final = 50


class Variants:
    """The tables behind these spellings. Each is made when a text first needs it.

    A lexicon keeps one `Variants`, which serves it under any overrides.
    """

    def __init__(self, vocabulary: Vocabulary) -> None:
        self._entries = vocabulary.entries
        self._grammar_words = dict.fromkeys(vocabulary.grammar.terms)
        self._twins = AccentedTwins(self._entries, vocabulary.own.rows, self._grammar_words)
        rows = range(0, len(self._entries), len(self._entries) // _SAMPLE + 1)
        self._script = script_of([self._entries.terms[row] for row in rows])
        self._romanised: Romanised | None = None
        self._negative: list[NegativeTerms] = []

    def restore_accents(self, word: Token, vocabulary: Vocabulary, borrows: bool) -> None:
        twin = self._twins.twin_of(word)
        if twin and not word.is_overridden and word.grammar is None:
            _read_as(word, twin, "folded", vocabulary, borrows)

    def unmask(self, word: Token, vocabulary: Vocabulary) -> bool:
        """Reads a masked word as a negative term of the language or of English, if one fits."""
        if not self._negative:
            both = (vocabulary, vocabulary.shared)
            self._negative = [NegativeTerms(one.entries) for one in both if one is not None]
        term = min([terms.behind(word.key) for terms in self._negative])[1]
        if term:
            word.respell(term)
            _read_as(word, term, "censored", vocabulary, True)
        return term != ""

    def read_romanised(self, tokens: list[Token], vocabulary: Vocabulary) -> None:
        """Among words in the language's own script, a Latin one is a name or is English."""
        if self._script is None or not _is_mostly_latin(tokens):
            return
        if self._romanised is None:
            self._romanised = Romanised(self._script, self._entries, self._grammar_words)
        for word in tokens:
            is_unread = word.role is Role.UNKNOWN or word.via == "backoff"
            # Posts may have given "ne" a faint entry of its own, but it is still the negator.
            is_faint = word.role is Role.KNOWN and not word.is_overridden
            if not ((is_unread or is_faint) and _is_latin_word(word) and len(word.key) > 1):
                continue
            native = self._romanised.word_for(word.key)
            if native and (is_unread or native in self._grammar_words):
                _read_as(word, native, "romanised", vocabulary, False)


def variants_of(vocabulary: Vocabulary) -> Variants:
    variants = vocabulary.own.variants
    if not isinstance(variants, Variants):
        variants = vocabulary.own.variants = Variants(vocabulary)
    return variants


def _read_as(word: Token, key: str, via: str, vocabulary: Vocabulary, borrows: bool) -> None:
    """A grammar word takes the key as well. Others keep theirs, since models learn from keys."""
    meant = Token(key, word.start, word.end, Role.UNKNOWN)
    match_word(meant, vocabulary, borrows)
    word.take_match(meant)
    if not word.is_overridden:
        word.via = via
    if word.grammar is not None:
        word.respell(key)


def _is_latin_word(token: Token) -> bool:
    return token.key.isascii() and not token.key.isdigit()


def _is_mostly_latin(tokens: list[Token]) -> bool:
    lead: i64 = 0
    left: i64 = len(tokens)
    for token in tokens:
        if lead + left <= 0:
            return False
        left -= 1
        if token.role is not Role.STOP and classes_at(token.key, 0) & c.LETTER:
            if ord(token.key[0]) > ord("z"):
                lead -= 2
            elif classes_in(token.key) & c.LOWER:
                lead += 1
    return lead > 0
