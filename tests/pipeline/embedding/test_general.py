import tarfile

import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors, fasttext

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.embedding.general import open_embeddings
from tests.formats.fuzzing import fuzz


def save(path, keys, **options):
    table = KeyedVectors(len(keys))
    table.add_vectors(keys, 2 * np.eye(len(keys)))
    table.save_word2vec_format(str(path), **options)
    return path


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("de.vec", {}),
        ("de.vec.gz", {}),
        ("de.bin", {"binary": True}),
        ("de.model", {"binary": True}),
        ("glove.txt", {"write_header": False}),
    ],
)
def test_every_layout_gives_the_same_embeddings(tmp_path, name, options):
    keys = ["</s>", ",", "Schön", "schön", "2019", "übel", ":-)", "New_York"]
    found = open_embeddings(save(tmp_path / name, keys, **options), "deu")
    assert found.kinds == {"schön": "word", "übel": "word", ":)": "emoji", "new york": "phrase"}
    assert found.frequent == ["schön", "übel"]
    assert found.vectors(["übel", "schön"]).tolist() == np.eye(8)[[5, 2]].tolist()


def save_fasttext(path):
    model = FastText([["gut", "gut", "übel"]], vector_size=4, min_count=1, bucket=5, epochs=1)
    fasttext.save_facebook_model(model, str(path))
    return model


def test_fasttexts_own_binary_is_read(tmp_path):
    model = save_fasttext(tmp_path / "de.bin")
    vector = open_embeddings(tmp_path / "de.bin", "deu").vectors(["übel"])[0]
    assert np.allclose(vector, model.wv.get_vector("übel", norm=True), atol=1e-5)


def test_fasttext_that_ends_inside_its_words_is_refused(tmp_path):
    save_fasttext(path := tmp_path / "de.bin")
    path.write_bytes(path.read_bytes()[:94])
    with pytest.raises(SentiglotError, match="too short"):
        open_embeddings(path, "deu")


@pytest.mark.parametrize("form", ["text", "binary", "glove", "fasttext", "corpus"])
def test_damaged_embeddings_give_finite_vectors_or_are_named(tmp_path, form):
    path = tmp_path / "de.vec"
    if form == "fasttext":
        save_fasttext(path)
    elif form == "corpus":
        path.write_text("Maayo nga aga! 神爱世人。\n" * 4, "utf-8")
    else:
        save(path, ["gut", "übel", ":)"], binary=form == "binary", write_header=form != "glove")

    def read(folder):
        found = open_embeddings(folder / path.name, "deu")
        assert np.isfinite(found.vectors(found.frequent)).all()

    fuzz(tmp_path, {path.name: path.read_bytes()}, read, rounds=5 if form == "corpus" else 30)


def test_bpemb_is_read_from_its_archive_without_the_boundary_mark(tmp_path):
    inner = save(tmp_path / "de.w2v.bin", ["<unk>", "en", "lieb", "▁gut", "▁lieb"], binary=True)
    with tarfile.open(tmp_path / "de.w2v.bin.tar.gz", "w:gz") as archive:
        archive.add(inner, "data/de/de.w2v.bin")
    found = open_embeddings(tmp_path / "de.w2v.bin.tar.gz", "deu")
    assert found.kinds == {"lieb": "subword", "gut": "word"}
    assert found.vectors(["lieb"]).argmax() == 4


def test_a_raw_corpus_is_normalised_and_trained_on(tmp_path):
    (tmp_path / "corpus.txt").write_text("Maayo nga aga! 神爱世人。\n" * 5 + "talagsa\n", "utf-8")
    found = open_embeddings(tmp_path / "corpus.txt", "hil")
    assert set(found.kinds) == {"maayo", "nga", "aga", "神爱世人"}
    assert found.vectors(["aga"]).shape == (1, 100)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"3 2\ngut 0.1 0.2\n",
        b"Vectors\ngut 1 2\nbad 2 1\n",
        b"\xff\xfe\x00a",
        None,
        b"9999999999 2\ngut 1 2\n",
        b"1 2\ngut 1 1e999\n",
        b"1 2\n123 1 2\n",
    ],
)
def test_a_broken_or_missing_file_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "de.vec").write_bytes(content)
    with pytest.raises(SentiglotError, match=r"de\.vec cannot be read"):
        open_embeddings(tmp_path / "de.vec", "deu")
