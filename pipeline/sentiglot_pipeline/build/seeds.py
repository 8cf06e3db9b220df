"""Making the English seeds anew, and tuning them once for each language that has labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import joblib
from tqdm import tqdm

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.grammar import english_grammar, grammar_of
from sentiglot_pipeline.build.inputs import Inputs
from sentiglot_pipeline.build.language import evidence_of
from sentiglot_pipeline.build.stages import Aligned, Reading
from sentiglot_pipeline.cache import cached
from sentiglot_pipeline.corpora.labelled import Labelled
from sentiglot_pipeline.embedding.encoder import Encoder
from sentiglot_pipeline.merging import faces, tuning
from sentiglot_pipeline.merging.combined import scorer_of
from sentiglot_pipeline.merging.english import SEEDS, English, widen
from sentiglot_pipeline.merging.entries import shared_entries
from sentiglot_pipeline.merging.opinions import Opinions

# More texts of one set add little, and would let it outweigh the others.
_MOST_TEXTS = 5000


class Tuned(NamedTuple):
    """`without` has, for each labelled language, the seeds that never saw its labels.

    English is the exception: it has seen its own.
    """

    english: English
    without: Mapping[str, English]


def shared_lexicon(english: English) -> Lexicon:
    """Its grammar is English, for texts of no known language and for borrowed negators."""
    models, about = {"rules": Model(english_grammar())}, {"sources": [SEEDS._asdict()]}
    return Lexicon(SHARED_LANGUAGE, DEFAULT_LEXICON, shared_entries(english), models, about)


def tune_seeds(
    folders: Sequence[Path],
    inputs: Mapping[str, Inputs],
    sets: Sequence[Labelled],
    reading: Reading,
    model: str,
) -> Tuned:
    ranking = next((path for folder in folders for path in folder.rglob(faces.RANKING)), None)
    if not ranking:
        raise SentiglotError(f"Tuning needs {faces.RANKING} in the corpus folder; `fetch` gets it.")
    encoder = Encoder(model)
    sets = [found for found in sets if found.language in inputs]
    aligned = {found.language: stages.align(inputs[found.language], reading) for found in sets}
    first_faces = faces.emoji_scores(ranking, encoder) | faces.emoticon_scores()
    english = widen(encoder, _capitalised(aligned.values()), first_faces)
    shared = Scorer(shared_lexicon(english))

    samples = {}
    # Sets that are translations of each other share their labels: they count, and leave, as one.
    copies = Counter(tuple(found.labels) for found in sets)
    for number, found in enumerate(tqdm(sets, "Reading labelled texts", disable=None)):
        language = found.language
        evidence = evidence_of(inputs[language], aligned[language], english, model)
        if evidence.terms:
            rules = {"rules": Model(grammar_of(inputs[language], aligned[language], reading))}
            scorer = scorer_of(Opinions.of(evidence, english), language, rules, shared)
            one = tuning.sample(found.first(_MOST_TEXTS), evidence, english, scorer)
            samples[number] = one._replace(weights=one.weights / copies[tuple(found.labels)] ** 0.7)

    features = english.own_features(encoder)
    digests = {number: joblib.hash(one) for number, one in samples.items()}
    start = joblib.hash([english.scores, english.listed, english.is_name, english.polarity_map])

    def tuned_on(numbers: Sequence[int]) -> English:
        if not numbers:
            return english
        key = [tuning.VERSION, start, [digests[number] for number in numbers]]
        chosen = [samples[number] for number in numbers]
        scores, polarity_map = cached("seeds", key, tuning.tune, english, features, chosen)
        return replace(english, scores=scores, polarity_map=polarity_map)

    def leaving_out(language: str | None) -> English:
        own = [found.labels for found in sets if found.language == language]
        return tuned_on([number for number in samples if sets[number].labels not in own])

    languages = sorted({found.language for found in sets} - {"eng"})
    without = {code: leaving_out(code) for code in tqdm(languages, "Tuning seeds", disable=None)}
    # Every language borrows the same English words, so these may have seen only English labels.
    borrowed = tuned_on([number for number in samples if sets[number].language == "eng"]).scores
    english = replace(leaving_out(None), borrowed=borrowed)
    return Tuned(english, without | {"eng": english})


def _capitalised(aligned: Iterable[Aligned]) -> dict[str, float]:
    """The share of each English word's occurrences inside a sentence that have a capital."""
    seen: defaultdict[str, float] = defaultdict(float)
    capitals: defaultdict[str, float] = defaultdict(float)
    for links in (links for one in aligned for links in one.links if not links.is_wordlist):
        counts, shares = links.english_frequency.tolist(), links.english_capitalised.tolist()
        for word, count, share in zip(links.english, counts, shares, strict=True):
            seen[word] += count
            capitals[word] += count * share
    return {word: capitals[word] / (count + 1) for word, count in seen.items()}
