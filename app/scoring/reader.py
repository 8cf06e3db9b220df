"""From a text to its tokens, each with what the lexicon says of it."""

import bisect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise

import regex

from app.lexicon import Entry
from app.scoring.rules import Side
from app.scoring.vocabulary import STRETCH, Found, Via, Vocabulary
from app.text.normalise import bare, normaliser
from app.text.tokens import emoji_term, emoticon_term, is_link, is_plain_word, plain_parts, scan

# A token's role is one character, so that a text's roles are a string that is quick to search.
POLAR, KNOWN, UNKNOWN, PHRASE_REST = "p", "w", "?", "+"
NEGATOR, INTENSIFIER, CONTRAST = "n", "i", "c"
POLAR_EMOJI, EMOJI, STOP, HASHTAG = "E", "e", ".", "#"

_LONGEST_CACHED = 64
_HASHTAG_PART = regex.compile(
    r"(?:\p{Lu}\p{M}*+){2,}(?!\p{Ll})|\p{Lu}?[^\p{Lu}\d_#＃]++|\d++|\p{Lu}"
)
_GRAPHEME = regex.compile(r"\X")


@dataclass(slots=True)
class Token:
    """A normalised piece of text. `value` is its worth before its neighbours have their say."""

    key: str
    role: str
    value: float = 0.0
    entry: Entry | None = None
    via: Via | None = None
    emphasis: str | None = None
    side: Side | None = None
    # How much it tells that the text is not neutral. Only `trained` knows this.
    salience: float = 0.0

    @property
    def score(self) -> float:
        """Its score in the lexicon."""
        return self.entry.score if self.entry else 0.0


Tokens = tuple[Token, ...]
_PHRASE_REST = Token("", PHRASE_REST)


class Reader(dict[str, Tokens]):
    """Reads texts. As a dictionary, it is the cache from a string between spaces to its tokens.

    `adjust` lets a model change each token once, as it is made.
    """

    def __init__(self, vocabulary: Vocabulary, adjust: Callable[[Token], None] | None = None):
        self.vocabulary = vocabulary
        self._adjust = adjust
        self._normalise = normaliser(vocabulary.language)
        self._capacity = 20_000 + 2 * len(vocabulary.entries)
        self._modifiers = _modifiers(vocabulary)
        self._has_no_phrase = vocabulary.phrases.keys().isdisjoint

    def read(self, text: str) -> tuple[list[Token], list[str]]:
        """The tokens and their keys. A phrase stands in the place of its first word."""
        tokens = list(chain.from_iterable(map(self.__getitem__, text.split(" "))))
        keys = [token.key for token in tokens]
        if not self._has_no_phrase(pairwise(keys)):
            self._join_phrases(tokens, keys)
        return tokens, keys

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where each token of `read` stands in the text, in whole graphemes."""
        spans = []
        offset = 0
        for chunk in text.split(" "):
            for start, raw, tokens in self._scan(chunk):
                cuts = self._cuts(raw, tokens) if len(tokens) > 1 else [0, len(raw)]
                spans += pairwise(offset + start + cut for cut in cuts)
            offset += len(chunk) + 1
        edges = [0, *accumulate(map(len, _GRAPHEME.findall(text)))]
        return [
            (edges[bisect.bisect_right(edges, start) - 1], edges[bisect.bisect_left(edges, end)])
            for start, end in spans
        ]

    def __missing__(self, chunk: str) -> Tokens:
        tokens: Tokens
        if is_plain_word(chunk):
            tokens = self._word(chunk)
        elif is_link(chunk):
            return ()
        elif parts := plain_parts(chunk):
            tokens = self[parts[0]] + self[parts[1]]
        else:
            tokens = tuple([token for _, _, found in self._scan(chunk) for token in found])
        if len(chunk) <= _LONGEST_CACHED:
            if len(self) >= self._capacity:
                self.clear()
            self[chunk] = tokens
        return tokens

    def _scan(self, chunk: str) -> Iterator[tuple[int, str, Tokens]]:
        """Each stretch of the chunk that yields tokens: its start, its text and the tokens."""
        for match in scan(chunk, self.vocabulary.language):
            kind, raw, start = match.lastgroup, match[0], match.start()
            if kind == "word":
                yield start, raw, self[raw] if is_plain_word(raw) else self._word(raw)
            elif kind == "stop":
                yield start, raw, (self._token(self._normalise(raw[:2]), None, STOP),)
            elif kind == "run":
                yield start, raw, self._run(raw)
            elif kind == "hashtag":
                yield start, raw, (self._token(self._normalise(raw), None, HASHTAG),)
                for part in _HASHTAG_PART.finditer(raw):
                    yield start + part.start(), part[0], self._hashtag_part(part[0])
            elif kind in ("emoji", "emoticon"):
                yield start, raw, (self._face(kind, raw),)

    def _word(self, raw: str) -> Tokens:
        key = self._normalise(raw)
        if len(raw) > 2 and raw.isupper():
            return self._read_word(key, "capitals")
        # "Good" is read as "good", which the cache is likely to hold.
        if key != raw and (known := self.get(key)) and known[0].key == key:
            return known
        return self._read_word(key, None)

    def _read_word(self, word: str, emphasis: str | None) -> Tokens:
        vocabulary, key = self.vocabulary, word
        found = vocabulary.find(key)
        if not found and key not in self._modifiers:
            stretched = STRETCH.search(key)
            if stretched or "'" in key:
                key = vocabulary.respell(key)
                found = vocabulary.find(key)
                emphasis = "stretched" if stretched else emphasis
            found = found or vocabulary.borrow(key) or vocabulary.guess(key)
            if not found and vocabulary.subword_splitter:
                return self._pieces(vocabulary.subword_splitter.split(word))
        return (self._token(key, found, None, emphasis),)

    def _run(self, raw: str) -> Tokens:
        return self._pieces(self.vocabulary.run_splitter.split(self._normalise(raw)))

    def _pieces(self, pieces: list[tuple[str, bool]]) -> Tokens:
        find = self.vocabulary.find
        return tuple([self._token(key, find(key) if known else None) for key, known in pieces])

    def _hashtag_part(self, raw: str) -> Tokens:
        key = self._normalise(raw)
        words = [key] if self.vocabulary.find(key) else self.vocabulary.compound(key)
        return self._word(raw) if len(words) == 1 else tuple(self._word(word)[0] for word in words)

    def _face(self, kind: str, raw: str) -> Token:
        key = emoji_term(raw) if kind == "emoji" else emoticon_term(raw)
        found = self.vocabulary.face(key)
        return self._token(key, found, EMOJI, "emoticon" if kind == "emoticon" else None)

    def _token(
        self, key: str, found: Found | None, role: str | None = None, emphasis: str | None = None
    ) -> Token:
        if found:
            entry, via = found
            rules, value = self.vocabulary.rules, entry.score
            if abs(value) >= rules.polar or (via == "override" and value):
                role = POLAR_EMOJI if role else POLAR
            if emphasis:
                value *= rules.emoticon if emphasis == "emoticon" else rules.emphasised
            token = Token(key, role or KNOWN, value, entry, via, emphasis)
        else:
            token = Token(key, role or UNKNOWN)
        if key in self._modifiers and token.via != "override":
            token.role, token.side = self._modifiers[key]
            if token.role == NEGATOR:
                token.value, token.emphasis = self.vocabulary.rules.lone_negator, "negator"
        if self._adjust:
            self._adjust(token)
        return token

    def _join_phrases(self, tokens: list[Token], keys: list[str]) -> None:
        """Leftmost and longest first."""
        vocabulary = self.vocabulary
        for at, longest in enumerate(map(vocabulary.phrases.get, pairwise(keys))):
            if not longest or tokens[at] is _PHRASE_REST:
                continue
            for size in range(min(longest, len(keys) - at), 1, -1):
                phrase = " ".join(keys[at : at + size])
                if found := vocabulary.find(phrase) or vocabulary.borrow(phrase):
                    tokens[at : at + size] = [self._token(phrase, found)] + [_PHRASE_REST] * (
                        size - 1
                    )
                    break

    def _cuts(self, raw: str, tokens: Tokens) -> list[int]:
        """Where the pieces of a split word meet in the raw text, whose length may differ."""
        graphemes = _GRAPHEME.findall(raw)
        sent = [0, *accumulate(map(len, graphemes))]
        normalised = [0, *accumulate(len(self._normalise(part)) for part in graphemes)]
        inner = accumulate(len(token.key) for token in tokens[:-1])
        return [0, *(sent[bisect.bisect_right(normalised, cut) - 1] for cut in inner), len(raw)]


def _modifiers(vocabulary: Vocabulary) -> dict[str, tuple[str, Side | None]]:
    """Each modifier's role and side, also under its bare spelling unless that is another word."""
    rules = vocabulary.rules
    roles: dict[str, tuple[str, Side | None]] = dict.fromkeys(rules.contrasts, (CONTRAST, None))
    roles |= {word: (INTENSIFIER, side) for word, side in rules.intensifiers.items()}
    roles |= {word: (NEGATOR, side) for word, side in rules.negators.items()}
    spelt_bare = {bare(word): role for word, role in roles.items()}
    return {
        word: role for word, role in spelt_bare.items() if word not in vocabulary.entries
    } | roles
