import bz2
import gzip
import lzma
import pickle
import struct
import zipfile
import zlib

import pytest

from app.errors import SentiglotError
from pipeline.corpora.bibles import bitext, discover, english_files
from pipeline.corpora.licences import is_open
from pipeline.corpora.readers import common
from pipeline.corpora.readers.common import BrokenEditionError

PBC = "# title: Habari\n# licence: CC BY-SA 4.0\n40001001\tmoja mbili\n40001002\t\n40001004\tnne\n"
VERSES = {40001001: "moja mbili", 40001002: "", 40001004: "nne"}
USFM = r"""\id MAT
\h Mathayo
\c 1
\s1 Kichwa
\p
\v 1-2 \w moja|strong="G1"\w*\f + \ft maelezo\f*
\q1 mbili \rq Isa 7:14\rq*
\s Kichwa tena
\v 4 \wj nne\wj*\x - \xt Gen 1:1\x*
"""
ZEFANIA = """<XMLBIBLE><INFORMATION><language>SWA</language><rights>Public Domain</rights>
</INFORMATION><BIBLEBOOK bnumber="40"><CHAPTER cnumber="1"><CAPTION>Kichwa</CAPTION>
<VERS vnumber="1" enumber="2"><gr str="1">moja</gr><BR/>mbili<NOTE>maelezo</NOTE></VERS>
<VERS vnumber="3"/><VERS vnumber="4">nne</VERS></CHAPTER></BIBLEBOOK></XMLBIBLE>"""


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, dict):
            with zipfile.ZipFile(path, "w") as archive:
                for member in content.items():
                    archive.writestr(*member)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return discover(folder)


def sword():
    first = b'<title>Kichwa</title><w lemma="strong:G1">moja</w><note>maelezo</note> mbili'
    block = zlib.compress(first + b"nne")
    # Four records of headings come before Matthew 1:1, and 1:2 is a link to it.
    places = [(0, 0)] * 4 + [(0, len(first))] * 2 + [(0, 0), (len(first), 3)]
    return {
        "mods.d/x.conf": "[X]\nDataPath=./x/\nModDrv=zText\nLang=sw\nEncoding=UTF-8\n",
        "x/nt.bzz": block,
        "x/nt.bzs": struct.pack("<III", 0, len(block), len(first) + 3),
        "x/nt.bzv": b"".join(struct.pack("<IIH", 0, *place) for place in places),
    }


EBIBLE = {
    "metadata/vref.txt": "MAT 1:1\nMAT 1:2\nMAT 1:3\nMAT 1:4\nTOB 1:1\n",
    "metadata/ebible_status.csv": "languageCode,translationId,licence_Licence_Type\nswh,x,by-nd\n",
    "corpus/swh-x.txt": "moja mbili\n<range>\n\nnne\nTobiti\n",
}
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
    "sword": {"x.zip": sword()},
    "zefania": {"x.xml": ZEFANIA},
    "zipped zefania": {"x.zip": {"x.xml": ZEFANIA}},
    "usfm": {"swh-x-bible-a/41.SFM": USFM, "swh-x-bible-a/front.usfm": "\\id FRT\n\\p Dibaji"},
    "paratext": {"x.zip": {"m.usfm": USFM, "Settings.xml": "<LanguageIsoCode>sw:::</Lan"}},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_format_gives_the_same_merged_and_missing_verses(tmp_path, layout):
    clutter = {"notes.txt": "x", "other.xml": "<a/>", "other.zip": {"a": "b"}, "._x.zip": "x"}
    (file,) = write(tmp_path, LAYOUTS[layout] | clutter)
    edition = pickle.loads(pickle.dumps(file)).read()
    assert (edition.language, edition.verses) == ("swh", VERSES)


def test_tables_and_ces_keep_the_old_testament_without_markup(tmp_path):
    table = {
        "verses.txt": "# a\n1|1|1|¶ ‹Am{H7225} Anfang›||\n",
        "info.json": '{"lang_short":"de"}',
    }
    ces = '<cesDoc><language iso639="ger"/><seg id="b.GEN.1.1">\n Am Anfang </seg></cesDoc>'
    files = write(tmp_path, {"a.zip": table, "b.xml": ces})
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


def test_an_archive_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(common, "LARGEST", 50)
    for file in write(tmp_path, LAYOUTS["gz"] | LAYOUTS["sword"]):
        with pytest.raises(BrokenEditionError, match="over 50 bytes"):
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


@pytest.mark.parametrize(
    "licence",
    [
        "Creative Commons: BY-NC-ND 4.0",
        "Creative Commons Attribution-Noncommercial-No Derivatives license 4",
        "unstated for the text (repository LICENSE file: CC0 1.0 Universal)",
        "This text is not in the public domain",
        "Copyright by the translators",
        "",
    ],
)
def test_a_restricted_or_unclear_licence_is_not_open(licence):
    assert not is_open(licence)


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
