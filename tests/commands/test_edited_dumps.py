"""Of an edited dump only the edits count, whatever has been published since it was exported."""

from functools import partial
from pathlib import Path

import pandas as pd
import pytest

from sentiglot.formats.dumps import DUMPS
from sentiglot.formats.lexicons import FULL_DUMP, Listed
from sentiglot.lexicons import Entry, Lexicon
from sentiglot.settings import Settings
from sentiglot.store import corrections, open_store
from sentiglot.store.origins import find_edits

TABLES = {
    "csv": (partial(pd.read_csv, keep_default_na=False), pd.DataFrame.to_csv),
    "xlsx": (
        partial(pd.read_excel, keep_default_na=False, engine="openpyxl"),
        pd.DataFrame.to_excel,
    ),
    "parquet": (pd.read_parquet, pd.DataFrame.to_parquet),
}


def make_negative(path, term):
    """As a user would, in a spreadsheet or an editor."""
    suffix = path.suffix[1:]
    if suffix in TABLES:
        read, write = TABLES[suffix]
        frame = read(path)
        frame.loc[frame.term == term, "score"] = -1.0
        write(frame, path, index=False)
        return
    text = path.read_text()
    for old, new in [("0.45", "-1"), ("1.8", "-4"), ("2", "-5"), ("1", "2")]:
        for between in ("\t", '","score":'):
            if f"{term}{between}{old}" in text:
                path.write_text(text.replace(f"{term}{between}{old}", f"{term}{between}{new}"))
                return


def corrected(run):
    return dict(line.split("\t")[:2] for line in run("corrections -l en").splitlines()[1:])


@pytest.mark.parametrize("format_", DUMPS)
def test_later_corrections_are_kept_and_the_edit_is_named(run, empty_store, format_):
    origin, path = empty_store.current_id(), Path(f"dump.{DUMPS[format_].suffix}")
    run(f"export -l en -o {path}")
    run("import -l en --corrections", "good,-0.8\nbad,0.8\n")
    make_negative(path, "wa")
    assert run(f"import {path} -l en --corrections").startswith("wa: 0.45 -> -1.0\nTerms")
    assert f"Compared with the release {origin}" in run.said
    assert corrected(run) == {"good": "-0.8", "bad": "0.8", "wa": "-1.0"}


@pytest.mark.parametrize("name", ["a.tsv", "a.afinn.txt"])
def test_an_old_dump_undoes_neither_a_new_lexicon_nor_a_removal(
    run, empty_store, small_lexicon, name
):
    run("import -l en --corrections", "good,-0.8\n")
    run(f"export -l en -o {name}")
    run("corrections -l en --remove-all")
    empty_store.publish([small_lexicon("eng", good=0.1, wa=0.2, wb=0.9)], {})
    make_negative(Path(name), "wa")
    run(f"import {name} -l en --corrections")
    assert corrected(run) == {"wa": "-1.0"}


def test_corrections_are_kept_even_if_the_dumps_release_was_pruned(run):
    dump = run("export -l en --format vader")
    run("import -l en --corrections", "good,-0.8\n")
    run("releases prune --keep 1")
    run("import -l en --corrections --format vader", dump.replace("wa\t1.8", "wa\t-4"))
    assert corrected(run) == {"good": "-0.8", "wa": "-1.0"}


def test_an_edit_may_undo_a_correction(run, empty_store):
    run("import -l en --corrections", "good,-0.8\nbad,0.8\n")
    run("import -l en --corrections", run("export -l en").replace("good\t-0.8", "good\t0.6"))
    assert corrected(run) == {"good": "0.6", "bad": "0.8"}
    # Only its sources would tell this row from that of the first release.
    edited = run("export -l en --format vader").replace("bad\t3.2", "bad\t-2.4")
    run(f"import -l en --corrections --format vader --release {empty_store.current_id()}", edited)
    assert corrected(run) == {"good": "0.6", "bad": "-0.6"}


def test_a_dump_of_a_lexicon_that_is_gone_is_refused(run, empty_store):
    def publish(score):
        terms = [a + b for a in "abcde" for b in "abcde"]
        entries = [Entry(term, score, "word", score, 3, sources=("bible",)) for term in terms]
        empty_store.publish([Lexicon("eng", "combined", entries)], {})

    publish(0.5)
    dump = run("export -l en")
    publish(0.7)
    run("releases prune --keep 1")
    assert "does not hold" in run("import -l en --corrections", dump, 1)


def test_a_list_that_repeats_old_corrections_or_an_import_is_no_dump(run):
    fixes = "".join(f"w{letter},-0.3\n" for letter in "abcdefghijkl")
    run("import -l en --lexicon mine", fixes)
    run("import -l en --corrections", fixes)
    run("corrections -l en --remove-all")
    run("import -l en --corrections", fixes)
    assert len(corrected(run)) == 12


def test_a_shared_correction_is_in_the_dump_and_is_no_edit(run, empty_store, small_lexicon):
    empty_store.publish([small_lexicon("und", lol=0.5)], {})
    run("import -l und --corrections", "lol,-0.5\ngood,0.1\n")
    dump = run("export -l en")
    assert [line.split("\t")[:2] for line in dump.splitlines()[2:5]] == [
        ["good", "0.6"],
        ["lol", "-0.5"],
        ["null", "-0.5"],
    ]
    assert "corrected: 0 " in run("import -l en --corrections", dump)


def test_the_origin_is_found_in_either_database(new_database, small_lexicon):
    with open_store(Settings(database_url=new_database(), bundle_dir=Path("none"))) as store:
        first = store.publish([small_lexicon("eng", good=0.6, bad=-0.6)], {})
        corrections.write(store.database, "eng", {"good": -1})
        entries = Entry("good", 0.6), Entry("bad", 0.1)
        rows = [Listed(line, e.term, e, FULL_DUMP) for line, e in enumerate(entries)]
        assert find_edits(store, "eng", rows) == (rows[1:], first.id)
