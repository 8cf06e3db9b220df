"""The African Storybook Project's stories, each beside its English version page by page."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sentiglot_pipeline.corpora.licences import is_open
from sentiglot_pipeline.corpora.manifest import origins
from sentiglot_pipeline.corpora.model import Bitext, Source
from sentiglot_pipeline.corpora.pinned import pinned_files

STORYBOOKS = origins()["storybooks"].source
# Stories that forbid commercial use are a source apart, so that an open build can leave them out.
CLOSED_STORYBOOKS = Source("storybooks-nc", "parallel", STORYBOOKS.credit, "CC BY-NC")

_PAGE_BREAK = re.compile(r"^##\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Stories:
    """A bitext's `pairs`. Each of `files` is a story in English and in the language."""

    files: tuple[tuple[Path, Path], ...]

    def __call__(self) -> Iterator[tuple[str, str]]:
        for english, translated in self.files:
            yield from filter(all, zip(pages(english), pages(translated), strict=True))


def discover(folder: Path) -> list[Bitext]:
    """The pinned stories under `folder`. A file's name starts with the number of its story."""
    english = {path.name[:4]: path for path, _ in pinned_files(folder, ["story-english"])}
    found = defaultdict(list)
    for path, pin in pinned_files(folder, ["story"]):
        if original := english.get(path.name[:4]):
            source = STORYBOOKS if is_open(pin.licence) else CLOSED_STORYBOOKS
            found[pin.language, source].append((original, path))
    return [
        Bitext(language, source, Stories(tuple(files)))
        for (language, source), files in sorted(found.items())
    ]


def pages(path: Path) -> list[str]:
    """The title and each page as one line, without the last page, which has the credits."""
    texts = _PAGE_BREAK.split(path.read_text("utf-8").removeprefix("#"))
    return [" ".join(text.split()) for text in texts[:-1]]
