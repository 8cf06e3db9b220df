"""The names of the months, in full and in short, in the languages of the Unicode CLDR."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

_ENGLISH = (
    *("january", "february", "march", "april", "may", "june", "july", "august", "september"),
    *("october", "november", "december"),
)
_IN_ENGLISH = {name[:size]: at for at, name in enumerate(_ENGLISH, 1) for size in (3, 4, None)}
# The languages that programs commonly write dates in. Each takes a few milliseconds to load.
_LOCALES = (
    "af ar az bg bn ca cs da de el es et fa fi fil fr ha he hi hr hu id it ka kk lt lv mr ms nb nl "
    "pl pt ro ru sk sl sq sr sr_Latn sv sw ta te th tr uk ur"
)


def month_among(words: Iterable[str]) -> int | None:
    """The month that the words name. The last counts, as a weekday may look like one.

    >>> month_among(["Tue", "Mar"]), month_among(["mar", "févr"]), month_among(["марта", "г"])
    (3, 2, 3)
    """
    for word in reversed([word.lower() for word in words if len(word) > 2]):
        if month := _IN_ENGLISH.get(word) or _in_other_languages().get(word):
            return month
    return None


@cache
def _in_other_languages() -> dict[str, int]:
    """Leaves out "listopad" and the like, which is November in Polish and October in Croatian."""
    from babel import Locale

    meanings = defaultdict(set)
    for locale in _LOCALES.split():
        months = Locale.parse(locale).months
        for context in ("format", "stand-alone"):
            for width in ("wide", "abbreviated"):
                for number, name in months[context][width].items():
                    meanings[name.lower().rstrip(".")].add(number)
    return {name: numbers.pop() for name, numbers in meanings.items() if len(numbers) == 1}
