"""One language's task: from its inputs to its lexicons. It may run on another machine."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from sklearn.preprocessing import normalize

from sentiglot.errors import SentiglotError
from sentiglot.lexicon import DEFAULT_LEXICON, Entry, Lexicon, Model
from sentiglot.scoring.scorer import Scorer
from sentiglot_pipeline.alignment.modifiers import modifiers
from sentiglot_pipeline.alignment.projection import project
from sentiglot_pipeline.alignment.seeds import Seeds
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.inputs import Inputs
from sentiglot_pipeline.build.stages import Aligned, Reading
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.embedding import general
from sentiglot_pipeline.embedding.adaptation import adapt
from sentiglot_pipeline.embedding.encoder import LANGUAGES, Encoder, Vectors
from sentiglot_pipeline.embedding.transfer import Transfer
from sentiglot_pipeline.evaluation.quality import quality_card
from sentiglot_pipeline.merging import relatives, vocabulary
from sentiglot_pipeline.merging.combined import Loan, Materials, combine
from sentiglot_pipeline.merging.english import SEEDS, English
from sentiglot_pipeline.merging.evidence import Evidence, gather, of_english

_GLOSS_WORDS = 12_000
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


class Task(NamedTuple):
    """`english` is the seeds for this language, if they differ from the context's.

    `served` has the lexicons of the release, and `zs` entries that the paper's recipe has made.
    """

    inputs: Inputs
    english: English | None = None
    served: Mapping[str, Lexicon] = {}
    zs: list[Entry] | None = None


def build_language(task: Task, context: Context) -> tuple[list[Lexicon], list[str]]:
    """The language's lexicons, and why any file or lexicon was left out."""
    language = task.inputs.language
    aligned = stages.align(task.inputs, context.reading)
    rules = dict(modifiers(aligned.links, language))
    lexicons = list(_paper_lexicons(task, aligned, context, Model(rules)))
    # English is the seeds themselves, so no corpus changes it.
    stays = language == "eng" and DEFAULT_LEXICON in task.served and task.english is None
    if not stays and (combined := _combined(task, aligned, context, rules, lexicons)):
        lexicons.insert(0, combined)
    return lexicons, aligned.left_out


def _combined(
    task: Task, aligned: Aligned, context: Context, rules: dict[str, Any], others: list[Lexicon]
) -> Lexicon | None:
    inputs, language = task.inputs, task.inputs.language
    loans, sources = _loans(inputs, aligned, context)
    if not (aligned.links or loans or language == "eng"):
        return None
    evidence = evidence_of(inputs, aligned, context.english, context.encoder)
    sources += [*aligned.sources, SEEDS, *inputs.pool_sources]
    if len(evidence.encoded) and context.encoder:
        sources.append(_encoder(context.encoder).source)
    if loans and not rules["negators"]:
        lender = context.lenders[loans[0].evidence.language][0]
        rules = dict(modifiers(stages.align(lender, context.reading).links))
    served = task.served.get(DEFAULT_LEXICON) if language != "eng" else None
    kept, kept_sources = _kept(served, sources)
    if served and kept_sources and "rules" in served.models:
        rules = _united(served.models["rules"].parameters, rules)

    zs = next((lexicon.entries for lexicon in others if lexicon.name == "zs"), ())
    common = common_words(language)
    materials = Materials(evidence, rules, common, zs, loans, inputs.pool, kept)
    shared, in_english = _scorers(context)
    known = _gloss_vectors(context) if len(evidence.encoded) else None
    combined = combine(materials, task.english or context.english, shared, known)
    about = _about([*sources, *kept_sources], context)
    about["quality"] = quality_card(combined, about, aligned.held_out, shared, in_english)
    return replace(combined, about=about)


def evidence_of(inputs: Inputs, aligned: Aligned, english: English, model: str | None) -> Evidence:
    """The encoder reads the languages that it knows, and tries the words of any pool."""
    language = inputs.language
    if language == "eng":
        return of_english(english)
    if not model:
        return gather(language, aligned.links, english)
    words, encoder = [], _encoder(model)
    if language in LANGUAGES:
        words = list(common_words(language))
    if language in LANGUAGES and not words:
        words = vocabulary.attested_words(aligned.links)
        words += vocabulary.own_words(language, words, encoder.own_words)
    words += vocabulary.pool_words(inputs.pool, language)
    return gather(language, aligned.links, english, encoder, words)


def _paper_lexicons(
    task: Task, aligned: Aligned, context: Context, rules: Model
) -> Iterable[Lexicon]:
    """`zs`, `da` and `projected`, as far as the language has what each needs."""
    inputs, language = task.inputs, task.inputs.language
    made: dict[str, tuple[Sequence[Entry], list[Source]]] = {}
    if aligned.editions:
        zs = task.zs or stages.zero_shot(aligned.files(inputs), context.transfer)
        made["zs"] = zs, aligned.editions
        if embeddings := _embeddings(inputs, aligned, context):
            try:
                method = "reg" if context.reading.recipe == "paper" else "closed"
                made["da"] = adapt(zs, embeddings, method), [*aligned.editions, embeddings.source]
            except SentiglotError as error:
                aligned.left_out.append(f"{language} da: {error}")
    if aligned.links:
        projected = project(aligned.links, context.seeds, context.reading.recipe)
        made["projected"] = projected, [*aligned.sources, *context.seed_sources]
    for name, (entries, sources) in made.items():
        kept, kept_sources = _kept(task.served.get(name), sources)
        if merged := sorted({entry.term: entry for entry in [*kept, *entries]}.values()):
            about = _about([*sources, *kept_sources], context)
            yield Lexicon(language, name, merged, {"rules": rules}, about)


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


def _kept(served: Lexicon | None, given: Sequence[Source]) -> tuple[list[Entry], list[Source]]:
    """What the served lexicon owes to sources that this build was not given."""
    names = {source.name for source in given}
    listed = [Source(**source) for source in served.about.get("sources", ())] if served else []
    others = [source for source in listed if source.name not in names]
    if not served or not others:
        return [], []
    redone: set[str] = {source.kind for source in given}
    redone -= {source.kind for source in others}
    if "bible" in redone:
        redone.add("zs")
    redone.add("backoff")
    return [e for e in served.entries if not e.sources or not redone.issuperset(e.sources)], others


def _united(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "negators": old.get("negators", {}) | new["negators"],
        "intensifiers": old.get("intensifiers", {}) | new["intensifiers"],
        "contrasts": sorted({*old.get("contrasts", ()), *new["contrasts"]}),
    }


def _about(sources: Iterable[Source], context: Context) -> dict[str, Any]:
    return {
        "sources": [source._asdict() for source in dict.fromkeys(sources)],
        "parameters": {"recipe": context.reading.recipe},
    }


_encoder = lru_cache(maxsize=1)(Encoder)


@lru_cache(maxsize=1)
def _scorers(context: Context) -> tuple[Scorer, Scorer]:
    """The shared lexicon's scorer, and that of the English seeds."""
    return Scorer(context.shared), Scorer(seeds_lexicon(context.english))


def seeds_lexicon(english: English) -> Lexicon:
    entries = list(map(Entry, english.terms, english.scores.tolist()))
    return Lexicon("eng", DEFAULT_LEXICON, entries, {"rules": Model(dict(modifiers([], "eng")))})


@lru_cache(maxsize=1)
def _gloss_vectors(context: Context) -> Vectors:
    terms = context.english.terms[:_GLOSS_WORDS]
    vectors: Vectors = normalize(_encoder(context.encoder).vectors(terms))
    return vectors
