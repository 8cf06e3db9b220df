"""Building and training on a language that is served makes nothing worse."""

import re
from dataclasses import replace

import pytest

from sentiglot.errors import SentiglotError
from sentiglot.formats.bundle import read_bundle, write_bundle
from sentiglot.lexicons import Entry, Lexicon, Model
from sentiglot.releases.catalogue import Catalogue
from sentiglot.scoring.scorer import Scorer
from sentiglot.store import open_store
from sentiglot_pipeline.build import publishing
from sentiglot_pipeline.classifiers import maxent
from sentiglot_pipeline.classifiers.trained import fit_trained
from sentiglot_pipeline.cli import main
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.evaluation.texts import accuracy, three_class_f1

USUAL = (["happy", "wonderful", "lovely"], ["terrible", "awful", "horrible"])
JARGON = (["bullish", "upbeat"], ["sluggish", "murky"])


def sample(ours, size, seed, words=USUAL):
    rows = [(ours(text), label) for text, label in ours.sentences(size, seed, words)]
    return Labelled("tweets", "aai", *map(list, zip(*rows, strict=True)))


@pytest.fixture(scope="module")
def bundled(invented):
    ours = invented(3)
    scores = {"happy": 0.7, "awful": -0.7, "table": 0.05}
    entries = sorted(
        Entry(ours(w), s, "word", 0.7, 9, False, (w,), ("bible",)) for w, s in scores.items()
    )
    about = {
        "sources": [{"name": "gospels", "kind": "bible", "credit": "A society", "open": True}],
        "quality": {"grade": "weak", "agreement": 0.7, "polar_entries": 2, "bible_only": True},
    }
    rules = {"rules": Model({"negators": {ours("not"): "precedes"}})}
    lexicon, texts = Lexicon("aai", "combined", entries, rules, about), sample(ours, 600, 1)
    scorer = Scorer(lexicon)
    fitted = {
        "trained": fit_trained(scorer, [texts]),
        "maxent": maxent.train(scorer, texts.texts),
    }
    return replace(lexicon, models=rules | fitted)


@pytest.fixture
def install(empty_store, small_lexicon, tmp_path):
    def install(lexicon):
        others = [small_lexicon("eng", good=0.6), small_lexicon("und", cool=0.4)]
        write_bundle(tmp_path / "bundle", [lexicon, *others], {})
        open_store().close()

    return install


@pytest.fixture
def store(empty_store, install, bundled):
    install(bundled)
    return empty_store


@pytest.fixture
def build(ours, tmp_path):
    """Builds a word list. Each keyword is an English word of the language, with its translation."""

    def build(name, *options, **words):
        (folder := tmp_path / name).mkdir(exist_ok=True)
        rows = (f"{english}\t{ours(word)}\n" for word, english in words.items())
        (folder / f"{name}.en-aai.tsv").write_text("".join(rows))
        assert main(["build", str(folder), "--jobs", "1", *options]) == 0

    return build


@pytest.fixture
def train(tmp_path):
    def train(found, *options, name="secret-client.tsv"):
        rows = (f"{label}\t{text}\n" for text, label in zip(found.texts, found.labels, strict=True))
        (path := tmp_path / name).write_text("label\ttext\n" + "".join(rows))
        return main(["train", "-l", "aai", "--labelled", str(path), *options])

    return train


def entries(store, release=None):
    return {entry.term: entry for entry in store.load("aai", "combined", release).entries}


def f1(store, found):
    return three_class_f1(Scorer(store.load("aai")), "auto", found)


def test_a_word_list_changes_its_own_words_and_nothing_else(store, build, bundled, ours):
    before, models = entries(store), store.load("aai").models
    build("mine", table="disgusting", scam="fraud")
    after, lexicon = entries(store), store.load("aai")
    assert {term for term in after if after[term] != before.get(term)} == {
        ours("table"),
        ours("scam"),
    }
    assert after[ours("scam")].score < after[ours("table")].score < 0
    for name in ("trained", "maxent"):
        assert (lexicon.models[name].weights == models[name].weights).all()
    card = lexicon.about["quality"]
    assert card["polar_entries"] == sum(abs(entry.score) >= 0.25 for entry in after.values())
    assert (card["grade"], card["bible_only"], [*card["measured_without"]]) == (
        "weak",
        False,
        ["mine"],
    )
    assert Catalogue(store.release()).languages["aai"].keys() == {"combined", "projected"}


@pytest.mark.parametrize("is_served", [True, False])
def test_neither_order_nor_repetition_matters(store, build, is_served):
    if not is_served:
        store.publish([], {}, replace=["aai"])
    start, ids = store.current_id(), []
    lists = {"one": {"scam": "fraud", "happy": "good"}, "two": {"scam": "sad", "yay": "joy"}}
    for order in (["one", "two"], ["two", "one", "two"]):
        store.roll_back(start)
        for name in order:
            build(name, **lists[name])
        ids.append(store.release().find("aai", "combined").id)
    assert ids[0] == ids[1]


def test_a_file_that_was_edited_takes_the_place_of_its_earlier_version(store, build, ours, capsys):
    before = entries(store)
    build("mine", happy="terrible", scam="fraud")
    build("mine", yay="joy")
    after = entries(store)
    assert after.pop(ours("yay")).score > 0
    assert after == before
    assert "mine takes the place of the earlier source" in capsys.readouterr().err


def test_a_newer_bundle_goes_beneath_what_was_added(store, install, build, train, bundled, ours):
    build("mine", scam="fraud")
    assert train(sample(ours, 300, 2, JARGON)) == 0
    install(replace(bundled, entries=[*bundled.entries, Entry(ours("superb"), 0.9)]))
    assert {ours("superb"), ours("scam")} <= entries(store).keys()
    assert f1(store, sample(ours, 200, 3, JARGON)) > 0.8
    open_terms = entries(store, Catalogue(store.release(), open_only=True).release)
    assert (ours("superb") in open_terms, ours("scam") in open_terms) == (True, False)


def test_a_bundle_made_after_adding_stands_by_itself(store, build, tmp_path):
    build("mine", scam="fraud")
    assert main(["bundle", str(tmp_path / "out")]) == 0
    combined, _ = read_bundle(tmp_path / "out").read("aai")
    assert list(combined.entries) == list(entries(store).values())
    assert "parts" not in combined.about


@pytest.mark.parametrize("options", [[], ["--replace"]])
def test_an_open_only_service_keeps_what_it_served(store, build, options, capsys):
    before = store.release().find("aai", "combined").about
    build("mine", *options, scam="fraud")
    served = Catalogue(store.release(), open_only=True)
    assert served.languages["aai"].keys() == {"combined"}
    assert served.find("aai", "combined").about == before
    assert "not known to allow commercial use: mine" in capsys.readouterr().err


def test_an_open_only_service_gets_the_sources_that_are_open(store, build, train, ours):
    build("secret", scam="fraud")
    build("shared", "--licence", "CC BY 4.0", "--credit", "Ada", yay="joy")
    assert train(sample(ours, 300, 2, JARGON), "--licence", "Ours", "--open") == 0
    lexicon = store.load("aai", "combined", Catalogue(store.release(), open_only=True).release)
    terms = {entry.term for entry in lexicon.entries}
    assert (ours("yay") in terms, ours("scam") in terms) == (True, False)
    assert {"CC BY 4.0", "Ours"} <= {source.get("licence") for source in lexicon.about["sources"]}
    assert three_class_f1(Scorer(lexicon), "auto", sample(ours, 200, 3, JARGON)) > 0.8


def test_labels_of_a_new_domain_help_there_and_cost_the_old_one_nothing(store, train, ours):
    usual, jargon = sample(ours, 200, 3), sample(ours, 200, 3, JARGON)
    before = f1(store, usual), f1(store, jargon)
    assert train(sample(ours, 300, 2, JARGON)) == 0
    assert f1(store, usual) >= before[0] - 0.01
    assert before[1] < 0.7 and f1(store, jargon) > 0.85
    assert "secret-client" not in str(store.load("aai").about)
    served = Catalogue(store.release(), open_only=True)
    assert served.find("aai", "combined").about["sources"] == [
        store.load("aai").about["sources"][0]
    ]


def test_no_text_is_learnt_twice_whatever_its_file_is_named(store, train, ours):
    start, grown = store.current_id(), sample(ours, 300, 2, JARGON)
    assert train(grown) == 0
    once = store.load("aai").models["trained"].weights
    store.roll_back(start)
    assert train(sample(ours, 200, 2, JARGON), name="draft.tsv") == 0
    assert (train(grown), train(grown)) == (0, 0)
    assert (store.load("aai").models["trained"].weights == once).all()
    # Other texts in a file of the same name are added.
    assert train(sample(ours, 200, 9, (["rad"], ["meh"]))) == 0
    assert f1(store, sample(ours, 200, 3, JARGON)) > 0.8


def test_a_small_pool_adds_to_maxent(store, ours, tmp_path, capsys):
    unseen = sample(ours, 300, 3)
    before = accuracy(Scorer(store.load("aai")), "maxent", unseen)
    features = set(store.load("aai").models["maxent"].features)
    (pool := tmp_path / "posts.txt").write_text("\n".join(sample(ours, 150, 4).texts))
    assert main(["train", "-l", "aai", "--pool", str(pool), "--force"]) == 0
    assert "| maxent" in capsys.readouterr().out
    assert set(store.load("aai").models["maxent"].features) >= features
    assert accuracy(Scorer(store.load("aai")), "maxent", unseen) >= before - 0.02


@pytest.mark.parametrize("command", ["train", "build"])
def test_a_folder_of_sets_has_a_trial_too(store, ours, tmp_path, command, capsys):
    ours.write_labelled(tmp_path / "texts" / "mine" / "aai.train.tsv", 120)
    corpus = [str(ours.write_pairs(tmp_path / "corpus" / "en-aai.tsv", 50)), "--jobs", "1"]
    before = f1(store, sample(ours, 200, 3))
    arguments = [
        command,
        *(corpus if command == "build" else []),
        "--texts",
        str(tmp_path / "texts"),
    ]
    assert main(arguments) == 0
    assert "Gain (95% interval)" in "".join(capsys.readouterr())
    assert f1(store, sample(ours, 200, 3)) >= before - 0.01


def test_models_that_fail_their_trial_are_published_only_by_force(
    store, train, ours, monkeypatch, capsys
):
    def harmful(scorer, found, model):
        return Model({}, model.features, -2 * model.weights)

    monkeypatch.setattr("sentiglot_pipeline.classifiers.trained.fit_increment", harmful)
    before = store.load("aai").models["trained"].weights
    train(sample(ours, 100, 2))
    assert re.search(r"\| auto .*\| no ", capsys.readouterr().out)
    assert (store.load("aai").models["trained"].weights == before).all()
    assert train(sample(ours, 100, 2), "--force") == 0
    assert store.load("aai").models["trained"].weights == pytest.approx(-before)


def test_replace_fits_from_nothing(store, train, ours):
    assert train(sample(ours, 300, 2, JARGON), "--replace") == 0
    assert store.load("aai").models["trained"].parameters["texts"] == 300
    assert "aai" in Catalogue(store.release(), open_only=True).languages


def test_a_change_made_meanwhile_is_not_lost(store, build, small_lexicon):
    start = store.release()
    staged = store.stage([small_lexicon("aai", late=0.5)])
    build("mine", scam="fraud")
    with pytest.raises(SentiglotError, match="changed aai meanwhile"):
        publishing.publish(store, start, staged, {})
