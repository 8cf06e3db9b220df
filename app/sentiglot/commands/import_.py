"""Import a file of terms and scores: as corrections to a language, or as a lexicon of its own."""

import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from sentiglot.commands._files import DUMP_FORMATS, add_input, input_file, say
from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.formats.lexicons import Listed
    from sentiglot.formats.table import TableFile
    from sentiglot.store import Release, Store

# With this many of our scores repeated, and they the majority, a file is an edited dump.
_ENOUGH_UNCHANGED = 10


def configure(parser: ArgumentParser) -> None:
    add_input(parser, DUMP_FORMATS)
    add = parser.add_argument
    add("--language", "-l", required=True, help="a code, such as de; it need not be served")
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--corrections", action="store_true", help="lay it over the served lexicons")
    role.add_argument("--lexicon", metavar="NAME", help="serve it by itself, under this name")
    add("--replace", action="store_true", help="let it take the place of a built lexicon")
    add("--term-column", metavar="NAME", help="where the table leaves it unclear")
    add("--score-column", metavar="NAME", help="where the table leaves it unclear")
    add("--scale", type=float, help="the score that stands for 1, such as 5")
    add("--credit", default="", help="whose work the lexicon is")
    add("--licence", default="unstated", help="default: %(default)s")
    add("--open", action="store_true", help="its licence allows commercial use")


def run(arguments: Namespace) -> None:
    from sentiglot.formats.lexicons import read_listed
    from sentiglot.store import open_store
    from sentiglot.text.languages import resolve

    if arguments.scale is not None and not 0 < arguments.scale < float("inf"):
        raise SentiglotError(f"--scale is {arguments.scale}. Give the largest possible score.")
    file, language = input_file(arguments), resolve(arguments.language)
    columns = arguments.term_column, arguments.score_column
    rows, notes = read_listed(file, language, arguments.scale, columns)
    say(*notes)
    with open_store() as store:
        if arguments.corrections:
            _correct(store, language, rows, file)
        else:
            _publish(store, language, rows, file, arguments)


def _correct(store: "Store", language: str, rows: list["Listed"], file: "TableFile") -> None:
    from sentiglot.formats.dumps import format_named_by
    from sentiglot.formats.lexicons import by_term
    from sentiglot.formats.tools import as_held
    from sentiglot.lexicon import DEFAULT_LEXICON
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.store import corrections

    release = store.release()
    Catalogue(release).require(language)
    info = release.lexicons.get(language, {}).get(DEFAULT_LEXICON)
    pages = store.pages(release, info) if info and len(rows) >= _ENOUGH_UNCHANGED else ()
    format_ = file.format or format_named_by(file.path.name)
    rows = _edited(rows, {e.term: as_held(e.score, format_) for page in pages for e in page})
    for line, text, entry in rows:
        if not entry.term or entry.kind == "subword":
            fault = f"{text[:40]!r} is no word, phrase, emoji or known emoticon"
            raise SentiglotError(f"{file}, line {line}: {fault}. Mend or remove it.")
    for first, *others in by_term(rows):
        for other in others:
            if other.entry.score != first.entry.score:
                fault = f"lines {first.line} and {other.line} give {first.entry.term!r} two scores"
                raise SentiglotError(f"{file}: {fault}. Keep one.")
    scores = {row.entry.term: row.entry.score for row in rows}
    release = corrections.write(store.database, language, scores)
    total = info.size if (info := release.corrections.get(language)) else 0
    print(
        f"Terms of {language} corrected: {len(scores):,} ({total:,} in all). Release {release.id}."
    )


def _edited(rows: list["Listed"], served: dict[str, float]) -> list["Listed"]:
    """Of a dump, the rows that differ. Correcting the others would freeze the whole lexicon."""
    changed = [row for row in rows if row.entry.score != served.get(row.entry.term)]
    unchanged = len(rows) - len(changed)
    if unchanged < _ENOUGH_UNCHANGED or unchanged <= len(changed):
        return rows
    say(f"Rows left out because they repeat the served score: {unchanged:,}.")
    return changed


def _publish(
    store: "Store", language: str, rows: list["Listed"], file: "TableFile", arguments: Namespace
) -> None:
    from sentiglot.formats.lexicons import merged
    from sentiglot.lexicon import DEFAULT_LEXICON, Lexicon
    from sentiglot.settings import read_settings

    release = store.release()
    name = _name(release, language, arguments)
    entries, notes = merged(rows, file)
    say(*notes)
    source = {"name": file.path.name if file.path.name != "-" else name, "kind": "wordlist"}
    source |= {"credit": arguments.credit, "licence": arguments.licence, "open": arguments.open}
    # A word list has no negators, and "not good" should not be positive for that.
    has_ours = DEFAULT_LEXICON in release.lexicons.get(language, ())
    models = store.load(language, DEFAULT_LEXICON, release).models if has_ours else {}
    rules = {"rules": models["rules"]} if "rules" in models else {}
    lexicon = Lexicon(language, name, entries, rules, {"sources": [source], "imported": True})
    release = store.publish([lexicon], release.about)
    print(f"Terms in the lexicon {name!r} of {language}: {len(entries):,}. Release {release.id}.")
    if read_settings().open_only and not arguments.open:
        say("SENTIGLOT_OPEN_ONLY is set, so it is served only if you import it with --open.")


def _name(release: "Release", language: str, arguments: Namespace) -> str:
    from sentiglot.lexicon import DEFAULT_LEXICON
    from sentiglot.releases import CORRECTIONS

    name: str = arguments.lexicon or DEFAULT_LEXICON
    if name == CORRECTIONS or not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise SentiglotError(
            f"{name[:60]!r} cannot name a lexicon. Use up to 40 letters, digits, '-' and '_', "
            f"other than {CORRECTIONS!r}; for those there is --corrections."
        )
    taken = release.lexicons.get(language, {}).get(name)
    if taken and not arguments.replace and not (taken.imported and arguments.lexicon):
        raise SentiglotError(
            f"{language} has a lexicon {name!r} already. Give --corrections to lay your file over "
            "it, --lexicon with a new name to serve both, or --replace to serve yours instead."
        )
    return name
