"""The heads of `contextual` in a release: the shared one, and any that a user has fitted."""

import threading
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from sentiglot.contextual import ENCODERS, HEAD
from sentiglot.errors import UnavailableError
from sentiglot.lexicons import DEFAULT_LEXICON, Model
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.release import LexiconInfo, Release
from sentiglot.releases.source import LexiconSource
from sentiglot.scoring.classifier import Classifier
from sentiglot.scoring.scorer import Scorer
from sentiglot.settings import Settings

if TYPE_CHECKING:
    from sentiglot.contextual.classifier import ContextualClassifier
    from sentiglot.contextual.encoder import VectorSource
    from sentiglot.contextual.head import Head


def _has_own_head(catalogue: Catalogue, code: str, name: str) -> bool:
    info = catalogue.release.lexicons.get(code, {}).get(name)
    return bool(info and HEAD in info.models)


def encoder_answers(catalogue: Catalogue, code: str, name: str = DEFAULT_LEXICON) -> bool:
    """Whether `contextual` uses the encoder with this lexicon, and does not leave it to `auto`."""
    shared = catalogue.head.about["languages"] if catalogue.head else {}
    return _has_own_head(catalogue, code, name) or shared.get(code, {}).get("answers", False)


class Heads:
    """Loads heads when they are first needed. Threads may share it.

    Its methods import the encoder's code, for which a caller of other methods should not wait.
    """

    def __init__(self, source: LexiconSource, settings: Settings) -> None:
        self._source, self._folder = source, settings.model_dir
        self._model = cached(LRUCache(64), lambda _, info: info.id, threading.Lock())(self._load)
        # An evaluation puts an encoder with a cache here.
        self.open_encoder: Callable[[], VectorSource] = partial(_open_encoder, settings)

    def require(self, catalogue: Catalogue) -> None:
        """Refuses the contextual methods if the encoder is missing, or every head is."""
        from sentiglot.contextual.encoder import require_encoder

        require_encoder(self._folder)
        if not catalogue.head and not any(HEAD in info.models for info in catalogue.release):
            raise UnavailableError(
                f"Release {catalogue.id} has no head for `contextual`. Run `sentiglot migrate` to "
                "get that of a newer bundle, or fit one with `sentiglot-pipeline train --language "
                "CODE --labelled FILE` or `sentiglot-pipeline contextual`."
            )

    def classifier(
        self, catalogue: Catalogue, scorer: Scorer, auto: Classifier, method: str
    ) -> "Classifier | ContextualClassifier":
        """What scores by `contextual` or `cascade`. Where the encoder is no gain, it is `auto`."""
        from sentiglot.contextual.classifier import ContextualClassifier
        from sentiglot.contextual.encoder import require_encoder

        code, name = scorer.language, scorer.name
        head = self.own(catalogue, code, name) or self.shared(catalogue, code)
        if not (head and encoder_answers(catalogue, code, name)):
            return auto
        if head.encoder != (installed := require_encoder(self._folder)):
            names = {full: short for short, full in ENCODERS.items()}
            fix = f"download-model --model {names.get(head.encoder, 'mpnet')}"
            raise UnavailableError(
                f"The head for {code} was fitted on {head.encoder}, but the installed "
                f"encoder is {installed}. Run `sentiglot {fix}`, or fit the head again."
            )
        second = scorer.method("weighted", auto.neutral) if method == "cascade" else None
        return ContextualClassifier(auto, head, self.open_encoder, second)

    def own(self, catalogue: Catalogue, code: str, name: str) -> "Head | None":
        """The head that a user fitted for this lexicon."""
        from sentiglot.contextual.head import Head

        if not _has_own_head(catalogue, code, name):
            return None
        return Head.of(self._model(catalogue.release, catalogue.release.find(code, name)))

    def shared(self, catalogue: Catalogue, code: str) -> "Head | None":
        """The shared head as it is weighed for a language, whether or not it answers there."""
        from sentiglot.contextual.head import Head

        if not catalogue.head:
            return None
        card = catalogue.head.about["languages"].get(code, {})
        model = self._model(catalogue.whole, catalogue.head)
        return Head.for_language(model, card.get("familiarity", 0), card.get("reads_latin", True))

    def _load(self, release: Release, info: LexiconInfo) -> Model:
        return self._source.load(info.language, info.name, release).models[HEAD]


def _open_encoder(settings: Settings) -> "VectorSource":
    from sentiglot.contextual.encoder import open_encoder

    return open_encoder(settings.model_dir, settings.contextual_threads)
