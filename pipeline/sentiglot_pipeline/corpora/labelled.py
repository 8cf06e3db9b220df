"""Labelled texts, and pools of texts without labels."""

import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.formats.table import TableFile, decoded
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
    is_bare = not (text_column or label_column) and file == TableFile(file.path)
    # A pipe can be read only once.
    rows = _verbatim_rows(file.path) if is_bare and file.path.is_file() else None
    if rows is None:
        signed = read_signed(file, text_column, label_column)
        rows = [(LABELS[sign + 1], text) for text, sign in signed]
    labels, texts = map(list, zip(*rows, strict=True))
    return Labelled(file.path.parent.name, language, texts, labels)


def _verbatim_rows(path: Path) -> list[tuple[str, ...]] | None:
    """The sets' own layout, `label<TAB>text` on every line, quotes nothing. None for any other."""
    with path.open("rb") as file:
        if file.readline(20) != b"label\ttext\n":
            return None
        rows = [tuple(line.rstrip("\r\n").split("\t")) for line in decoded(file, TableFile(path))]
    return rows if rows and all(len(r) == 2 and r[0] in LABELS and r[1] for r in rows) else None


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


def read_pool(path: Path, encoding: str = "utf-8") -> list[str]:
    """The texts of a table. In a .txt file each line is one, whatever it looks like."""
    format_ = "text" if path.suffix.lower() in (".txt", "") else None
    return read_texts(TableFile(path, format_, None, encoding))


def source_of(name: str) -> Source:
    """A set's or pool's credit and licence, if it is a public one that we know."""
    known = tomllib.loads(_CREDITS.read_text("utf-8")).get(name, {})
    return Source(name, "texts", **known)
