"""A component for spaCy: `nlp.add_pipe("sentiglot")` sets `doc._.sentiglot` to the result."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, cast

from spacy.language import Language
from spacy.tokens import Doc

from sentiglot.analyser import Analyser
from sentiglot.options import ScoreOptions
from sentiglot.scoring.results import Failed, Match, Problem, Result

_NAME = "sentiglot"
_MULTILINGUAL = ("xx", "mul")


class SentimentComponent:
    """Scores the text of each document."""

    def __init__(self, analyser: Analyser, options: ScoreOptions) -> None:
        self._analyser, self._options = analyser, options
        # An unknown language or method is reported now, and not with the first document.
        analyser.score([], **options)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        docs = iter(docs)
        while batch := list(islice(docs, batch_size)):
            results = self._analyser.score([doc.text for doc in batch], **self._options)
            for doc, result in zip(batch, results, strict=True):
                doc.user_data[_NAME] = result
                yield doc


@Language.factory(
    _NAME,
    assigns=[f"doc._.{_NAME}"],
    default_config={"language": None, "database": None, "options": {}},
)
def create_component(
    nlp: Language, name: str, language: str | None, database: str | None, options: dict[str, Any]
) -> SentimentComponent:
    """The language is by default the pipeline's. In a multilingual pipeline it is detected."""
    if language is None and nlp.lang not in _MULTILINGUAL:
        language = nlp.lang
    return SentimentComponent(
        Analyser(database), cast(ScoreOptions, {"language": language} | options)
    )


def _result_of(doc: Doc) -> Result | Failed | None:
    """A document that was saved, or came from another process, holds plain dicts."""
    if (stored := doc.user_data.get(_NAME)) is None:
        return None
    if "error" in stored:
        return Failed(error=Problem(stored["error"]))
    result = Result(stored)
    if "matches" in result:
        result["matches"] = list(map(Match, result["matches"]))
    return result


Doc.set_extension(_NAME, getter=_result_of, force=True)
