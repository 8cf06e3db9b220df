"""Unpacking into a folder of ours, within the limit. For use inside `naming_faults`."""

import bz2
import gzip
import lzma
import tarfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sentiglot.formats.packed import within_limit

TAR_ENDINGS = (".tar.xz", ".tar.gz", ".tgz")
OPENERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open, ".tgz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open,
}  # fmt: skip


def decompress(path: Path, target: Path) -> Path:
    """Writes the content of a compressed file to `target`."""
    packed = path.stat().st_size
    with OPENERS[path.suffix](path) as file, target.open("wb") as to:
        while chunk := file.read(1 << 20):
            within_limit(to.tell() + len(chunk), packed)
            to.write(chunk)
    return target


def unpack_tar(archive: Path, folder: Path) -> None:
    """Plain files only: through a link, a later member could be written outside the folder."""
    folder.mkdir(parents=True)
    # Decompressed first, since `tarfile` reads a header of any length into memory.
    plain = decompress(archive, folder.with_name(f"{folder.name}.plain"))
    with tarfile.open(plain, "r:") as tar:
        files = [member for member in tar if member.isfile()]
        # A sparse member takes more room than it does in the archive.
        within_limit(sum(member.size for member in files), archive.stat().st_size)
        tar.extractall(folder, files, filter="data")
    plain.unlink()
