"""Which statements of a licence allow commercial use."""

import re

# Raise it when `is_open` would judge a statement differently, so that caches forget the old answer.
VERSION = 3

# The patterns read a statement as its words and numbers in lower case: "cc by sa 4 0".
_RESTRICTION = re.compile(
    r"\b((by)?(sa)?(nc|nd)+(sa)?|non? ?(commercial|profit)\w*|no ?deriv\w*|not|except|only"
    r"|(by|with|without|written|prior|requires?) permission|permission (is )?(required|needed)"
    r"|all rights reserved|prohibited|forbidden|unstated|unclear|unknown)\b"
)
# In a sentence with these words, the licence that is named may be that of another work.
_OTHER_WORK = re.compile(
    r"\b(based (up)?on|(derived|adapted|revised|translated) from|portions?|parts?|partly)\b"
)
_LICENCE = re.compile(
    r"\b(cc (0|zero|by)|creative commons (attribution|by|zero)|attribution share ?alike"
    r"|attribution \d 0|creativecommons org (licenses by|publicdomain)"
    r"|(mit|unicode) licen[cs]e|apache (licen[cs]e )?(version )?2)\b"
    r"|^(by( sa)?( \d \d)?|mit|wordnet (3 0 )?licen[cs]e)$"
)
_DEDICATION = re.compile(r"\b(dedicated|released|placed) (in|to|into) the public domain\b")
_PUBLIC_DOMAIN = re.compile(r"(^|\b(is|are) )(in )?(the )?public domain\b|^pd$")
_COPYRIGHT = re.compile(r"©|\(c\)|\bcopyright(ed)? (by|\d)", re.IGNORECASE)


def is_open(statement: str) -> bool:
    """Whether a statement names a licence that we know to be open, and nothing contradicts it.

    These are the public domain, CC0, CC BY, CC BY-SA, MIT, Apache 2.0, and the licences of
    WordNet and Unicode.

    >>> is_open("Public Domain"), is_open("© 2019 Door43. Attribution-ShareAlike 4.0 International")
    (True, True)
    >>> is_open("CC BY-NC4.0"), is_open("Based on the Public Domain Luther text")
    (False, False)
    """
    if _RESTRICTION.search(_words(statement)):
        return False
    sentences = map(_words, re.split(r"[.;]\s|\n", statement))
    own = [sentence for sentence in sentences if not _OTHER_WORK.search(sentence)]
    if any(_LICENCE.search(sentence) or _DEDICATION.search(sentence) for sentence in own):
        return True
    # A licence is granted by the holder of a copyright, but the public domain has no holder.
    return any(map(_PUBLIC_DOMAIN.search, own)) and not claims_copyright(statement)


def claims_copyright(statement: str) -> bool:
    """
    >>> claims_copyright("Copyright 2009 Wycliffe"), claims_copyright("Its copyright has expired")
    (True, False)
    """
    return bool(_COPYRIGHT.search(statement))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[a-z]+|[0-9]+", text.lower()))
