"""The paths that make the shipped data, and the papers' recipe, on tiny inputs."""

import random
import string
from types import SimpleNamespace

import numpy as np
import pytest
import wordfreq

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.cli import main
from sentiglot_pipeline.embedding import encoder, space
from sentiglot_pipeline.merging import english, faces
from sentiglot_pipeline.merging.english import English

WIDTH = 16


def build(folder, *options):
    assert main(["build", str(folder), "--jobs", "1", *map(str, options)]) == 0


@pytest.fixture(scope="module")
def bert(tmp_path_factory):
    """A folder with a randomly initialised BERT whose pieces are letters. It is run as LaBSE is."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizerFast

    folder = tmp_path_factory.mktemp("bert")
    letters = string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{c}" for c in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces))
    BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": WIDTH, "intermediate_size": WIDTH, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(pieces), num_hidden_layers=5, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained(folder)
    with pytest.MonkeyPatch.context() as patch:
        words = SimpleNamespace(available_languages=lambda: ["en"], top_n_list=wordfreq.top_n_list)
        patch.setattr(encoder, "wordfreq", words)
        patch.setattr(encoder, "_HEAD_WORDS_PER_LANGUAGE", 5000)
        patch.setattr(encoder, "_holds_labse", lambda _: True)
        patch.setenv("SENTIGLOT_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield folder


def test_the_shallow_encoder_points_where_the_whole_model_does(bert):
    import torch
    from transformers import AutoModel, AutoTokenizer

    words = ["kyau", "mummuna", "farin", "zo", "damfara", "qiyayya", "bakwai", "wuya"]
    batch = AutoTokenizer.from_pretrained(bert)(words, padding=True, return_tensors="pt")
    with torch.no_grad():
        whole = torch.nn.functional.normalize(AutoModel.from_pretrained(bert)(**batch)[1]).numpy()
    vectors = encoder.Encoder(str(bert)).vectors(words)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=0.01)
    # The words of a random model have much in common, so only their differences are compared.
    ours, theirs = (one - one.mean(axis=0) for one in (vectors, whole))
    assert np.corrcoef(ours.ravel(), theirs.ravel())[0, 1] > 0.7
    assert (encoder.Encoder(str(bert)).vectors(words[::-1]) == vectors[::-1]).all()


def test_labels_tune_the_seeds_through_the_encoder(bert, empty_store, ours, tmp_path, monkeypatch):
    monkeypatch.setattr(english, "_VOCABULARY", 3000)
    (wordnet := tmp_path / "wordnet").mkdir()
    for part in ("noun", "verb", "adj", "adv"):
        (wordnet / f"data.{part}").write_text("01 00 n 02 London 0 Mary 0 000 | a name\n")
    monkeypatch.setenv("WNSEARCHDIR", str(wordnet))
    words = (["happy", "lovely", "morning"], ["awful", "terrible", "office"])
    folder = ours.write_pairs(tmp_path / "corpus" / "mine.en-haw.tsv", words=words)
    ranking = "Emoji,Occurrences,Positive,Negative\n😀,500,400,20\n😠,500,20,400\n"
    (folder / faces.RANKING).write_text(ranking)
    rows = (f"{label}\t{ours(text)}\n" for text, label in ours.sentences(600, 1, words))
    (tmp_path / "texts" / "posts").mkdir(parents=True)
    (tmp_path / "texts" / "posts" / "haw.train.tsv").write_text("label\ttext\n" + "".join(rows))

    options = ["--encoder", bert, "--texts", tmp_path / "texts"]
    build(folder, *options, "--save-seeds", tmp_path / "seeds.npz")
    seeds = English.load(tmp_path / "seeds.npz")
    tuned, untuned = (
        dict(zip(seeds.terms, s, strict=True)) for s in (seeds.scores, seeds.borrowed)
    )
    assert len(seeds.polarity_map) == WIDTH + 1
    assert (
        tuned["morning"] - untuned["morning"] > 0.05 > -0.05 > tuned["office"] - untuned["office"]
    )
    assert tuned["london"] == 0
    lexicon, shared = empty_store.load("haw"), Scorer(empty_store.load("und"))
    assert "encoder" in {source["kind"] for source in lexicon.about["sources"]}
    assert {"trained", "ml"} <= lexicon.models.keys()
    results = Scorer(lexicon, shared).method("weighted").many([ours("lovely"), ours("awful"), "😠"])
    assert [result["label"] for result in results] == ["positive", "negative", "negative"]


def test_the_recipe_of_the_papers_makes_their_lexicons(store, ours, tmp_path, monkeypatch):
    # Among so few words each is frequent, and skip-gram would skip nearly all of them.
    monkeypatch.setattr(space, "_SUBSAMPLING", 0)
    # A word's polarity shows in the company that it keeps, so each verse has words of one kind.
    praise = "good great love best happy beautiful amazing perfect"
    blame = "bad hate worst kill terrible horrible evil angry"
    things = "table road water house city river door paper"
    kinds, draw = [words.split() for words in (praise, blame, things)], random.Random(0)
    verses = {
        40_000_000 + 1000 * chapter + verse: " ".join(
            draw.sample(kinds[verse % 3], draw.randint(2, 5))
        )
        for chapter in range(1, 29)
        for verse in range(1, 41)
    }
    for code, translate in (("eng", str), ("aai", ours)):
        lines = (f"{verse}\t{translate(text)}\n" for verse, text in verses.items())
        (tmp_path / f"{code}-x-bible.txt").write_text("".join(lines))
    build(tmp_path, "--recipe", "paper")
    for name in ("combined", "projected", "zs"):
        lexicon = store.load("aai", name)
        assert lexicon.about["parameters"]["recipe"] == "paper"
        scores = {entry.term: entry.score for entry in lexicon.entries}
        means = [np.mean([scores.get(ours(word), 0) for word in words]) for words in kinds]
        assert means[0] > 0.4 > abs(means[2]), name
        assert means[1] < -0.4, name
