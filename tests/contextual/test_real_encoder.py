"""The whole path on the small encoder: download, fit the head, score, serve and train."""

import json
import multiprocessing
import os
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from fastapi.testclient import TestClient

from sentiglot import Analyser
from sentiglot.api.main import create_app
from sentiglot.cli import main
from sentiglot.contextual import ENCODERS
from sentiglot.contextual.encoder import DESCRIPTION, open_encoder
from sentiglot.errors import UnavailableError
from sentiglot.lexicons import Model
from sentiglot.settings import Settings
from sentiglot.store import open_store
from sentiglot_pipeline.cli import main as pipeline
from sentiglot_pipeline.commands import label_words
from sentiglot_pipeline.merging.model_labelled import read_labels

THINGS = {"The food": "Das Essen", "The film": "Der Film", "The hotel": "Das Hotel"}
THINGS |= {"The trip": "Die Reise", "The book": "Das Buch", "The concert": "Das Konzert"}
SAID = {
    "positive": {"was wonderful": "war wunderbar", "was good": "war gut", "is lovely": "ist schön"},
    "negative": {
        "was awful": "war furchtbar",
        "was bad": "war schlecht",
        "is ugly": "ist hässlich",
    },
    "neutral": {
        "is in Rome": "ist in Rom",
        "was on Monday": "war am Montag",
        "is here": "ist hier",
    },
}
EXAMPLES = [
    (label, f"{thing} {said}.", f"{THINGS[thing]} {translated}.")
    for label, remarks in SAID.items()
    for said, translated in remarks.items()
    for thing in THINGS
]
# The lexicons know no word of these.
PRAISE, COMPLAINT = "Der Abend war herrlich.", "Der Abend war eine Katastrophe."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    if main(["download-model", "--model", "minilm", "--to", str(folder)]):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the Hugging Face Hub")
    return folder


@pytest.fixture(scope="module")
def bundle(tmp_path_factory, folder, small_lexicon):
    """A bundle with a head, made by the pipeline's commands."""
    root = tmp_path_factory.mktemp("contextual")
    (root / "texts/mine").mkdir(parents=True)
    for code, at in ("eng", 1), ("deu", 2):
        rows = "".join(f"{example[0]}\t{example[at]}\n" for example in EXAMPLES)
        (root / f"texts/mine/{code}.train.tsv").write_text(f"label\ttext\n{rows}")
    (root / "texts/mine/deu.dev.tsv").write_text(
        f"label\ttext\npositive\t{PRAISE}\nnegative\t{COMPLAINT}\n"
    )
    # One sentence in seventeen is held out, and only those are read.
    (root / "corpus").mkdir()
    for code, at in ("eng", 1), ("deu", 2):
        lines = "".join(f"{day}: {example[at]}\n" for day in range(9) for example in EXAMPLES)
        (root / f"corpus/tatoeba.deu-eng.{code}").write_text(lines)
    rules = {"rules": Model({"negators": {"nicht": "precedes"}})}
    lexicons = [
        small_lexicon("eng", good=0.6, bad=-0.6),
        small_lexicon("deu", gut=0.6, schlecht=-0.6, models=rules),
        small_lexicon("swh", nzuri=0.7),
        small_lexicon("und", **{"😀": 0.7}),
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SENTIGLOT_DATABASE_URL", f"sqlite:///{root / 'built.db'}")
        patch.setenv("SENTIGLOT_BUNDLE_DIR", str(root / "none"))
        patch.setenv("SENTIGLOT_MODEL_DIR", str(folder))
        with open_store() as store:
            store.publish(lexicons, {})
        assert pipeline(["bundle", str(root / "headless")]) == 0
        texts = ["--texts", str(root / "texts"), "--sets", "mine"]
        assert pipeline(["contextual", str(root / "corpus"), *texts]) == 0
        assert pipeline(["bundle", str(root / "bundle")]) == 0
    return root / "bundle"


@pytest.fixture
def analyser(bundle, folder, tmp_path, monkeypatch):
    monkeypatch.setenv("SENTIGLOT_DATABASE_URL", f"sqlite:///{tmp_path / 'sentiglot.db'}")
    monkeypatch.setenv("SENTIGLOT_BUNDLE_DIR", str(bundle))
    monkeypatch.setenv("SENTIGLOT_MODEL_DIR", str(folder))
    return Analyser()


def german(analyser, texts, **options):
    return analyser.score(texts, **{"language": "de", "method": "contextual", **options})


def test_the_vectors_are_those_of_the_published_model(folder):
    transformers = pytest.importorskip("transformers")
    repository, revision = ENCODERS["minilm"].split("@")
    tokeniser = transformers.AutoTokenizer.from_pretrained(repository, revision=revision)
    network = transformers.AutoModel.from_pretrained(repository, revision=revision)
    texts = [PRAISE, "これは三回目の電話です。", "Ужасно 😡 𓀀"]
    for text, ours in zip(texts, open_encoder(folder, 1).vectors(texts), strict=True):
        states = network(**tokeniser(text, return_tensors="pt")).last_hidden_state
        theirs = states[0].mean(0).detach().numpy()
        assert ours @ theirs / np.linalg.norm(theirs) > 0.99


def test_it_reads_what_the_lexicon_cannot_and_leaves_the_rest_to_auto(analyser):
    items = [PRAISE, COMPLAINT, {"text": "nzuri", "language": "sw"}, "😀", ""]
    assert [(result.label, result.method) for result in german(analyser, items)] == [
        ("positive", "contextual"),
        ("negative", "contextual"),
        ("positive", "weighted"),
        ("positive", "weighted"),
        ("neutral", "weighted"),
    ]


@pytest.mark.parametrize("neutral", [True, False])
def test_an_answer_is_consistent_and_does_not_depend_on_the_batch(analyser, neutral):
    texts = [example[2] for example in EXAMPLES[::4]]
    results = german(analyser, texts, neutral=neutral, explain=True)
    assert results == [german(analyser, text, neutral=neutral, explain=True) for text in texts]
    assert any(result.matches for result in results)
    for result in results:
        shares = result.probabilities
        assert sum(shares.values()) == pytest.approx(1)
        assert shares[result.label] == max(shares.values())
        assert bool(shares.neutral) <= neutral
        words = sum(match.contribution for match in result.matches)
        assert result.baseline + words + result.context == pytest.approx(result.score, abs=0.002)


def test_an_override_replaces_what_the_encoder_would_make_of_a_word(analyser):
    assert german(analyser, COMPLAINT, overrides={"Katastrophe": 0.8}).label == "positive"
    assert german(analyser, "Es war nicht herrlich", overrides={"herrlich": 0.8}).score < 0
    silenced = german(analyser, PRAISE, overrides={"herrlich": None})
    other = german(analyser, "Der Abend war grauenhaft.", overrides={"grauenhaft": None})
    assert silenced.probabilities == other.probabilities


def test_a_rating_counts_though_the_encoder_cannot_read_it(analyser):
    low, none, high = german(
        analyser, [f"Das Hotel ist in Rom {s}" for s in ("★☆☆☆☆", "", "10/10")]
    )
    assert low.probabilities["negative"] > 2 * none.probabilities["negative"]
    assert high.label == "positive"


def test_the_end_of_a_long_text_is_read(analyser):
    start = "Das Hotel ist in Rom. " * 40
    good, bad = german(analyser, [start + PRAISE * 40, start + COMPLAINT * 40], neutral=False)
    assert (good.label, bad.label) == ("positive", "negative")


def test_cascade_asks_the_encoder_only_where_auto_is_unsure(analyser):
    results = german(analyser, ["gut, gut 😀", COMPLAINT], method="cascade", neutral=False)
    assert results[0] == german(analyser, "gut, gut 😀", method="auto", neutral=False)
    assert results[1] == german(analyser, COMPLAINT, neutral=False)


def test_sentences_and_summaries_take_the_method(analyser):
    sentences = german(analyser, f"{PRAISE} {COMPLAINT}", sentences=True).sentences
    assert [sentence.label for sentence in sentences] == ["positive", "negative"]
    summary = analyser.summarise([PRAISE, "Es war gut."], language="de", method="contextual")
    assert summary["groups"][0]["shares"]["positive"]["estimate"] > 0.5


def test_a_forked_process_loads_an_encoder_of_its_own(analyser):
    expected = german(analyser, PRAISE)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(german, (analyser, PRAISE)).get(60) == expected


def test_a_copied_folder_serves_without_a_network(analyser, folder, tmp_path, monkeypatch):
    copy = shutil.copytree(folder, tmp_path / "copy", copy_function=os.link)
    monkeypatch.delattr(socket, "socket")
    assert main(["download-model", "--model", "minilm", "--to", str(copy)]) == 0
    assert german(Analyser(settings=Settings(model_dir=copy)), PRAISE) == german(analyser, PRAISE)


def test_each_missing_piece_is_named_with_its_fix(analyser, bundle, folder, tmp_path):
    def refused(message, **settings):
        for texts in PRAISE, [PRAISE]:
            with pytest.raises(UnavailableError, match=message):
                german(Analyser(settings=Settings(**settings)), texts)

    refused(r"pip install 'sentiglot\[contextual\]'.*download-model", model_dir=tmp_path)
    refused("has no head.*sentiglot-pipeline", bundle_dir=bundle.with_name("headless"))
    shutil.copy(folder / DESCRIPTION, tmp_path)
    refused("damaged.*--force", model_dir=tmp_path)
    (tmp_path / DESCRIPTION).write_text(json.dumps({"name": ENCODERS["mpnet"]}))
    refused("was fitted on.*--model minilm", model_dir=tmp_path)


def test_the_head_labels_english_words_for_the_seeds(analyser, bundle, tmp_path, monkeypatch):
    monkeypatch.setattr(label_words, "_WORDS", 1000)
    command = ["label-words", "--output", str(tmp_path / "labels.tsv")]
    assert pipeline(command) == 0
    labels = read_labels(tmp_path / "labels.tsv")
    assert labels["beautiful"] > 0 > labels["wrong"]
    monkeypatch.setenv("SENTIGLOT_DATABASE_URL", f"sqlite:///{tmp_path / 'headless.db'}")
    monkeypatch.setenv("SENTIGLOT_BUNDLE_DIR", str(bundle.with_name("headless")))
    assert pipeline(command) == 1


def test_a_folder_of_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "config.json").write_text("mine")
    assert main(["download-model", "--to", str(tmp_path)]) == 1
    assert "holds other files" in capsys.readouterr().err
    assert (tmp_path / "config.json").read_text() == "mine"


def test_the_service_has_a_card_a_limit_and_a_queue_for_it(analyser, until):
    settings = Settings(max_contextual_characters=100, max_queue=2)
    with TestClient(app := create_app(settings)) as client:

        def post(texts, method="contextual"):
            return client.post(
                "/v1/score", json={"texts": texts, "language": "de", "method": method}
            )

        cards = [client.get(f"/v1/languages/{code}").json() for code in ("de", "sw")]
        assert ["cascade" in card["methods"] for card in cards] == [True, False]
        assert cards[0]["contextual"]["agreement"]["contextual"] > 0.5
        assert post([PRAISE]).json()["results"] == [german(analyser, PRAISE)]
        assert post([PRAISE] * 5).status_code == 413
        assert post([PRAISE] * 5, "auto").status_code == 200
        upload = {"params": {"name": "a.txt", "method": "cascade"}, "content": f"{PRAISE}\n" * 5}
        for route in "score", "summarise":
            assert client.post(f"/v1/files/{route}", **upload).status_code == 413

        # While the encoder is busy and its queue is full, the lexicon still answers.
        heads, waiting = client.app_state["service"].current.scorers.heads, []
        opened, go_on = heads.open_encoder, threading.Event()
        heads.open_encoder = lambda: (waiting.append(app), go_on.wait(60), opened())[-1]
        with ThreadPoolExecutor() as pool:
            slow = [pool.submit(post, [PRAISE]) for _ in range(2)]
            until(lambda: len(waiting) == 2)
            statuses = post([PRAISE]).status_code, post([PRAISE] * 300, "auto").status_code
            go_on.set()
        assert statuses == (503, 200)
        assert [future.result().status_code for future in slow] == [200, 200]


def test_the_commands_score_and_evaluate(analyser, bundle, tmp_path, capfd):
    (file := tmp_path / "texts.csv").write_text(f"text\n{COMPLAINT}\n")
    assert main(["score", str(file), "-l", "de", "--method", "contextual", "--add", "matches"]) == 0
    assert ",negative," in (out := capfd.readouterr().out) and "(context) -0." in out
    assert pipeline(["evaluate", "contextual", str(bundle.with_name("texts"))]) == 0
    row = next(line for line in capfd.readouterr().out.splitlines() if "mine" in line)
    assert [cell.strip() for cell in row.split("|")[2:5]] == ["0.500", "1.000", "1.000"]


@pytest.mark.parametrize("start", ["bundle", "headless"])
def test_a_user_teaches_the_head_their_own_view(
    analyser, bundle, start, tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("SENTIGLOT_BUNDLE_DIR", str(bundle.with_name(start)))
    views = {"positive": ("Regen", "Schnee", "Sturm"), "negative": ("Fußball", "Tennis", "Golf")}
    days = "Heute", "Morgen", "Am Montag", "Am Freitag", "Im Mai", "Im Juni", "Bald", "Hier"
    rows = [
        f"{label},{day} gibt es {topic}.\n"
        for label, topics in views.items()
        for topic in topics
        for day in days
    ]
    (file := tmp_path / "mine.csv").write_text("label,text\n" + "".join(rows))
    command = ["train", "--language", "de", "--labelled", str(file)]
    assert pipeline(command) == 0
    with Analyser(Settings().database_url) as trained:
        results = german(trained, ["Ein Gewitter kommt.", "Wir spielen Handball."], neutral=False)
    assert [(one.label, one.method) for one in results] == [(one, "contextual") for one in views]
    assert pipeline(command) == 0
    assert "Nothing changed" in capsys.readouterr().out
