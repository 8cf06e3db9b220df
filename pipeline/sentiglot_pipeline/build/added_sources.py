"""How the sources of a build stand to those of a lexicon that is served."""

from collections.abc import Mapping
from dataclasses import replace

from sentiglot.lexicons import DEFAULT_LEXICON, Lexicon
from sentiglot.releases.parts import BUNDLED, TEXTS, Parts, key_of, source_names
from sentiglot_pipeline.corpora.model import Source

FITTED = ("ml", "trained", "maxent")


def holds(lexicon: Lexicon, source: Source, digest: str) -> bool:
    """Whether the lexicon was made from this source as it is now.

    A lexicon that has no record of the content is taken at its word for published sources only.
    """
    if recorded := inputs_of(lexicon).get(source.name):
        return recorded == digest
    return bool(source.credit) and source.name in source_names(lexicon)


def inputs_of(lexicon: Lexicon) -> Mapping[str, str]:
    """A digest of each file or set that the lexicon was made from, by name."""
    inputs: Mapping[str, str] = lexicon.about.get("parameters", {}).get("inputs", {})
    return inputs


def covers(new: Lexicon, parts: Parts) -> bool:
    """Whether `new` was made from every source of the parts' entries, and may take their place."""
    # Only `combined` takes entries from an encoder or from texts. `da` has one set of embeddings.
    others = [] if new.name == DEFAULT_LEXICON else ["encoder", "embeddings", "texts"]
    built = [part for key, part in parts.by_key.items() if not key.startswith(TEXTS)]
    needed = [source_names(part, but=["seeds", *others]) for part in built]
    is_imported = any(part.about.get("imported") or "sources" not in part.about for part in built)
    return not is_imported and source_names(new).issuperset(set().union(*needed))


def rebuilt(new: Lexicon, parts: Parts) -> Parts:
    """`new` in the place of the parts that it covers. What was learnt from texts stays."""
    old = parts.main
    if fitted := {name: old.models[name] for name in FITTED if name in old.models}:
        texts = [source for source in old.about["sources"] if source.get("kind") == "texts"]
        more = [source for source in texts if source["name"] not in source_names(new)]
        about = new.about | {"sources": [*new.about["sources"], *more]}
        new = replace(new, models=fitted | new.models, about=about)
    # The bundle's own stays the bundle's, so that a newer bundle still takes its place.
    if parts.main_key == BUNDLED and len(parts.by_key) == 1 and _is_same(new, old):
        return parts
    kept = parts.without([key for key in parts.by_key if not key.startswith(TEXTS)])
    return kept.with_part(key_of(new), new)


def _is_same(new: Lexicon, old: Lexicon) -> bool:
    return new.about["sources"] == old.about["sources"] and list(new.entries) == list(old.entries)
