"""The part of a release that is served, under the names that callers use."""

import dataclasses
from functools import cached_property

from sentiglot.contextual import HEAD
from sentiglot.errors import UnavailableError, UnknownLanguageError
from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE
from sentiglot.releases import parts
from sentiglot.releases.file_names import without_file_names
from sentiglot.releases.release import LexiconInfo, Release
from sentiglot.text.languages import LONGEST_TAG, name_of, resolve, served_code


class Catalogue:
    """With `open_only`, nothing is served that has a source which forbids commercial use."""

    def __init__(self, release: Release, open_only: bool = False) -> None:
        self.id, self.whole = release.id, release
        lexicons = {code: parts.served(of, open_only) for code, of in release.lexicons.items()}
        self.languages = {
            code: _served(named, open_only)
            for code, named in lexicons.items()
            if code != SHARED_LANGUAGE and (not open_only or _is_built_open(named))
        }
        self.shared = _served(lexicons.get(SHARED_LANGUAGE, {}), open_only)
        # It is stored as a shared lexicon, but has no entries and cannot be asked for as one.
        self.head = self.shared.pop(HEAD, None)
        self.codes = frozenset(self.languages)
        self._withheld = release.lexicons.keys() - self.codes
        served = self.languages | {SHARED_LANGUAGE: self.shared}
        self.release = dataclasses.replace(release, lexicons=served)
        self._names = {DEFAULT_LEXICON}.union(*served.values())

    @cached_property
    def only_open(self) -> "Catalogue":
        """What a service with `open_only` would serve of the same release."""
        return Catalogue(self.whole, open_only=True)

    def code(self, tag: str) -> str | None:
        """The served language that a tag names, if any."""
        return served_code(tag, self.release.lexicons)

    def require(self, tag: str) -> str:
        """As `code`, but an unknown language is an error that suggests near ones."""
        if code := self.code(tag):
            return code
        # Its tables of names are slow to load, and only this error needs them.
        from sentiglot.text.language_names import similar

        tag = tag[:LONGEST_TAG]
        try:
            code = resolve(tag)
            fault = f"{tag!r} ({name_of(code)}) is not served."
        except UnknownLanguageError as error:
            fault = str(error)
        if code in self._withheld:
            fault += " Not all of its sources are open, as `open` or SENTIGLOT_OPEN_ONLY demands."
        if near := [f"{code} ({name_of(code)})" for code in similar(tag, self.languages)]:
            fault += f" Did you mean {', '.join(near)}?"
        raise UnknownLanguageError(f"{fault} /v1/languages lists those that are served.")

    def find(self, tag: str, name: str) -> LexiconInfo:
        """A lexicon, by any tag of its language."""
        return self.release.find(self.require(tag), name)

    def check_name(self, name: str) -> None:
        """Refuses the name of a lexicon that no language has."""
        if name not in self._names:
            names = ", ".join(sorted(self._names))
            raise UnavailableError(f"There is no lexicon {name[:64]!r}. Use one of: {names}.")


def _served(lexicons: dict[str, LexiconInfo], open_only: bool) -> dict[str, LexiconInfo]:
    return {
        name: without_file_names(info)
        for name, info in lexicons.items()
        if not open_only or info.open
    }


def _is_built_open(lexicons: dict[str, LexiconInfo]) -> bool:
    """Whether a language's sources all allow commercial use. An import beside ours has no say."""
    built = [info for info in lexicons.values() if not info.imported]
    return all(info.open for info in built or lexicons.values())
