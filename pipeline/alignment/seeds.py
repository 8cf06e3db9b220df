"""English seed lexicons (alignment paper, 3.1): MPQA, VADER, AFINN or a plain table."""

import csv
import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path
from typing import NamedTuple

from app.errors import SentiglotError
from app.text.tokens import words
from pipeline.corpora.model import Source


class Seed(NamedTuple):
    """A score from -1 to 1. `parts` are the parts of speech that it holds for; none means any."""

    score: float
    strong: bool = False
    parts: frozenset[str] = frozenset()


Seeds = dict[str, Seed]

VADER = Source("vader", "seeds", "Hutto and Gilbert 2014", "MIT", True)
AFINN = Source("afinn", "seeds", "Nielsen 2011", "Apache 2.0", True)
MPQA = Source("mpqa", "seeds", "Wilson, Wiebe and Hoffmann 2005")

# A scored term is strong from this share of its scale: 1.8 of VADER's 4, or 3 of AFINN's 5.
STRONG = 0.45

_SIGNS = {"positive": 1, "negative": -1, "weakneg": -1, "neutral": 0, "both": 0}
_SCORE_HEADINGS = {"score", "polarity", "valence", "sentiment"}
_PARTS = {"noun": "noun", "verb": "verb", "adj": "adj", "adverb": "adv"}
# Emoticons such as ":d" and "(8" would be read as words.
_IS_WORDS = re.compile(r"[^\W\d_]{2}(?:[^\W\d_]|[ '’-])*|[^\W\d_][ '’-](?:[^\W\d_]|[ '’-])+")


def load(name: str | Path) -> Seeds:
    """`vader`, `afinn`, `open` (both of them), or the path of a file."""
    packaged = {"vader": vader, "afinn": afinn, "open": open_seeds}
    return packaged[name]() if isinstance(name, str) and name in packaged else read(Path(name))


def vader() -> Seeds:
    with resources.as_file(resources.files("vaderSentiment") / "vader_lexicon.txt") as path:
        return read(path)


def afinn() -> Seeds:
    with resources.as_file(resources.files("afinn") / "data" / "AFINN-en-165.txt") as path:
        return read(path)


def open_seeds() -> Seeds:
    """The seeds that may be redistributed: VADER and AFINN, averaged."""
    return merge([*vader().items(), *afinn().items()])


def merge(seeds: Iterable[tuple[str, Seed]]) -> Seeds:
    """One seed for each term, without neutral terms and those that have both polarities."""
    found = defaultdict(list)
    for term, seed in seeds:
        if seed.score:
            found[term].append(seed)
    return {
        term: Seed(
            sum(seed.score for seed in every) / len(every),
            any(seed.strong for seed in every),
            frozenset().union(
                *(seed.parts for seed in every) if all(s.parts for s in every) else ()
            ),
        )
        for term, every in sorted(found.items())
        if len({seed.score > 0 for seed in every}) == 1
    }


def read(path: Path) -> Seeds:
    """MPQA's clues, or a table of terms and scores, as VADER and AFINN are."""
    try:
        lines = unicodedata.normalize("NFKC", path.read_text("utf-8-sig")).splitlines()
    except (OSError, UnicodeDecodeError) as error:
        raise SentiglotError(
            f"Cannot read the seeds in {path} ({error}). Name a UTF-8 file, 'vader' or 'afinn'."
        ) from None
    is_mpqa = any("word1=" in line for line in lines[:20])
    rows = _mpqa(lines, path) if is_mpqa else _table(lines, path)
    seeds = merge(
        (" ".join(words(text, "eng")), seed) for text, seed in rows if _IS_WORDS.fullmatch(text)
    )
    if not seeds:
        raise SentiglotError(f"{path} has no seeds. Give a term and a score on each line.")
    return seeds


def _mpqa(lines: list[str], path: Path) -> Iterator[tuple[str, Seed]]:
    for number, line in enumerate(lines, 1):
        if not (fields := dict(re.findall(r"(\w+)=(\S+)", line))):
            continue
        if "word1" not in fields or fields.get("priorpolarity") not in _SIGNS:
            raise SentiglotError(f"{path}, line {number}: expected word1= and priorpolarity=.")
        text = " ".join(value for name, value in fields.items() if name.startswith("word"))
        strong = fields.get("type") == "strongsubj"
        # A weak clue must stay below any threshold at which a score counts as strong.
        score = _SIGNS[fields["priorpolarity"]] * (1.0 if strong else 0.25)
        part = _PARTS.get(fields.get("pos1", ""))
        yield text, Seed(score, strong, frozenset([part] if part else []))


def _table(lines: list[str], path: Path) -> Iterator[tuple[str, Seed]]:
    separator = max("\t;,", key=lambda mark: sum(mark in line for line in lines))
    quote = None if separator == "\t" else '"'
    scores: list[tuple[str, float]] = []
    column = None
    for number, row in enumerate(csv.reader(lines, delimiter=separator, quotechar=quote), 1):
        if not (cells := [cell for cell in (cell.strip(' "').lower() for cell in row) if cell]):
            continue
        at = 1 if column is None else column
        if len(cells) > max(at, 1) and (score := _score(cells[at])) is not None:
            scores.append((cells[0 if at else 1], score))
        elif scores or column is not None:
            raise SentiglotError(f"{path}, line {number}: expected a term and its score.")
        elif len(cells) > 1:  # A title or a header, which may say where the scores are.
            column = next((n for n, cell in enumerate(cells) if cell in _SCORE_HEADINGS), None)
    scale = max(math.ceil(max((abs(score) for _, score in scores), default=1)), 1)
    for text, score in scores:
        yield text, Seed(score / scale, abs(score) / scale >= STRONG)


def _score(cell: str) -> float | None:
    try:
        score = float(_SIGNS.get(cell, cell.replace(",", ".").replace("−", "-")))
    except ValueError:
        return None
    return score if math.isfinite(score) else None
