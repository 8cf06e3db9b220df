"""Import files of terms and scores: as corrections to a language, or as a lexicon of its own.

A sheet that `sentiglot review` wrote is always taken as corrections.
"""

import math
import re
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from sentiglot.commands._files import DUMP_FORMATS, add_input, input_file, say
from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.formats.lexicons import Listed
    from sentiglot.formats.scales import Scale
    from sentiglot.store import Release, Store


def configure(parser: ArgumentParser) -> None:
    add_input(parser, DUMP_FORMATS, several=True)
    add = parser.add_argument
    add("--language", "-l", required=True, help="a code, such as de; it need not be served")
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--corrections", action="store_true", help="lay it over the served lexicons")
    role.add_argument("--lexicon", metavar="NAME", help="serve it by itself, under this name")
    add("--forms", action="store_true", help="correct each word's other forms too, as a sheet does")
    add("--replace", action="store_true", help="let it take the place of a built lexicon")
    add("--term-column", metavar="NAME", help="where the table leaves it unclear")
    add("--score-column", metavar="NAME", help="where the table leaves it unclear")
    scale = parser.add_mutually_exclusive_group().add_argument
    scale("--scale", type=float, help="the score that stands for 1, such as 5; 0 is neutral")
    scale("--range", type=float, nargs=2, metavar=("LOW", "HIGH"), help="of the scores, as 1 9")
    add("--release", help="that an edited dump came from; default: the one that it is most like")
    add("--credit", default="", help="whose work the lexicon is")
    add("--licence", default="unstated", help="default: %(default)s")
    add("--open", action="store_true", help="its licence allows commercial use")


def run(arguments: Namespace) -> None:
    from sentiglot.commands._correcting import correct
    from sentiglot.formats.lexicons import read_listed
    from sentiglot.formats.review_sheet import ReviewSheet
    from sentiglot.store import open_store
    from sentiglot.text.languages import resolve

    language, scale = resolve(arguments.language), _scale(arguments)
    files = [input_file(arguments, path) for path in arguments.file]
    lists, sheets = {}, {}
    columns = arguments.term_column, arguments.score_column
    for file in files:
        found, notes = read_listed(file, language, scale, columns, arguments.corrections)
        if isinstance(found, ReviewSheet):
            answers = sheets[str(file)] = found.answers(language, scale)
            notes.append(f"Rows that have an answer: {len(answers):,} of {len(found.rows):,}.")
        else:
            lists[str(file)] = found
        say(*(f"{file}: {note}" if files[1:] else note for note in notes))
    are_corrections = _are_corrections(arguments, bool(lists), bool(sheets))
    with open_store() as store:
        if are_corrections:
            correct(store, language, lists, sheets, arguments.release, arguments.forms)
        else:
            _publish(store, language, lists, arguments)


def _are_corrections(arguments: Namespace, has_lists: bool, has_sheets: bool) -> bool:
    if arguments.corrections:
        return True
    if has_sheets and (arguments.lexicon or arguments.replace or has_lists):
        raise SentiglotError(
            "A review sheet corrects a lexicon, and cannot become one. Import it by itself, "
            "without --lexicon and --replace."
        )
    if not has_sheets and arguments.release:
        raise SentiglotError("--release says where an edited dump came from. Add --corrections.")
    if not has_sheets and arguments.forms:
        raise SentiglotError("--forms corrects the other forms of a word. Add --corrections.")
    return has_sheets


def _scale(arguments: Namespace) -> "Scale | None":
    from sentiglot.formats.scales import Scale

    if arguments.scale is not None:
        if not 0 < arguments.scale < math.inf:
            raise SentiglotError(f"--scale is {arguments.scale}. Give the largest possible score.")
        return Scale(-arguments.scale, arguments.scale)
    if arguments.range and not 0 < arguments.range[1] - arguments.range[0] < math.inf:
        raise SentiglotError("Give --range the lowest possible score, and then the highest.")
    return Scale(*arguments.range) if arguments.range else None


def _publish(
    store: "Store", language: str, lists: dict[str, list["Listed"]], arguments: Namespace
) -> None:
    from sentiglot.formats.lexicons import merged
    from sentiglot.lexicons import DEFAULT_LEXICON, Lexicon
    from sentiglot.settings import read_settings

    release = store.release()
    name = _name(release, language, arguments)
    entries, notes = merged([row for rows in lists.values() for row in rows], " and ".join(lists))
    say(*notes)
    # Sources are published, and a file's name may be private.
    source = {"name": name, "kind": "wordlist"}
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
    from sentiglot.lexicons import DEFAULT_LEXICON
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
