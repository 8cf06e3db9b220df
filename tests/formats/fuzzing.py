"""Valid small files, damaged at random. `FUZZ_ROUNDS=5000 pytest -k damaged` searches longer."""

import io
import os
import tarfile
import zipfile
from collections.abc import Callable
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.errors import SentiglotError

_PIECES = [
    *(piece.encode() for piece in "\0\t\n\r\"',;|#%*-.<>&\\[]{}= 09\ufeff\u2028\u0301²٣"),
    *b'null true [] {} "" 1e999 nan -1 99999999999 \\ud83d \\u0000 &#0; ../ \xff \xc3'.split(),
    *(b"\xff\xff\xff\x7f", b"\xff" * 8, b"\0" * 4, b"9" * 5000, b"[" * 5000, b""),
]
_PLACE = st.integers(0, 2**16 - 1)
# At a place, so many bytes give way to a piece, or to a copy of those at another place.
_EDIT = st.tuples(
    _PLACE,
    st.sampled_from([None, None, None, 0, 0, 1, 3, 12, 10**6]),
    st.sampled_from(_PIECES) | st.binary(min_size=1, max_size=2) | _PLACE,
)


class Packed(NamedTuple):
    """Damage falls on its members as well as on the packed bytes, so it gets past checksums."""

    pack: Callable[[dict[str, bytes]], bytes]
    members: dict


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def ods(rows=2, spaces=2):
    """The members of a workbook that has one row so many times."""
    content = f"""<office:document-content><office:body><office:spreadsheet>
    <table:table table:name="a"><table:table-row table:number-rows-repeated="{rows}"
    ><table:table-cell office:value-type="string"><text:p>text<text:s text:c="{spaces}"/></text:p
    ></table:table-cell><table:table-cell office:value-type="float" office:value="1"
    table:number-columns-repeated="2"/></table:table-row></table:table>
    </office:spreadsheet></office:body></office:document-content>"""
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return {"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content}


def tarred(members):
    """A member may be a `TarInfo`, such as a link."""
    with tarfile.open(fileobj=(data := io.BytesIO()), mode="w:xz", preset=0) as archive:
        for name, content in members.items():
            if isinstance(content, tarfile.TarInfo):
                archive.addfile(content)
            else:
                (member := tarfile.TarInfo(name)).size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def written(folder, files, target=None, edits=()):
    """Writes the files, with the edits made to the part that `target` names."""
    for name, content in _contents(files, (), target, edits).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def fuzz(folder, files, read, rounds=40):
    """`read(folder)` succeeds on the files. On damaged ones it may also name a file and a cause."""
    read(written(folder, files))

    @settings(max_examples=int(os.environ.get("FUZZ_ROUNDS", rounds)))
    @given(st.sampled_from(list(_parts(files))), st.lists(_EDIT, min_size=1, max_size=3))
    def attempt(target, edits):
        try:
            read(written(folder, files, target, edits))
        except SentiglotError as error:
            assert any(name in str(error) for name in (folder.name, *files))
            assert len(str(error)) < 2000

    attempt()


def _parts(files, above=()):
    for name, content in files.items():
        yield (*above, name)
        if isinstance(content, Packed):
            yield from _parts(content.members, (*above, name))


def _contents(files, above, target, edits):
    contents = {}
    for name, content in files.items():
        if isinstance(content, Packed):
            content = content.pack(_contents(content.members, (*above, name), target, edits))
        content = content.encode() if isinstance(content, str) else content
        for place, cut, piece in edits if (*above, name) == target else ():
            size = len(content) + 1
            at, piece = place % size, content[piece % size :][:20] if type(piece) is int else piece
            content = content[:at] + piece + content[at + (len(piece) if cut is None else cut) :]
        contents[name] = content
    return contents
