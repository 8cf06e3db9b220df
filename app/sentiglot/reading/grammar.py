"""A language's grammar words and affixes, ready to be found in a text."""

from typing import Final

from mypy_extensions import i64

from sentiglot.reading.document import GrammarWord, Role, Token
from sentiglot.reading.index import WHOLE, Index, pieces_of
from sentiglot.reading.ngrams import LONGEST_WORD
from sentiglot.reading.rules import Rules
from sentiglot.reading.table import EMPTY_HASH, MISSING, extend, hash_of, table_of
from sentiglot.text.speller import bare_key

# Where a word is listed under several roles, the last of these holds.
ROLES: Final = {
    "contrasts": Role.CONTRAST,
    "concessions": Role.CONCESSION,
    "intensifiers": Role.INTENSIFIER,
    "near_negators": Role.NEAR_NEGATOR,
    "negators": Role.NEGATOR,
    "exceptions": Role.KNOWN,
}
PLAIN: Final = "plain"


class Grammar:
    """`corrections` are the user's words, each with the name of a field of `Rules` and a side."""

    def __init__(self, rules: Rules, own: Index, corrections: dict[str, tuple[str, str]]) -> None:
        words = {
            word: GrammarWord(ROLES[role], side)
            for word, (role, side) in (listed_words(rules) | corrections).items()
        }
        # A grammar word is also known without its accents, unless that is another word.
        for word in list(words):
            if own.rows.get(hash_of(bare := bare_key(word))) == MISSING:
                words.setdefault(bare, words[word])
        self.terms = list(words)
        self._numbers, self._words = table_of(self.terms), list(words.values())
        self._desirable: Final = table_of(rules.desirable)
        self._has_prefixes_only = all(affix.startswith(" ") for affix in rules.affixes)
        self._affixes, self._affix_pieces = rules.affixes, pieces_of(list(rules.affixes))

    def word(self, token: Token) -> GrammarWord | None:
        """What the token is among the grammar words, if it is one."""
        number = self._numbers.get(token.hash)
        return None if number == MISSING else self._words[number]

    def is_desirable(self, token: Token) -> bool:
        return self._desirable.get(token.found_hash) != MISSING and not token.is_overridden

    def affix(self, key: str) -> tuple[str, i64, i64]:
        """The role of the word's affix, and where it starts and ends. "plain" if it has none."""
        found: tuple[str, i64, i64] = PLAIN, 0, 0
        length: i64 = min(len(key), LONGEST_WORD)
        for start in range(-1, length):
            hash_: i64 = EMPTY_HASH
            for at in range(start, length + 1):
                hash_ = extend(hash_, ord(key[at]) if 0 <= at < length else ord(" "))
                piece = self._affix_pieces.get(hash_)
                if piece == MISSING:
                    break
                if piece == WHOLE:
                    role = self._affixes[f" {key[:length]} "[start + 1 : at + 2]]
                    if role == PLAIN:
                        return PLAIN, 0, 0
                    if found[0] != "negator":
                        found = role, max(start, i64(0)), min(at + 1, length)
            if self._has_prefixes_only:
                break
        return found


def listed_words(rules: Rules) -> dict[str, tuple[str, str]]:
    """Each grammar word with the field of `Rules` that lists it, and its side."""
    words = {}
    for role in ROLES:
        listed = getattr(rules, role)
        for word in listed:
            words[word] = role, listed[word] if isinstance(listed, dict) else "both"
    return words
