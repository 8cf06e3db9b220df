"""The words that ratings are made of, from the table `rating_words.tsv`."""

import csv
from functools import cache
from importlib import resources
from typing import NamedTuple

from sentiglot.text.tokens import term_of


class RatingWords(NamedTuple):
    """The table's columns, which its head describes."""

    numbers: dict[str, int]
    stars: frozenset[str]
    of: frozenset[str]
    cues: frozenset[str]
    links: frozenset[str]
    before: frozenset[str]
    after: frozenset[str]
    others: frozenset[str]


@cache
def rating_words(language: str) -> RatingWords:
    """A language's words, and the English ones, which reviews in any language borrow.

    >>> rating_words("deu").numbers["fünf"], "stars" in rating_words("deu").stars
    (5, True)
    """
    rows = [row for row in _rows() if row["language"] in ("eng", language)]
    numbers = {
        term_of(word, language): number
        for row in rows
        for number, forms in enumerate(row["numbers"].split(","))
        for word in forms.split()
    }

    def column(name: str) -> frozenset[str]:
        words = (word for row in rows for word in row[name].split(",") if word)
        return frozenset(term_of(word, language) for word in words)

    return RatingWords(numbers, *map(column, RatingWords._fields[1:]))


@cache
def _rows() -> list[dict[str, str]]:
    table = (resources.files("sentiglot.text") / "rating_words.tsv").read_text("utf-8")
    lines = [line for line in table.splitlines() if not line.startswith("#")]
    return list(csv.DictReader(lines, delimiter="\t"))
