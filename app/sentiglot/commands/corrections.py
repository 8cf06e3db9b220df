"""List or remove the corrections that `import --corrections` made."""

from argparse import ArgumentParser, Namespace

from sentiglot.commands._files import output
from sentiglot.errors import SentiglotError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--language", "-l", help="default: list those of every language")
    remove = parser.add_mutually_exclusive_group().add_argument
    remove("--remove", nargs="+", metavar="TERM", help="give these terms their own scores again")
    remove("--remove-all", action="store_true", help="of that language")


def run(arguments: Namespace) -> None:
    from sentiglot.formats.spellings import stored_term
    from sentiglot.store import corrections, open_store
    from sentiglot.text.languages import resolve

    language = arguments.language and resolve(arguments.language)
    with open_store() as store:
        release = store.release()
        listed = {
            (code, entry.term): entry.score
            for code in ([language] if language else release.corrections)
            for entry in corrections.read(store.database, release, code)
        }
        if not (arguments.remove or arguments.remove_all):
            lines = (f"{term}\t{score}\t{code}\n" for (code, term), score in listed.items())
            with output(None) as file:
                file.write("".join(["term\tscore\tlanguage\n", *lines]).encode())
            return
        if not language:
            raise SentiglotError("Say with --language whose corrections to remove.")
        terms = {stored_term(text, language): text for text in arguments.remove or ()}
        if unknown := [text for term, text in terms.items() if (language, term) not in listed]:
            raise SentiglotError(
                f"{language} has no correction of {unknown[0][:40]!r}, so nothing was removed. "
                "`sentiglot corrections` lists them."
            )
        removed = dict.fromkeys(terms or [term for _, term in listed])
        release = corrections.write(store.database, language, removed)
    print(f"Corrections of {language} removed: {len(removed):,}. Release {release.id}.")
