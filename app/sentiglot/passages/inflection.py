"""The forms that a noun or a name takes in a sentence. This is a table of grammar, by language.

Words come here in lower case and without accents.
"""

import re
from functools import cache
from typing import NamedTuple


class Inflection(NamedTuple):
    """Patterns for what may follow a noun, take the place of its last letter, and precede it."""

    endings: str
    # The last letters that give way, and the endings that then follow.
    last_letters: str = ""
    in_their_place: str = ""
    prefixes: str = ""


_LATIN_CASES = "[aeiouy]{1,2}[mv]?|[aeiouy](ch|mi|ma|j|ga)|o[vw](i|e|ia|ie|a|u|ima)|ev[ai]"
_CYRILLIC_CASES = "[аеиіоуыюя]{1,2}[мвх]?|[аеиоыя](ми|ма|го|му|та|то|те|т)|ові|ът"
_SLAVIC_CASES = f"{_LATIN_CASES}|{_CYRILLIC_CASES}"
_BY_LANGUAGES = {
    "eng pcm": Inflection("s|(?<=[sxzho])es", "y", "ies"),
    "spa por fra cat glg": Inflection("e?s|x"),
    "ita": Inflection("s", "aeo", "h?[ei]"),
    "deu nld afr": Inflection("e?[ns]|e|er|ern|t?jes?"),
    "swe dan nob nno": Inflection("s|([aeo]?r(n[ae])?|e?[nt]|ene|na|a)s?", "ae", "[aeo]r(na)?"),
    "rus ukr bel bul mkd pol ces slk slv hrv srp bos": Inflection(
        _SLAVIC_CASES, "aeioyаеиояыь", _SLAVIC_CASES
    ),
    "ind zlm zsm jav sun": Inflection("nya|ku|mu|lah"),
    "vie yor ibo tgl": Inflection(""),
    "arb arq ary arz apc": Inflection(
        "ات|[وي]ن|ه[ام]?|[كين]|نا|كم|ا", "ةه", "ات|ت(ه[ام]?|[كي]|نا|كم)", "[وف]?([بك]?ال|لل|[بل])?"
    ),
    "heb": Inflection("ים|ות|[וי]", "ה", "ות|ת", "ו?ש?[בלכמ]?ה?"),
    # These add one ending after another.
    "fin est ekk hun tur azj uzn kaz kir eus tam tel kan mal": Inflection(
        ".{1,6}", "aeiku", ".{2,6}"
    ),
}
_INFLECTIONS = {code: one for codes, one in _BY_LANGUAGES.items() for code in codes.split()}
_OTHERS = Inflection(".{1,3}", "aeiouाी", ".{1,3}")
_LONGEST_ENDING, _LONGEST_PREFIX = 6, 4


class Inflector:
    """Tells which nouns a word may be a form of."""

    def __init__(self, inflection: Inflection) -> None:
        self._ending = re.compile(inflection.endings).fullmatch
        self._in_place = re.compile(inflection.in_their_place).fullmatch
        self._prefix = re.compile(inflection.prefixes).fullmatch if inflection.prefixes else None
        self._last_letters = inflection.last_letters
        # Where any letters may be an ending, a short name would be found in many other words.
        self._shortest = 4 if inflection.endings.startswith(".") else 3

    def bases(self, word: str) -> list[str]:
        """The word itself comes first. Most of the others are no words.

        >>> inflector_of("eng").bases("batteries")
        ['batteries', 'battery', 'batterie']
        """
        found = [word, *self._without_prefix(word)]
        for whole in found.copy():
            for cut in range(max(self._shortest, len(whole) - _LONGEST_ENDING), len(whole)):
                if self._ending(whole, cut):
                    found.append(whole[:cut])
                if self._in_place(whole, cut):
                    found += [whole[:cut] + letter for letter in self._last_letters]
        return found

    def _without_prefix(self, word: str) -> list[str]:
        """Arabic and Hebrew join the article, "and" and prepositions to a noun."""
        if not self._prefix:
            return []
        cuts = range(1, min(_LONGEST_PREFIX, len(word) - self._shortest) + 1)
        return [word[cut:] for cut in cuts if self._prefix(word, 0, cut)]


@cache
def inflector_of(language: str) -> Inflector:
    return Inflector(_INFLECTIONS.get(language, _OTHERS))
