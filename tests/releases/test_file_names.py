import pytest

from sentiglot.releases import LexiconInfo
from sentiglot.releases.bundled import open_bundle
from sentiglot.releases.file_names import without_file_names


def described(name):
    about = {"sources": [{"name": name, "kind": "texts"}], "accuracy": {name: {"auto": 0.8}}}
    return LexiconInfo("", "deu", "combined", 0, about, (), False)


@pytest.mark.parametrize(
    "name", ["acme.csv", "cc.de.300.vec.gz", "/home/me/labse", "../labse", r"C:\me\labse", "a.7z"]
)
def test_a_file_or_folder_goes_by_its_kind(name):
    assert without_file_names(described(name)) == described("texts-1")


def test_the_bundles_sources_keep_their_names():
    assert all(without_file_names(info) is info for info in open_bundle().release())
