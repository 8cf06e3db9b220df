"""Print the BPE paper's tables 2, 3 and 5 to 9 beside its published figures."""

import argparse
from pathlib import Path

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.commands.evaluate._options import by_language

_TABLES = (2, 3, 5, 6, 7, 8, 9)


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="a folder with bibles, gold, parallel, peers and texts")
    add("--tables", nargs="+", type=int, choices=_TABLES, default=_TABLES, help="default: all")
    add("--languages", nargs="+", default=[], metavar="CODE", help="default: each table's own")
    add("--corpus", type=Path, help="the editions for tables 2 and 3 (default: DATA/bibles)")
    add("--recipe", choices=("default", "paper"), default="default", help="for tables 2 and 3")
    add(
        "--embeddings",
        action="append",
        default=[],
        metavar="CODE=FILE",
        help="general embeddings or a corpus for table 6 (default: the encoder)",
    )
    add("--lexicon", default="da", help="for tables 7 and 9 (default: da)")
    add("--write-sheet", type=Path, metavar="FILE", help="only write a CSV for speakers to label")
    add("--sheets", nargs="+", type=Path, metavar="FILE", help="the labelled sheets, for table 9")
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.store.upgrade import open_store
    from sentiglot.text.languages import resolve
    from sentiglot_pipeline.embedding.general import ENCODER, Embeddings, open_embeddings
    from sentiglot_pipeline.evaluation.bpe_paper import speakers, translation, tweets, words

    data, seed, name = arguments.data, arguments.seed, arguments.lexicon
    languages = [resolve(code) for code in arguments.languages]
    if not data.is_dir():
        raise SentiglotError(f"{data} is not a folder. Give the one that holds gold and texts.")
    if (arguments.sheets or arguments.write_sheet) and len(languages) != 1:
        raise SentiglotError("A sheet is of one language. Name it, as in --languages hil.")
    files = by_language("--embeddings", arguments.embeddings)

    def embeddings_of(language: str) -> Embeddings:
        return open_embeddings(files.get(language, ENCODER), language, seed)

    with open_store() as store:
        if arguments.write_sheet:
            size = speakers.write_sheet(store.load(languages[0], name), arguments.write_sheet, seed)
            print(f"Wrote {size} words to {arguments.write_sheet}.")
            return
        tables = {
            2: lambda: _verses(arguments, languages),
            5: lambda: words.table_5(store, data, languages),
            6: lambda: words.table_6(store, data, languages, embeddings_of, seed),
            7: lambda: tweets.table_7(store, data, languages, name, seed),
            8: lambda: translation.table_8(store, data, languages),
            9: lambda: (
                speakers.table_9(store.load(languages[0], name), arguments.sheets)
                if arguments.sheets
                else speakers.NO_SHEETS
            ),
        }
        # Tables 2 and 3 are two views of one experiment.
        chosen = sorted({2 if number == 3 else number for number in arguments.tables})
        for number in chosen:
            try:
                print(tables[number](), end="\n\n", flush=True)
            except SentiglotError as error:
                if len(chosen) == 1:
                    raise
                print(f"Table {number} cannot run: {error}\n")


def _verses(arguments: argparse.Namespace, languages: list[str]) -> str:
    from sentiglot_pipeline.corpora.bibles import discover
    from sentiglot_pipeline.evaluation.bpe_paper import verses

    languages = languages or list(verses.TABLE_3)
    files = discover(arguments.corpus or arguments.data / "bibles")
    editions = [file.read() for file in files if file.language in ("eng", *languages)]
    return verses.tables_2_and_3(editions, languages, arguments.recipe, arguments.seed)
