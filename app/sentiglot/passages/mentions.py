"""Finding where a text names its targets: as words, inflected, or in a handle or a hashtag."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import regex

from sentiglot.errors import TooLargeError
from sentiglot.passages.inflection import inflector_of
from sentiglot.passages.sentences import Span
from sentiglot.text.characters import UNSPACED_LETTER
from sentiglot.text.scanner import Kind
from sentiglot.text.speller import as_read, bare_key
from sentiglot.text.tokens import speller_of

# Each target with its aliases.
Targets = Mapping[str, Sequence[str]]

# In a script without spaces each letter is taken for a word, so a name is found wherever it stands.
# So it is in Korean, which joins particles and other nouns to a noun.
_ALONE = rf"[{UNSPACED_LETTER}\p{{Hangul}}]"
_LETTER = rf"[[\p{{L}}\p{{M}}\p{{Nd}}\u200c\u200d]--{_ALONE}--[\ufe0e\ufe0f]]"
_WORD = regex.compile(
    rf"""https?://[!-~]++ (*SKIP)(*FAIL)
    | (?<!{_LETTER})[@#＠＃](?P<tag>[{_LETTER}_]{{1,140}}+)
    | {_ALONE}\p{{M}}*+ | {_LETTER}++""",
    regex.VERBOSE | regex.V1,
)
_PIECE = regex.compile(r"\d+|\p{Lu}+(?!\p{Ll})|\p{Lu}?[^\p{Lu}\d_]+")
# A shorter name would be the start of too many other tags, as "app" is of "#apple".
_SHORTEST_START = 5
# Only made-up input has more words in a tag, or more names that overlap.
_MOST_PIECES = _MOST_BEGUN = 12
_SIGNS = {"＠": "@", "＃": "#"}


class _Branch:
    """The names that start with the same words: the targets that end here, and what may follow."""

    def __init__(self) -> None:
        self.targets: set[str] = set()
        self.next: defaultdict[str, _Branch] = defaultdict(_Branch)


class Finder:
    """Finds some targets in texts of one language, whatever their case and accents."""

    def __init__(self, targets: Targets, language: str) -> None:
        self._order = {target: place for place, target in enumerate(targets)}
        self._speller, self._inflector = speller_of(language), inflector_of(language)
        self._root, self._words = _Branch(), set[str]()
        # The targets by the words of a name, joined as in a tag.
        self._by_tag: defaultdict[str, set[str]] = defaultdict(set)
        # What may stand between the words of a name, beside spaces.
        self._joins = {"", "-", "_"}
        for target, aliases in targets.items():
            for name in (target, *aliases):
                self._add(target, as_read(name))
        self._tag_lengths = set(map(len, self._by_tag))
        self._bases = lru_cache(10_000)(self._find_bases)

    def find(self, text: str) -> dict[str, list[Span]]:
        """The mentions of each target that the text names, in the order of the targets.

        >>> Finder({"Jet Blue": []}, "eng").find("#JetBlueFail by jet-blue")
        {'Jet Blue': [Span(start=1, end=8), Span(start=16, end=24)]}
        """
        found: defaultdict[str, list[Span]] = defaultdict(list)
        for count, (target, span) in enumerate(self._mentions(text), 1):
            if count > len(text) + 1000:
                raise TooLargeError("A text has more mentions than letters. Name fewer targets.")
            found[target].append(span)
        return {one: _merged(found[one]) for one in sorted(found, key=self._order.__getitem__)}

    def _mentions(self, text: str) -> Iterator[tuple[str, Span]]:
        # The names that have begun, and where.
        begun: list[tuple[_Branch, int]] = []
        last_end = 0
        for word in _WORD.finditer(text):
            if tag := word["tag"]:
                yield from self._in_tag(word)
            if not (bases := self._bases(tag or word[0])):
                begun = []
                continue
            start, end = word.span()
            if begun and text[last_end:start].strip() not in self._joins:
                begun = []
            begun, last_end = (
                [
                    (branch.next[base], first)
                    for branch, first in [*begun[:_MOST_BEGUN], (self._root, start)]
                    for base in bases
                    if base in branch.next
                ],
                end,
            )
            for branch, first in begun:
                yield from ((target, Span(first, end)) for target in branch.targets)

    def _add(self, target: str, name: str) -> None:
        words = list(_WORD.finditer(name))
        if len(words) == 1 and words[0]["tag"]:
            self._by_tag[self._tag_key(words[0][0])].add(target)
            return
        written = [word["tag"] or word[0] for word in words]
        keys = list(map(self._key, written))
        self._joins |= {name[one.end() : other.start()].strip() for one, other in pairwise(words)}
        self._by_tag["".join(keys)].add(target)
        # "JetBlue" is also written "Jet Blue", and the other way round.
        pieces = [self._key(piece) for word in written for piece in _PIECE.findall(word)]
        for spelling in (keys, pieces, ["".join(keys)]):
            branch = self._root
            for word in spelling:
                branch = branch.next[word]
            branch.targets.add(target)
            self._words.update(spelling)

    def _find_bases(self, written: str) -> set[str]:
        """The words of names that this word may be a form of."""
        return self._words.intersection(self._inflector.bases(self._key(written)))

    def _in_tag(self, tag: regex.Match[str]) -> Iterator[tuple[str, Span]]:
        """A name may start a handle, as in "@DeltaAssist", and stand anywhere in a hashtag."""
        whole, body, offset = Span(*tag.span()), tag["tag"], tag.start("tag")
        key = self._tag_key(tag[0])
        yield from ((target, whole) for target in self._by_tag.get(key, ()))
        is_handle, pieces = key[0] == "@", [piece.span() for piece in _PIECE.finditer(body)]
        spans = {(0, end) for end in self._tag_lengths if _SHORTEST_START <= end <= len(body)}
        for at, (start, _) in enumerate(pieces[: 1 if is_handle else _MOST_PIECES]):
            spans |= {(start, end) for _, end in pieces[at:_MOST_PIECES]}
        for start, end in spans:
            for target in self._by_tag.get(self._key(body[start:end].replace("_", "")), ()):
                is_whole = is_handle or end - start == len(body)
                yield target, whole if is_whole else Span(offset + start, offset + end)

    def _tag_key(self, tag: str) -> str:
        return _SIGNS.get(tag[0], tag[0]) + self._key(tag[1:])

    def _key(self, written: str) -> str:
        return bare_key(self._speller.key(written, Kind.WORD))


def _merged(spans: list[Span]) -> list[Span]:
    """Where two names of a target overlap, as "Delta" and "Delta Air Lines" do, they count once."""
    merged: list[Span] = []
    for span in sorted(spans):
        if merged and span.start < merged[-1].end:
            span = Span(merged[-1].start, max(span.end, merged.pop().end))
        merged.append(span)
    return merged
