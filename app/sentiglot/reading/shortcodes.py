"""Emoji as Slack, GitHub, Discord and Mastodon spell them, such as ":thumbsup:"."""

import re
from functools import cache
from typing import Final

from mypy_extensions import i64

from sentiglot.text import characters as c
from sentiglot.text.characters import classes_at

_LONGEST: Final = 80
_SHORTCODE: Final = re.compile(r"(:[\w+-]{1,80}+:)(?::skin-tone-[1-6]:)?")


def shortcode_at(text: str, at: i64) -> tuple[str, i64]:
    """The emoji whose shortcode starts here, and the code's end. The emoji is "" if there is none.

    >>> shortcode_at("Done :+1:", 5), shortcode_at("1:100:5", 1)
    (('👍', 9), ('', 1))
    """
    may_start = (
        classes_at(text, at + 1) & (c.LETTER | c.JOINS) and ":" in text[at + 2 : at + _LONGEST]
    )
    found = (
        _SHORTCODE.match(text, at) if may_start and not classes_at(text, at - 1) & c.DIGIT else None
    )
    if found is None:
        return "", at
    picture = _pictures().get(_plain(found[1]), "")
    return picture, found.end() if picture else at


def _plain(code: str) -> str:
    """Services differ in hyphens and underscores: ":star-struck:", ":star_struck:"."""
    return code[:2].lower() + code[2:].lower().replace("-", "_")


@cache
def _pictures() -> dict[str, str]:
    # The package reads its whole table when it is imported, and few texts need it.
    import emoji

    names = {_plain(about["en"]): picture for picture, about in emoji.EMOJI_DATA.items()}
    return names | {
        _plain(code): picture
        for picture, about in emoji.EMOJI_DATA.items()
        for code in about.get("alias", ())
    }
