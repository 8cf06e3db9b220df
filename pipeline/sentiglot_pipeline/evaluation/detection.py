"""How often the detector is right, on texts that it was not trained on."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from lxml import etree

from sentiglot.errors import SentiglotError, UnknownLanguageError
from sentiglot.opening import open_source
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.scorers import Scorers
from sentiglot.settings import read_settings
from sentiglot.text.detect import Detector, Guess
from sentiglot.text.languages import resolve
from sentiglot_pipeline.corpora.bibles import EditionFile
from sentiglot_pipeline.detection.samples import held_out_verses
from sentiglot_pipeline.evaluation.metrics import calibration_error

_PASSAGE_LENGTH, _MOST_PASSAGES = 140, 40


class Texts(NamedTuple):
    """Texts that are all in one language."""

    language: str
    texts: Sequence[str]


class Measured(NamedTuple):
    """`accuracy` is a mean over languages. `calibration_error` is 0 for a perfect confidence."""

    languages: int
    texts: int
    accuracy: float
    calibration_error: float


def current_detector() -> tuple[frozenset[str], Detector]:
    """The languages of the current release, and its detector."""
    with closing(open_source(read_settings())) as source:
        catalogue = Catalogue(source.release())
        return catalogue.codes, Scorers(source, 0).detector(catalogue)


def measure(detector: Detector, sets: Iterable[Texts]) -> Measured:
    """Every language of the detector is a candidate for every text."""
    guessed: defaultdict[str, list[Guess]] = defaultdict(list)
    for language, texts in sets:
        guessed[language] += detector.detect(texts)
    hits = [[guess.language == code for guess in guesses] for code, guesses in guessed.items()]
    confidences = np.array([guess.confidence for guesses in guessed.values() for guess in guesses])
    error = calibration_error(confidences, np.concatenate(hits))
    accuracy = fmean(fmean(own) for own in hits if own)
    return Measured(len(hits), len(confidences), accuracy, error)


def verses(files: Iterable[EditionFile], served: Collection[str]) -> list[Texts]:
    """Passages from the verses that training leaves out."""
    found = (Texts(file.language, passages(held_out_verses(file))) for file in files)
    return [one for one in found if one.language in served and one.texts]


def declarations(folder: Path, served: Collection[str]) -> list[Texts]:
    """Passages of the Universal Declaration of Human Rights, from the files of "UDHR in XML"."""
    found = []
    for path in sorted(folder.rglob("udhr_*.xml")):
        root = etree.parse(path).getroot()
        try:
            language = resolve(root.get("iso639-3", ""))
        except UnknownLanguageError:
            continue
        texts = passages(paragraph.text or "" for paragraph in root.iter("{*}para"))
        if language in served and texts:
            found.append(Texts(language, texts))
    if not found:
        raise SentiglotError(f"{folder} has no files named as udhr_deu.xml in a served language.")
    return found


def passages(paragraphs: Iterable[str]) -> list[str]:
    """Pieces of 140 characters from all through a text."""
    text = " ".join(" ".join(paragraphs).split())
    starts = range(0, len(text) - _PASSAGE_LENGTH + 1, _PASSAGE_LENGTH)
    return [text[at : at + _PASSAGE_LENGTH] for at in starts[:: 1 + len(starts) // _MOST_PASSAGES]]


def beginnings(sets: Iterable[Texts], words: int) -> list[Texts]:
    """The first words of each text, leaving out handles, links and the like."""
    return [
        Texts(language, [start for text in texts if (start := _first_words(text, words))])
        for language, texts in sets
    ]


def _first_words(text: str, count: int) -> str:
    return " ".join([word for word in text.split() if word.isalpha() and word != "RT"][:count])
