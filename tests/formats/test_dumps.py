import codecs
import csv
import re
from pathlib import Path

import liwc
import pandas as pd
import pyarrow.parquet as pq
import pytest
from afinn import Afinn
from hypothesis import given, settings
from hypothesis import strategies as st
from vaderSentiment import vaderSentiment

from sentiglot.errors import SentiglotError
from sentiglot.formats.dumps import DUMPS
from sentiglot.formats.lexicons import merged, read_listed
from sentiglot.formats.notice import Notice
from sentiglot.formats.table import TableFile
from sentiglot.formats.tools import as_held
from sentiglot.lexicons import Entry
from sentiglot.text.tokens import kind_of, term_of

SCORES = {"good": 0.71, "bad": -0.9, "nan": 0.3, "null": -0.3, "term": 0.25, "fed up": -0.5}
SCORES |= {"=)": 0.5, "-_-": -0.4, ":)": 0.5, ":*": 0.6, ":$": -0.3, "t_t": -0.7, "❤": 1.0}
SCORES |= {"table": 0.0, "10": 0.05, "o'er": 0.2, "score": 0.21}
WORDS = [Entry(term, score, kind_of(term)) for term, score in SCORES.items()]
ENTRIES = sorted([*WORDS, Entry("ीय", 0.9, "subword", 0.5, 3, True, ("=joy", 'a, "b"'), ("zs",))])


@pytest.fixture(scope="module")
def dump(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dumps")

    def write(format_, entries=ENTRIES, language="eng"):
        notice = Notice("abc", language, "combined", "CC BY-SA 4.0", ["Ann", "Bø"])
        path = folder / f"{language}.{DUMPS[format_].suffix}"
        path.write_bytes(b"".join(DUMPS[format_].write([entries[:3], [], entries[3:]], notice)))
        return path

    return write


def imported(path, language="eng", **options):
    file = TableFile(path)
    return sorted(merged(read_listed(file, language, **options)[0], file)[0])


def scores(entries):
    return {entry.term: entry.score for entry in entries}


def vader(path):
    return vaderSentiment.SentimentIntensityAnalyzer(str(path))


def test_pandas_reads_every_term_and_parquet_has_the_notice(dump):
    for frame in (
        pd.read_csv(dump("tsv"), sep="\t", quoting=csv.QUOTE_NONE, keep_default_na=False),
        pd.read_json(dump("jsonl"), lines=True, precise_float=True),
        pd.read_parquet(dump("parquet")),
        pd.read_excel(dump("xlsx"), engine="openpyxl", keep_default_na=False, dtype={"term": str}),
    ):
        assert list(frame.columns) == list(Entry._fields)
        assert dict(zip(frame.term, frame.score, strict=True)) == scores(ENTRIES)
    metadata = pq.read_metadata(dump("parquet")).metadata
    assert (metadata[b"release"], metadata[b"credit"].decode()) == (b"abc", "Ann; Bø")
    assert pd.read_parquet(dump("parquet", [])).empty


def test_csv_holds_no_formula_and_its_scores_are_numbers(dump):
    # Without this mark, Excel reads a file in the system's old code page.
    assert dump("csv").read_bytes().startswith(codecs.BOM_UTF8 + b"term,")
    frame = pd.read_csv(dump("csv"), keep_default_na=False)
    assert {"'=)", "'-_-", "nan", "null"} <= set(frame.term)
    assert '\'=joy|a, "b"' in set(frame.glosses)
    assert list(frame.score) == [entry.score for entry in ENTRIES]


def test_vader_scores_by_the_dump_and_keeps_its_own_rules(dump):
    rule_words = {*vaderSentiment.NEGATE, *vaderSentiment.BOOSTER_DICT}
    analyser = vader(dump("vader", ENTRIES + [Entry(term_of(w, "eng"), -0.1) for w in rule_words]))
    assert rule_words.isdisjoint(w for w in analyser.lexicon if " " not in w)
    assert (analyser.lexicon["good"], "ीय" in analyser.lexicon) == (2.84, False)
    texts = ("not good", "table", "Good", "very good")
    compounds = [analyser.polarity_scores(text)["compound"] for text in texts]
    assert compounds[0] < compounds[1] == 0 < compounds[2] < compounds[3]


@pytest.mark.parametrize(
    ("language", "term", "text"),
    [
        ("und", ":)", ":-)"),
        ("und", "(:", "(-:"),
        ("srp", "ljubav", "Љубав"),
        ("cmn", "快乐", "快樂"),
    ],
)
def test_other_tools_find_the_spellings_that_a_term_stands_for(dump, language, term, text):
    entries = [Entry(term, 0.6, kind_of(term))]
    assert vader(dump("vader", entries, language)).polarity_scores(text)["compound"] > 0
    (afinn := Afinn()).setup_from_file(dump("afinn", entries, language), word_boundary=False)
    assert afinn.score(text) == 3
    assert imported(dump("vader", entries, language), language) == entries


def test_afinn_sums_whole_numbers(dump):
    (afinn := Afinn()).setup_from_file(dump("afinn"))
    assert afinn.scores("Good, but null and fed up at the table") == [4, -2, -3]


def test_afinn_finds_a_final_vowel_sign_in_the_ways_that_its_note_names(dump):
    path, text = dump("afinn", [Entry("अच्छा", 0.6), Entry("कम", -0.2)], "hin"), "कमरा अच्छा है"
    (afinn := Afinn()).setup_from_file(path)
    assert afinn.scores(text) == [] and "vowel sign" in DUMPS["afinn"].note
    afinn.setup_from_file(path, word_boundary=False)
    assert 3 in afinn.scores(text)


def test_liwc_cuts_where_the_manual_says(dump):
    manual = (Path(__file__).parents[2] / "docs" / "dumps.md").read_text()
    least = float(re.search(r"strength ([\d.]+) or more, as `posemo`", manual)[1])
    parse, _ = liwc.load_token_parser(dump("liwc", [Entry("a", least), Entry("b", least - 0.01)]))
    assert [list(parse(token)) for token in "ab"] == [["posemo"], []]
    assert str(least) in DUMPS["liwc"].note


def test_liwc_gives_categories_and_no_face_is_a_wildcard(dump):
    parse, categories = liwc.load_token_parser(dump("liwc"))
    assert categories == ["posemo", "negemo"]
    found = [list(parse(token)) for token in ("nan", "bad", ":)", "table", ":x", "ीय")]
    assert found == [["posemo"], ["negemo"], ["posemo"], [], [], []]


@pytest.mark.parametrize("format_", ["tsv", "csv", "xlsx", "jsonl", "parquet"])
def test_a_full_dump_imports_back_whole(dump, format_):
    assert imported(dump(format_)) == ENTRIES


@pytest.mark.parametrize("format_", ["vader", "afinn", "liwc"])
def test_a_tools_list_imports_back_as_far_as_it_holds_scores(dump, format_):
    held = {term: as_held(score, format_) for term, score in SCORES.items()}
    if format_ != "vader":
        lacks = (":*", ":$") if format_ == "liwc" else ()
        held = {term: score for term, score in held.items() if score and term not in lacks}
    assert scores(imported(dump(format_))) == held


@settings(max_examples=40)
@given(st.dictionaries(st.text("aTé'=:-)_ 1字😀", max_size=6), st.floats(-1, 1), max_size=8))
def test_any_terms_survive_a_round_trip(dump, typed):
    terms = {term_of(text, "eng"): score for text, score in typed.items()} | {"good": 0.5}
    entries = sorted(Entry(term, score, kind_of(term)) for term, score in terms.items() if term)
    for format_ in ("tsv", "csv", "jsonl"):
        assert imported(dump(format_, entries)) == entries


@pytest.mark.parametrize(
    "content",
    [
        "Meine Wörter;\r\n\r\nWort;Wert\r\nGeil;0,5\r\nMIES;−1\r\n",
        "geil\t.5\nmies\t-1",
        "Note,Polarity,Word\nx,0.5,geil\n,negative,mies\n",
        "geil;0,25\nGeil!;0,75\nmies;-1,0\na+;1,0\n",
    ],
)
def test_a_persons_list_is_read(tmp_path, content):
    (path := tmp_path / "mine.csv").write_text(content)
    assert scores(imported(path, "deu")) == {"geil": 0.5, "mies": -1}


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("gut\t3\nmies\t-2\n", "line 1: the score 3 is outside -1 to 1.*--scale"),
        ("term,score\ngut,1\nmies,nan\n", "line 3: the score 'nan' is no number"),
        ("term,score\ngut,__import__('os')\n", "is no number"),
        ("term,score,confidence\ngut,1,high\n", "line 2: `confidence` is 'high'"),
        ("gut\nschön\n", "no one column of terms and one of scores"),
        ("term,score\n", "has no terms"),
        ("a+b\t-0.05\n", "mostly terms that no text can match"),
    ],
)
def test_a_doubtful_list_is_refused(tmp_path, content, words):
    (path := tmp_path / "mine.txt").write_text(content)
    with pytest.raises(SentiglotError, match=words):
        imported(path)


def test_a_first_row_that_is_taken_for_a_header_is_named(tmp_path):
    (path := tmp_path / "mine.txt").write_text("geil\tn/a\nmies\t-1\n")
    assert read_listed(TableFile(path), "deu")[1] == ["Took line 1 for the header: 'geil, n/a'."]


def test_the_tools_own_lists_are_read():
    found = scores(imported(Path(vaderSentiment.__file__).with_name("vader_lexicon.txt")))
    assert (found["good"], len(found) > 7000, {"o", "a"} & found.keys()) == (1.9 / 4, True, set())
    assert scores(imported(Path(Afinn().full_filename("AFINN-111.txt"))))["not good"] == -0.4
