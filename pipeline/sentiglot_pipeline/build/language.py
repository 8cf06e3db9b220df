"""From one language's inputs to its lexicons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from sklearn.preprocessing import normalize

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import DEFAULT_LEXICON, Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.projection import project
from sentiglot_pipeline.alignment.seeds import Seeds
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.dictionaries import is_too_small, set_phrases
from sentiglot_pipeline.build.grammar import english_grammar, grammar_of
from sentiglot_pipeline.build.inputs import Inputs
from sentiglot_pipeline.build.stages import Aligned, Reading
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.detection.samples import Sources
from sentiglot_pipeline.detection.training import for_new_language
from sentiglot_pipeline.embedding import general
from sentiglot_pipeline.embedding.adaptation import adapt
from sentiglot_pipeline.embedding.encoder import LANGUAGES, Encoder, Vectors
from sentiglot_pipeline.embedding.transfer import Transfer
from sentiglot_pipeline.evaluation.quality import quality_card
from sentiglot_pipeline.merging import relatives, vocabulary
from sentiglot_pipeline.merging.combined import Loan, Materials, combine
from sentiglot_pipeline.merging.english import SEEDS, English
from sentiglot_pipeline.merging.english_phrases import with_phrases
from sentiglot_pipeline.merging.evidence import Evidence, gather, of_english
from sentiglot_pipeline.merging.listed_words import trusting_lists

_KNOWN_WORDS = 30_000
_ADAPTED_WORDS = 10_000


@dataclass(frozen=True, eq=False)
class Context:
    """What all tasks of a build share."""

    reading: Reading
    english: English
    shared: Lexicon
    encoder: str | None
    transfer: Transfer
    seeds: Seeds
    seed_sources: Sequence[Source]
    lenders: Mapping[str, tuple[Inputs, relatives.Profile]]


def build_language(
    inputs: Inputs,
    aligned: Aligned,
    context: Context,
    english: English | None = None,
    zs: Sequence[Entry] | None = None,
) -> tuple[dict[str, Lexicon], list[str]]:
    """The lexicons that these inputs alone give, by name, and why any was left out.

    `english` takes the place of the context's seeds, and `zs` that of the default recipe's.
    """
    rules = grammar_of(inputs, aligned, context.reading)
    if aligned.editions and not zs:
        zs = stages.zero_shot(aligned.files(inputs), context.transfer)
    made, faults = _paper_entries(inputs, aligned, context, zs or ())
    digests = stages.digests(inputs)
    lexicons = {
        name: Lexicon(
            inputs.language,
            name,
            sorted({entry.term: entry for entry in entries}.values()),
            {"rules": Model(rules)},
            _about(sources, digests, context),
        )
        for name, (entries, sources) in made.items()
        if entries
    }
    loans, lent = _loans(inputs, aligned, context)
    if aligned.all_links or loans or inputs.language == "eng":
        own_zs = lexicons["zs"].entries if "zs" in lexicons else ()
        materials = _materials(inputs, aligned, context, rules, own_zs, loans)
        sources = [*lent, *aligned.sources, SEEDS, *inputs.pool_sources]
        if len(materials.evidence.encoded) and context.encoder:
            sources.append(_encoder(context.encoder).source)
        about = _about(sources, digests, context)
        combined = _combined(materials, about, aligned, context, english)
        if is_too_small(combined, aligned.links, aligned.dictionaries):
            return {}, [*faults, f"{inputs.language}: it has too few polar entries."]
        models = combined.models | _detection(inputs, aligned)
        lexicons[DEFAULT_LEXICON] = replace(combined, models=models)
    return lexicons, faults


def _materials(
    inputs: Inputs,
    aligned: Aligned,
    context: Context,
    rules: dict[str, Any],
    zs: Sequence[Entry],
    loans: Sequence[Loan],
) -> Materials:
    evidence = evidence_of(inputs, aligned, context.english, context.encoder)
    if loans and not rules["negators"]:
        lender = context.lenders[loans[0].evidence.language][0]
        rules = grammar_of(lender, stages.align(lender, context.reading), context.reading)
    return Materials(evidence, rules, common_words(inputs.language), zs, loans, inputs.pool)


def _combined(
    materials: Materials,
    about: dict[str, Any],
    aligned: Aligned,
    context: Context,
    english: English | None,
) -> Lexicon:
    shared, in_english = _scorers(context.shared, context.english)
    is_encoded = len(materials.evidence.encoded)
    known = _english_vectors(context) if is_encoded else None
    materials = replace(materials, has_own_seeds=english is not None)
    combined = combine(materials, english or context.english, shared, known)
    quality = quality_card(combined, about, aligned.held_out, shared, in_english)
    return replace(combined, about=about | {"quality": quality})


def _detection(inputs: Inputs, aligned: Aligned) -> dict[str, Model]:
    """A new language's profile for the detector, from the sources that its lexicon uses."""
    used = {source.name for source in aligned.sources}
    bitexts = [bitext for bitext in inputs.bitexts if bitext.source.name in used]
    return for_new_language(Sources(inputs.language, aligned.files(inputs), bitexts, [inputs.pool]))


def evidence_of(inputs: Inputs, aligned: Aligned, english: English, model: str | None) -> Evidence:
    """The encoder reads the languages that it knows, and tries the words of any pool."""
    language = inputs.language
    if language == "eng":
        return with_phrases(of_english(english), set_phrases(), english)
    if not model:
        return gather(language, aligned.all_links, english)
    words, encoder = [], _encoder(model)
    if language in LANGUAGES:
        words = list(common_words(language))
    if language in LANGUAGES and not words:
        words = vocabulary.attested_words(aligned.links)
        words += vocabulary.own_words(language, words, encoder.own_words)
    words += vocabulary.pool_words(inputs.pool, language)
    return trusting_lists(gather(language, aligned.all_links, english, encoder, words), english)


def _paper_entries(
    inputs: Inputs, aligned: Aligned, context: Context, zs: Sequence[Entry]
) -> tuple[dict[str, tuple[Sequence[Entry], list[Source]]], list[str]]:
    """The entries and sources of `zs`, `da` and `projected`, and why any was left out."""
    made: dict[str, tuple[Sequence[Entry], list[Source]]] = {}
    faults = []
    if aligned.editions:
        made["zs"] = zs, aligned.editions
        if embeddings := _embeddings(inputs, aligned, context):
            try:
                method = "reg" if context.reading.recipe == "paper" else "closed"
                source = context.reading.licence.applied(embeddings.source)
                made["da"] = adapt(zs, embeddings, method), [*aligned.editions, source]
            except SentiglotError as error:
                faults.append(f"{inputs.language} da: {error}")
    if aligned.links:
        projected = project(aligned.links, context.seeds, context.reading.recipe)
        sources = [source for links in aligned.links for source in links.sources]
        made["projected"] = projected, [*sources, *context.seed_sources]
    return made, faults


def _embeddings(inputs: Inputs, aligned: Aligned, context: Context) -> general.Embeddings | None:
    if inputs.embeddings:
        return general.open_embeddings(inputs.embeddings, inputs.language)
    if not context.encoder or inputs.language not in LANGUAGES:
        return None
    words = common_words(inputs.language) or vocabulary.attested_words(aligned.links)
    return general.encoded(_encoder(context.encoder), words[:_ADAPTED_WORDS])


def _loans(inputs: Inputs, aligned: Aligned, context: Context) -> tuple[list[Loan], list[Source]]:
    if inputs.language == "eng":
        return [], []
    profiles = {code: profile for code, (_, profile) in context.lenders.items()}
    weights = relatives.lenders(aligned.links, inputs.pool, inputs.language, profiles)
    own_is_open = all(source.open for source in aligned.sources)
    loans, sources = [], []
    for code, weight in weights.items():
        evidence, lent = _lent(code, context)
        # A loan is not worth closing a lexicon that would be open.
        if all(source.open for source in lent) or not own_is_open:
            loans.append(Loan(evidence, weight))
            sources += lent
    return loans, sources


@lru_cache(maxsize=12)
def _lent(language: str, context: Context) -> tuple[Evidence, list[Source]]:
    inputs = context.lenders[language][0]
    aligned = stages.align(inputs, context.reading)
    return evidence_of(inputs, aligned, context.english, context.encoder), aligned.sources


def _about(
    sources: Sequence[Source], digests: Mapping[str, str], context: Context
) -> dict[str, Any]:
    inputs = {source.name: digests[source.name] for source in sources if source.name in digests}
    return {
        "sources": [source._asdict() for source in dict.fromkeys(sources)],
        "parameters": {"recipe": context.reading.recipe, "inputs": inputs},
    }


_encoder = lru_cache(maxsize=1)(Encoder)


@lru_cache(maxsize=1)
def _scorers(shared: Lexicon, english: English) -> tuple[Scorer, Scorer]:
    """The shared lexicon's scorer, and that of the English seeds."""
    return Scorer(shared), Scorer(seeds_lexicon(english))


def seeds_lexicon(english: English) -> Lexicon:
    entries = list(map(Entry, english.terms, english.scores.tolist()))
    return Lexicon("eng", DEFAULT_LEXICON, entries, {"rules": Model(english_grammar())})


@lru_cache(maxsize=1)
def _english_vectors(context: Context) -> Vectors:
    terms = context.english.terms[:_KNOWN_WORDS]
    vectors: Vectors = normalize(_encoder(context.encoder).vectors(terms))
    return vectors
