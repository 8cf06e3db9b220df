"""Keeping the names of local files out of what is published about a lexicon.

A lexicon records its sources. Where one was a file of the user's, the record may hold the file's
name or path, which can tell outsiders more than the user meant to.
"""

import dataclasses
import re
from functools import cache
from typing import Any

from sentiglot.releases.release import LexiconInfo

# Such as "acme-complaints.csv", "/home/me/models/labse" or "C:\models\labse".
_is_file_name = cache(re.compile(r"\.\d?[A-Za-z][A-Za-z0-9]{0,9}$|^[/~.]|\\|/.*/").search)


def without_file_names(info: LexiconInfo) -> LexiconInfo:
    """An import's source gets the lexicon's name, and any other file its kind and a number."""
    public_names = {
        name: info.name if is_import else f"{source.get('kind', 'source')}-{number}"
        for number, source in enumerate(info.about.get("sources", ()), 1)
        if (name := source.get("name"))
        and ((is_import := number == 1 and info.imported) or _is_file_name(name))
    }
    if not public_names:
        return info
    return dataclasses.replace(info, about=_renamed(info.about, public_names))


def _renamed(value: Any, names: dict[str, str]) -> Any:
    """A source's name also stands as the key of the accuracy that was measured on it."""
    if isinstance(value, list):
        return [_renamed(item, names) for item in value]
    if not isinstance(value, dict):
        return value
    if value.get("name") in names:
        return value | {"name": names[value["name"]]}
    return {
        names.get(key, key) if _is_file_name(key) else key: _renamed(item, names)
        for key, item in value.items()
    }
