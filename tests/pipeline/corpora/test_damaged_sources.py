import gzip
import json

import pytest

from sentiglot_pipeline.alignment import seeds
from sentiglot_pipeline.corpora import bibles, parallel
from sentiglot_pipeline.corpora.labelled import LABELS, read_labelled, read_pool
from sentiglot_pipeline.evaluation.bpe_paper.speakers import read_sheet
from tests.formats.fuzzing import Packed, fuzz, tarred, zipped
from tests.pipeline.corpora.samples import CES, EBIBLE, PBC, TABLE, USFM, ZEFANIA, sword

INFO = {"lang_short": "de", "name": "A", "copyright_id": 1, "delimiter": "|"}
BIBLES = {
    "pbc": {"swh-x-bible.txt": PBC},
    "gz": {"swh-x-bible.txt.gz": Packed(lambda inner: gzip.compress(inner[""], 1), {"": PBC})},
    "ebible": EBIBLE,
    "usfm": {"swh-x-bible/m.usfm": USFM},
    "sword": {"x.zip": Packed(zipped, sword())},
    "ces": {"x.xml": CES},
    "zefania": {"x.zip": Packed(zipped, {"x.xml": ZEFANIA})},
    "table": {"x.zip": Packed(zipped, TABLE | {"info.json": json.dumps(INFO)})},
}
LINES = {"a.en": "It is good. So.\nBad\n", "a.de": "Es ist gut. So.\nSchlecht\n"}
PAIRS = {
    "lines": LINES,
    "documents": {f"documents/{name}": text for name, text in LINES.items()},
    "table": {"en-de.csv": 'English;German\ngood;"gut (adj)/fein"\nbad;schlecht\n'},
    "archive": {"a.tar.xz": Packed(tarred, LINES)},
}
LABELLED = {
    "verbatim": "label\ttext\npositive\tSehr gut\nnegative\tSo ein Mist\n",
    "numbers": "Nr;Antwort;Urteil\n1;Das ist sehr gut;1,0\n2;So ein Mist;-1\n3;Ein Tisch;0\n",
}
SEEDS = {
    "mpqa": "type=strongsubj len=1 word1=grudge pos1=noun stemmed1=n priorpolarity=negative\n",
    "table": "term,score\ngood,3\nfed up,-2.5\n",
}


@pytest.mark.parametrize("form", BIBLES)
def test_a_damaged_bible_gives_verses_or_is_named(tmp_path, form):
    def read(folder):
        for file in bibles.discover(folder):
            edition = file.read()
            assert any(edition.verses.values())
            assert b"\0" not in "".join(edition.source[:4]).encode()
            assert all(1 <= verse // 1_000_000 <= 66 for verse in edition.verses)

    fuzz(tmp_path, BIBLES[form], read, rounds=15 if form == "sword" else 40)


@pytest.mark.parametrize("form", PAIRS)
def test_damaged_parallel_text_gives_pairs_or_is_named(tmp_path, form):
    def read(folder):
        (bitext,) = parallel.discover(folder)
        assert all(english and text for english, text in bitext.pairs())

    fuzz(tmp_path, PAIRS[form], read)


@pytest.mark.parametrize("form", LABELLED)
def test_damaged_texts_give_labels_or_are_named(tmp_path, form):
    def read(folder):
        found = read_labelled(folder / "a.tsv", "deu")
        assert len(found.texts) == len(found.labels) and set(found.labels) <= set(LABELS)

    fuzz(tmp_path, {"a.tsv": LABELLED[form]}, read)


def test_a_damaged_pool_gives_texts_or_is_named(tmp_path):
    def read(folder):
        assert all(map(str.strip, read_pool(folder / "a.tsv")))

    fuzz(tmp_path, {"a.tsv": LABELLED["verbatim"]}, read)


@pytest.mark.parametrize("form", SEEDS)
def test_damaged_seeds_stay_on_the_scale_or_are_named(tmp_path, form):
    def read(folder):
        assert all(term and 0 < abs(s.score) <= 1 for term, s in seeds.read(folder / "a").items())

    fuzz(tmp_path, {"a": SEEDS[form]}, read)


def test_a_damaged_speakers_sheet_gives_signs_or_is_named(tmp_path):
    def read(folder):
        assert set(read_sheet(folder / "a.csv", "deu").values()) <= {-1, 0, 1}

    fuzz(tmp_path, {"a.csv": "term,label\ngut,positive\nTisch,neutral\nso,unclear\nHaus,\n"}, read)
