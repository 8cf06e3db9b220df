"""What each source adds to `weighted`: builds `combined` with one source after another.

    python benchmarks/ablation.py CORPUS_DIR TEXTS

TEXTS has `SET/LANGUAGE.{train,dev}.tsv`. The shipped seeds saw these languages' `train` labels, so
compare the rows with each other, and not with the release's figures.
"""

import argparse
from dataclasses import replace
from pathlib import Path
from statistics import fmean, median

from scipy.stats import pearsonr

from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.grammar_table import with_written_grammar
from sentiglot_pipeline.alignment.modifiers import modifiers
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.inputs import discover
from sentiglot_pipeline.build.language import evidence_of, seeds_lexicon
from sentiglot_pipeline.build.seeds import shared_lexicon
from sentiglot_pipeline.build.texts import Texts
from sentiglot_pipeline.corpora.bibles import english_files
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.embedding.encoder import DEFAULT_MODEL
from sentiglot_pipeline.embedding.transfer import Transfer
from sentiglot_pipeline.evaluation.quality import agreement
from sentiglot_pipeline.evaluation.report import table
from sentiglot_pipeline.evaluation.texts import accuracy
from sentiglot_pipeline.merging.combined import Materials, combine
from sentiglot_pipeline.merging.english import English

SETS = ("mozetic", "afrisenti", "nusax")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("texts", type=Path)
    arguments = parser.parse_args()
    inputs, texts = discover([arguments.corpus]), Texts.read(arguments.texts, SETS, [])
    reading = stages.Reading(tuple(english_files(inputs["eng"].editions)))
    english, transfer = English.load(), Transfer.load()
    shared = Scorer(shared_lexicon(english))
    measured: dict[str, dict[str, list[float]]] = {}
    in_english, within = Scorer(seeds_lexicon(english)), []
    for found in texts.dev:
        if found.name not in SETS or found.language == "eng" or found.language not in inputs:
            continue
        own = inputs[found.language]
        aligned = stages.align(own, reading)
        bibles = replace(aligned, links=[x for x in aligned.links if x.sources[0].kind == "bible"])
        sources = {
            "Bibles alone": replace(bibles, dictionaries=()),
            "+ dictionaries": bibles,
            "+ parallel text and GATITOS": aligned,
        }
        steps = {}
        for title, links in sources.items():
            evidence = evidence_of(own, links, english, None)
            rules = with_written_grammar(modifiers(links.links), found.language)
            steps[title] = last = Materials(evidence, rules, common_words(found.language))
        zs = stages.zero_shot(aligned.files(own), transfer) if aligned.editions else []
        steps["+ `zs`"] = last = replace(last, zs=zs)
        own = replace(own, pool=texts.pool(found.language)[0])
        evidence = evidence_of(own, aligned, english, DEFAULT_MODEL)
        steps["+ the encoder"] = last = replace(last, evidence=evidence)
        steps["+ the pool"] = replace(last, pool=own.pool)
        scorers = {"Emoji and English alone": shared}
        for title, materials in steps.items():
            lexicon = combine(materials, english, shared) if materials.evidence.terms else None
            scorers[title] = Scorer(lexicon, shared) if lexicon else shared
        models = {"rules": lexicon.models["rules"]}
        scorers["All, without back-off"] = Scorer(replace(lexicon, models=models), shared)
        for title, scorer in scorers.items():
            values = measured.setdefault(title, {}).setdefault(found.name, [])
            values.append(accuracy(scorer, "weighted", found))
        agreed = [agreement(aligned.held_out, scorer, in_english) for scorer in scorers.values()]
        if None not in agreed:
            reached = [measured[title][found.name][-1] for title in scorers]
            within.append(pearsonr(agreed, reached).statistic)
    rows = ([title, *(fmean(by_set[name]) for name in SETS)] for title, by_set in measured.items())
    print(table(["Sources", *SETS], rows))
    print(f"\nIn {len(within)} languages, r of agreement and accuracy over these rows", end=" ")
    print(f"has a median of {median(within):.2f}.")


if __name__ == "__main__":
    main()
