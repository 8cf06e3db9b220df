"""Finding pinned files on disk, for formats that a build knows only from the manifest."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

from sentiglot_pipeline.corpora.download import matches
from sentiglot_pipeline.corpora.manifest import Pin, pins


def pinned_files(folder: Path, formats: Collection[str]) -> Iterator[tuple[Path, Pin]]:
    """The files under `folder` that are pinned in these formats, wherever they have been put."""
    by_name = defaultdict(list)
    for pin in pins():
        if pin.format in formats:
            by_name[Path(pin.path).name].append(pin)
    for path in sorted(path for path in folder.rglob("*") if path.name in by_name):
        for pin in by_name[path.name]:
            if path.is_file() and path.stat().st_size == pin.size and matches(path, pin):
                yield path, pin
                break
