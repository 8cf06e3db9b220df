"""Print the alignment paper's tables 3 to 5, for our tweets."""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.commands.evaluate._options import by_language

if TYPE_CHECKING:
    from sentiglot_pipeline.corpora.labelled import Labelled

_TABLES = {"eng": "Table 3: ", "spa": "Table 4: ", "por": "Table 5: "}
_MPQA = "subjclueslen1-HLTEMNLP05.tff"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="a folder with parallel text or Bibles, and texts/SET")
    add("--seeds", help=f"a file, 'vader', 'afinn' or 'open' (default: DATA/seeds/{_MPQA})")
    add("--set", default="mozetic", help="the labelled tweets, in DATA/texts (default: mozetic)")
    add("--languages", nargs="+", default=list(_TABLES), metavar="CODE", help="default: en es pt")
    add(
        "--served",
        action="store_true",
        help="measure the current release's rule, maxent and fusion, and run no experiment",
    )
    add("--recipe", choices=("paper", "default"), default="paper", help="the aligner and the rule")
    add(
        "--translator",
        action="append",
        default=[],
        metavar="CODE=NAME",
        help="a Hugging Face model, or a .tsv of English words and translations, for the baselines "
        "(default: the language's word list in DATA, or one induced from Tatoeba)",
    )
    add("--most-translated", type=int, metavar="N", help="translate only N English tweets")
    add("--wordnet", type=Path, help="WordNet's folder (default: WNSEARCHDIR, or Debian's)")


def run(arguments: argparse.Namespace) -> None:
    (_measure_served if arguments.served else _run_experiments)(arguments)


def _measure_served(arguments: argparse.Namespace) -> None:
    from sentiglot.lexicons import DEFAULT_LEXICON
    from sentiglot.text.languages import name_of, resolve
    from sentiglot_pipeline.evaluation.alignment_paper import tables
    from sentiglot_pipeline.evaluation.served import served

    languages = [resolve(code) for code in arguments.languages]
    dev = _read_set(arguments, "dev", languages)
    with served() as (_, scorer_of):
        for language in languages:
            test = dev[language].polar()
            rows = tables.served_methods(scorer_of(language, DEFAULT_LEXICON), test.texts)
            print(f"{name_of(language)} ({len(test.texts):,} to test)\n")
            print(tables.table(test.labels, rows), end="\n\n")


def _read_set(
    arguments: argparse.Namespace, split: str, languages: list[str]
) -> "dict[str, Labelled]":
    """The texts of one split of the chosen set, by language. It must have all these languages."""
    from sentiglot_pipeline.corpora.labelled import read_sets

    sets = read_sets(arguments.data / "texts", split, [arguments.set])
    found = {one.language: one for one in sets}
    if missing := [code for code in languages if code not in found]:
        raise SentiglotError(
            f"The set {arguments.set!r} lacks {split} texts in {missing[0]}. Change --set."
        )
    return found


def _run_experiments(arguments: argparse.Namespace) -> None:
    from sentiglot.text.languages import name_of, resolve
    from sentiglot_pipeline.alignment import expansion, seeds
    from sentiglot_pipeline.alignment.links import link
    from sentiglot_pipeline.corpora import bibles, parallel
    from sentiglot_pipeline.evaluation.alignment_paper import tables, translation

    languages = [resolve(code) for code in arguments.languages]
    named = by_language("--translator", arguments.translator)
    translators = {code: translation.named(name, code) for code, name in named.items()}
    seed_name = arguments.seeds or arguments.data / "seeds" / _MPQA
    original = seeds.load(seed_name)
    expanded = expansion.expand(original, arguments.wordnet)
    train = _read_set(arguments, "train", [*languages, "eng"])
    dev = _read_set(arguments, "dev", languages)
    texts, labels, most = train["eng"].texts, train["eng"].labels, arguments.most_translated
    to_translate = train["eng"]._replace(texts=texts[:most], labels=labels[:most])
    every_bitext = parallel.discover(arguments.data)
    folder = arguments.data / "bibles"
    editions = bibles.discover(folder) if folder.is_dir() else []
    # The HMM reads each English edition apart, so one keeps it quick.
    english = [file.read() for file in [e for e in editions if e.language == "eng"][-1:]]

    print(
        f"The paper's test sets are not public, so the data differ: these are the {arguments.set} "
        f"dev tweets.\nSeeds: {Path(seed_name).name}, {len(original):,} terms, and "
        f"{len(expanded):,} with WordNet. Figures are per cent, on the covered texts."
    )
    for language in languages:
        transfer = None
        if language != "eng":
            bitexts = [bitext for bitext in every_bitext if bitext.language == language]
            own = [e.read() for e in editions if e.language == language and english]
            bitexts += [bibles.bitext(edition, english) for edition in own]
            if not bitexts:
                raise SentiglotError(f"{arguments.data} has no parallel text in {language}.")
            aligned = [bitext for bitext in bitexts if bitext.source.kind != "wordlist"] or bitexts
            transfer = tables.Transfer(
                [link(aligned, language, arguments.recipe)],
                arguments.recipe,
                translators.get(language)
                or translation.by_words(translation.default_bitexts(bitexts)),
                to_translate,
            )
        pool, test = train[language], dev[language].polar()
        sizes = f"{len(pool.texts):,} in the pool, {len(test.texts):,} to test"
        print(f"\n{_TABLES.get(language, '')}{name_of(language)} ({sizes})\n")
        rows = tables.experiments(pool, test.texts, original, expanded, transfer)
        print(tables.table(test.labels, rows), flush=True)
