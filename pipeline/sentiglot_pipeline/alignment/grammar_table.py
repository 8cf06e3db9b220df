"""The model-written table of grammar words, data/grammar.toml, laid over the induced ones."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from sentiglot.reading.rules import SIDED_ROLES, WORD_ROLES
from sentiglot.text.normalise import normaliser
from sentiglot.text.tokens import term_of

_TABLE = Path(__file__).parents[1] / "data" / "grammar.toml"


@cache
def written_grammar(language: str) -> dict[str, Any]:
    """What the table has for a language, as fields of `Rules`.

    >>> written_grammar("ces")["affixes"][" ne"], written_grammar("deu")["negators"]["net"]
    ('negator', 'both')
    """
    listed = _table().get(language, {})

    def terms(line: str) -> list[str]:
        return [term_of(word, language) for word in line.split(",") if word]

    fields: dict[str, Any] = {role: terms(listed.get(role, "")) for role in WORD_ROLES}
    for role in SIDED_ROLES:
        sides = listed.get(role, {}).items()
        fields[role] = {term: side for side, line in sides for term in terms(line)}
    fields["affixes"] = {
        f" {normaliser(language)(affix.strip())} ".replace(" -", "").replace("- ", ""): role
        for role, line in listed.get("affixes", {}).items()
        for affix in line.split(",")
    }
    return fields


def with_written_grammar(induced: Mapping[str, Any], language: str) -> dict[str, Any]:
    """Where the table and the parallel text differ on a word, the table holds."""
    written = written_grammar(language)
    listed = {word for words in written.values() for word in words}
    fields = dict(induced)
    for role, words in written.items():
        own = induced.get(role, ())
        if isinstance(words, dict):
            fields[role] = {word: own[word] for word in own if word not in listed} | words
        else:
            fields[role] = sorted({*own} - listed | {*words})
    return fields | {"written": sorted(listed)}


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(_TABLE.read_text("utf-8"))
