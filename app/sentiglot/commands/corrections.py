"""List or remove the corrections that `import --corrections` made."""

from argparse import ArgumentParser, Namespace
from contextlib import closing

from sentiglot.commands._files import output
from sentiglot.errors import SentiglotError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--language", "-l", help="default: list those of every language")
    remove = parser.add_mutually_exclusive_group().add_argument
    remove(
        "--remove", nargs="+", metavar="TERM", help="give these and their forms their own scores"
    )
    remove("--remove-all", action="store_true", help="of that language")


def run(arguments: Namespace) -> None:
    from sentiglot.text.languages import resolve

    language = arguments.language and resolve(arguments.language)
    if arguments.remove or arguments.remove_all:
        if not language:
            raise SentiglotError("Say with --language whose corrections to remove.")
        _remove(language, arguments.remove or [])
    else:
        _list(language)


def _list(language: str | None) -> None:
    from sentiglot.opening import open_source
    from sentiglot.settings import read_settings
    from sentiglot.store.corrections import form_of

    with closing(open_source(read_settings())) as source:
        release = source.release()
        rows = [
            (entry.term, str(entry.score), code, form_of(entry) or "")
            for code in ([language] if language else release.corrections)
            for entry in source.corrections(release, code)
        ]
    header = ("term", "score", "language", "form_of")
    width = len(header) if any(row[-1] for row in rows) else len(header) - 1
    with output(None) as file:
        file.write("".join("\t".join(row[:width]) + "\n" for row in [header, *rows]).encode())


def _remove(language: str, texts: list[str]) -> None:
    """Removes the corrections of these terms, or all of them if none is given."""
    from sentiglot.formats.spellings import stored_term
    from sentiglot.store import corrections, open_store

    with open_store() as store:
        listed = {entry.term for entry in store.corrections(store.release(), language)}
        terms = {stored_term(text, language): text for text in texts}
        if unknown := [text for term, text in terms.items() if term not in listed]:
            raise SentiglotError(
                f"{language} has no correction of {unknown[0][:40]!r}, so nothing was removed. "
                "`sentiglot corrections` lists them."
            )
        release = corrections.write(store.database, language, dict.fromkeys(terms or listed))
        removed = len(listed) - len(store.corrections(release, language))
    print(f"Corrections of {language} removed: {removed:,}. Release {release.id}.")
