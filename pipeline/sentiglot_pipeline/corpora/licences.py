"""Which licences allow commercial use."""

import re

_CLOSED = re.compile(r"\b(nc|nd|non ?commercial|no ?deriv\w*|unstated|not|all rights reserved)\b")
_OPEN = re.compile(
    r"\b(public domain|cc0|cc by|by sa|creative commons (attribution|by)|by \d)\b"
    r"|^(pd|by|mit|apache 2 0)$"
)


def is_open(licence: str) -> bool:
    """The public domain, CC BY and CC BY-SA are open, and so are MIT and Apache 2.0, under which
    seeds and models come. What is unclear is not.

    >>> [is_open(name) for name in ("Public Domain", "by-sa 4.0", "CC BY-NC-ND 4.0", "© by me")]
    [True, True, False, False]
    """
    words = " ".join(re.findall(r"[a-z0-9]+", licence.lower()))
    return bool(_OPEN.search(words)) and not _CLOSED.search(words)
