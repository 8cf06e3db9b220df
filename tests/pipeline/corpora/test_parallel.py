import pickle
import random
import tarfile

import pytest

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.corpora import parallel, sentences


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def read(folder):
    found = pickle.loads(pickle.dumps(parallel.discover(folder)))
    return {(b.language, b.source.name, b.source.kind): list(b.pairs()) for b in found}


def test_published_layouts_are_read_without_their_duplicates(tmp_path):
    files = {
        "devtest/eng_Latn.devtest": "Good\n",
        "devtest/msa.devtest": "Baik\n",
        "devtest/zsm.devtest": "Baik\n",
        "n/newstest2019-src.eng.txt": "Good\r\nBad\r\n",
        "n/newstest2019-ref.eng-GB.txt": "Fine\r\nPoor\r\n",
        "n/newstest2019-ref-2.spa.txt": "Bueno\r\nMalo\r\n",
        "eng-hbs/tatoeba-test-v1.eng": "Nice\n",
        "eng-hbs/tatoeba-test-v1.hbs": "Lijepo\n",
        "eng-srp_Latn/tatoeba-test-v1.eng": "Nice\n",
        "eng-srp_Latn/tatoeba-test-v1.srp_Latn": "Lepo\n",
        "opus/Books.de-en.de": "Gut\n\n",
        "opus/Books.de-en.en": "Good\nLost\n\n",
        "opus/Books.de-en.xml": "<xml/>",
        "gatitos/en_ar-MA.tsv": "good\tمزيان (adj)/زوين\nno\t{NS}\n",
        "gatitos/ar-MA_en.tsv": "مزيان\tgood\n",
        "gatitos/en_ber.tsv": "good\tyelha\n",
        "gatitos/en_tn.tsv": "but\tmme\n",
        "gatitos/en_ts.tsv": "but\tmme\n",
    }
    assert read(write(tmp_path, files)) == {
        ("ary", "gatitos", "wordlist"): [("good", "مزيان"), ("good", "زوين")],
        ("deu", "Books", "parallel"): [("Good", "Gut")],
        ("spa", "ntrex-128", "parallel"): [("Good", "Bueno"), ("Bad", "Malo")],
        ("srp", "tatoeba-challenge", "parallel"): [("Nice", "Lepo")],
        ("tsn", "gatitos", "wordlist"): [("but", "mme")],
        ("zsm", "flores-200", "parallel"): [("Good", "Baik")],
    }


@pytest.mark.parametrize(
    "text",
    [
        "gut\tgood\nböse\tbad\n",
        '\ufeffMy list;\r\nGerman;English\r\n;\r\n"gut";good\r\nböse;bad;\r\n',
        "de,en\ngut,good\rböse,bad",
        "English,German\ngood,gut\nbad,böse\n",
        "en,de\ngood,gut\nbad,böse\n",
        ",de,en\n,gut,good\n,böse,bad\n",
        '"gut"|"good"\n"böse"|"bad"\n',
    ],
)
def test_a_users_table_is_read_however_it_was_saved(tmp_path, text):
    found = read(write(tmp_path, {"mine.de-en.csv": text}))
    assert found == {("deu", "mine", "wordlist"): [("good", "gut"), ("bad", "böse")]}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.en": "One\nTwo\n", "a.de": "Eins\n"}, "number of lines"),
        ({"en-de.csv": "a,b\nwell, well,nun\n"}, "line 2: it has 3 cells"),
        ({"en-de.csv": "1,good,gut\n2,bad,böse\n"}, "line 1: there are more than two columns"),
        ({"en-de.csv": "English,German\n,gut\n"}, "no row with both languages"),
        ({"en-de.tsv": "good gut\n"}, "only one column"),
        ({"a.tar.xz": "no archive"}, "damaged"),
    ],
)
def test_a_faulty_file_is_named_with_its_cause(tmp_path, files, message):
    with pytest.raises(SentiglotError, match=message):
        read(write(tmp_path, files))


def test_the_fingerprint_follows_the_content_into_an_archive(tmp_path):
    def fingerprints(folder):
        return [parallel.fingerprint(bitext) for bitext in parallel.discover(folder)]

    plain = write(tmp_path / "plain", {"a.en": "Good\n", "a.de": "Gut\n"})
    (packed := tmp_path / "packed").mkdir()
    with tarfile.open(packed / "corpus.tar.xz", "w:xz") as tar:
        tar.add(plain, "corpus")
    assert fingerprints(packed) == fingerprints(plain)
    assert fingerprints(packed) != fingerprints(write(plain, {"a.de": "Gut!\n"}))


def test_documents_are_aligned_by_sentence(tmp_path):
    files = {
        "documents/tale.en.txt": "It rained all the long night. We stayed in.\nWe were glad.",
        "documents/tale.de.txt": "Es regnete die ganze lange Nacht. Wir blieben da und waren froh.",
    }
    assert read(write(tmp_path, files))["deu", "documents", "parallel"] == [
        ("It rained all the long night.", "Es regnete die ganze lange Nacht."),
        ("We stayed in. We were glad.", "Wir blieben da und waren froh."),
    ]


def test_a_long_document_in_a_terse_script_stays_in_step():
    rng = random.Random(0)
    lengths = [rng.randrange(30, 240) for _ in range(130)]
    english = [f"{n} " + "e" * length for n, length in enumerate(lengths)]
    text = [f"{n} " + "字" * (length // 3) for n, length in enumerate(lengths)]
    text[50:52] = [text[50] + text[51]]
    pairs = list(sentences.align(english, text))
    assert [left.split()[0] for left, _ in pairs] == [right.split()[0] for _, right in pairs]
    assert len(pairs) == len(text)
