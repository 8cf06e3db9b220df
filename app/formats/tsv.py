"""Tab-separated values with a header line. Terms are verbatim: nothing is quoted or escaped."""

from collections.abc import Iterable, Iterator

from app.lexicon import Entry


def write(pages: Iterable[list[Entry]]) -> Iterator[bytes]:
    """The header, then one piece for each page."""
    yield ("\t".join(Entry._fields) + "\n").encode()
    for page in pages:
        yield "".join(map(_line, page)).encode()


def _line(entry: Entry) -> str:
    term, score, kind, confidence, support, strong, glosses, sources = entry
    lists = f"{_joined(glosses)}\t{_joined(sources)}"
    return f"{term}\t{score}\t{kind}\t{confidence}\t{support}\t{strong:d}\t{lists}\n"


def _joined(items: tuple[str, ...]) -> str:
    """A term holds no tab or line break, but a gloss might."""
    return " ".join("|".join(items).split())
