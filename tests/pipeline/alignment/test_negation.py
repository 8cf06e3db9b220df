import random

import pytest

from sentiglot.text.tokens import term_of
from sentiglot_pipeline.alignment import grammar_table
from sentiglot_pipeline.alignment.links import link
from sentiglot_pipeline.alignment.negation import learn_negation
from sentiglot_pipeline.corpora.model import Bitext, Source

WORDS = "bread water house child road stone river field tree bird fish door light wind".split()  # noqa: SIM905
VERBS = "see know take give hear want find keep make love".split()  # noqa: SIM905


def learnt(translate, negators=()):
    """`translate` takes a verb, its objects and whether it is negated."""
    choose, pairs = random.Random(0), []
    for _ in range(600):
        verb, objects = choose.choice(VERBS), choose.sample(WORDS, 4)
        is_negated = choose.random() < 0.3
        english = f"we {'never ' * is_negated}{verb} {' '.join(objects)}"
        pairs.append((english, translate(verb[::-1], [w[::-1] for w in objects], is_negated)))
    links = link([Bitext("aai", Source("mine", "parallel"), lambda: pairs)], "aai")
    return learn_negation(pairs, [links], negators)


def test_a_negator_reaches_as_far_as_it_stands_from_its_word():
    found = learnt(lambda verb, things, no: " ".join([verb, *things] + ["ko"] * no), ["ko"])
    assert (found.behind, found.affixes) == (5, [])


def test_an_ending_that_marks_negated_sentences_is_an_affix():
    found = learnt(lambda verb, things, no: " ".join([*things, verb + "mazu" * no]))
    assert found.affixes
    assert all(affix in "mazu " for affix in found.affixes)


@pytest.mark.parametrize("language", ["eng", "deu", "fra", "tur", "arb", "cmn", "kor", "hin"])
def test_the_tables_words_are_terms_and_overrule_induced_ones(language):
    written = grammar_table.written_grammar(language)
    assert all(word and term_of(word, language) == word for word in written["negators"])
    exception = written["exceptions"][0]
    induced = {"negators": {exception: "both", "zzz": "follows"}}
    rules = grammar_table.with_written_grammar(induced, language)
    assert rules["negators"] == written["negators"] | {"zzz": "follows"}
    assert exception in rules["written"]
    assert "zzz" not in rules["written"]
