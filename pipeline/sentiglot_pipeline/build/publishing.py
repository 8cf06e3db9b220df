"""Publishing what a build or a training made, and saying what it means for the licence."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tqdm import tqdm

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import DEFAULT_LEXICON, SHARED_LANGUAGE, Lexicon
from sentiglot.releases import Release
from sentiglot.releases.parts import Parts, is_open, served
from sentiglot.store import Store

# The ids of lexicons that are written but not yet published, by language and name.
Staged = dict[tuple[str, str], str]


def say(*messages: str) -> None:
    for message in messages:
        tqdm.write(message, file=sys.stderr)


def read_parts(store: Store, release: Release, language: str) -> dict[str, Parts]:
    """The parts of each lexicon that the language has, by the lexicon's name."""
    names = served(release.lexicons.get(language, {}))
    return {name: Parts.read(store, release, language, name) for name in names}


def stage(store: Store, changed: Iterable[Parts]) -> Staged:
    """Writes each lexicon with its parts, unseen by readers."""
    return store.stage(lexicon for parts in changed for lexicon in _lexicons(parts))


def _lexicons(parts: Parts) -> Iterator[Lexicon]:
    merged, *hidden = parts.lexicons()
    if parts.open_version and not is_open(merged) and merged.name == DEFAULT_LEXICON:
        closed = [one["name"] for one in merged.about.get("sources", ()) if not one.get("open")]
        say(
            f"{merged.language} now has a source that is not known to allow commercial use: "
            f"{', '.join(closed)}. An open-only service goes on serving it without that source. "
            "If the source is open, run this again with --licence and --open."
        )
    yield from (merged, *hidden)


def publish(
    store: Store, start: Release, staged: Staged, about: Mapping[str, Any], replace: bool = False
) -> Release:
    """Publishes what differs from `start`, the release that the work began from.

    With `replace`, each language that was built loses its other lexicons.
    """
    before = _ids(start)
    languages = {language for language, _ in staged} - {SHARED_LANGUAGE} if replace else set()
    # Publishing what has not changed would keep a newer bundle's from taking its place.
    changed = {
        key: id_ for key, id_ in staged.items() if before.get(key) != id_ or key[0] in languages
    }
    with store.database.upgrading():
        now = _ids(current := store.release())
        for key, id_ in changed.items():
            if now.get(key) not in (before.get(key), id_):
                raise SentiglotError(
                    f"Another command changed {key[0]} meanwhile, so nothing was published. "
                    "Run this one again."
                )
        return store.publish_staged(changed, dict(about), languages) if changed else current


def _ids(release: Release) -> Staged:
    return {(info.language, info.name): info.id for info in release}
