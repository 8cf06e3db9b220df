"""What dictionaries and storybooks add to `weighted`, in each labelled language that has some.

    python benchmarks/dictionaries.py CORPUS_DIR TEXTS

TEXTS has `SET/LANGUAGE.dev.tsv`. Each language is built without and with them: from its Bibles
alone, and from all its parallel text and the encoder. Pools, loans and `zs` are left out.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.grammar import grammar_of
from sentiglot_pipeline.build.inputs import Inputs, discover
from sentiglot_pipeline.build.language import evidence_of
from sentiglot_pipeline.build.seeds import shared_lexicon
from sentiglot_pipeline.corpora.bibles import english_files
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.corpora.labelled import Labelled, read_sets
from sentiglot_pipeline.corpora.storybooks import STORYBOOKS
from sentiglot_pipeline.embedding.encoder import DEFAULT_MODEL
from sentiglot_pipeline.evaluation.intervals import Estimate, confusion, gain, mean_recall
from sentiglot_pipeline.evaluation.report import table
from sentiglot_pipeline.merging.combined import Materials, combine
from sentiglot_pipeline.merging.english import English

SETS = ("mozetic", "afrisenti", "nusax", "umsab")


class Comparison(NamedTuple):
    """One language's balanced accuracy without and with the sources."""

    before: float
    after: float
    gain: Estimate


def builds(whole: Inputs) -> Iterator[tuple[str, Inputs, Inputs, str | None]]:
    """Each base that the language has: its name, the inputs without and with, and the encoder."""
    others = [one for one in whole.bitexts if not one.source.name.startswith(STORYBOOKS.name)]
    plain = replace(whole, bitexts=others, dictionaries=())
    if whole.editions and whole.dictionaries:
        yield "A Bible", replace(plain, bitexts=[]), replace(whole, bitexts=[]), None
    if plain != whole and (plain.editions or plain.bitexts):
        yield "All sources", plain, whole, DEFAULT_MODEL


def built(inputs: Inputs, encoder: str | None, reading: stages.Reading, english: English) -> Scorer:
    shared, aligned = Scorer(shared_lexicon(english)), stages.align(inputs, reading)
    evidence = evidence_of(inputs, aligned, english, encoder)
    rules, common = grammar_of(inputs, aligned, reading), common_words(inputs.language)
    return Scorer(combine(Materials(evidence, rules, common), english, shared), shared)


def compare(scorers: list[Scorer], texts: Labelled) -> Comparison:
    polar = texts.polar()
    answers = [
        [result["label"] for result in scorer.method("weighted", neutral=False).many(polar.texts)]
        for scorer in scorers
    ]
    before, after = (float(mean_recall(confusion(polar.labels, labels))) for labels in answers)
    return Comparison(before, after, gain(mean_recall, confusion(polar.labels, *answers)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("texts", type=Path)
    arguments = parser.parse_args()
    inputs, english = discover([arguments.corpus]), English.load()
    reading = stages.Reading(tuple(english_files(inputs["eng"].editions)))
    sets = read_sets(arguments.texts, "dev", SETS)
    measured: defaultdict[tuple[str, str], list[Comparison]] = defaultdict(list)
    for language in sorted({one.language for one in sets} & inputs.keys() - {"eng"}):
        for base, without, with_them, encoder in builds(inputs[language]):
            scorers = [built(own, encoder, reading, english) for own in (without, with_them)]
            for texts in (one for one in sets if one.language == language):
                found = compare(scorers, texts)
                measured[base, texts.name].append(found)
                print(f"{base}, {texts.name} {language}: {found.gain:+.3f}", flush=True)
    rows = [
        [
            *key,
            len(found),
            fmean(one.before for one in found),
            fmean(one.after for one in found),
            sum(one.gain.low > 0 for one in found),
            sum(one.gain.high < 0 for one in found),
        ]
        for key, found in sorted(measured.items())
    ]
    header = ["Built from", "Texts", "Languages", "Without", "With", "Better", "Worse"]
    print(table(header, rows))


if __name__ == "__main__":
    main()
