"""Agreement with English on held-out negated verses, in languages that have only a Bible.

    python benchmarks/negated_verses.py CORPUS_DIR [OTHER_BUNDLE]

A verse counts if a negator turns a polar word of its English side, and that side is not neutral.
The figure is the share of those whose translation gets the same sign from `weighted`.
Two bundles are compared on the languages that both have.
"""

import argparse
import dataclasses
from pathlib import Path
from statistics import fmean

from sentiglot import Analyser
from sentiglot.settings import read_settings
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.inputs import discover
from sentiglot_pipeline.corpora.bibles import english_files
from sentiglot_pipeline.evaluation.report import table

ONE_LANGUAGE_IN = 6


def negated(pairs: list[tuple[str, str]], analyser: Analyser) -> list[tuple[str, bool]]:
    """Each such verse's translation, and whether its English side is positive."""
    english = analyser.score([e for e, _ in pairs], language="en", method="weighted", explain=True)
    return [
        (text, result.label == "positive")
        for (_, text), result in zip(pairs, english, strict=True)
        if result.label != "neutral"
        and any("negation" in (m.rule or "") and abs(m.score) >= 0.3 for m in result.matches)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("other", type=Path, nargs="?")
    arguments = parser.parse_args()
    analysers = {"This bundle": Analyser()}
    if arguments.other:
        settings = dataclasses.replace(read_settings(), bundle_dir=arguments.other)
        analysers["The other"] = Analyser(settings=settings)
    inputs = discover([arguments.corpus])
    editions = [file for one in inputs.values() for file in one.editions]
    reading = stages.Reading(tuple(english_files(editions)))
    bible_only = [one for one in inputs.values() if one.editions and not one.bitexts]
    served = set.intersection(*({row["code"] for row in a.languages()} for a in analysers.values()))

    shares: dict[str, list[float]] = {name: [] for name in analysers}
    verses = 0
    for one in bible_only[::ONE_LANGUAGE_IN]:
        if one.language not in served:
            continue
        found = negated(stages.align(one, reading).held_out, analysers["This bundle"])
        verses += len(found)
        for name, analyser in analysers.items() if found else ():
            texts, signs = zip(*found, strict=True)
            results = analyser.score(texts, language=one.language, method="weighted")
            agrees = [(r.score > 0) == sign for r, sign in zip(results, signs, strict=True)]
            shares[name].append(fmean(agrees))
    rows = ([name, len(found), verses, fmean(found)] for name, found in shares.items())
    print(table(["", "Languages", "Verses", "Same sign"], rows))


if __name__ == "__main__":
    main()
