"""Import files of terms and scores: as corrections to a language, or as a lexicon of its own."""

import math
import re
from argparse import ArgumentParser, Namespace
from itertools import islice
from typing import TYPE_CHECKING

from sentiglot.commands._files import DUMP_FORMATS, add_input, input_file, say
from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.formats.lexicons import Listed
    from sentiglot.formats.scales import Scale
    from sentiglot.store import Release, Store

_MOST_NAMED = 100


def configure(parser: ArgumentParser) -> None:
    add_input(parser, DUMP_FORMATS, several=True)
    add = parser.add_argument
    add("--language", "-l", required=True, help="a code, such as de; it need not be served")
    role = parser.add_mutually_exclusive_group()
    role.add_argument("--corrections", action="store_true", help="lay it over the served lexicons")
    role.add_argument("--lexicon", metavar="NAME", help="serve it by itself, under this name")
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
    from sentiglot.formats.lexicons import read_listed
    from sentiglot.store import open_store
    from sentiglot.text.languages import resolve

    if arguments.release and not arguments.corrections:
        raise SentiglotError("--release says where an edited dump came from. Add --corrections.")
    language, scale = resolve(arguments.language), _scale(arguments)
    columns = arguments.term_column, arguments.score_column
    files = [input_file(arguments, path) for path in arguments.file]
    lists = {}
    for file in files:
        lists[str(file)], notes = read_listed(file, language, scale, columns, arguments.corrections)
        say(*(f"{file}: {note}" if files[1:] else note for note in notes))
    with open_store() as store:
        if arguments.corrections:
            _correct(store, language, lists, arguments.release)
        else:
            _publish(store, language, lists, arguments)


def _scale(arguments: Namespace) -> "Scale | None":
    from sentiglot.formats.scales import Scale

    if arguments.scale is not None:
        if not 0 < arguments.scale < math.inf:
            raise SentiglotError(f"--scale is {arguments.scale}. Give the largest possible score.")
        return Scale(-arguments.scale, arguments.scale)
    if arguments.range and not 0 < arguments.range[1] - arguments.range[0] < math.inf:
        raise SentiglotError("Give --range the lowest possible score, and then the highest.")
    return Scale(*arguments.range) if arguments.range else None


def _correct(
    store: "Store", language: str, lists: dict[str, list["Listed"]], origin: str | None
) -> None:
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.store import corrections

    release = store.release()
    Catalogue(release).require(language)
    edited = {name: _edited(store, language, rows, origin) for name, rows in lists.items()}
    if scores := _scores(edited):
        before = _served_scores(store, release, language)
        release = corrections.write(store.database, language, scores)
        for term, score in islice(scores.items(), _MOST_NAMED):
            print(f"{term}: {before.get(term, 'none')} -> {score}")
        if len(scores) > _MOST_NAMED:
            print(f"And {len(scores) - _MOST_NAMED:,} more. `sentiglot corrections` lists them.")
    total = info.size if (info := release.corrections.get(language)) else 0
    print(
        f"Terms of {language} corrected: {len(scores):,} ({total:,} in all). Release {release.id}."
    )


def _edited(
    store: "Store", language: str, rows: list["Listed"], origin: str | None
) -> list["Listed"]:
    """Of a dump, the rows that the user changed. The others would undo all that came after it."""
    from sentiglot.store.origins import find_edits

    if not (edits := find_edits(store, language, rows, origin)):
        return rows
    source = f"the release {edits.release}" if edits.release else "the uncorrected lexicon"
    say(f"Compared with {source}. Rows left out as unchanged: {len(rows) - len(edits.rows):,}.")
    if edits.release != store.current_id():
        say("What was corrected since then stays. If the dump is newer, name its --release.")
    return edits.rows


def _scores(lists: dict[str, list["Listed"]]) -> dict[str, float]:
    """By term. Unlike a lexicon, corrections leave nothing out and take no means."""
    first: dict[str, tuple[float, int]] = {}
    for name, rows in lists.items():
        for line, text, entry, _ in rows:
            if not entry.term or entry.kind == "subword":
                fault = f"{text[:40]!r} is no word, phrase, emoji or known emoticon"
                raise SentiglotError(f"{name}, line {line}: {fault}. Mend or remove it.")
            score, earlier = first.setdefault(entry.term, (entry.score, line))
            if score != entry.score:
                fault = f"lines {earlier} and {line} give {entry.term!r} two scores"
                raise SentiglotError(f"{' and '.join(lists)}: {fault}. Keep one.")
    return {term: score for term, (score, _) in first.items()}


def _served_scores(store: "Store", release: "Release", language: str) -> dict[str, float]:
    from sentiglot.lexicons import DEFAULT_LEXICON

    info = release.lexicons.get(language, {}).get(DEFAULT_LEXICON)
    pages = store.pages(release, info) if info else ()
    return {entry.term: entry.score for page in pages for entry in page}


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
