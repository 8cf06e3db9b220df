"""The scorers of the current release, and of word lists that stand in for peers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sentiglot.analyser import Analyser
from sentiglot.commands._reading import open_analyser
from sentiglot.lexicons import DEFAULT_LEXICON, Lexicon
from sentiglot.releases.catalogue import Catalogue
from sentiglot.scoring.scorer import Scorer
from sentiglot.text.languages import resolve
from sentiglot_pipeline.evaluation.metrics import entries_of, read_gold

# From a language's code and a lexicon's name.
Served = Callable[[str, str], Scorer]


@contextmanager
def served() -> Iterator[tuple[Catalogue, Served]]:
    with open_analyser(None) as analyser:
        yield analyser.catalogue, served_by(analyser)


def served_by(analyser: Analyser) -> Served:
    return partial(analyser.scorers.get, analyser.catalogue)


def peer(folder: Path, language: str) -> Scorer | None:
    """The list of `term` and `score` that the folder has for the language."""
    for path in sorted(folder.glob("???.tsv")):
        if resolve(path.stem) == language:
            return Scorer(Lexicon(language, DEFAULT_LEXICON, entries_of(read_gold(path, language))))
    return None
