"""Add labelled texts or a pool to the models of served lexicons, and publish them.

Give --language with --labelled or --pool for your own file, or --texts for a folder of sets.
"""

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.commands._options import add_columns, add_licence, add_texts, given_texts

if TYPE_CHECKING:
    from sentiglot.releases import Release
    from sentiglot.store import Store
    from sentiglot_pipeline.build.added_texts import Outcome
    from sentiglot_pipeline.build.texts import Texts
    from sentiglot_pipeline.build.training import Trainee


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--language", "-l", help="the language of --labelled and --pool")
    add("--lexicon", help="default: combined, or with --texts every lexicon")
    add("--labelled", type=Path, metavar="FILE", help="a table of texts and labels")
    add_columns(parser)
    add("--sheet", help="of a --labelled workbook in which several fit")
    add("--encoding", default="utf-8", help="of --labelled and --pool (default: %(default)s)")
    add("--force", action="store_true", help="publish even models that fail their trial")
    add("--replace", action="store_true", help="forget the served models, and fit from nothing")
    add(
        "--no-contextual",
        action="store_true",
        help="fit no head for `contextual` on --labelled, even if the encoder is installed",
    )
    add("--pool", type=Path, metavar="FILE", help="texts without labels, one on each line")
    add_texts(parser)
    add_licence(parser)
    add("--open", action="store_true", help="the licence of your texts allows commercial use")
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.store import open_store
    from sentiglot_pipeline.build.publishing import publish, read_parts, say, stage
    from sentiglot_pipeline.build.training import pooled_models, train
    from sentiglot_pipeline.workers import Workers

    own_files = arguments.labelled or arguments.pool
    if bool(own_files) != bool(arguments.language) or not (
        own_files or arguments.texts or arguments.pools
    ):
        raise SentiglotError("Give --language with --labelled or --pool; or --texts or --pools.")
    texts = given_texts(arguments, vouched=arguments.open)
    name = arguments.lexicon or (DEFAULT_LEXICON if own_files else None)
    with open_store() as store:
        start = store.release()
        if own_files:
            language = Catalogue(start).find(arguments.language, name or "").language
            texts = _with_own_files(texts, language, arguments)
        for code in sorted(texts.languages - start.lexicons.keys()):
            say(f"{code} is not served, so its texts were not used. Build it first.")
        trainees = _trainees(store, start, texts, name, arguments.replace)
        shared = {n: one.merged() for n, one in read_parts(store, start, SHARED_LANGUAGE).items()}
        pooled = pooled_models(shared, trainees, texts, arguments.seed, arguments.replace)
        outcomes = train(
            trainees, shared | pooled, texts, Workers(), arguments.seed, arguments.force
        )
        if arguments.labelled and not arguments.no_contextual:
            outcomes = _with_own_head(store, start, outcomes, texts, arguments)
        for note in (note for outcome in outcomes for note in outcome.notes):
            print(note)
        # With --replace, a lexicon for which nothing could be fitted keeps the models that it has.
        kept = [one.parts for one in outcomes if not (arguments.replace and one.is_refused)]
        staged = stage(store, kept) | store.stage(pooled.values())
        release = publish(store, start, staged, start.about)
    if release.id != start.id:
        print(f"Published release {release.id}.")
        print(f"To undo this, run `sentiglot releases rollback {start.id}`.")
    elif outcomes and not any(outcome.is_refused for outcome in outcomes):
        print(f"Nothing changed. The release is still {release.id}.")
    else:
        raise SentiglotError(
            "No model was fitted that is shown to be as good as what is served, so nothing was "
            "published. Give more texts, or --force."
        )


def _with_own_files(texts: "Texts", language: str, arguments: argparse.Namespace) -> "Texts":
    """A source's name is published, so it is made from the content and not from the file's name."""
    from dataclasses import replace

    from sentiglot.formats.table import TableFile
    from sentiglot_pipeline.build.texts import digest
    from sentiglot_pipeline.corpora.labelled import Labelled, read_labelled, read_pool

    if path := arguments.labelled:
        file = TableFile(path, None, arguments.sheet, arguments.encoding)
        found = read_labelled(file, language, arguments.text_column, arguments.label_column)
        found = found._replace(name=f"labelled-{digest(found)[:6]}")
        texts = replace(texts, train=[*texts.train, found])
    if path := arguments.pool:
        pool = Labelled("", language, read_pool(path, arguments.encoding), [])
        texts = replace(texts, pools=[*texts.pools, pool._replace(name=f"pool-{digest(pool)[:6]}")])
    return texts


def _with_own_head(
    store: "Store",
    release: "Release",
    outcomes: list["Outcome"],
    texts: "Texts",
    arguments: argparse.Namespace,
) -> list["Outcome"]:
    """The outcomes, with a head for the lexicon of --labelled if the encoder is installed."""
    from sentiglot.contextual.encoder import has_libraries, prepared_in
    from sentiglot.lexicons import DEFAULT_LEXICON
    from sentiglot.settings import read_settings
    from sentiglot_pipeline.build.own_head import HeadLearner

    settings, found = read_settings(), texts.train[-1]
    if not (prepared_in(settings.model_dir) and has_libraries()):
        return outcomes
    chosen = found.language, arguments.lexicon or DEFAULT_LEXICON
    learner = HeadLearner.of(store, release, *chosen, settings, anew=arguments.replace)

    def with_head(outcome: "Outcome") -> "Outcome":
        if (outcome.parts.main.language, outcome.parts.main.name) != chosen:
            return outcome
        added = learner.add(
            outcome.parts, found, texts.source(found), arguments.seed, arguments.force
        )
        return added._replace(
            notes=outcome.notes + added.notes,
            # With --replace, the lexicon has lost its old models, and a head is no substitute.
            is_refused=outcome.is_refused and (added.is_refused or arguments.replace),
        )

    return list(map(with_head, outcomes))


def _trainees(
    store: "Store", release: "Release", texts: "Texts", chosen: str | None, anew: bool
) -> list["Trainee"]:
    """The chosen lexicon of each language that has texts, or else all of its lexicons."""
    from sentiglot.lexicons import DEFAULT_LEXICON
    from sentiglot_pipeline.build.publishing import read_parts
    from sentiglot_pipeline.build.training import Trainee, without_models

    trainees = []
    for language in sorted({found.language for found in texts.learnt}):
        named = read_parts(store, release, language)
        served = chosen or (DEFAULT_LEXICON if len(named) != 1 else min(named))
        trainees += [
            Trainee(without_models(parts) if anew else parts, anew, name == served)
            for name, parts in named.items()
            if chosen in (None, name)
        ]
    return trainees
