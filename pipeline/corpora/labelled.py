"""Labelled texts, and pools of texts without labels."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from app.errors import SentiglotError
from app.text.languages import resolve
from pipeline.corpora.licences import is_open
from pipeline.corpora.model import Source

LABELS = ("negative", "neutral", "positive")
_CREDITS = Path(__file__).parents[1] / "data" / "texts.toml"


class Labelled(NamedTuple):
    """Texts of one language from one set, each with one of `LABELS`."""

    name: str
    language: str
    texts: list[str]
    labels: list[str]

    def polar(self) -> "Labelled":
        """Without the neutral texts."""
        return self.select([label != "neutral" for label in self.labels])

    def select(self, keep: list[bool]) -> "Labelled":
        rows = [row for row, kept in enumerate(keep) if kept]
        return self._replace(
            texts=[self.texts[row] for row in rows], labels=[self.labels[row] for row in rows]
        )


def read_labelled(path: Path, language: str) -> Labelled:
    """A table of `label` and `text`."""
    found = Labelled(path.parent.name, language, [], [])
    for number, line in enumerate(read_pool(path)[1:], 2):
        label, _, text = line.partition("\t")
        if label not in LABELS:
            raise SentiglotError(f"{path}, line {number}: {label!r} is not a label.")
        found.texts.append(text)
        found.labels.append(label)
    return found


def read_sets(folder: Path, split: str, names: Collection[str] = ()) -> list[Labelled]:
    """Every `SET/LANGUAGE.SPLIT.tsv` in the folder, or in the sets that are named.

    A text that also stands in `train` is dropped from any other split.
    """
    sets = []
    for path in sorted(folder.glob(f"*/*.{split}.tsv")):
        if names and path.parent.name not in names:
            continue
        code = path.name.split(".")[0]
        found = read_labelled(path, resolve(code))
        if split != "train" and (train := path.with_name(f"{code}.train.tsv")).exists():
            seen = set(read_labelled(train, found.language).texts)
            found = found.select([text not in seen for text in found.texts])
        sets.append(found)
    if not sets:
        raise SentiglotError(f"{folder} has no files named SET/LANGUAGE.{split}.tsv.")
    return sets


def read_pool(path: Path) -> list[str]:
    """One text on each line."""
    return [line for line in path.read_text("utf-8-sig").split("\n") if line.strip()]


def source_of(name: str) -> Source:
    """A set's or pool's credit and licence, if it is a public one that we know."""
    known = tomllib.loads(_CREDITS.read_text("utf-8")).get(name, {})
    return Source(name, "texts", **known, open=is_open(known.get("licence", "")))
