"""One method on one lexicon, with a caller's options: texts in, results out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sentiglot.methods.base import Method
from sentiglot.reading.reader import Reader
from sentiglot.scoring.answer import answer
from sentiglot.scoring.calibration import Calibration
from sentiglot.scoring.drivers import drivers
from sentiglot.scoring.explain import matches
from sentiglot.scoring.results import Result


@dataclass(eq=False, slots=True)
class Classifier:
    """`Scorer.method` makes one. Threads may share it.

    This module is never compiled, since Python switches between threads only in plain code.
    """

    reader: Reader
    method: Method
    calibration: Calibration
    language: str
    neutral: bool
    explain: bool
    utf16: bool
    # A summary asks for these, and takes them out of the result again.
    lists_drivers: bool = False

    def __call__(self, text: str) -> Result:
        document = self.reader.read(text)
        verdict = self.method.judge(document)
        result = answer(
            document, verdict, self.method, self.calibration, self.language, self.neutral
        )
        if self.explain:
            found = matches(text, document, verdict, self.method, self.utf16)
            explained = sum([match["contribution"] for match in found])
            result["baseline"] = round(result["score"] - explained, 3) + 0.0
            result["matches"] = found
        if self.lists_drivers:
            result["drivers"] = drivers(document, verdict)
        return result

    def many(self, texts: Iterable[str]) -> list[Result]:
        return list(self.each(texts))

    def each(self, texts: Iterable[str]) -> Iterator[Result]:
        """As `many`, for a caller who may stop early."""
        return map(self.__call__, texts)
