"""Model-labelled English words, such as "slow" and "expensive", which VADER and AFINN lack.

`sentiglot-pipeline label-words` writes the table.
"""

from collections.abc import Container, Mapping
from pathlib import Path

from sentiglot_pipeline.alignment.grammar_table import written_grammar

SHIPPED = Path(__file__).parents[1] / "data" / "model_labelled.tsv"
# The model knows many languages, and takes a short word such as "gut" or "bra" for a foreign one.
_SHORTEST = 4


def is_candidate(word: str, names: Container[str]) -> bool:
    """Names hold no opinion, and grammar words have rules of their own.

    >>> [is_candidate(word, {"london"}) for word in ("slow", "london", "hardly", "everyone's")]
    [True, False, False, False]
    """
    is_grammar = any(word in words for words in written_grammar("eng").values())
    return len(word) >= _SHORTEST and word.isalpha() and word not in names and not is_grammar


def write_labels(labels: Mapping[str, float], path: Path) -> None:
    path.write_text("".join(f"{word}\t{labels[word]}\n" for word in sorted(labels)), "utf-8")


def read_labels(path: Path = SHIPPED) -> dict[str, float]:
    rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return {word: float(score) for word, score in rows}
