"""A whole build: English first, then every language as a task of its own, then the models."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tqdm import tqdm

from sentiglot.errors import SentiglotError
from sentiglot.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE, Entry, Lexicon
from sentiglot.releases import Release
from sentiglot.store import Store
from sentiglot_pipeline.alignment import seeds as seed_lists
from sentiglot_pipeline.alignment.expansion import WORDNET, expand
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.inputs import Inputs, discover
from sentiglot_pipeline.build.language import Context, Task, build_language
from sentiglot_pipeline.build.seeds import Tuned, shared_lexicon, tune_seeds
from sentiglot_pipeline.build.stages import Reading
from sentiglot_pipeline.build.training import FITTED, Texts, train
from sentiglot_pipeline.corpora.bibles import english_files
from sentiglot_pipeline.corpora.frequent import common_words
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.embedding.encoder import LANGUAGES
from sentiglot_pipeline.embedding.transfer import Transfer, induce
from sentiglot_pipeline.merging import relatives
from sentiglot_pipeline.merging.english import English
from sentiglot_pipeline.workers import each


@dataclass(frozen=True)
class Options:
    """docs/pipeline.md says what each one does."""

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


def say(message: str) -> None:
    tqdm.write(message, file=sys.stderr)


def build(store: Store, options: Options) -> Release:
    """Builds and publishes. Tasks run as joblib's `parallel_config` says."""
    served, built = store.release(), set[str]()
    if options.only_open:
        options = replace(options, texts=options.texts.only_open(say))

    def noted(lexicons: Iterable[Lexicon]) -> Iterator[Lexicon]:
        for lexicon in lexicons:
            if options.replace and lexicon.language != SHARED_LANGUAGE:
                built.add(lexicon.language)
            yield lexicon

    about = {"recipe": options.recipe, "seed": options.seed, "encoder": options.encoder}
    return store.publish(noted(_Build(store, served, options).lexicons()), about, built)


class _Build:
    def __init__(self, store: Store, served: Release, options: Options) -> None:
        self.store, self.served, self.options = store, served, options
        self.inputs = discover(options.folders)
        given = [file for inputs in self.inputs.values() for file in inputs.editions]
        english = tuple(english_files(given)) if given else ()
        self.reading = Reading(english, options.recipe, options.only_open)
        pooled = {found.language for found in [*options.texts.train, *options.texts.pools]}
        self.wanted = set(options.languages) or {*self.inputs, *pooled}
        if missing := sorted({*self.wanted, *options.embeddings} - {*self.inputs, *pooled, "eng"}):
            raise SentiglotError(f"The corpus has no text in {', '.join(missing)}.")
        if "eng" not in served.lexicons:
            self.wanted.add("eng")
        for language in {*self.wanted, *pooled}:
            inputs = self.inputs.setdefault(language, Inputs(language))
            inputs.embeddings = options.embeddings.get(language)
            # English is tuned on its labels, and gains nothing from a pool.
            if language != "eng":
                inputs.pool, inputs.pool_sources = options.texts.pool(language)

    def lexicons(self) -> Iterator[Lexicon]:
        options, texts = self.options, self.options.texts
        tuned = self._seeds()
        served_shared = self._served(SHARED_LANGUAGE, always=True)
        context = self._context(tuned.english, served_shared.get(DEFAULT_LEXICON))
        zs = self._paper_zero_shot() if options.recipe == "paper" else {}
        languages = sorted(self.wanted)
        tasks = (
            Task(self.inputs[code], tuned.without.get(code), self._served(code), zs.get(code))
            for code in languages
        )
        shared = served_shared | {DEFAULT_LEXICON: context.shared}
        to_train = {(SHARED_LANGUAGE, name): lexicon for name, lexicon in shared.items()}
        count = 0
        for lexicons, left_out in each(build_language, tasks, context, len(languages), "Languages"):
            for reason in left_out:
                say(f"Left out {reason}")
            count += bool(lexicons)
            for lexicon in map(self._with_served_models, lexicons):
                if lexicon.language in texts.languages:
                    to_train[lexicon.language, lexicon.name] = lexicon
                else:
                    yield lexicon
        # English comes from the seeds alone, which says nothing for the corpus.
        from_seeds = 1 if "eng" in self.wanted and not self.inputs["eng"].editions else 0
        if count <= from_seeds:
            raise SentiglotError("No language could be built, so nothing was published.")
        for lexicon in train(to_train, texts, say, options.seed):
            # Publishing what has not changed would keep a newer bundle's from being served.
            before = (
                served_shared.get(lexicon.name) if lexicon.language == SHARED_LANGUAGE else None
            )
            if not before or (before.entries, before.models) != (lexicon.entries, lexicon.models):
                yield lexicon
        say(f"Built {count:,} languages.")

    def _seeds(self) -> Tuned:
        options = self.options
        if not options.texts.train or not options.encoder:
            return Tuned(English.load(), {})
        sets = options.texts.train
        tuned = tune_seeds(options.folders, self.inputs, sets, self.reading, options.encoder)
        if options.save_seeds:
            tuned.english.save(options.save_seeds)
        return tuned

    def _context(self, english: English, served: Lexicon | None) -> Context:
        options = self.options
        shared = shared_lexicon(english)
        if served:
            shared = replace(shared, models=served.models)
        seeds, sources = seed_lists.open_seeds(), [seed_lists.VADER, seed_lists.AFINN]
        if options.seeds:
            seeds = expand(seed_lists.read(options.seeds))
            sources = [Source(options.seeds.name, "seeds"), WORDNET]
        transfer = Transfer.load()
        # The shipped transfer is the one of seed 0.
        if options.seed and self.reading.english:
            transfer = Transfer.fit([file.read() for file in self.reading.english], options.seed)
        able = [replace(one, pool=[]) for code, one in self.inputs.items() if code in LANGUAGES]
        profiles = each(_profile, able, self.reading, len(able), "Aligning the major languages")
        lenders = {one.language: (one, found) for one, found in zip(able, profiles, strict=True)}
        return Context(
            self.reading, english, shared, options.encoder, transfer, seeds, sources, lenders
        )

    def _paper_zero_shot(self) -> dict[str, list[Entry]]:
        """The paper learns one space on all editions at once."""
        english = Inputs("eng", list(self.reading.english))
        groups = [english, *(self.inputs[code] for code in sorted(self.wanted - {"eng"}))]
        files = [file for one in groups for file in stages.align(one, self.reading).files(one)]
        return induce(map(stages.learnt_part, files), "paper", self.options.seed) if files else {}

    def _served(self, language: str, always: bool = False) -> dict[str, Lexicon]:
        names = self.served.lexicons.get(language, ()) if always or not self.options.replace else ()
        return {name: self.store.load(language, name, self.served) for name in names}

    def _with_served_models(self, lexicon: Lexicon) -> Lexicon:
        """A model belongs to the entries that it was fitted on, and goes when they change."""
        language, name = lexicon.language, lexicon.name
        info = self.served.lexicons.get(language, {}).get(name)
        fitted = [model for model in FITTED if info and model in info.models]
        if not fitted or any(found.language == language for found in self.options.texts.train):
            return lexicon
        served = self.store.load(language, name, self.served)
        if list(served.entries) == list(lexicon.entries):
            return served
        say(
            f"{language} {name} changed, so its models {', '.join(fitted)} were dropped. "
            "`sentiglot-pipeline train` fits them again, and `sentiglot releases` rolls back."
        )
        return lexicon


def _profile(inputs: Inputs, reading: Reading) -> relatives.Profile:
    links = stages.align(inputs, reading).links
    return relatives.profile(links, common_words(inputs.language))
