"""Write a sheet of the words where a speaker's answer improves a lexicon most.

With a file of your own texts, it asks about their words and shows an example of each.
`sentiglot import` reads the sheet when it comes back.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from sentiglot.commands._files import output, say
from sentiglot.commands._reading import add_lexicon_options, open_analyser
from sentiglot.commands._texts import (
    add_text_file,
    find_columns,
    open_input,
    output_format,
    progress_bar,
)
from sentiglot.errors import SentiglotError
from sentiglot.long_jobs import seldom_collecting

if TYPE_CHECKING:
    from sentiglot.analyser import Analyser

_OUTPUT_FORMATS = ("xlsx", "csv")
_MOST_WORDS = 10_000


def configure(parser: ArgumentParser) -> None:
    add_text_file(parser, is_optional=True)
    add_lexicon_options(parser)
    add = parser.add_argument
    add("--language-column", metavar="NAME", help="rows of other languages are left out")
    add("--words", type=int, default=200, help="default: %(default)s, about an hour's work")
    add("--output", "-o", type=Path, metavar="FILE", help="default: standard output")
    add("--output-format", choices=_OUTPUT_FORMATS, help="default: told by --output, or csv")


@seldom_collecting()
def run(arguments: Namespace) -> None:
    from sentiglot.formats.review_sheet import write_sheet
    from sentiglot.review.questions import choose_questions
    from sentiglot.review.usage import read_usage

    if not 1 <= arguments.words <= _MOST_WORDS:
        raise SentiglotError(f"--words is {arguments.words}. Use 1 to {_MOST_WORDS:,}.")
    format_ = output_format(arguments, _OUTPUT_FORMATS)
    _check_unanswered(arguments.output)
    with open_analyser(arguments.release) as analyser:
        scorer = analyser.scorer(arguments.language, arguments.lexicon)
        texts = _texts(arguments, analyser, scorer.language) if arguments.file else ()
        usage = read_usage(scorer, texts)
    questions = choose_questions(scorer, usage, arguments.words)
    with output(arguments.output) as file:
        file.writelines(write_sheet(questions, scorer.language, format_))
    from_texts = sum(question.term in usage for question in questions)
    say(
        f"Words on the sheet: {len(questions):,}, of which {from_texts:,} come from your texts."
        if arguments.file
        else f"Words on the sheet: {len(questions):,}. With a file of your texts it helps more.",
        "Ask a speaker to fill the column `answer` with positive, negative or neutral. Then run:",
        f"    sentiglot import {arguments.output or 'SHEET'} --language {scorer.language}",
    )


def _check_unanswered(path: Path | None) -> None:
    """Running the command again must not wipe out an hour of a speaker's work."""
    from sentiglot.formats.review_sheet import has_answers

    if path and path.is_file() and has_answers(path):
        raise SentiglotError(f"{path} is a sheet with answers. Give the new one another name.")


def _texts(arguments: Namespace, analyser: "Analyser", language: str) -> Iterator[str]:
    """The file's texts, but for those that it says are in another language."""
    from sentiglot.jobs import language_reader

    language_in, longest = language_reader(analyser.catalogue), analyser.limits.text_characters
    foreign = too_long = 0
    with open_input(arguments) as table, progress_bar() as progress:
        text_at, language_at = find_columns(table, arguments, seeks_languages=True)
        for _, cells in table:
            progress.update()
            if language_at is not None and language_in(cells[language_at]) not in (None, language):
                foreign += 1
            elif len(cells[text_at]) > longest:
                too_long += 1
            else:
                yield cells[text_at]
    counts = {"in other languages": foreign, f"of over {longest:,} characters": too_long}
    say(*table.notes, *(f"Texts {why} left out: {n:,}." for why, n in counts.items() if n))
