"""A whole build: the seeds first, then every language as a task of its own, then the models."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE, Entry, Lexicon
from sentiglot.releases import Release
from sentiglot.releases.parts import Parts
from sentiglot.store import Store
from sentiglot_pipeline.alignment import seeds as seed_lists
from sentiglot_pipeline.alignment.expansion import WORDNET, expand
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.inputs import Inputs, discover, everyday_sentences
from sentiglot_pipeline.build.language import Context
from sentiglot_pipeline.build.publishing import Staged, publish, read_parts, say, stage
from sentiglot_pipeline.build.seeds import Tuned, shared_lexicon, tune_seeds
from sentiglot_pipeline.build.stages import Reading
from sentiglot_pipeline.build.task import Built, Task, run_task
from sentiglot_pipeline.build.texts import Texts
from sentiglot_pipeline.build.training import Trainee, calibrated, pooled_models, train
from sentiglot_pipeline.corpora.bibles import english_files
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.embedding.encoder import LANGUAGES
from sentiglot_pipeline.embedding.transfer import Transfer, induce
from sentiglot_pipeline.merging import relatives
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.workers import Workers


@dataclass(frozen=True)
class Options:
    """docs/pipeline.md says what each one does. `texts` has the licence of the user's own files."""

    folders: Sequence[Path]
    languages: Sequence[str] = ()
    recipe: str = "default"
    seed: int = 0
    seeds: Path | None = None
    encoder: str | None = None
    embeddings: Mapping[str, str] = field(default_factory=dict)
    texts: Texts = field(default_factory=Texts)
    save_seeds: Path | None = None
    only_open: bool = False
    replace: bool = False


@dataclass(frozen=True)
class _Plan:
    """`wanted` is the languages to build. `inputs` has all others too, since any may lend."""

    options: Options
    inputs: Mapping[str, Inputs]
    wanted: Sequence[str]
    reading: Reading


def build(store: Store, options: Options, workers: Workers) -> Release:
    """Builds the languages and their models, and publishes them in one step."""
    start = store.release()
    plan = _plan(options, start)
    tuned = _tuned_seeds(plan, start)
    served = {name: one.merged() for name, one in read_parts(store, start, SHARED_LANGUAGE).items()}
    shared = served | {DEFAULT_LEXICON: _shared_lexicon(served.get(DEFAULT_LEXICON), tuned)}
    context = _context(plan, tuned.english if tuned else English.load(), shared, workers)

    tasks = _tasks(plan, tuned, store, start)
    results = workers.each(run_task, tasks, context, len(plan.wanted), "Languages")
    staged, trainees = _stage_those_without_texts(store, plan, results)

    texts, seed = plan.options.texts, options.seed
    shared |= pooled_models(shared, trainees, texts, seed, anew=bool(tuned))
    outcomes = train(trainees, shared, texts, workers, seed)
    if tuned:
        shared[DEFAULT_LEXICON] = calibrated(shared[DEFAULT_LEXICON], outcomes, texts)
    say(*(note for outcome in outcomes for note in outcome.notes))
    staged |= stage(store, (outcome.parts for outcome in outcomes)) | store.stage(shared.values())
    about = {"recipe": options.recipe, "seed": seed, "encoder": options.encoder}
    return publish(store, start, staged, about, options.replace)


def _plan(options: Options, start: Release) -> _Plan:
    if options.only_open:
        for name in sorted(options.texts.closed):
            say(f"Left out {name}: its licence is not known to be open.")
        options = replace(options, texts=options.texts.only_open())
    found, texts = discover(options.folders), options.texts
    editions = [file for inputs in found.values() for file in inputs.editions]
    english = tuple(english_files(editions)) if editions else ()
    with_texts = {one.language for one in texts.learnt}
    wanted = set(options.languages) or {*found, *with_texts}
    if missing := sorted({*wanted, *options.embeddings} - {*found, *with_texts, "eng"}):
        raise SentiglotError(f"The corpus has no text in {', '.join(missing)}.")
    if "eng" not in start.lexicons:
        wanted.add("eng")

    def completed(language: str) -> Inputs:
        # English is tuned on its labels, and gains nothing from a pool.
        pool, sources = texts.pool(language) if language != "eng" else ([], [])
        own, embeddings = found.get(language, Inputs(language)), options.embeddings.get(language)
        return replace(own, pool=pool, pool_sources=sources, embeddings=embeddings)

    inputs = found | {code: completed(code) for code in sorted({*wanted, *with_texts})}
    reading = Reading(english, options.recipe, options.only_open, texts.licence)
    return _Plan(options, inputs, sorted(wanted), reading)


def _tuned_seeds(plan: _Plan, start: Release) -> Tuned | None:
    """Every language is scored by the seeds, so a user's few texts must not tune those in use."""
    options = plan.options
    is_wanted = options.save_seeds or SHARED_LANGUAGE not in start.lexicons
    if not (is_wanted and options.texts.train and options.encoder):
        return None
    sets = options.texts.train
    tuned = tune_seeds(options.folders, plan.inputs, sets, plan.reading, options.encoder)
    if options.save_seeds:
        tuned.english.save(options.save_seeds)
    return tuned


def _shared_lexicon(served: Lexicon | None, tuned: Tuned | None) -> Lexicon:
    """The emoji and borrowed English that are served stay, unless the seeds were tuned anew."""
    if served and not tuned:
        return served
    made = shared_lexicon(tuned.english if tuned else English.load())
    return replace(made, models=served.models | made.models) if served else made


def _context(
    plan: _Plan, english: English, shared: Mapping[str, Lexicon], workers: Workers
) -> Context:
    options, reading = plan.options, plan.reading
    seeds, sources = seed_lists.open_seeds(), [seed_lists.VADER, seed_lists.AFINN]
    if options.seeds:
        seeds = expand(seed_lists.read(options.seeds))
        sources = [options.texts.licence.applied(Source(options.seeds.name, "seeds")), WORDNET]
    transfer = Transfer.load()
    # The shipped transfer is the one of seed 0.
    if options.seed and reading.english:
        transfer = Transfer.fit([file.read() for file in reading.english], options.seed)
    able = [replace(one, pool=[]) for code, one in plan.inputs.items() if code in LANGUAGES]
    profiles = workers.each(_profile, able, reading, len(able), "Aligning the major languages")
    lenders = {one.language: (one, found) for one, found in zip(able, profiles, strict=True)}
    emoji = shared[DEFAULT_LEXICON]
    return Context(reading, english, emoji, options.encoder, transfer, seeds, sources, lenders)


def _profile(inputs: Inputs, reading: Reading) -> relatives.Profile:
    links = stages.align(inputs, reading).links
    return relatives.profile(links, common_words(inputs.language))


def _tasks(plan: _Plan, tuned: Tuned | None, store: Store, start: Release) -> Iterator[Task]:
    """Each language's served lexicons are loaded only when a worker is about to need them."""
    zs = _paper_zero_shot(plan) if plan.options.recipe == "paper" else {}
    for code in plan.wanted:
        served = read_parts(store, start, code)
        if plan.options.replace:
            served = {name: Parts({}, parts.open_version) for name, parts in served.items()}
        english = tuned.without.get(code) if tuned else None
        yield Task(plan.inputs[code], english, served, zs.get(code))


def _paper_zero_shot(plan: _Plan) -> dict[str, list[Entry]]:
    """The paper learns one space on all editions at once."""
    english = Inputs("eng", list(plan.reading.english))
    groups = [english, *(plan.inputs[code] for code in plan.wanted if code != "eng")]
    files = [file for one in groups for file in stages.align(one, plan.reading).files(one)]
    return induce(map(stages.learnt_part, files), "paper", plan.options.seed) if files else {}


def _stage_those_without_texts(
    store: Store, plan: _Plan, results: Iterator[Built]
) -> tuple[Staged, list[Trainee]]:
    """Writes lexicons as they come, but for those that are still to be trained or measured."""
    staged: Staged = {}
    trainees: list[Trainee] = []
    built = []
    for language, result in zip(plan.wanted, results, strict=True):
        say(*result.notes)
        built += [language] if result.has_sources else []
        if language in plan.options.texts.languages:
            everyday = everyday_sentences(plan.inputs, language)
            trainees += [one._replace(everyday=everyday) for one in result.lexicons]
        else:
            staged |= stage(store, (one.parts for one in result.lexicons))
    if not built:
        raise SentiglotError("No language could be built, so nothing was published.")
    say(f"Built {len(built):,} language{'s' * (len(built) > 1)}.")
    return staged, trainees
