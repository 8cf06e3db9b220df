"""Cutting a text into tokens, each matched with the lexicon."""

import re
from typing import Final

from mypy_extensions import i64

from sentiglot.reading.censored import has_digit_for_letter, is_mask, masked_end
from sentiglot.reading.degree import may_be_wished
from sentiglot.reading.document import Role, Token
from sentiglot.reading.faces import face, from_jamo, from_sign
from sentiglot.reading.grammar import PLAIN
from sentiglot.reading.matching import assign_role, match_word
from sentiglot.reading.ngrams import LONGEST_WORD
from sentiglot.reading.ratings import Ratings
from sentiglot.reading.recent import RecentWords, slots_for
from sentiglot.reading.splitting import Piece, hashtag_word, split
from sentiglot.reading.table import EMPTY_HASH, extend, hash_between
from sentiglot.reading.variants import variants_of
from sentiglot.reading.vocabulary import Vocabulary
from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at, classes_of
from sentiglot.text.scanner import Kind, may_laugh, next_token
from sentiglot.text.tokens import speller_of

# "OK" and "I" are too short to be shouted.
_FEWEST_CAPITALS: Final = 3
# What follows "@ann" in a handle of Mastodon or Bluesky.
_SERVER: Final = re.compile(r"@[\w-]{1,63}+(?:\.[a-z0-9-]+)+|\.bsky\.social")


class Tokeniser:
    """The scanner finds words. The lexicon then says where runs, hashtags and compounds divide."""

    def __init__(self, vocabulary: Vocabulary, own_words_only: bool) -> None:
        self._vocabulary: Final = vocabulary
        self._speller: Final = speller_of(vocabulary.language)
        self._borrows = not own_words_only
        self._subwords = None if own_words_only else vocabulary.own.subwords
        self._variants: Final = variants_of(vocabulary)
        self._ratings: Final = Ratings(vocabulary)
        # Look-ups seldom come this far, so they keep few words.
        size = 0 if own_words_only else len(vocabulary.entries)
        self._recent: Final = RecentWords(slots_for(size))

    def tokens(self, text: str) -> list[Token]:
        """Links, handles and addresses give no token."""
        tokens: list[Token] = []
        at: i64 = 0
        while at < len(text):
            if ord(text[at]) == ord(" "):
                at += 1
                continue
            end, hash_ = plain_word(text, at)
            if end > at:
                self._add_word(tokens, text, at, end, hash_)
            else:
                kind, start, end = next_token(text, at, self._speller.elides)
                end = self._add(tokens, text, kind, start, end)
            at = end
        self._variants.read_romanised(tokens, self._vocabulary)
        return self._ratings.joined(text, tokens)

    def _add(self, tokens: list[Token], text: str, kind: Kind, start: i64, end: i64) -> i64:
        """Adds what the scanner found. That may be the start of more, so it returns the end."""
        if classes_at(text, start) & c.SIGN and (sign := from_sign(text, start, self._vocabulary)):
            # A face that is found by its mouth takes back its first eye.
            if tokens and tokens[-1].end > sign.start:
                tokens.pop()
            tokens.append(sign)
            return sign.end
        if kind is Kind.WORD:
            return self._add_written_word(tokens, text, start, end)
        if kind is Kind.STOP:
            stop = self._token(text, start, end, kind, Role.STOP)
            stop.is_ordinary = True
            tokens.append(stop)
        elif kind is Kind.RUN:
            run = self._token(text, start, end, kind, Role.UNKNOWN)
            pieces = split(
                run.key, [self._vocabulary.own.run_pieces], self._vocabulary.added_pieces
            )
            self._add_pieces(tokens, text, run, pieces)
        elif kind is Kind.HASHTAG:
            tokens.append(self._token(text, start, end, kind, Role.HASHTAG))
            self._add_hashtag_words(tokens, text, start + 1, end)
        elif kind is Kind.EMOJI or kind is Kind.EMOTICON:
            tokens.append(self._face(text, start, end, kind))
        elif kind is Kind.LINK and classes_at(text, end) & c.JOINS:
            server = _SERVER.match(text, end)
            return server.end() if server else end
        return end

    def _add_written_word(self, tokens: list[Token], text: str, start: i64, end: i64) -> i64:
        """A word may go on under a mask, as "sh*t" does, or end in a face."""
        if is_mask(text, end):
            whole = self._token(text, start, masked_end(text, start), Kind.WORD, Role.UNKNOWN)
            if whole.end > end and self._variants.unmask(whole, self._vocabulary):
                tokens.append(whole)
                return whole.end
        ending = None
        if classes_at(text, end - 1) & c.JAMO:
            ending = from_jamo(text, start, end, self._vocabulary)
        stop = end if ending is None else ending.start
        if stop > start:
            self._add_word(tokens, text, start, stop, hash_between(text, start, stop))
        if ending is not None:
            tokens.append(ending)
        return end

    def _face(self, text: str, start: i64, end: i64, kind: Kind) -> Token:
        # No word ends in a space, so the face "xD" is never taken for one.
        hash_ = extend(hash_between(text, start, end), ord(" "))
        token = self._recent.get(hash_, start, end)
        if token is None:
            key = self._speller.key(text[start:end], kind)
            token = face(key, start, end, kind, self._vocabulary)
            if end - start <= LONGEST_WORD:
                self._recent.put(hash_, token)
        return token

    def _token(self, text: str, start: i64, end: i64, kind: Kind, role: Role) -> Token:
        return Token(self._speller.key(text[start:end], kind), start, end, role)

    def _add_word(self, tokens: list[Token], text: str, start: i64, end: i64, hash_: i64) -> None:
        """`hash_` is that of the word as it is written."""
        word = self._recent.get(hash_, start, end)
        if word is None:
            word = self._matched(text, start, end)
            # In a lexicon with subwords, an unknown word may hold some.
            if self._subwords is not None and word.role is Role.UNKNOWN:
                self._add_pieces(tokens, text, word, split(word.key, [self._subwords]))
                return
            if end - start <= LONGEST_WORD:
                self._recent.put(hash_, word)
        tokens.append(word)

    def _matched(self, text: str, start: i64, end: i64) -> Token:
        """All that can be said of a word without its neighbours."""
        word, vocabulary = self._token(text, start, end, Kind.WORD, Role.UNKNOWN), self._vocabulary
        if _is_in_capitals(text, start, end):
            word.emphasis = "capitals"
        match_word(word, vocabulary, self._borrows)
        self._variants.restore_accents(word, vocabulary, self._borrows)
        if word.index is None and has_digit_for_letter(word.key):
            self._variants.unmask(word, vocabulary)
        word.is_ordinary = not (
            word.grammar is not None
            or word.emphasis is not None
            or may_be_wished(word)
            or self._ratings.is_number(text, word)
            or vocabulary.is_english_negator(word)
            or vocabulary.grammar.affix(word.key)[0] != PLAIN
        )
        return word

    def _add_hashtag_words(self, tokens: list[Token], text: str, start: i64, end: i64) -> None:
        """A part that has no entry may be several words, as in "#terribleservice"."""
        start, stop = hashtag_word(text, start, end)
        while start < stop:
            word = self._token(text, start, stop, Kind.WORD, Role.UNKNOWN)
            is_word = len(word.key) > LONGEST_WORD or self._vocabulary.find(word, True)
            pieces = [] if is_word else split(word.key, self._vocabulary.words, whole_words=True)
            if pieces and all(piece[2] for piece in pieces):
                self._add_pieces(tokens, text, word, pieces)
            else:
                self._add_word(tokens, text, start, stop, hash_between(text, start, stop))
            start, stop = hashtag_word(text, stop, end)

    def _add_pieces(
        self, tokens: list[Token], text: str, whole: Token, pieces: list[Piece]
    ) -> None:
        """Letters that were left over between the terms get no score."""
        places = self._speller.places(text[whole.start : whole.end], whole.key)
        for first, last, is_term in pieces:
            start, end = whole.start + places[first], whole.start + places[last]
            piece = Token(whole.key[first:last], start, max(end, start + 1), Role.UNKNOWN)
            if is_term:
                self._vocabulary.find(piece, True)
            assign_role(piece, self._vocabulary)
            tokens.append(piece)


def plain_word(text: str, start: i64) -> tuple[i64, i64]:
    """The end and the hash of the word that starts here, if it needs no scanner, as is usual.

    The end is `start` if the letters may belong to a face, a link, a contraction or a masked word.
    """
    hash_, end, classes = EMPTY_HASH, start, i64(c.SPACE)
    while end < len(text):
        point: i64 = ord(text[end])
        classes = classes_of(point)
        if classes & (c.LETTER | c.SIGN | c.JAMO) != c.LETTER:
            break
        hash_, end, classes = extend(hash_, point), end + 1, c.SPACE
    if classes & (c.LETTER | c.MARK | c.APOSTROPHE) or may_laugh(text, start):
        return start, 0
    goes_on = classes & (c.JOINS | c.MASK) != 0 and not classes_at(text, end + 1) & c.SPACE
    return start if goes_on else end, hash_


def _is_in_capitals(text: str, start: i64, end: i64) -> bool:
    capitals: i64 = 0
    for at in range(start, end):
        classes = classes_at(text, at)
        if classes & c.LOWER:
            return False
        if classes & c.UPPER:
            capitals += 1
    return capitals >= _FEWEST_CAPITALS
