"""List or correct a language's negators and other grammar words.

The list is a table of word, role, side, source and glosses. Edit it and give it to --import, or
correct one word with --set. The role `plain` makes an ordinary word of a wrong one.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from sentiglot.commands._files import output
from sentiglot.commands._reading import open_analyser
from sentiglot.errors import SentiglotError

if TYPE_CHECKING:
    from sentiglot.releases.grammar import GrammarCorrections, GrammarEntry


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--language", "-l", required=True, help="a code, such as de or deu")
    change = parser.add_mutually_exclusive_group().add_argument
    change("--set", nargs=2, metavar=("WORD", "ROLE"), help="such as: --set nix negator")
    change("--import", type=Path, dest="file", metavar="FILE", help="a table of word, role, side")
    change("--remove", nargs="+", metavar="WORD", help="take your corrections of these back")
    parser.add_argument("--side", default="both", help="for --set: precedes, follows or both")


def run(arguments: Namespace) -> None:
    from sentiglot.releases.grammar import checked_role

    with open_analyser(None) as analyser:
        language = analyser.catalogue.require(arguments.language)
        served = analyser.grammar(language)
    if arguments.set:
        word, role = arguments.set
        _publish(language, {_term(word, language): checked_role(role, arguments.side)})
    elif arguments.file:
        _publish(language, {**_changes_in(arguments.file, language, served)})
    elif arguments.remove:
        words = [_term(word, language) for word in arguments.remove]
        corrected = {entry.word for entry in served if entry.source == "correction"}
        if unknown := sorted({*words} - corrected):
            raise SentiglotError(
                f"{language} has no correction of {unknown[0][:40]!r}, so nothing was removed."
            )
        _publish(language, dict.fromkeys(words))
    else:
        lines = [
            f"{e.word}\t{e.role}\t{e.side}\t{e.source}\t{', '.join(e.glosses)}\n" for e in served
        ]
        with output(None) as file:
            file.write("".join(["word\trole\tside\tsource\tglosses\n", *lines]).encode())


def _changes_in(path: Path, language: str, served: list["GrammarEntry"]) -> "GrammarCorrections":
    """The rows that differ from what is served. Affixes are listed, but cannot be corrected."""
    from sentiglot.formats.table import TableFile, open_table
    from sentiglot.releases.grammar import checked_role

    known = {(entry.word, entry.role, entry.side) for entry in served}
    changes = {}
    with open_table(TableFile(path), ("word", "role", "side"), may_be_text=False) as table:
        word_at, role_at, side_at = (
            table.column(None, [name]) for name in ("word", "role", "side")
        )
        if word_at is None or role_at is None:
            raise SentiglotError(
                f"{path} needs the columns `word` and `role`, and may have `side`."
            )
        for line, cells in table:
            word, role = cells[word_at].strip(), cells[role_at].strip().lower()
            side = "" if side_at is None else cells[side_at].strip().lower()
            try:
                if (word, role, side or "both") not in known and not role.endswith(" affix"):
                    changes[_term(word, language)] = checked_role(role, side)
            except SentiglotError as error:
                raise SentiglotError(f"{path}, line {line}: {error}") from None
    return changes


def _term(word: str, language: str) -> str:
    from sentiglot.lexicons import LONGEST_TERM
    from sentiglot.text.tokens import term_of

    if not 0 < len(term := term_of(word, language)) <= LONGEST_TERM:
        raise SentiglotError(f"{word[:40]!r} is no word or short phrase.")
    return term


def _publish(language: str, changes: dict[str, tuple[str, str] | None]) -> None:
    from sentiglot.store import corrections, open_store

    if not changes:
        print("No row differs from what is served, so nothing was published.")
        return
    with open_store() as store:
        release = corrections.write(store.database, language, {}, changes)
    print(f"Grammar words of {language} changed: {len(changes):,}. Release {release.id}.")
