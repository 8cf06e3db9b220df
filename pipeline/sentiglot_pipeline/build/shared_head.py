"""The shared head of `contextual`, from labelled texts and translations to a part of a release."""

from collections.abc import Callable, Sequence

from tqdm import tqdm

from sentiglot.contextual import HEAD
from sentiglot.lexicons import SHARED_LANGUAGE, Lexicon
from sentiglot.releases.catalogue import Catalogue
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.build.holdout import split_bitext
from sentiglot_pipeline.build.texts import Texts
from sentiglot_pipeline.contextual import translations
from sentiglot_pipeline.contextual.languages import Judge
from sentiglot_pipeline.contextual.shared import fit_shared, read_examples, sample
from sentiglot_pipeline.contextual.vectors import CachedEncoder
from sentiglot_pipeline.corpora.model import Bitext


def shared_head(
    catalogue: Catalogue,
    scorer_of: Callable[[str], Scorer],
    texts: Texts,
    bitexts: Sequence[Bitext],
    encoder: CachedEncoder,
) -> Lexicon:
    """The shared lexicon that holds the head, and says in which languages it answers."""
    served = [bitext for bitext in bitexts if bitext.language in catalogue.codes]
    pairs = translations.samples(split_bitext(bitext)[1] for bitext in served)
    familiarity = {"eng": 1.0} | {
        language: translations.familiarity(encoder, found)
        for language, found in tqdm(pairs.items(), "Translations", disable=None)
    }
    sets = sample([one for one in texts.train if one.language in catalogue.codes], familiarity)
    examples = read_examples(sets, familiarity, encoder, scorer_of)
    model = fit_shared(examples, encoder.name)
    judge = Judge(model, examples, encoder, scorer_of)
    sources = sorted({texts.source(found) for found in sets})
    about = {
        "sources": [source._asdict() for source in (encoder.source, *sources)],
        "quality": {"texts": len(examples.labels)},
        "languages": {
            language: judge.verdict(language, known, pairs.get(language, ()))
            for language, known in sorted(familiarity.items())
        },
    }
    return Lexicon(SHARED_LANGUAGE, HEAD, [], {HEAD: model}, about)
