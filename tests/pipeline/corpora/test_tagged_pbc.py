import random

import pytest

from sentiglot_pipeline.corpora.bibles import discover
from sentiglot_pipeline.corpora.readers.common import BrokenEditionError
from tests.formats.fuzzing import written
from tests.pipeline.corpora.samples import tagged

NAME = "corpora/conllu/swh-eng-tagged-swh-x-bible-union_parsed.conllu"
VERSES = {40001016: "moja , mbili = tatu", 66022020: "# nne"}
TEXT = tagged("swh", VERSES)


def read(folder, text, name=NAME):
    (file,) = discover(written(folder, {name: text}))
    return file.read()


@pytest.mark.parametrize(
    "text",
    [TEXT, "\ufeff" + TEXT.replace("\n", "\r\n"), TEXT.replace(" = ", "=", 3), TEXT.rstrip()],
)
def test_the_verses_are_those_of_the_language_and_not_the_english(tmp_path, text):
    edition = read(tmp_path, text)
    assert (edition.language, edition.verses) == ("swh", VERSES)


def test_an_edition_is_for_research_only_whatever_its_original_says(tmp_path):
    source = read(tmp_path, TEXT).source
    assert source.credit.startswith("The Bible in Swahili; Public Domain; taggedPBC (Ring 2026)")
    assert (source.licence, source.open) == ("CC BY-NC-SA 4.0, for research only", False)
    assert read(tmp_path, TEXT.partition("\n\n")[2]).source.licence == source.licence


def test_a_verse_without_text_is_missing_and_not_merged(tmp_path):
    assert read(tmp_path, tagged("swh", VERSES | {40001017: ""})).verses == VERSES


def test_retagged_copies_and_the_english_selection_are_no_editions(tmp_path):
    others = [
        "corpora/conllu/eng-eng-tagged-eng-x-bible_parsed.conllu",
        "corpora/conllu-retagged/autoUD/swh-eng-tagged-swh-x-bible_parsed_udtags.conllu",
        "corpora/conllu-retagged/annotations/complete/swh-1885_verses_annotated.conllu",
    ]
    found = discover(written(tmp_path, dict.fromkeys([NAME, *others], TEXT)))
    assert [file.name for file in found] == ["swh-eng-tagged-swh-x-bible-union_parsed"]


def test_a_romanised_edition_is_refused_by_name(tmp_path):
    with pytest.raises(BrokenEditionError, match=r"amh-eng.*it is romanised"):
        read(tmp_path, TEXT, "amh-eng-tagged-amh-x-bible_parsed_romanized.conllu")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("40001016", "Matthew 1:16", "line 4: 'Matthew 1:16' is no verse number"),
        ("40001016", "99001016", "line 4: '99001016' is no verse number"),
        ("66022020", "40001016", "verse 40001016 stands twice"),
        ("# sent_id = 66022020\n", "", "this text has no number"),
        ("swh_text", "text", "it holds no verses"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, fault):
    with pytest.raises(BrokenEditionError, match=fault):
        read(tmp_path, TEXT.replace(old, new))


@pytest.mark.parametrize("seed", range(20))
def test_lost_comments_never_give_a_verse_the_wrong_text(tmp_path, seed):
    draw, verses = random.Random(seed), {40001000 + n: f"neno {n}" for n in range(1, 6)}
    lines = tagged("swh", verses).splitlines()
    lines = [line for line in lines if not line.startswith("#") or draw.random() < 0.7]
    try:
        found = read(tmp_path, "\n".join(lines)).verses
    except BrokenEditionError:
        found = {}
    assert found.items() <= verses.items()
