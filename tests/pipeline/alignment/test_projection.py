import pytest

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry
from sentiglot_pipeline.alignment import seeds
from sentiglot_pipeline.alignment.expansion import expand
from sentiglot_pipeline.alignment.links import link
from sentiglot_pipeline.alignment.projection import project
from sentiglot_pipeline.alignment.seeds import Seed

GOOD, BAD, MILD = Seed(0.75, True), Seed(-1, True), Seed(0.25)


def test_mpqa_gives_polarity_strength_and_part_of_speech(tmp_path):
    (path := tmp_path / "clues.tff").write_text(
        "type=strongsubj len=1 word1=grudge pos1=noun stemmed1=n priorpolarity=negative\n"
        "type=weaksubj len=1 word1=grudge pos1=verb stemmed1=y priorpolarity=negative\n"
        "type=weaksubj len=1 word1=able pos1=anypos stemmed1=n priorpolarity=positive\n"
        "type=strongsubj len=1 word1=feel pos1=verb stemmed1=y priorpolarity=neutral\n"
    )
    assert seeds.read(path) == {
        "able": Seed(0.25, False),
        "grudge": Seed(-0.625, True, frozenset({"noun", "verb"})),
    }


@pytest.mark.parametrize(
    "text",
    [
        "good\t3\t0.9\t[2, 4]\nfed up\t-4\t0.5\t[-4]\n:D\t2\t0.5\t[2]\n",
        "\ufeffMy seeds\r\n\r\nTerm;Score\r\nGood;3,0\r\n;\r\nfed-up;-4\r\n",
        'term,score\n"good",0.75\nfed up,-1\n',
        ",score,term\n,0.75,good\n,-1,fed up\n",
    ],
)
def test_tables_are_scaled_to_one_however_they_were_saved(tmp_path, text):
    (path := tmp_path / "seeds.csv").write_text(text)
    assert seeds.read(path) == {"good": GOOD, "fed up": BAD}


def test_a_bad_score_is_named_by_its_line(tmp_path):
    (path := tmp_path / "seeds.tsv").write_text("term\tscore\nbad\tawful\ngood\t1\n")
    with pytest.raises(SentiglotError, match="line 2"):
        seeds.read(path)


def test_open_seeds_come_from_their_packages():
    found = seeds.load("open")
    assert found["love"].score > 0.5 > 0 > found["can't stand"].score
    assert found.keys() <= seeds.load("vader").keys() | seeds.load("afinn").keys()


def test_wordnet_adds_one_step_and_drops_terms_of_both_polarities(tmp_path):
    synsets = {
        "adj": ["good nice(p) wicked", "nice dainty", "bad wicked Evil", "fine okay"],
        "noun": ["fine penalty"],
    }
    for part in ("noun", "verb", "adj", "adv"):
        lines = [
            f"00001 00 a {len(words.split()):02x} {' 0 '.join(words.split())} 0 000 | gloss"
            for words in synsets.get(part, [])
        ]
        (tmp_path / f"data.{part}").write_text("\n".join(["  1 licence", *lines]))
    found = expand(
        {"good": GOOD, "bad": BAD, "fine": Seed(0.25, False, frozenset({"adj"}))}, tmp_path
    )
    scores = {term: seed.score for term, seed in found.items()}
    assert scores == {"good": 0.75, "nice": 0.75, "bad": -1, "fine": 0.25, "okay": 0.25}


def test_missing_wordnet_says_how_to_get_it(tmp_path):
    with pytest.raises(SentiglotError, match="wordnet-base"):
        expand({"good": GOOD}, tmp_path)


def test_each_seed_gives_its_most_frequent_translation_its_strength(bitext, translated):
    pairs = translated({"good": "gut", "able": "fähig"})
    links = link([bitext([*pairs, ("good wag", "prima gaw")])], "deu", "paper")
    able, good = project([links], {"good": GOOD, "able": MILD, "bad": BAD}, "paper")
    support = sum("gut" in text for _, text in pairs)
    assert good == Entry("gut", 0.75, "word", 1.0, support, True, ("good",), ("parallel",))
    assert (able.term, able.score, able.strong) == ("fähig", 0.25, False)


def test_a_term_that_mostly_means_something_else_is_left_out_by_default(bitext):
    pairs = [(word, "eu") for word in ("ego", "i", "me", "myself")]
    links = [link([bitext([*pairs, ("good", "x y"), ("bad", "x y")], "wordlist")], "por")]
    found = {"ego": BAD, "good": GOOD, "bad": BAD}
    assert [entry.term for entry in project(links, found, "paper")] == ["eu"]
    assert project(links, found) == []
