import bz2
import gzip
import lzma
import pickle

import pytest

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora.bibles import bitext, discover, english_files
from sentiglot_pipeline.corpora.readers.common import BrokenEditionError
from tests.formats.fuzzing import written, zipped
from tests.pipeline.corpora.samples import CES, EBIBLE, PBC, TABLE, USFM, VERSES, ZEFANIA, sword

LAYOUTS = {
    "plain": {"a/b/swa-x-bible.txt": PBC},
    "windows": {
        "SWH-X-BIBLE-A.TXT": "\ufeff" + PBC.replace("\t\n", "\n").replace("\n", "\r\n\r\n")
    },
    "spreadsheet": {"swh-x-bible.txt": '"40001001"\t"moja mbili"\n40001002;\n40001004,"nne"'},
    "xz": {"swh-x-bible-a.txt.xz": lzma.compress(PBC.encode())},
    "gz": {"swh-x-bible-a.txt.gz": gzip.compress(PBC.encode())},
    "bz2": {"swh-x-bible-a.txt.bz2": bz2.compress(PBC.encode())},
    "ebible": EBIBLE,
    "ebible from a spreadsheet": EBIBLE
    | {"metadata/ebible_status.csv": "Editions;\nlanguageCode;translationId\nswh;x\n"},
    "sword": {"x.zip": sword()},
    "sword in capitals": {"X.ZIP": sword()},
    "zefania": {"x.xml": ZEFANIA},
    "zipped zefania": {"x.zip": {"x.xml": ZEFANIA}},
    "usfm": {"swh-x-bible-a/41.SFM": USFM, "swh-x-bible-a/front.usfm": "\\id FRT\n\\p Dibaji"},
    "paratext": {"x.zip": {"m.usfm": USFM, "Settings.xml": "<LanguageIsoCode>sw:::</Lan"}},
}


def write(folder, files):
    packed = {name: zipped(inner) for name, inner in files.items() if isinstance(inner, dict)}
    return discover(written(folder, files | packed))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_format_gives_the_same_merged_and_missing_verses(tmp_path, layout):
    clutter = {"notes.txt": "x", "other.xml": "<a/>", "other.zip": {"a": "b"}, "._x.zip": "x"}
    (file,) = write(tmp_path, LAYOUTS[layout] | clutter)
    edition = pickle.loads(pickle.dumps(file)).read()
    assert (edition.language, edition.verses) == ("swh", VERSES)


def test_tables_and_ces_keep_the_old_testament_without_markup(tmp_path):
    files = write(tmp_path, {"a.zip": TABLE, "b.xml": CES})
    assert [(f.language, f.read().verses) for f in files] == [("deu", {1001001: "Am Anfang"})] * 2


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"swh-x-bible.txt": PBC + "Mathayo 2\n"}, r"swh-x-bible.txt, line 6: 'Mathayo 2'"),
        ({"swh-x-bible.txt": PBC + "40001004\ttena"}, "line 6: verse 40001004 stands twice"),
        ({"swh-x-bible.txt": PBC.encode() + b"40001005\t\xe9"}, "line 6: this is not UTF-8"),
        ({"swh-x-bible.txt.xz": lzma.compress(PBC.encode())[:-20]}, "txt.xz cannot be read"),
        ({"swh-x-bible.txt": PBC + "#REF!\ttano"}, "line 6: '#REF!"),
        ({"swh-x-bible.txt": ""}, "no verses"),
        ({"qqq-x-bible.txt": PBC}, "qqq-x-bible.txt.*not a language code"),
        (EBIBLE | {"corpus/swh-x.txt": "a\nb\n"}, "swh-x.txt, line 3: the file has 2 lines"),
        ({"x.zip": "no zip"}, "x.zip cannot be read"),
        ({"x.zip": sword(lambda text: b"x\x9c")}, "x.zip.*a block of its text is cut short"),
        ({"x.zip": sword() | {"mods.d/x.conf": "[X]\nLang=sw"}}, "'datapath' is missing"),
        ({"x.zip": TABLE | {"info.json": '{"name": 1}'}}, "`name` in info.json is no str"),
        ({"x.xml": ZEFANIA.replace('enumber="2"', 'enumber="999"')}, "more than a chapter has"),
        ({"x.xml": ZEFANIA.replace("</CHAPTER>", "")}, "x.xml, line 4"),
        ({"x.xml": ZEFANIA.replace('"4"', '"iv"')}, "x.xml, line 4"),
        ({"new/m.usfm": USFM}, "language is not stated"),
        ({"swh-x-bible/m.usfm": USFM + "\\v x tano"}, "m.usfm, line 10"),
        ({"swh-x-bible/m.usfm": USFM + USFM}, "m.usfm, line 10: a second book"),
        ({"swh-x-bible/a.usfm": USFM, "swh-x-bible/b.usfm": USFM}, "in another file too"),
    ],
)
def test_a_broken_edition_is_found_and_says_where_it_is_broken(tmp_path, files, message):
    (file,) = write(tmp_path, files)
    with pytest.raises(BrokenEditionError, match=message):
        file.read()


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(SentiglotError, match="absent is not a folder"):
        discover(tmp_path / "absent")


def test_the_fingerprint_follows_content_and_not_place(tmp_path):
    changes = [{}, {}, {"corpus/swh-x.txt": "a"}, {"metadata/vref.txt": "MRK 1:1"}]
    prints = [write(tmp_path / str(n), EBIBLE | c)[0].fingerprint() for n, c in enumerate(changes)]
    assert prints[0] == prints[1] and len(set(prints)) == 3


def test_licences_come_from_the_header_or_the_metadata(tmp_path):
    sources = [file.read().source for file in write(tmp_path, EBIBLE | LAYOUTS["plain"])]
    assert [(s.licence, s.open) for s in sources] == [("CC BY-SA 4.0", True), ("CC BY-ND", False)]


def test_a_bitext_streams_each_english_edition_anew(tmp_path):
    english = "40001001\tone\n40001002\ttwo\n40001003\tthree\n40001004\tfour\n"
    files = write(tmp_path, LAYOUTS["plain"] | {f"eng-x-bible-{n}.txt": english for n in "ab"})
    text = bitext(files[-1].read(), [file.read() for file in english_files(files)])
    expected = [("one two", "moja mbili"), ("four", "nne")] * 2
    assert list(text.pairs()) == list(text.pairs()) == expected


@pytest.mark.shared
def test_real_ebible_editions_keep_their_old_testament_and_licence(shared):
    japanese, swahili = (file.read() for file in discover(shared / "data/formats/ebible"))
    assert (min(japanese.verses), japanese.source.licence) == (40001001, "public domain")
    assert (min(swahili.verses), swahili.source.licence) == (1001001, "CC BY-SA 4.0")
