"""Labelled texts, and pools of texts without labels."""

import random
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.formats.table import TableFile
from sentiglot.text.languages import resolve
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.corpora.spreadsheets import read_signed, read_texts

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

    def first(self, count: int) -> "Labelled":
        return self._replace(texts=self.texts[:count], labels=self.labels[:count])

    def sample(self, most: int, seed: int) -> "Labelled":
        """At most so many texts, taken at random and left in their order."""
        rows = range(len(self.texts))
        chosen = set(random.Random(seed).sample(rows, min(most, len(rows))))
        return self.select([row in chosen for row in rows])

    def select(self, keep: list[bool]) -> "Labelled":
        rows = [row for row, kept in enumerate(keep) if kept]
        return self._replace(
            texts=[self.texts[row] for row in rows], labels=[self.labels[row] for row in rows]
        )


def read_labelled(
    file: Path | TableFile,
    language: str,
    text_column: str | None = None,
    label_column: str | None = None,
) -> Labelled:
    """Any table of texts and labels. The columns need naming only where it leaves them unclear."""
    file = TableFile.of(file)
    texts, signs = zip(*read_signed(file, text_column, label_column), strict=True)
    labels = [LABELS[sign + 1] for sign in signs]
    return Labelled(file.path.parent.name, language, list(texts), labels)


def read_sets(folder: Path, split: str, names: Collection[str] = ()) -> list[Labelled]:
    """Every `SET/LANGUAGE.SPLIT.tsv` in the folder, or those named as `SET` or `SET/LANGUAGE`.

    A text that also stands in `train` is dropped from any other split.
    """
    sets = []
    for path in sorted(folder.glob(f"*/*.{split}.tsv")):
        code = path.name.split(".")[0]
        if names and path.parent.name not in names and f"{path.parent.name}/{code}" not in names:
            continue
        found = _read_set(path, resolve(code))
        if split != "train" and (train := path.with_name(f"{code}.train.tsv")).exists():
            seen = set(_read_set(train, found.language).texts)
            found = found.select([text not in seen for text in found.texts])
        sets.append(found)
    if not sets:
        raise SentiglotError(f"{folder} has no files named SET/LANGUAGE.{split}.tsv.")
    return sets


def _read_set(path: Path, language: str) -> Labelled:
    """The sets quote nothing, so every quotation mark is part of a text."""
    return read_labelled(TableFile(path, "unquoted-tsv"), language)


def read_pool(path: Path, encoding: str = "utf-8") -> list[str]:
    """The texts of a table. In a .txt file each line is one, whatever it looks like."""
    format_ = "text" if path.suffix.lower() in (".txt", "") else None
    return read_texts(TableFile(path, format_, None, encoding))


def source_of(name: str) -> Source:
    """A set's or pool's credit and licence, if it is a public one that we know."""
    known = tomllib.loads(_CREDITS.read_text("utf-8")).get(name, {})
    return Source(name, "texts", **known)
