"""English seed lexicons (alignment paper, 3.1): MPQA, VADER, AFINN or a plain table."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib import resources
from pathlib import Path
from typing import NamedTuple

import regex

from sentiglot.errors import SentiglotError
from sentiglot.formats.lexicons import read_unscaled
from sentiglot.formats.table import TableFile, decoded
from sentiglot.text.tokens import words
from sentiglot_pipeline.corpora.model import Source


class Seed(NamedTuple):
    """A score from -1 to 1. `parts` are the parts of speech that it holds for; none means any."""

    score: float
    strong: bool = False
    parts: frozenset[str] = frozenset()


Seeds = dict[str, Seed]

VADER = Source("vader", "seeds", "Hutto and Gilbert 2014", "MIT", True)
AFINN = Source(
    "afinn",
    "seeds",
    "Contains information from AFINN (Nielsen 2011, https://github.com/fnielsen/afinn), which is "
    "made available under the ODbL (https://opendatacommons.org/licenses/odbl/1-0/)",
    "ODbL 1.0",
    True,
)

# A scored term is strong from this share of its scale: 1.8 of VADER's 4, or 3 of AFINN's 5.
STRONG = 0.45

_SIGNS = {"positive": 1, "negative": -1, "weakneg": -1, "neutral": 0, "both": 0}
_MPQA_HEAD = 4096
_PARTS = {"noun": "noun", "verb": "verb", "adj": "adj", "adverb": "adv"}
# Emoticons such as ":d" and "(8" would be read as words.
_IS_WORDS = regex.compile(r"\p{L}\p{M}*+(?:\p{L}|[\s'’-][\p{L}\s'’-])[\p{L}\p{M}\s'’-]*+")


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
    if not path.is_file():
        raise SentiglotError(f"There are no seeds at {path}. Check the path.")
    with path.open("rb") as file:
        is_mpqa = b"word1=" in file.read(_MPQA_HEAD)
        file.seek(0)
        rows = list(_mpqa(decoded(file, TableFile(path)), path) if is_mpqa else _table(path))
    seeds = merge(
        (" ".join(words(text, "eng")), seed) for text, seed in rows if _IS_WORDS.fullmatch(text)
    )
    if not seeds:
        raise SentiglotError(f"{path} has no seeds. Give a term and a score on each line.")
    return seeds


def _mpqa(lines: Iterable[str], path: Path) -> Iterator[tuple[str, Seed]]:
    for number, line in enumerate(lines, 1):
        if not (fields := dict(regex.findall(r"\b(\w++)=(\S+)", line))):
            continue
        if "word1" not in fields or fields.get("priorpolarity") not in _SIGNS:
            raise SentiglotError(f"{path}, line {number}: expected word1= and priorpolarity=.")
        text = " ".join(value for name, value in fields.items() if name.startswith("word"))
        strong = fields.get("type") == "strongsubj"
        # A weak clue must stay below any threshold at which a score counts as strong.
        score = _SIGNS[fields["priorpolarity"]] * (1.0 if strong else 0.25)
        part = _PARTS.get(fields.get("pos1", ""))
        yield text, Seed(score, strong, frozenset([part] if part else []))


def _table(path: Path) -> Iterator[tuple[str, Seed]]:
    rows = read_unscaled(TableFile(path), "eng")
    scale = max(math.ceil(max(abs(row.entry.score) for row in rows)), 1)
    for _, text, entry, _ in rows:
        score = entry.score / scale
        yield text.strip('" '), Seed(score, abs(score) >= STRONG)
