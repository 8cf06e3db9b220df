"""What a review sheet gains, with a published word list in the speaker's place.

    python benchmarks/review.py TEXTS GOLD [--split dev] [--lexicon combined] [--no-texts]

TEXTS has `SET/LANGUAGE.{train,dev}.tsv`, and GOLD the lists. The sheet is made from `train`
without its labels. The speaker answers with the sign that the list gives a word, and leaves a word
that the list lacks empty. For tuning, `--split train` measures on the second half of `train`.
"""

import argparse
import random
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from statistics import fmean

from sentiglot import Analyser
from sentiglot.formats.lexicons import read_unscaled
from sentiglot.formats.review_sheet import USUAL_STRENGTH, Answer, Question
from sentiglot.formats.table import TableFile
from sentiglot.review.answers import corrections_from, sign_of
from sentiglot.review.questions import choose_questions, questions_about
from sentiglot.review.usage import read_usage
from sentiglot_pipeline.corpora.labelled import Labelled, read_sets
from sentiglot_pipeline.evaluation.report import table
from sentiglot_pipeline.evaluation.texts import accuracy

WORDS, MOST_TEXTS, RANDOM_SHEETS = 200, 3000, 3
# Each list, and the sets of its language.
SETS = {
    "ara-nileulex": ["umsab/ara", "mabsa/ara"],
    "ces-sublex": ["xed/ces"],
    "deu-gpc-forms": ["umsab/deu", "mabsa/deu"],
    "ell-mklab": ["xed/ell"],
    "fin-self": ["xed/fin"],
    "fra-feel": ["umsab/fra"],
    "hau-naijasenti": ["afrisenti/hau"],
    "ibo-naijasenti": ["afrisenti/ibo"],
    "jpn-tohoku": ["mabsa/jpn"],
    "kor-knu": ["nsmc/kor", "mabsa/kor"],
    "nld-pattern": ["mabsa/nld"],
    "spa-perezrosas-full": ["umsab/spa"],
    "tha-pythainlp": ["wisesight/tha"],
    "yor-naijasenti": ["afrisenti/yor"],
    "zho-ntusd": ["weibo2018/zho"],
}
COLUMNS = ["Answers", "Before", "Random words", "Commonest words", "Sheet", "Sheet with forms"]
SIGNS = {"positive": 1, "negative": -1, "neutral": 0}
# Gives a word's sign, or None if it does not know the word.
Speaker = Callable[[str], int | None]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("texts", type=Path)
    add("gold", type=Path)
    add("--split", choices=["train", "dev"], default="dev")
    add("--lexicon", default="combined", help="the one to improve; `projected` is a poor one")
    add("--no-texts", action="store_true", help="make the sheet from the lexicon alone")
    add("--lexicon-speaks", action="store_true", help="`combined` answers, in place of the lists")
    arguments, analyser, rows = parser.parse_args(), Analyser(), {}
    forms: list[tuple[bool, bool]] = []
    for gold, names in SETS.items():
        for name in names:
            given, measured = split_set(arguments.texts, name, arguments.split)
            if arguments.lexicon_speaks:
                speaker = lexicon_as_speaker(analyser, measured.language)
            else:
                speaker = list_as_speaker(arguments.gold / f"{gold}.tsv", measured.language)
            texts = [] if arguments.no_texts else given
            rows[name], checked = simulate(analyser, arguments.lexicon, speaker, texts, measured)
            forms += checked
    rows["Mean"] = [fmean(column) for column in zip(*rows.values(), strict=True)]
    cells = ([name, round(answers), *rest] for name, (answers, *rest) in rows.items())
    print(table(["Set", *COLUMNS], cells))
    before, after = map(fmean, zip(*forms, strict=True))
    print(f"\nThe speaker also knows {len(forms):,} of the other forms.", end=" ")
    print(f"{before:.0%} have the speaker's label before, and {after:.0%} after.")


def split_set(folder: Path, name: str, split: str) -> tuple[list[str], Labelled]:
    """The texts that the sheet is made from, and those on which it is measured."""
    (train,) = read_sets(folder, "train", [name])
    if split == "dev":
        return train.texts[:MOST_TEXTS], read_sets(folder, "dev", [name])[0]
    half = min(len(train.texts) // 2, MOST_TEXTS)
    return train.texts[:half], train.select([half <= at < 2 * half for at in range(2 * half)])


def list_as_speaker(path: Path, language: str) -> Speaker:
    rows = read_unscaled(TableFile(path, "unquoted-tsv"), language)
    return {row.entry.term: sign_of(row.entry.score) for row in rows}.get


def lexicon_as_speaker(analyser: Analyser, language: str) -> Speaker:
    return lambda term: SIGNS.get(analyser.lookup(term, language).label)


def simulate(
    analyser: Analyser, name: str, speaker: Speaker, texts: list[str], measured: Labelled
) -> tuple[list[float], list[tuple[bool, bool]]]:
    """A number for each of `COLUMNS`, and whether each other form is right, before and after."""
    scorer = analyser.scorer(measured.language, name)
    lexicon, usage = analyser.source.load(measured.language, name), read_usage(scorer, texts)

    def after(questions: Iterable[Question], with_forms: bool = False) -> float:
        answers = [
            Answer(0, one.term, one.term, sign * USUAL_STRENGTH, False, one.forms * with_forms)
            for one in islice(questions, WORDS)
            if (sign := speaker(one.term)) is not None
        ]
        corrected = scorer.with_overrides(corrections_from(answers, lexicon).scores)
        return accuracy(corrected, "auto", measured)

    uses: Mapping[str, int] = {term: one.texts for term, one in usage.items()} or {
        entry.term: entry.support for entry in lexicon.entries
    }
    shuffled = (random.Random(seed).sample(list(uses), len(uses)) for seed in range(RANDOM_SHEETS))
    sheet = choose_questions(scorer, usage, WORDS)
    figures = [
        sum(speaker(question.term) is not None for question in sheet),
        accuracy(scorer, "auto", measured),
        fmean(after(questions_about(terms, scorer, usage)) for terms in shuffled),
        after(questions_about(sorted(uses, key=lambda term: -uses[term]), scorer, usage)),
        after(sheet),
        after(sheet, with_forms=True),
    ]
    forms = [
        (SIGNS.get(scorer.lookup(form).label) == sign, answer == sign)
        for question in sheet
        if (answer := speaker(question.term)) is not None
        for form in question.forms
        if (sign := speaker(form)) is not None
    ]
    return figures, forms


if __name__ == "__main__":
    main()
