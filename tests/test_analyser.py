import enum
import gc
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import orjson
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sentiglot
from sentiglot import Analyser, Failed, Result, SentiglotError
from sentiglot.batch import slices
from sentiglot.errors import UnavailableError, UnknownLanguageError
from sentiglot.formats.bundle import write_bundle
from sentiglot.long_jobs import seldom_collecting
from sentiglot.settings import Settings, read_settings
from sentiglot.store import open_store


@pytest.fixture(scope="module")
def analyser(tmp_path_factory, small_lexicon):
    lexicons = [small_lexicon("deu", gut=0.6, schlecht=-0.6), small_lexicon("swh", nzuri=0.7)]
    write_bundle(folder := tmp_path_factory.mktemp("bundle"), lexicons, {})
    return Analyser(settings=Settings(bundle_dir=folder))


def labels(results):
    return [result.label for result in results]


def test_the_functions_read_the_bundle_without_the_libraries_of_the_service():
    script = (
        "import sys, sentiglot\n"
        "assert 'numpy' not in sys.modules\n"
        "from sentiglot.lexicons import Lexicon\n"
        "assert sentiglot.score('Das ist wunderbar', language='de').label == 'positive'\n"
        "assert sentiglot.lexicon('smo')[0].term\n"
        "assert not {'sqlalchemy', 'fastapi'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_result_is_a_dict_with_attributes(analyser):
    result = analyser.score("gut", language="de", explain=True)
    assert (result.label, result.error, result.abstained) == ("positive", None, False)
    assert result.matches[0].term == "gut"
    assert orjson.loads(orjson.dumps(result)) == result
    assert pickle.loads(pickle.dumps(result)).matches[0].term == "gut"
    assert not hasattr(result, "lable")


@pytest.mark.parametrize(
    "column",
    [
        list,
        iter,
        partial(np.array, dtype=object),
        partial(pd.Series, index=[7, 3, 5]),
        partial(pd.Series, dtype="string"),
        partial(pd.Series, dtype="category"),
        pl.Series,
        pa.array,
    ],
)
def test_a_column_with_gaps_goes_in_and_a_table_comes_out(analyser, column):
    results = analyser.score(column(["gut", None, "schlecht"]), language="de")
    assert labels(results) == ["positive", None, "negative"]
    assert results[1].error.detail == "The text is missing. Send a string."
    assert pd.DataFrame(results).label.isna().tolist() == [False, True, False]
    assert pl.DataFrame(results)["label"].to_list() == ["positive", None, "negative"]


def test_subclasses_of_str_are_texts(analyser):
    mood = enum.Enum("Mood", {"GOOD": "gut"}, type=str)
    assert labels(analyser.score([np.str_("gut"), mood.GOOD], language="de")) == ["positive"] * 2


def test_the_rows_of_a_table_are_items(analyser):
    table = pd.DataFrame({"id": [4, 5, 6], "text": ["nzuri", "gut", "gut"]})
    table["language"] = ["sw", None, "qme"]
    results = analyser.score(table.to_dict("records"), language="de")
    assert [(r.id, r.language) for r in results] == [(4, "swh"), (5, "deu"), (6, "deu")]


def test_a_lone_fault_is_raised_and_a_lone_gap_is_not(analyser):
    with pytest.raises(UnknownLanguageError):
        analyser.score({"text": "a", "language": "xx"})
    with pytest.raises(UnavailableError, match="no method 'trained'"):
        analyser.score("Das Wetter ist heute sehr schlecht", method="trained")
    assert analyser.score(float("nan")).label is None


@pytest.mark.parametrize(
    ("texts", "options", "words"),
    [
        (pd.DataFrame({"text": ["gut"]}), {}, "Pass one column"),
        (b"gut", {}, "of the type bytes"),
        ("gut", {"lang": "de"}, "'lang' is not an option"),
        ("gut", {"language": pd.Series(["de"])}, "of the type Series"),
        ("gut", {"neutral": "false"}, "Use True or False"),
        (["gut"], {"language": ""}, "not a language code"),
        ("gut", {"language": "de", "overrides": {"gut": float("nan")}}, "from -1 to 1"),
        ("gut", {"language": "de", "release": "abc"}, "There is no release"),
    ],
)
def test_a_faulty_call_names_its_fault(analyser, texts, options, words):
    with pytest.raises(SentiglotError, match=words):
        analyser.score(texts, **options)


def test_a_flag_may_be_a_number_or_a_boolean_of_numpy(analyser):
    assert analyser.score("Tisch", language="de", neutral=0).label == "positive"
    assert analyser.score(["gut"], language="de", explain=np.True_)[0].matches


def test_overrides_that_change_between_calls_are_followed(analyser):
    overrides = {"gut": -0.9}
    assert analyser.score("gut", language="de", overrides=overrides).label == "negative"
    overrides["gut"] = 0.9
    assert analyser.score("gut", language="de", overrides=overrides).label == "positive"


ITEMS = st.sampled_from(["gut", "schlecht nzuri", "", None]) | st.fixed_dictionaries(
    {"text": st.sampled_from(["gut", "nzuri"])},
    optional={"language": st.sampled_from(["de", "deu", "sw", None]), "id": st.integers()},
)


@settings(max_examples=50)
@given(st.lists(ITEMS, max_size=6), st.sampled_from(["de", "sw", None]))
def test_an_item_gets_the_same_result_alone_and_in_any_batch(analyser, items, language):
    score = partial(analyser.score, language=language)
    assert score(items) == list(map(score, items))


@given(st.lists(st.integers(0, 30_000), max_size=8))
def test_slices_keep_every_text_in_order(lengths):
    texts = ["a" * length for length in lengths]
    assert [text for part in slices(texts) for text in part] == texts
    assert all(len(part) == 1 or len("".join(part)) <= 20_000 for part in slices(texts))


def test_progress_is_shown_on_request(analyser, capsys):
    analyser.score(["gut"] * 3, language="de")
    assert not capsys.readouterr().err
    analyser.score(["gut", None, "gut"], progress=True)
    assert "3/3" in capsys.readouterr().err


def test_words_lexicons_and_languages(analyser):
    assert analyser.lookup("Gut", "de").score == 0.6
    assert labels(analyser.lookup(["xqz", None, "gut"], "de")) == ["unknown", None, "positive"]
    assert pd.DataFrame(analyser.lexicon("de")).term.tolist() == ["gut", "schlecht"]
    assert [language.name for language in analyser.languages()] == ["German", "Swahili"]


def test_threads_with_different_options_do_not_mix(analyser):
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda tag: analyser.score("gut", language=tag), ["de", "sw"] * 500)
    assert labels(results) == ["positive", "neutral"] * 500


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_an_analyser_and_its_results_pass_between_processes(analyser, start):
    with multiprocessing.get_context(start).Pool(1) as pool:
        results = pool.map(partial(analyser.score, language="de"), ["gut", None])
    assert list(map(type, results)) == [Result, Failed]


def _server_process(store):
    with store.database.read() as connection:
        return connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()


def test_a_forked_process_opens_its_own_connections(postgres, monkeypatch, tmp_path):
    monkeypatch.setenv("SENTIGLOT_BUNDLE_DIR", str(tmp_path))
    monkeypatch.setenv("SENTIGLOT_DATABASE_URL", postgres.new_database())
    with open_store() as store:
        # The pool gives its few connections out by turns.
        ours, context = (
            {_server_process(store) for _ in range(9)},
            multiprocessing.get_context("fork"),
        )
        theirs = context.SimpleQueue()
        child = context.Process(target=lambda: theirs.put(_server_process(store)))
        child.start()
        child.join()
        assert theirs.get() not in ours
        assert _server_process(store) in ours


def test_an_analyser_keeps_to_its_release_of_a_database(empty_store, small_lexicon):
    old = empty_store.publish([small_lexicon("deu", gut=0.6)], {}).id
    with sentiglot.Analyser(database=read_settings().database_url) as analyser:
        empty_store.publish([small_lexicon("deu", gut=-0.6)], {})
        assert (analyser.release, analyser.score("gut", language="de").label) == (old, "positive")
        newest = analyser.at()
        assert newest.score("gut", language="de").label == "negative"
        assert newest.score("gut", language="de", release=old).label == "positive"


def test_the_language_of_a_text_is_detected_with_its_runners_up():
    found = sentiglot.detect("Nicht schlecht!")
    assert found.language == sentiglot.score("Nicht schlecht!").language == "deu"
    assert all(other.confidence <= found.confidence for other in found.others)
    narrowed = sentiglot.detect(["Det er godt", None], among=["da", "fr"])
    assert [one.language for one in narrowed] == ["dan", None]


def test_overlapping_jobs_leave_the_collector_as_it_was():
    before, first, second = gc.get_threshold(), seldom_collecting(), seldom_collecting()
    first.__enter__()
    second.__enter__()
    assert gc.get_threshold() > before
    first.__exit__(None, None, None)
    second.__exit__(None, None, None)
    assert gc.get_threshold() == before
