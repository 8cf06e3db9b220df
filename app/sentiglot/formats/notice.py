"""What goes with a dump and never into its rows: release, licence and credit."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

AUTHORS = "The Sentiglot authors"
# As app/sentiglot/data/LICENSE.md grants them.
OPEN_LICENCE, CLOSED_LICENCE = "CC BY-SA 4.0", "CC BY-NC-SA 4.0"
# A source may allow less than that, and a lexicon that has such a source allows no more.
RESEARCH_LICENCE = f"{CLOSED_LICENCE}, for research only"


class Notice(NamedTuple):
    """Of one lexicon."""

    release: str
    language: str
    lexicon: str
    licence: str
    credits: Sequence[str]

    def fields(self) -> dict[str, str]:
        """As a file's metadata."""
        return {
            "release": self.release,
            "language": self.language,
            "lexicon": self.lexicon,
            "licence": self.licence,
            "credit": "; ".join(self.credits),
        }


def credits_of(sources: Iterable[Mapping[str, Any]]) -> list[str]:
    """One line for each source.

    >>> credits_of([{"name": "gatitos", "credit": "Google", "licence": "CC BY 4.0"}])
    ['gatitos: Google (CC BY 4.0)']
    """
    lines = (
        ": ".join(filter(None, (source.get("name"), source.get("credit"))))
        + f" ({source.get('licence') or 'unstated'})"
        for source in sources
    )
    return list(dict.fromkeys(" ".join(line.split()) for line in lines))
