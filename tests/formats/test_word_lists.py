"""Lexicons in the layouts in which they are published, and as spreadsheets leave them."""

import pytest

from sentiglot.errors import SentiglotError
from sentiglot.formats.lexicons import merged, read_listed
from sentiglot.formats.scales import Scale
from sentiglot.formats.table import TableFile
from sentiglot_pipeline.alignment import seeds

SIGNS = {"cheerful": 1, "gloomy": -1, "table": 0}
VAD = "cheerful\t0.95\t0.7\t0.6\ngloomy\t0.10\t0.4\t0.2\ntable\t0.50\t0.2\t0.4\n"
EMOTIONS = {"cheerful": ("joy", "positive"), "gloomy": ("fear", "negative"), "table": ()}
NRC = "".join(
    f"{word}\t{emotion}\t{int(emotion in emotions)}\n"
    for word, emotions in EMOTIONS.items()
    for emotion in ("fear", "joy", "negative", "positive")
)
LAYOUTS = {
    "vad.txt": "Word\tValence\tArousal\tDominance\n" + VAD,
    "vad-2.txt": "term,valence,arousal,dominance\ncheerful,.9,0,0\ngloomy,-.8,0,0\ntable,0,0,0\n",
    "nrc.txt": NRC,
    "nrc-headed.txt": "word\temotion\tvalue\n" + NRC,
    "nrc-renamed.csv": ("English Word\tSentiment\tAssociation\n" + NRC).replace("\t", ";"),
    "nrc-wide.csv": "Word,joy,Negative,Positive\ncheerful,1,0,1\ngloomy,0,1,0\ntable,0,0,0\n",
    "tidy-nrc.csv": "word,sentiment\ncheerful,joy\ncheerful,positive\ngloomy,negative\ntable,trust",
    "tidy-loughran.csv": '"","word","sentiment"\n"1","cheerful","positive"\n'
    '"2","gloomy","negative"\n"3","table","litigious"\n',
    "tidy.csv": "word,value\ncheerful,5\ngloomy,-2\ntable,0\n",
    "afinn.json": '{"cheerful": 2, "gloomy": -2, "table": 0}',
    "pretty.json": '{\n "cheerful": 5,\n "gloomy": -2,\n "table": 0\n}',
    "summed.csv": "term,score\ncheerful,0.9\ngloomy,-0.5\ntable,0\nTotal,0.4\nAverage,0.13\n",
    "summed-de.csv": "Cheerful;0,9\nGloomy;-0,5\nTable;0\nSumme:;0,4\n",
    "numbered.csv": "n,term,score\n1,cheerful,0.9\n2,gloomy,-0.5\n3,table,0\nTotal,,0.4\n",
    "nrc-summed.txt": NRC.replace("cheerful", "Cheerful", 1) + "Total\t\t4\n",
    "unsummed.csv": "term,score\ncheerful,0.9\ngloomy,-0.5\ntable,0\nTOTAL,\n",
}


@pytest.fixture
def read(tmp_path):
    def read(name, content, language="eng", **options):
        (path := tmp_path / name).write_text(content)
        rows, _ = read_listed(file := TableFile(path), language, **options)
        return {entry.term: entry.score for entry in merged(rows, file)[0]}

    return read


def signs(scores):
    return {term: (score > 0) - (score < 0) for term, score in scores.items()}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_gives_the_right_signs_to_import_and_to_seeds(read, tmp_path, name):
    assert signs(read(name, LAYOUTS[name])) == SIGNS
    found = {term: seed.score for term, seed in seeds.read(tmp_path / name).items()}
    assert signs(found) == {"cheerful": 1, "gloomy": -1}


def test_published_scales_become_ours(read):
    assert read("a.txt", LAYOUTS["vad.txt"]) == {"cheerful": 0.9, "gloomy": -0.8, "table": 0}
    assert read("afinn.json", LAYOUTS["afinn.json"])["cheerful"] == 0.4
    assert read("afinn.csv", "word,value\ngood,3\nbad,-3\n") == {"good": 0.6, "bad": -0.6}


@pytest.mark.parametrize(
    ("content", "scale"),
    [
        (VAD, Scale(0, 1)),
        ("word,score\ncheerful,8.1\ngloomy,2\ntable,5\n", Scale(1, 9)),
        ("cheerful,2\ngloomy,0\ntable,1\n", Scale(0, 2)),
    ],
)
def test_an_ambiguous_scale_stops_the_reading_until_it_is_given(read, tmp_path, content, scale):
    with pytest.raises(SentiglotError, match=r"scale is ambiguous.*--range"):
        read("a.txt", content)
    with pytest.raises(SentiglotError, match="scale is ambiguous"):
        seeds.read(tmp_path / "a.txt")
    assert signs(read("a.txt", content, scale=scale)) == SIGNS


def test_a_few_corrections_need_no_negative_score(read):
    assert read("a.csv", "sick,0.6\nmad,0\n", are_corrections=True) == {"sick": 0.6, "mad": 0}


def test_total_can_also_be_a_term(read):
    assert read("a.csv", "good,0.5\nbad,-0.7\ntotal,0.1\n")["total"] == 0.1
    assert read("a.csv", "good,0.5\nbad,-0.5\ntotal,0\nugly,-1\n")["total"] == 0


def test_sentiws_gives_each_inflected_form(read):
    content = "prima|ADJX\t0.5000\nTanz|NN\t0.4\tTänze,Tanzes\nmies|ADJX\t-0.6\tmiese\n"
    expected = {"prima": 0.5, "tanz": 0.4, "tänze": 0.4, "tanzes": 0.4, "mies": -0.6, "miese": -0.6}
    assert read("sentiws.txt", content, "deu") == expected
    positive = "prima|ADJX\t0.004\t\nTanz|NN\t0.6\t\n"
    assert read("SentiWS_Positive.txt", positive, "deu") == {"prima": 0.004, "tanz": 0.6}


def test_a_list_of_words_has_the_sign_that_its_name_says(read):
    content = ";;;;;\n; Opinion words, 2004\n;\n\ngloomy\nlabel\nnaive\n"
    assert read("negative-words.txt", content) == {"gloomy": -1, "label": -1, "naive": -1}
    assert read("Positive.csv", "word\nfine\n") == {"fine": 1}
    assert read("negative.csv", "bad,-0.5\nsad,-0.2\n") == {"bad": -0.5, "sad": -0.2}
    with pytest.raises(SentiglotError, match="`positive` or `negative` in its file name"):
        read("words.txt", "gloomy\nnaive\n")
