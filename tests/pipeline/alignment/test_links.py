import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sentiglot.errors import SentiglotError
from sentiglot.text.tokens import term_of
from sentiglot_pipeline.alignment import corpus, table
from sentiglot_pipeline.alignment.links import link
from sentiglot_pipeline.alignment.modifiers import modifiers

RECIPES = pytest.mark.parametrize("recipe", ["default", "paper"])


def row(links, term):
    counts = links.counts[[links.terms.index(term)]]
    return {links.english[n]: count for n, count in zip(counts.indices, counts.data, strict=True)}


def best(links, term):
    found = row(links, term)
    return max(found, key=found.get)


@RECIPES
def test_every_word_finds_its_translation(bitext, translated, recipe):
    links = pickle.loads(pickle.dumps(link([bitext(translated())], "deu", recipe)))
    assert [best(links, term) for term in links.terms] == [term[::-1] for term in links.terms]
    assert links.counts.sum() > 0.9 * links.frequency.sum()


@RECIPES
def test_english_editions_of_one_verse_count_once_in_all(bitext, translated, recipe):
    pairs = translated({"glad": "froh"})
    second = [(english.replace("glad", "happy"), text) for english, text in pairs]
    links = link([bitext(pairs + second)], "deu", recipe)
    occurrences = sum("froh" in text for _, text in pairs)
    at = links.terms.index("froh")
    assert (links.frequency[at], links.support[at]) == (occurrences, occurrences)
    halves = {"glad": occurrences / 2, "happy": occurrences / 2}
    assert row(links, "froh") == pytest.approx(halves, rel=0.1)


@RECIPES
def test_blocks_and_a_full_table_change_no_translation(bitext, translated, recipe, monkeypatch):
    whole = link([bitext(translated())], "deu", recipe)
    monkeypatch.setattr(corpus, "_BLOCK_AREA", 1e5)
    monkeypatch.setattr(corpus, "_WINDOW", 70)
    monkeypatch.setattr(corpus, "_SAMPLE", 50)
    streamed = link([bitext(translated())], "deu", recipe)
    np.testing.assert_allclose(streamed.counts.toarray(), whole.counts.toarray(), atol=0.01)
    monkeypatch.setattr(table, "MOST_PAIRS", 500)
    pruned = link([bitext(translated())], "deu", recipe)
    assert [best(pruned, term) for term in pruned.terms] == [term[::-1] for term in whole.terms]


def test_a_rare_word_does_not_collect_its_neighbours(bitext, translated):
    links = link([bitext([*translated(), ("wag wbh joy wci", "gaw hbw freude icw")])], "deu")
    assert list(row(links, "freude")) == ["joy"]


def test_capitals_count_only_inside_a_sentence(bitext, translated):
    pairs = [("Wag Paul wbh. Wci", "Gaw Paulus hbw. Icw"), *translated()]
    links = link([bitext(pairs)], "deu")
    assert [links.terms[n] for n in np.flatnonzero(links.capitalised)] == ["paulus"]
    assert [links.english[n] for n in np.flatnonzero(links.english_capitalised)] == ["paul"]


def test_syllables_that_serve_other_words_too_become_phrases(bitext, translated):
    words = {"happy": "hạnh phúc", "virtue": "đức hạnh", "blessing": "phúc đức"}
    links = link([bitext(translated(words))], "vie")
    assert {phrase: best(links, phrase) for phrase in links.terms if " " in phrase} == {
        phrase: word for word, phrase in words.items()
    }


def test_a_script_without_spaces_is_cut_into_words(bitext, translated, monkeypatch):
    monkeypatch.setattr(corpus, "_MERGES", 0.1)
    pairs = translated(
        {"happy": "快乐", "not": "不"}, "", spell=lambda w: chr(0x7000 + 9 * ord(w[1]) + ord(w[2]))
    )
    links = link([bitext(pairs)], "cmn")
    assert best(links, "快乐") == "happy"
    assert modifiers([links])["negators"]["不"] == "precedes"


def test_a_word_list_links_its_entries_whole(bitext):
    pairs = [("Fed up", "genervt"), ("isn't", "ist nicht"), ("joy", "Freude"), ("joy", "freude")]
    links = link([bitext([*pairs, ("mole", "ein Tier das im Boden lebt")], "wordlist")], "deu")
    assert {term: row(links, term) for term in links.terms} == {
        "freude": {"joy": 1},
        "genervt": {"fed up": 1},
        "ist nicht": {"isn't": 1},
    }


@pytest.mark.parametrize(("order", "side"), [("{} {}", "precedes"), ("{1} {0}", "follows")])
def test_modifiers_are_found_with_their_side(bitext, translated, order, side):
    pairs = translated({"but": "aber"})
    for n, (english, text) in enumerate(pairs[:120]):
        word, own = [("not", "nicht"), ("very", "sehr")][n % 2]
        (first, *rest) = text.split()
        pairs[n] = f"{word} {english}", " ".join([order.format(own, first), *rest])
    assert modifiers([link([bitext(pairs)], "deu")]) == {
        "negators": {"nicht": side},
        "intensifiers": {"sehr": side},
        "contrasts": ["aber"],
        "near_negators": {},
        "concessions": {},
    }


@RECIPES
@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.text("ab xdİ'’.ไม่好の\u0301 1\n", max_size=12)] * 2), max_size=6))
def test_any_text_gives_stored_terms_and_finite_counts(bitext, recipe, pairs):
    links = link([bitext(pairs)], "tha", recipe)
    assert links.terms == sorted({term_of(term, "tha") for term in links.terms})
    assert links.counts.shape == (len(links.terms), len(links.english))
    assert np.isfinite(links.counts.data).all()


def test_an_unknown_recipe_is_named():
    with pytest.raises(SentiglotError, match="'ibm4'"):
        link([], "deu", "ibm4")
