"""Between stored terms and the spellings in other people's files."""

import re
from collections.abc import Callable, Iterator
from functools import cache

import opencc

from sentiglot.lexicons import Entry
from sentiglot.text.spelling import DEFAULT, SPELLINGS
from sentiglot.text.tokens import scan, term_of, words

_CYRILLIC = {latin: letter for letter, latin in SPELLINGS["srp"].letters if letter.islower()}
_LATIN = re.compile("|".join(sorted(_CYRILLIC, key=len, reverse=True)))
_EYES = re.compile(r"(?<=[:;=])(?![-'^_])(?=.)|(?<=^\()(?=[:;])|(?<=[:;=]')")
_JOINERS = re.compile(r"[-\s‐–_'’\"“”.,!?¡¿…\u200b-\u200f\ufe0f]*").fullmatch


def spellings(entry: Entry, language: str) -> list[str]:
    """The term, and how else it is typed: other tools put text in lower case, and no more.

    >>> spellings(Entry(":)", 1, "emoji"), "und"), spellings(Entry("ljubav", 1), "srp")
    ([':)', ':-)'], ['ljubav', 'љубав'])
    """
    term = entry.term
    others = dict.fromkeys(other for other in _others(entry, language) if other != term)
    return [term, *(other for other in others if stored_term(other, language) == term)]


def stored_term(text: str, language: str) -> str:
    """The term for a row of a lexicon file. It is empty if reading it would make another of it.

    >>> [stored_term(text, "eng") for text in ("Well-known", ":-)", "t_t", "a+", "(-:o")]
    ['well known', ':)', 't_t', '', '']
    """
    term = term_of(text, language)
    if text and (text == term or words(text, language) == [text]):
        return text
    end, kinds, lost = 0, set(), ""
    for token in scan(text, language):
        if token.kind not in ("stop", "link", "entity"):
            kinds.add(token.kind)
            end, lost = token.end, lost + text[end : token.start]
    return (
        term if _JOINERS(lost + text[end:]) and ("emoticon" not in kinds or len(kinds) == 1) else ""
    )


def _others(entry: Entry, language: str) -> Iterator[str]:
    term = entry.term
    if entry.kind == "emoji":
        yield (
            _EYES.sub("-", term, count=1)
            if term.isascii()
            else term + "\ufe0f" * (term < "\U0001f000")
        )
        return
    if "'" in term:
        yield (joined := term.replace("' ", "'"))
        yield joined.replace("'", "’")
    if language in ("srp", "cnr"):
        cyrillic = _LATIN.sub(lambda match: _CYRILLIC[match[0]], term)
        yield term if re.search("[a-z]", cyrillic) else cyrillic
    elif SPELLINGS.get(language, DEFAULT).simplifies:
        yield _traditional("s2tw")(term)
        yield _traditional("s2hk")(term)


@cache
def _traditional(region: str) -> Callable[[str], str]:
    convert: Callable[[str], str] = opencc.OpenCC(region).convert
    return convert
