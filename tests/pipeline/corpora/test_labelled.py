import pytest

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora.labelled import read_labelled, read_pool, read_sets

TEXTS = ["Das ist richtig gut", "So ein Mist heute", "Es ist ein Dienstag"]
LABELS = ["positive", "negative", "neutral"]


@pytest.fixture
def read(tmp_path):
    def read(content, *columns):
        (path := tmp_path / "mine.csv").write_text(content.format(*TEXTS))
        found = read_labelled(path, "deu", *columns)
        return found.texts, found.labels

    return read


@pytest.mark.parametrize(
    "content",
    [
        "Umfrage;;\r\nNr;Antwort;Urteil\r\n1;{};1,0\r\n2;{};-1\r\n3;{};0\r\n",
        "who,Tweet,Sentiment\nann,{},Pos\nbo,{},NEGATIVE \ncy,{},neutre\n",
        "text,label\n{},1\n{},Negative\n{},neu\n",
        "positive\t{}\nnegative\t{}\nneutral\t{}\n",
        "label\ttext\n2\t{}\n-2\t{}\n0\t{}\n",
    ],
)
def test_columns_and_labels_are_told_whatever_they_are_called(read, content):
    assert read(content) == (TEXTS, LABELS)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("text,label\n{},1\n{},0\n", "0 may be negative or neutral"),
        ("text,Sterne\n{},5\n{},1\n{},5\n", "labels 1, 5 are ambiguous"),
        ("text,label\n{},pos\n{},mixed\n{},neg\n", "line 3: 'mixed' is not a label"),
        ("text,ann,bo\n{},pos,neg\n{},neg,neg\n", "'ann' and 'bo'.*--label-column"),
        ("de,en,label\n{},That is really good,pos\n", "--text-column"),
        ("lang,label\nde,pos\nen,neg\n", "no one column of texts"),
    ],
)
def test_what_is_ambiguous_is_said(read, content, words):
    with pytest.raises(SentiglotError, match=words):
        read(content)


def test_named_columns_are_taken_and_unlabelled_rows_are_reported(read, capsys):
    content = "a,b,c,d\nx,{},neg,pos\ny,{},neg,\nz,{},neg,neu\n"
    assert read(content, "B", "d") == (TEXTS[::2], LABELS[::2])
    assert "lack of a text or label: line 3" in capsys.readouterr().err


def test_the_sets_are_read_verbatim(tmp_path):
    texts = ['"opens', '"a, ""b"""', 'closes" ']
    (path := tmp_path / "mine" / "deu.train.tsv").parent.mkdir()
    path.write_text("label\ttext\n" + "".join(f"neutral\t{text}\n" for text in texts))
    assert read_sets(tmp_path, "train")[0].texts == texts


def test_a_pool_is_lines_or_a_column(tmp_path):
    (tmp_path / "pool.txt").write_text('\ufefftext\r\n\r\n"a\tb\r\n')
    (tmp_path / "pool.csv").write_text('id,tweet\n1,"a\nb"\n')
    assert read_pool(tmp_path / "pool.txt") == ["text", '"a\tb']
    assert read_pool(tmp_path / "pool.csv") == ["a\nb"]
