import pickle
import random

import numpy as np
import pytest

from sentiglot.errors import SentiglotError
from sentiglot.text.tokens import term_of
from sentiglot_pipeline.corpora.bibles import discover
from sentiglot_pipeline.corpora.model import Edition, Source
from sentiglot_pipeline.embedding import zero_shot
from sentiglot_pipeline.embedding.transfer import Transfer, induce
from sentiglot_pipeline.embedding.units import Units, count_units, tally
from sentiglot_pipeline.evaluation.bpe_paper.rows import gold
from sentiglot_pipeline.evaluation.bpe_paper.verses import tables_2_and_3
from sentiglot_pipeline.evaluation.metrics import scores_of, word_agreement

GOOD = [
    "joy",
    "love",
    "peace",
    "hope",
    "glory",
    "kind",
    "good",
    "wise",
    "happy",
    "praise",
    "comfort",
    "honest",
]
BAD = [
    "hate",
    "kill",
    "evil",
    "fear",
    "grief",
    "liar",
    "cruel",
    "anger",
    "shame",
    "murder",
    "sick",
    "wicked",
]
PLAIN = [
    "table",
    "road",
    "door",
    "river",
    "stone",
    "bread",
    "cloth",
    "window",
    "field",
    "boat",
    "roof",
    "sand",
]


def backwards(word):
    return word[::-1]


def chinese(word):
    return chr(0x4E00 + (GOOD + BAD + PLAIN).index(word))


def edition(language, spell=str, joint=" ", size=150):
    draw = random.Random(0)
    texts = (draw.sample((GOOD, BAD, PLAIN)[n % 3], 5) for n in range(size))
    verses = {40001001 + n: joint.join(map(spell, text)) for n, text in enumerate(texts)}
    return Edition(language, Source(language, "bible"), verses)


def signs(entries, spell):
    scores = scores_of(entries)
    return [{np.sign(scores.get(spell(word), 0)) for word in kind} for kind in (GOOD, BAD, PLAIN)]


@pytest.fixture(scope="module")
def transfer():
    return Transfer.fit([edition("eng")])


def test_a_new_language_folds_in(transfer):
    assert signs(transfer.entries([edition("deu", backwards)]), backwards) == [{1}, {-1}, {0}]


def test_a_script_without_spaces_is_cut_into_subwords(transfer, monkeypatch):
    # A vocabulary of 2,000 would hold each of these verses whole.
    monkeypatch.setattr("sentiglot_pipeline.embedding.units.SIZES", (30, 80, 8000))
    entries = transfer.entries([edition("jpn", chinese, "")])
    short = [entry for entry in entries if len(entry.term) == 2]
    assert {entry.kind for entry in short} == {"subword"}
    assert all((entry.score > 0) == (entry.term[0] in map(chinese, GOOD)) for entry in short)


def test_the_papers_recipe_gives_the_same_signs(monkeypatch):
    # So few words are all frequent, and word2vec would skip nearly every pair.
    monkeypatch.setattr("sentiglot_pipeline.embedding.space._SUBSAMPLING", 0)
    found = induce([edition("eng"), edition("deu", backwards)], "paper")
    assert signs(found["deu"], backwards) == [{1}, {-1}, {0}]


def test_a_seed_repeats_and_a_saved_copy_is_exact(transfer, tmp_path):
    Transfer.fit([edition("eng")]).save(tmp_path / "copy")
    copy = pickle.loads(pickle.dumps(Transfer.load(tmp_path / "copy")))
    german = [edition("deu", backwards)]
    assert copy.entries(german) == transfer.entries(german)


def test_an_edition_without_known_verses_gives_no_entries(transfer):
    assert transfer.entries([Edition("deu", Source("deu", "bible"), {1001001: "Am Anfang"})]) == []


def test_too_little_english_is_refused():
    with pytest.raises(SentiglotError, match="no English edition"):
        Transfer.fit([edition("deu", backwards)])
    with pytest.raises(SentiglotError, match="whole English New Testament"):
        Transfer.fit([edition("eng", size=2)])


def test_editions_are_pooled_over_three_segmentations():
    one = Edition("eng", Source("eng", "bible"), {1: "Joy, joy!", 2: "", 3: "joy"})
    units = count_units([one, one], [1, 2, 3, 4])
    assert units.counts.toarray()[units.names.index("▁joy")].tolist() == [12, 0, 6, 0]


def test_only_sure_and_meaningful_units_become_entries():
    probabilities = {
        "▁love": (0.9, 0.1), "love": (0.1, 0.9), "▁bittersweet": (0.8, 0.8), "▁meh": (0.69, 0.1),
        "ill": (0.0, 0.9), "▁hatr": (0.1, 0.754), "の": (0.9, 0.0), "愛": (0.9, 0.0),
    }  # fmt: skip
    counts = tally([list(probabilities)] * 3, {}).T.tocsr()
    words = dict.fromkeys(["love", "bittersweet", "meh"], 3)
    units = Units("eng", list(probabilities), [1, 2, 3], counts, words)
    found = zero_shot.entries(units, np.array(list(probabilities.values())))
    assert [entry[:3] for entry in found] == [
        ("hatr", -0.75, "subword"),
        ("love", 0.9, "word"),
        ("愛", 0.9, "subword"),
    ]


def test_verses_are_classified_in_another_language():
    editions = [edition("eng"), edition("jpn", chinese, "")]
    text = tables_2_and_3(editions, ["jpn", "khm"], "default", 0)
    (row,) = (line.split("|") for line in text.splitlines() if line.startswith("| jpn"))
    assert float(row[2]) > 0.9
    assert "khm cannot run: The corpus has no edition" in text


@pytest.mark.shared
def test_the_shipped_copy_gives_a_sound_czech_lexicon(shared):
    (file,) = (file for file in discover(shared / "data/bibles") if file.name.endswith("ceslb"))
    entries = Transfer.load().entries([file.read()])
    found = word_agreement(scores_of(entries), gold(shared / "data", "ces"))
    assert found.f1 > 0.88
    assert found.overlap > 50
    assert len({term_of(entry.term, "ces") for entry in entries}) == len(entries)
