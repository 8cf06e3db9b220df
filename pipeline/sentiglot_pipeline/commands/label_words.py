"""Label the common words of English with the shared head of `contextual`.

Tuning adds these labels to the seeds. It needs the encoder of `sentiglot download-model`.
"""

import argparse

from sentiglot_pipeline.commands._options import add_output

_WORDS = 35_000


def configure(parser: argparse.ArgumentParser) -> None:
    add_output(parser, "pipeline/sentiglot_pipeline/data/model_labelled.tsv")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.errors import SentiglotError
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.releases.scorers import Scorers
    from sentiglot.settings import read_settings
    from sentiglot.store import open_store
    from sentiglot_pipeline.contextual.vectors import CachedEncoder
    from sentiglot_pipeline.contextual.words import polar_words
    from sentiglot_pipeline.merging.english import English
    from sentiglot_pipeline.merging.model_labelled import is_candidate, write_labels

    settings = read_settings()
    encoder = CachedEncoder(settings)
    with open_store(settings) as store:
        heads = Scorers(store, settings.cache_entries, settings).heads
        head = heads.shared(Catalogue(store.release()), "eng")
    if head is None or head.encoder != encoder.name:
        raise SentiglotError(
            "The release has no shared head for this encoder. `sentiglot-pipeline contextual` "
            "fits one."
        )
    english = English.load()
    words = [word for word in english.terms[:_WORDS] if is_candidate(word, english.names)]
    labels = polar_words(words, head, encoder)
    write_labels(labels, arguments.output)
    print(f"Wrote {len(labels):,} words to {arguments.output}.")
