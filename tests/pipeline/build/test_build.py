import os
import signal
import threading
import time

import pytest

from sentiglot.cli import main as serving
from sentiglot.formats.bundle import read_bundle
from sentiglot.lexicons import NAME
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.cli import main
from tests.pipeline.corpora.samples import tagged


def scorer_of(store, language, name="combined"):
    shared = Scorer(store.load("und")) if name == "combined" else None
    return Scorer(store.load(language, name), shared)


def build(folder, *options):
    return main(["build", str(folder), "--jobs", "1", *map(str, options)])


@pytest.fixture
def built(store, ours, tmp_path):
    assert build(ours.write_pairs(tmp_path / "first" / "mine.en-aai.tsv")) == 0
    return store


def test_sentence_pairs_become_a_lexicon_that_reads_new_texts(built, ours):
    scorer = scorer_of(built, "aai")
    found = {word: scorer.lookup(ours(word)) for word in ("lovely", "awful", "table", "Peter")}
    assert [one["label"] for one in found.values()] == [
        "positive",
        "negative",
        "neutral",
        "neutral",
    ]
    assert [one["glosses"][0] for one in found.values()] == ["lovely", "awful", "table", "peter"]
    assert NAME in found["Peter"]["sources"]
    assert scorer.vocabulary.rules.negators == {ours("not"): "precedes"}
    for text, label in ours.sentences(100, seed=5):
        if label != "neutral":
            assert scorer.method(neutral=False)(ours(text))["label"] == label
        # "Not awful" is only mildly positive, and may stay inside the neutral band.
        is_mild = label == "positive" and " not " in text
        assert scorer.method()(ours(text))["label"] in ((label, "neutral") if is_mild else (label,))
    assert scorer_of(built, "aai", "projected").lookup(ours("happy"))["label"] == "positive"


def test_the_quality_card_is_measured_on_sentences_that_were_held_out(built):
    about = built.release().find("aai", "combined").about
    assert 30 <= about["quality"]["held_out_texts"] < 100
    assert about["quality"]["agreement"] > 0.9
    assert [source["name"] for source in about["sources"]] == ["mine", "english-seeds"]


def test_a_first_build_makes_english_too(empty_store, ours, tmp_path):
    assert build(ours.write_pairs(tmp_path / "corpus" / "en-aai.tsv")) == 0
    lookup = scorer_of(empty_store, "eng").lookup
    assert [lookup(word)["label"] for word in ("fed up", "awesome", "Tuesday")] == [
        "negative", "positive", "neutral",
    ]  # fmt: skip


def test_building_again_changes_nothing(built, tmp_path):
    before = built.current_id()
    assert build(tmp_path / "first") == 0
    assert built.current_id() == before


@pytest.mark.parametrize(("options", "first_word"), [((), "positive"), (("--replace",), "unknown")])
def test_a_new_source_adds_to_a_language_unless_it_replaces_it(
    built, ours, tmp_path, options, first_word
):
    words = (["joyful", "superb"], ["cruel", "nasty"])
    assert (
        build(ours.write_pairs(tmp_path / "second" / "more.en-aai.tsv", words=words), *options) == 0
    )
    lookup = scorer_of(built, "aai").lookup
    assert [lookup(ours(word))["label"] for word in ("lovely", "nasty")] == [first_word, "negative"]
    assert built.load("eng").entries[0].term == "good"


def test_broken_files_are_reported_and_the_others_are_built(store, ours, tmp_path, capsys):
    folder = ours.write_pairs(tmp_path / "corpus" / "en-aai.tsv")
    (folder / "short.en").write_text("one\ntwo\n")
    (folder / "short.aai").write_text("one\n")
    (folder / "eng-x-bible.txt").write_text("40001001\tThe book\n")
    (folder / "aak-x-bible.txt").write_text("40001001\tfine\nnot a verse\n")
    assert build(folder) == 0
    faults = capsys.readouterr().err
    assert "short.aai differ in their number of lines" in faults
    assert "aak-x-bible.txt, line 2" in faults
    assert store.release().lexicons.keys() == {"aai", "eng", "und"}


def test_a_build_that_makes_nothing_publishes_nothing(store, ours, tmp_path, capsys):
    before = store.current_id()
    assert build(ours.write_pairs(tmp_path / "corpus" / "en-aai.tsv"), "--open") == 1
    assert "No language could be built" in capsys.readouterr().err
    assert store.current_id() == before


def test_the_bundle_holds_the_release(built, tmp_path):
    assert main(["bundle", str(tmp_path / "out")]) == 0
    bundled = {lexicon.name: lexicon for lexicon in read_bundle(tmp_path / "out").read("aai")}
    assert list(bundled["combined"].entries) == built.load("aai").entries


def test_the_tagged_corpus_gives_lexicons_for_research_only(store, ours, tmp_path, capsys):
    numbers = [40_000_000 + chapter * 1000 + n for chapter in range(1, 121) for n in range(1, 41)]
    english = dict(zip(numbers, (text for text, _ in ours.sentences(len(numbers))), strict=True))
    lines = "".join(f"{verse}\t{text}\n" for verse, text in english.items())
    (folder := tmp_path / "corpus").mkdir()
    (folder / "eng-x-bible.txt").write_text(lines)
    selected = {verse: ours(english[verse]) for verse in numbers[::4]}
    for code, ending in (("aai", "parsed"), ("amh", "parsed_romanized")):
        path = folder / f"{code}-eng-tagged-{code}-x-bible_{ending}.conllu"
        path.write_text(tagged(code, selected))

    assert build(folder, "--languages", "aai,amh", "--licence", "CC0") == 0
    assert "romanized.conllu: it is romanised" in capsys.readouterr().err
    assert "amh" not in store.release().lexicons
    assert scorer_of(store, "aai").lookup(ours("lovely"))["label"] == "positive"
    for name in ("combined", "projected", "zs"):
        assert serving(["export", "-l", "aai", "--lexicon", name]) == 0
        assert "Licence: CC BY-NC-SA 4.0, for research only" in capsys.readouterr().err


def test_a_cluster_that_loses_a_worker_makes_the_same_release(
    store, invented, tmp_path, monkeypatch
):
    from distributed import Client, LocalCluster

    for shift, code in enumerate(["aai", "aak", "aau", "aaz", "abt", "abx"], 1):
        folder = invented(shift).write_pairs(tmp_path / "corpus" / f"en-{code}.tsv")
    empty = store.current_id()
    assert build(folder) == 0
    alone = store.current_id()
    store.roll_back(empty)

    monkeypatch.setenv("SENTIGLOT_CACHE_DIR", str(tmp_path / "cache"))
    options = {"threads_per_worker": 2, "dashboard_address": None, "host": "127.0.0.1"}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        workers, killed = client.run(os.getpid), []

        def kill_a_busy_worker():
            while not killed:
                busy = [worker for worker, tasks in client.processing().items() if tasks]
                if busy and any((tmp_path / "cache").rglob("*.pickle")):
                    killed.append(os.kill(workers[busy[0]], signal.SIGKILL))
                time.sleep(0.02)

        threading.Thread(target=kill_a_busy_worker, daemon=True).start()
        assert build(folder, "--scheduler", cluster.scheduler_address) == 0
    assert killed
    assert store.current_id() == alone


@pytest.mark.shared
def test_one_new_testament_gives_every_lexicon_but_one_that_lacks_seeds(
    store, shared, tmp_path, capsys
):
    for name in ("eng-x-bible-engwebp.txt.xz", "swh-x-bible-swhulb.txt.xz"):
        (tmp_path / name).symlink_to(shared / "data" / "bibles" / name)
    (vectors := tmp_path / "few.vec").write_text("2 2\nfuraha 0.1 0.9\nuovu 0.8 0.2\n")
    assert build(tmp_path, "--languages", "sw", "--embeddings", "sw", vectors) == 0
    assert "Left out swh da: The embeddings have" in capsys.readouterr().err
    for name in ("combined", "projected", "zs"):
        lookup = scorer_of(store, "swh", name).lookup
        assert [lookup(word)["label"] for word in ("furaha", "uovu")] == ["positive", "negative"]
    assert store.release().find("swh", "combined").about["quality"]["grade"] == "weak"


def test_replacing_a_language_keeps_the_pooled_models_of_other_lexicons(
    store, small_lexicon, ours, tmp_path
):
    store.publish([small_lexicon("und", "zs")], {})
    assert build(ours.write_pairs(tmp_path / "corpus" / "en-aai.tsv"), "--replace") == 0
    release = store.release()
    assert release.lexicons["und"].keys() == {"combined", "zs"}
    assert release.replaced == {"aai"}


def test_an_open_build_learns_from_no_text_of_unknown_licence(store, ours, tmp_path, capsys):
    for name in ("mine", "afrisenti"):
        ours.write_labelled(tmp_path / "texts" / name / "aai.train.tsv")
    (pool := tmp_path / "aai-posts.txt").write_text("a post\n")
    (folder := tmp_path / "corpus" / "gatitos").mkdir(parents=True)
    (folder / "en_aai.tsv").write_text("".join(f"{w}\t{ours(w)}\n" for w in ("happy", "awful")))
    assert build(folder, "--open", "--texts", tmp_path / "texts", "--pools", pool) == 0
    faults = capsys.readouterr().err
    assert "Left out aai-posts" in faults
    assert "Left out mine" in faults
    assert store.release().find("aai", "combined").open
    assert store.load("aai").models["trained"].parameters["sets"] == ["afrisenti"]


def test_two_processes_make_the_same_release_as_one(store, invented, tmp_path):
    for shift, code in enumerate(["aai", "aak"], 1):
        folder = invented(shift).write_pairs(tmp_path / "corpus" / f"en-{code}.tsv", 200)
    empty = store.current_id()
    assert build(folder) == 0
    alone = store.current_id()
    store.roll_back(empty)
    assert build(folder, "--jobs", 2) == 0
    assert store.current_id() == alone
