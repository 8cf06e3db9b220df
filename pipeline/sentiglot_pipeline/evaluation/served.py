"""The scorers of the current release, and of word lists that stand in for peers."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sentiglot.lexicon import DEFAULT_LEXICON, Lexicon
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers
from sentiglot.scoring.scorer import Scorer
from sentiglot.store import open_store
from sentiglot.text.languages import resolve
from sentiglot_pipeline.evaluation.metrics import entries_of, read_gold

# From a language's code and a lexicon's name.
Served = Callable[[str, str], Scorer]
_CACHED_ENTRIES = 5_000_000


@contextmanager
def served() -> Iterator[tuple[Catalogue, Served]]:
    with open_store() as store:
        catalogue = Catalogue(store.release(), False)
        scorers = Scorers(store, _CACHED_ENTRIES)
        yield catalogue, partial(scorers.get, catalogue)


def peer(folder: Path, language: str) -> Scorer | None:
    """The list of `term` and `score` that the folder has for the language."""
    for path in sorted(folder.glob("???.tsv")):
        if resolve(path.stem) == language:
            return Scorer(Lexicon(language, DEFAULT_LEXICON, entries_of(read_gold(path, language))))
    return None
