"""Options that the evaluations share."""

from sentiglot.errors import SentiglotError


def by_language(option: str, values: list[str]) -> dict[str, str]:
    """The values of an option that is given as CODE=NAME.

    >>> by_language("--embeddings", ["de=cc.de.vec"])
    {'deu': 'cc.de.vec'}
    """
    from sentiglot.text.languages import resolve

    found = {}
    for value in values:
        code, _, name = value.partition("=")
        if not name:
            raise SentiglotError(f"{option} {value} lacks a language. Write de={value}.")
        found[resolve(code)] = name
    return found
