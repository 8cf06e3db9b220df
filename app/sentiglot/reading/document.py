"""A text as the rules and the methods see it."""

from enum import Enum
from typing import Final

from mypy_extensions import i64, mypyc_attr

from sentiglot.lexicons import Entry
from sentiglot.reading.index import Index
from sentiglot.reading.table import hashes_of


class Role(Enum):
    """The part that a token plays."""

    UNKNOWN = "a word that the lexicon lacks"
    KNOWN = "a word that is neutral, or only faintly polar"
    POLAR = "a word that is positive or negative"
    PHRASE_REST = "a later word of a phrase; the first word holds the phrase's score"
    NEGATOR = "a word such as 'not'"
    NEAR_NEGATOR = "a word such as 'barely'"
    INTENSIFIER = "a word such as 'very'"
    CONTRAST = "a word such as 'but'"
    CONCESSION = "a word such as 'although'"
    EMOJI = "an emoji or emoticon that is neutral or unknown"
    POLAR_EMOJI = "an emoji or emoticon that is positive or negative"
    STOP = "punctuation"
    HASHTAG = "a whole hashtag; its words follow it as tokens of their own"


# The roles of an ordinary word, which is no grammar word, emoji or punctuation.
WORD_ROLES: Final = (Role.UNKNOWN, Role.KNOWN, Role.POLAR)


class GrammarWord:
    """A grammar word's role, and whether it may stand before and after the word that it acts on."""

    def __init__(self, role: Role, side: str) -> None:
        self.role = role
        self.may_precede = side != "follows"
        self.may_follow = side != "precedes"


@mypyc_attr(acyclic=True)
class Effect:
    """A rule that changed a token, and the number of the token that caused it, if any did."""

    def __init__(self, rule: str, cause: int | None) -> None:
        self.rule = rule
        self.cause = cause


@mypyc_attr(acyclic=True)
class Token:
    """One word, emoji or stop of a text.

    Four numbers follow each other. `score` is the lexicon's, and `value` is that with any emphasis.
    `factor` is what the context multiplies it by: -0.9 for "good" in "not good". `worth` is what
    the method then counted the token as.
    """

    def __init__(self, key: str, start: i64, end: i64, role: Role, hash_: i64 = 0) -> None:
        # The form under which a lexicon would store it. A copy brings its hash along.
        self.key = key
        self.hash, self.bare_hash = (hash_, hash_) if hash_ else hashes_of(key)
        # That of the word as it was written. Only `RecentWords` uses it.
        self.written_hash: i64 = 0
        self.start = start
        self.end = end
        self.role = role
        # How it was found, as a look-up reports it, and where its entry is. Back-off has no entry.
        self.via: str | None = None
        self.index: Index | None = None
        self.row: i64 = 0
        # The hash under which it was found, which is that of its stem if it was found by that.
        self.found_hash = self.hash
        self.is_overridden = False
        # Whether no rule starts from it, as one does from a negator, a number or capitals.
        self.is_ordinary = False
        self.is_name = False
        self.starts_phrase = False
        self.ends_in_contrast = False
        # Whether it stands in a sentence of facts beside one of opinion.
        self.is_aside = False
        self.grammar: GrammarWord | None = None
        # The rule by which its spelling stresses it: "capitals", "stretched" or "emoticon".
        self.emphasis: str | None = None
        self.score = 0.0
        self.value = 0.0
        self.factor = 1.0
        # The part of `factor` that comes from its clause yielding or leading.
        self.clause_weight = 1.0
        self.worth = 0.0
        self.effects: list[Effect] | None = None

    def __repr__(self) -> str:
        return f"<{self.key!r} {self.role.name} {self.value:+.2f} × {self.factor:+.2f}>"

    @property
    def entry(self) -> Entry | None:
        """A phrase's entry stands at its first word."""
        return None if self.index is None else self.index.entries[self.row]

    @property
    def glosses(self) -> tuple[str, ...]:
        return () if self.index is None else self.index.glosses(self.row)

    @property
    def sense(self) -> str:
        """Its first gloss, or else its key."""
        glosses = self.glosses
        return glosses[0] if glosses else self.key

    @property
    def term(self) -> str:
        """That of its entry, or else its key."""
        if self.index is None or (self.via == "exact" and not self.starts_phrase):
            return self.key
        term: str = self.index.entries.terms[self.row]
        return term

    @property
    def is_polar(self) -> bool:
        return self.role is Role.POLAR or self.role is Role.POLAR_EMOJI

    @property
    def is_strong(self) -> bool:
        return self.index is not None and self.index.is_strong[self.row] != 0

    def respell(self, key: str) -> None:
        self.key = key
        self.hash, self.bare_hash = hashes_of(key)
        self.found_hash, self.is_ordinary = self.hash, False

    def copy_at(self, start: i64, end: i64) -> "Token":
        """The same word in another place. What rules have done to this one is not copied."""
        copy = Token(self.key, start, end, self.role, self.hash)
        copy.take_match(self)
        copy.bare_hash, copy.is_ordinary = self.bare_hash, self.is_ordinary
        copy.emphasis = self.emphasis
        return copy

    def take_match(self, other: "Token") -> None:
        """Takes what the lexicon says of another token, such as the phrase that this one starts."""
        self.role, self.grammar, self.is_ordinary = other.role, other.grammar, False
        self.is_name, self.found_hash = other.is_name, other.found_hash
        self.via, self.index, self.row = other.via, other.index, other.row
        self.score, self.value, self.is_overridden = other.score, other.value, other.is_overridden

    def follow(self, first: "Token") -> None:
        """Becomes a later word of the phrase that `first` starts."""
        self.role, self.via, self.is_overridden = Role.PHRASE_REST, first.via, first.is_overridden
        self.index, self.grammar, self.emphasis = None, None, None
        self.is_name = first.is_name
        self.score = self.value = 0.0

    def note(self, rule: str, cause: int | None = None) -> None:
        """Records that a rule changed this token, so that the explanation can say so."""
        if self.effects is None:
            self.effects = []
        self.effects.append(Effect(rule, cause))

    def has(self, rule: str) -> bool:
        """Whether that rule has changed this token."""
        return self.effects is not None and any(effect.rule == rule for effect in self.effects)


@mypyc_attr(acyclic=True)
class Document:
    """A text and its tokens. `text` is in NFC, and the tokens' spans are places in it."""

    def __init__(self, text: str, tokens: list[Token]) -> None:
        self.text: Final = text
        self.tokens: Final = tokens

    def coverage(self) -> float:
        """The share of the words and emoji that the lexicon knows."""
        words, known = i64(0), i64(0)
        for token in self.tokens:
            if token.role is not Role.STOP and token.role is not Role.HASHTAG:
                words += 1
                known += i64(token.role is not Role.UNKNOWN)
        return float(known) / float(words) if words else 0.0
