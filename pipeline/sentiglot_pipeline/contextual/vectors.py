"""Sentence vectors, kept on disk: encoding is nearly all the cost of fitting a head."""

from collections.abc import Sequence

from sentiglot.contextual.encoder import Vectors, open_encoder, require_encoder
from sentiglot.contextual.passages import cleaned
from sentiglot.settings import Settings
from sentiglot_pipeline.cache import cache_folder, cached_vectors
from sentiglot_pipeline.corpora.model import Source


class CachedEncoder:
    """The installed encoder. It reads no text twice, in this run or a later one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self.name = require_encoder(settings.model_dir)
        model = self.name.partition("@")[0].rpartition("/")[2]
        self.source = Source(model, "embeddings", "Reimers and Gurevych 2020", "Apache-2.0", True)
        # The vectors do not depend on the normaliser, and so outlast a change of it.
        file_name = f"{self.name.replace('/', '--')}.sqlite"
        self._file = cache_folder().parent / "sentences" / file_name

    def vectors(self, texts: Sequence[str]) -> Vectors:
        return cached_vectors(self._file, list(map(cleaned, texts)), self._encode)

    def _encode(self, texts: Sequence[str]) -> Vectors:
        encoder = open_encoder(self._settings.model_dir, self._settings.contextual_threads)
        return encoder.vectors(texts)
