"""Sentiment in a thousand languages.

    import sentiglot
    sentiglot.score("Das gefällt mir nicht").label

`score`, `summarise`, `lookup`, `detect`, `lexicon`, `grammar` and `languages` are the methods of
one `Analyser`, which reads the bundled lexicons in place. Nothing is loaded until one is used.
"""

import threading
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sentiglot.compiled import use_machine_code
from sentiglot.errors import SentiglotError
from sentiglot.lexicons import Entry

__all__ = [
    "Analyser",
    "Detection",
    "Entry",
    "Failed",
    "Result",
    "SentiglotError",
    "WordResult",
    "detect",
    "grammar",
    "languages",
    "lexicon",
    "lookup",
    "score",
    "summarise",
]

use_machine_code()

_METHODS = ("detect", "grammar", "languages", "lexicon", "lookup", "score", "summarise")
_opening = threading.Lock()

if TYPE_CHECKING:
    from sentiglot.analyser import Analyser
    from sentiglot.scoring.results import Detection, Failed, Result, WordResult

    __version__: str
    _default = Analyser()
    detect = _default.detect
    grammar = _default.grammar
    languages = _default.languages
    lexicon = _default.lexicon
    lookup = _default.lookup
    score = _default.score
    summarise = _default.summarise
else:

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            return import_module("importlib.metadata").version("sentiglot")
        if name in _METHODS:
            with _opening:
                if name not in globals():
                    default = __getattr__("Analyser")()
                    globals().update({method: getattr(default, method) for method in _METHODS})
            return globals()[name]
        if name in __all__:
            module = "analyser" if name == "Analyser" else "scoring.results"
            return getattr(import_module(f"sentiglot.{module}"), name)
        raise AttributeError(f"module 'sentiglot' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
