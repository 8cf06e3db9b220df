"""XML files, plain or alone in a zip, for the CES and Zefania readers."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from lxml import etree

from sentiglot.formats.packed import open_zip
from sentiglot_pipeline.corpora.readers.common import broken, members, plain

Element = etree._Element
_HEAD = 16_384


def head(path: Path) -> Element | None:
    """The tree of the file's first bytes, which hold its header."""
    parser = etree.XMLParser(recover=True, resolve_entities=False)
    with _opened(path) as file:
        return etree.fromstring(file.read(_HEAD) or b" ", parser)


def parse(path: Path) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True)
    with _opened(path) as file:
        try:
            return etree.parse(file, parser, base_url=path.name).getroot()
        except etree.XMLSyntaxError as error:
            raise broken(path, error.lineno or 1, f"the XML is faulty ({error.msg}).") from None


def text_of(element: Element | None) -> str:
    if element is None:
        return ""
    return plain(etree.tostring(element, method="text", encoding="unicode", with_tail=False))


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    if path.suffix.lower() == ".zip":
        with open_zip(path) as archive, archive.open(members(archive, ".xml")[0]) as member:
            yield member
    else:
        with path.open("rb") as file:
            yield file
