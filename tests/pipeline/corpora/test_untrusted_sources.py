"""A source runs nothing, stays inside its folder, and unpacks only so far."""

import gzip
import lzma
import os
import pickle
import tarfile
import tempfile
import zipfile
import zlib

import numpy as np
import pytest

from sentiglot.errors import SentiglotError
from sentiglot.formats import packed
from sentiglot.formats.lexicons import read_listed
from sentiglot.formats.table import TableFile
from sentiglot_pipeline.alignment import seeds
from sentiglot_pipeline.corpora import bibles, parallel
from sentiglot_pipeline.corpora.labelled import read_labelled
from sentiglot_pipeline.embedding.general import open_embeddings
from sentiglot_pipeline.embedding.transfer import Transfer
from tests.formats.fuzzing import tarred, written, zipped
from tests.pipeline.corpora.samples import TABLE, VERSES, ZEFANIA, sword

LINES = {"a.en": b"Good\n", "a.de": b"Gut\n"}
ZEROS = bytes(4_000_000)


def verses(folder):
    (file,) = bibles.discover(folder)
    return file.read().verses


def embeddings(folder):
    return open_embeddings(next(folder.iterdir()), "deu")


class MakesAFolder:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


@pytest.mark.parametrize("name", ["a.model", "a.kv", "a.pkl", "a.npy", "a.pt", "a.bin", "a.gz"])
def test_a_pickle_is_never_loaded(tmp_path, name):
    content = pickle.dumps(MakesAFolder(tmp_path / "ran"))
    (path := tmp_path / name).write_bytes(gzip.compress(content) if name == "a.gz" else content)
    for read in (
        lambda: open_embeddings(path, "deu"),
        lambda: read_listed(TableFile(path), "deu"),
        lambda: read_labelled(path, "deu"),
        lambda: seeds.read(path),
    ):
        with pytest.raises(SentiglotError, match=name):
            read()
    assert not (tmp_path / "ran").exists()


def test_arrays_of_objects_are_never_loaded(tmp_path):
    np.savez(path := tmp_path / "a.npz", weights=np.array([MakesAFolder(tmp_path / "ran")]))
    with pytest.raises(ValueError, match="allow_pickle"):
        Transfer.load(path)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("doctype", ['[<!ENTITY e SYSTEM "{}.txt">]', 'SYSTEM "{}.dtd"'])
def test_xml_reads_no_other_file(tmp_path, doctype):
    written(tmp_path, {"other.txt": "leaked", "other.dtd": '<!ENTITY e "leaked">'})
    doctype = doctype.format((tmp_path / "other").as_uri())
    text = f"<!DOCTYPE XMLBIBLE {doctype}>" + ZEFANIA.replace("nne", "nne&e;")
    assert verses(written(tmp_path, {"x.xml": text})) == VERSES


def test_entities_that_multiply_are_refused(tmp_path):
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(7))
    text = f'<!DOCTYPE XMLBIBLE [<!ENTITY e0 "ha">{entities}]>' + ZEFANIA.replace("nne", "&e7;")
    with pytest.raises(SentiglotError, match=r"x\.xml.*amplification"):
        verses(written(tmp_path, {"x.xml": text}))


@pytest.mark.parametrize(
    ("read", "name", "content"),
    [
        (verses, "swh-x-bible.txt.gz", lambda: gzip.compress(ZEROS)),
        (verses, "x.zip", lambda: zipped(TABLE | {"verses.txt": ZEROS})),
        (verses, "x.zip", lambda: zipped(sword(lambda text: zlib.compress(text + ZEROS)))),
        (parallel.discover, "a.tar.xz", lambda: tarred({"a.en": ZEROS})),
        (embeddings, "a.tar.xz", lambda: tarred({"a.bin": ZEROS})),
        (embeddings, "a.vec.xz", lambda: lzma.compress(ZEROS, preset=0)),
    ],
)
def test_what_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch, read, name, content):
    monkeypatch.setattr(packed, "LARGEST", 100_000)
    with pytest.raises(SentiglotError, match=rf"{name} cannot be read \(it unpacks to over"):
        read(written(tmp_path, {name: content()}))


def test_a_zip_whose_sizes_would_not_be_held_to_is_refused(tmp_path):
    with pytest.raises(SentiglotError, match="usual method"):
        verses(written(tmp_path, {"x.zip": zipped(TABLE, zipfile.ZIP_BZIP2)}))


def test_an_archive_inside_an_archive_stays_packed(tmp_path):
    assert not parallel.discover(
        written(tmp_path, {"a.tar.xz": tarred({"b.tar.xz": tarred(LINES)})})
    )


def test_no_member_is_written_outside_its_folder(tmp_path, monkeypatch):
    (scratch := tmp_path / "one" / "two").mkdir(parents=True)
    monkeypatch.setenv("SENTIGLOT_CACHE_DIR", str(scratch))
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    (outside := tmp_path / "outside").mkdir()
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, str(outside)
    strays = {f"{outside}/stray": b"x", "link/stray": b"x"}

    archive = tarred({"link": link} | strays | LINES)
    (bitext,) = parallel.discover(written(tmp_path / "a", {"a.tar.xz": archive}))
    assert list(bitext.pairs()) == [("Good", "Gut")]
    module = zipped(sword() | strays | {"../../../outside/stray": b"x"})
    assert verses(written(tmp_path / "b", {"x.zip": module})) == VERSES
    for read in (parallel.discover, embeddings):
        with pytest.raises(SentiglotError, match="outside the destination"):
            read(written(tmp_path / "c", {"a.tar.xz": tarred({"../stray": b"x"})}))
    assert not list(outside.iterdir())


def test_a_sword_module_reads_no_folder_but_its_own(tmp_path):
    module = sword()
    written(tmp_path / "other", module)
    module["mods.d/x.conf"] = module["mods.d/x.conf"].replace("./x/", f"{tmp_path}/other/x/")
    with pytest.raises(SentiglotError, match="DataPath leads out"):
        verses(written(tmp_path / "mine", {"x.zip": zipped(module)}))
