"""Fit `ml`, `trained` and `maxent` for served lexicons, and publish them.

Give --language with --labelled or --pool for your own file, or --texts for a folder of sets.
"""

import argparse
from pathlib import Path

from sentiglot.errors import SentiglotError
from sentiglot_pipeline.commands._options import add_columns, add_texts


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--language", "-l", help="the language of --labelled and --pool")
    add("--lexicon", help="default: combined, or with --texts every lexicon")
    add("--labelled", type=Path, metavar="FILE", help="a table of texts and labels")
    add_columns(parser)
    add("--sheet", help="of a --labelled workbook in which several fit")
    add("--encoding", default="utf-8", help="of --labelled and --pool (default: %(default)s)")
    add("--force", action="store_true", help="publish even if the held-out texts fare worse")
    add("--pool", type=Path, metavar="FILE", help="texts without labels, one on each line")
    add_texts(parser)
    add("--seed", type=int, default=0, help="for the random choices (default: 0)")


def run(arguments: argparse.Namespace) -> None:
    from sentiglot.formats.table import TableFile
    from sentiglot.lexicon import DEFAULT_LEXICON, SHARED_LANGUAGE
    from sentiglot.releases.catalogue import Catalogue
    from sentiglot.store import open_store
    from sentiglot_pipeline.build.run import say
    from sentiglot_pipeline.build.training import Texts, train
    from sentiglot_pipeline.build.trial import try_training
    from sentiglot_pipeline.corpora.labelled import Labelled, read_labelled, read_pool

    own_files = arguments.labelled or arguments.pool
    if bool(own_files) != bool(arguments.language) or not (
        own_files or arguments.texts or arguments.pools
    ):
        raise SentiglotError("Give --language with --labelled or --pool; or --texts or --pools.")
    texts = Texts.read(arguments.texts, arguments.sets, arguments.pools)
    name = arguments.lexicon or (DEFAULT_LEXICON if own_files else None)
    with open_store() as store:
        release = store.release()
        if own_files:
            language = Catalogue(release, False).find(arguments.language, name or "").language
        if path := arguments.labelled:
            file = TableFile(path, None, arguments.sheet, arguments.encoding)
            found = read_labelled(file, language, arguments.text_column, arguments.label_column)
            texts.train.append(found._replace(name=path.name))
        if path := arguments.pool:
            pool = read_pool(path, arguments.encoding)
            texts.pools.append(Labelled(path.name, language, pool, []))
        for code in sorted(texts.languages - release.lexicons.keys()):
            say(f"{code} is not served, so its texts were not used. Build it first.")
        served = {
            (info.language, info.name): store.load(info.language, info.name, release)
            for info in release
            if info.language in {SHARED_LANGUAGE, *texts.languages} and name in (None, info.name)
        }
        if arguments.labelled:
            own, shared = served[language, name or ""], served.get((SHARED_LANGUAGE, name or ""))
            trial = try_training(own, shared, texts.train[-1], arguments.seed)
            print(trial.report)
            if trial.is_worse and not arguments.force:
                raise SentiglotError(
                    "After is worse than Before, so nothing was published. Give more texts; or "
                    "--force, if the served model has seen these, which flatters Before."
                )
        changed = [
            lexicon
            for lexicon in train(served, texts, say, arguments.seed)
            if (before := served.get((lexicon.language, lexicon.name))) is None
            or (lexicon.models, lexicon.about) != (before.models, before.about)
        ]
        if not changed:
            raise SentiglotError("No model could be fitted, so nothing was published.")
        print(f"Published release {store.publish(changed, release.about).id}.")
        print(f"To undo this, run `sentiglot releases rollback {release.id}`.")
