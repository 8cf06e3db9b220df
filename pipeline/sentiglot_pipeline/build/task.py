"""One language's task in a build: its lexicons, joined with those that are served."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from sentiglot.lexicons import DEFAULT_LEXICON, Entry, Lexicon
from sentiglot.releases.merge import ENOUGH_TRUST, trust
from sentiglot.releases.parts import BASE, BUNDLED, SOURCE, Parts, key_of, source_names
from sentiglot_pipeline.build import stages
from sentiglot_pipeline.build.added_sources import covers, holds, inputs_of, rebuilt
from sentiglot_pipeline.build.inputs import Inputs
from sentiglot_pipeline.build.language import Context, build_language
from sentiglot_pipeline.build.training import Trainee
from sentiglot_pipeline.corpora.model import Source
from sentiglot_pipeline.merging.english import English


class Task(NamedTuple):
    """`english` is the seeds for this language, if they were tuned in this build.

    `served` has the parts of the release's lexicons, and `zs` what the paper's recipe has made.
    """

    inputs: Inputs
    english: English | None = None
    served: Mapping[str, Parts] = {}
    zs: list[Entry] | None = None


class Built(NamedTuple):
    """`has_sources` is false if the corpus had nothing sound for the language."""

    lexicons: list[Trainee]
    notes: list[str]
    has_sources: bool


def run_task(task: Task, context: Context) -> Built:
    """It may run on another machine.

    A lexicon is built anew if the build has all its sources. Any other gets a part for each source.
    """
    language = task.inputs.language
    aligned = stages.align(task.inputs, context.reading)
    made, faults = build_language(task.inputs, aligned, context, task.english, task.zs)
    notes = [f"Left out {fault}" for fault in [*aligned.left_out, *faults]]
    sources = dict.fromkeys([*aligned.sources, *aligned.editions])
    # English is the seeds themselves, so no corpus changes it.
    if language == "eng" and not task.english and task.served.get(DEFAULT_LEXICON, Parts()).by_key:
        made = {name: lexicon for name, lexicon in made.items() if name != DEFAULT_LEXICON}

    anew, added_to = {}, {name: parts for name, parts in task.served.items() if parts.by_key}
    for name, lexicon in made.items():
        if name not in added_to:
            anew[name] = task.served.get(name, Parts()).with_part(key_of(lexicon), lexicon)
        elif covers(lexicon, added_to[name]) or (language == "eng" and task.english):
            anew[name] = rebuilt(lexicon, added_to.pop(name))
    for source in sources if added_to.keys() & made.keys() else ():
        added_to, note = _with_source(added_to, source, task.inputs.only(source), context)
        notes += [f"{language}: {note}"] if note else []

    trainees = [
        Trainee(
            parts, name in anew and _may_refit(parts.main, task.inputs), name == DEFAULT_LEXICON
        )
        for name, parts in sorted((added_to | anew).items())
        if name in made or not parts.main.about.get("imported")
    ]
    # English comes from the seeds alone, which says nothing for the corpus.
    return Built(trainees, notes, bool(sources if language == "eng" else made))


def _may_refit(lexicon: Lexicon, inputs: Inputs) -> bool:
    """Whether the build has all the texts that the models of a rebuilt lexicon had learnt from."""
    learnt = source_names(lexicon) - source_names(lexicon, but=["texts"])
    given = {source.name for source in inputs.pool_sources}
    return lexicon.name == DEFAULT_LEXICON or learnt <= given


def _with_source(
    served: Mapping[str, Parts], source: Source, inputs: Inputs, context: Context
) -> tuple[dict[str, Parts], str]:
    """The lexicons with what this source alone says, and what the user should know of that."""
    digest, key = stages.digests(inputs)[source.name], SOURCE + source.name
    lacking = [name for name, parts in served.items() if not _base_holds(parts, source, digest)]
    if DEFAULT_LEXICON in served and DEFAULT_LEXICON not in lacking:
        return dict(served), f"{source.name} is among its sources already."
    # No encoder and no lender, or terms would change that the source does not have.
    plain = replace(context, encoder=None, lenders={})
    alone, _ = build_language(inputs, stages.align(inputs, context.reading), plain)
    if inputs.language == "eng":
        del alone[DEFAULT_LEXICON]
    changed = {name: served[name].with_part(key, alone[name]) for name in lacking if name in alone}
    earlier = served.get(DEFAULT_LEXICON, Parts()).by_key.get(key)
    return {**served, **changed}, _note(source, digest, earlier, alone.get(DEFAULT_LEXICON))


def _base_holds(parts: Parts, source: Source, digest: str) -> bool:
    return parts.main_key in (BUNDLED, BASE) and holds(parts.main, source, digest)


def _note(source: Source, digest: str, earlier: Lexicon | None, new: Lexicon | None) -> str:
    if new and trust(new) < ENOUGH_TRUST:
        return f"{source.name} agrees so little with its English side that it counts for little."
    if earlier and inputs_of(earlier).get(source.name) != digest:
        return f"{source.name} takes the place of the earlier source of that name."
    return ""
