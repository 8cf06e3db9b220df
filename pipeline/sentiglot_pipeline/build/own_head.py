"""A user's own head for `contextual`: fitted, tried, and kept as a part of the lexicon."""

from dataclasses import dataclass
from typing import Any, Self

from sentiglot.contextual import HEAD
from sentiglot.contextual.head import CLUES, Head, class_probabilities
from sentiglot.contextual.hiding import shown
from sentiglot.lexicons import Lexicon
from sentiglot.releases import Release
from sentiglot.releases.catalogue import Catalogue
from sentiglot.releases.heads import encoder_answers
from sentiglot.releases.parts import TEXTS, Parts, source_names
from sentiglot.releases.scorers import Scorers
from sentiglot.scoring.scorer import Scorer
from sentiglot.settings import Settings
from sentiglot.store import Store
from sentiglot_pipeline.build.added_texts import Outcome
from sentiglot_pipeline.build.publishing import say
from sentiglot_pipeline.build.trial import Trial, compare, folds, report
from sentiglot_pipeline.classifiers.trained import has_neutral
from sentiglot_pipeline.contextual.inputs import HeadInputs, head_inputs
from sentiglot_pipeline.contextual.own import adapted, lexicon_only
from sentiglot_pipeline.contextual.vectors import CachedEncoder
from sentiglot_pipeline.corpora.labelled import LABELS, Labelled
from sentiglot_pipeline.corpora.model import Source

_PART = TEXTS + HEAD
# More texts than this take long to encode, and teach a head little more.
_MOST_TEXTS = 3000
_FEWEST_OF_A_SIGN = 10


@dataclass(frozen=True)
class HeadLearner:
    """Adapts a lexicon's head to labelled texts, which `scorer` must not have learnt.

    `start` is the head that the lexicon has, if any. It `answers` now, or else `auto` does.
    """

    scorer: Scorer
    start: Head | None
    answers: bool
    encoder: CachedEncoder

    @classmethod
    def of(
        cls, store: Store, release: Release, code: str, name: str, settings: Settings, anew: bool
    ) -> Self:
        """The learner for a served lexicon. With `anew`, it starts from the shared head."""
        catalogue, encoder = Catalogue(release), CachedEncoder(settings)
        scorers = Scorers(store, settings.cache_entries, settings)
        own = None if anew else scorers.heads.own(catalogue, code, name)
        heads = own, scorers.heads.shared(catalogue, code)
        start = next((head for head in heads if head and head.encoder == encoder.name), None)
        answers = start is not None and encoder_answers(catalogue, code, name)
        return cls(scorers.get(catalogue, code, name), start, answers, encoder)

    def add(
        self, parts: Parts, found: Labelled, source: Source, seed: int = 0, force: bool = False
    ) -> Outcome:
        """The parts with the adapted head, if it passes its trial."""
        title = f"{parts.main.language} {parts.main.name}, {found.name}"
        earlier = parts.by_key.get(_PART)
        if earlier and Head.of(earlier.models[HEAD]).encoder != self.encoder.name:
            earlier = None
        if earlier and source.name in source_names(earlier):
            return Outcome(parts, [f"{title}: `contextual` has learnt these texts already."])
        found = found.sample(_MOST_TEXTS, seed)
        # A text of emoji alone never reaches the encoder, so the head has nothing to learn from it.
        read = self.scorer.reader.read
        found = found.select([shown(text, read(text)).is_readable() for text in found.texts])
        if min(map(found.labels.count, ("negative", "positive"))) < _FEWEST_OF_A_SIGN:
            note = f"`contextual` needs {_FEWEST_OF_A_SIGN} positive and as many negative texts."
            return Outcome(parts, [f"{title}: {note}"], is_refused=True)
        say(f"Reading {len(found.texts):,} texts with the sentence encoder.")
        inputs = head_inputs(found.texts, self.scorer.method(), self.encoder)
        start = self.start or lexicon_only(self.encoder.name, inputs.rows.shape[1] - len(CLUES))
        trial = self._trial(start, found, inputs, seed)
        notes = [report(title, [(trial, taken := force or trial.is_no_worse)])]
        if not taken:
            return Outcome(parts, notes, is_refused=True)
        head = adapted(start, inputs, found.labels, has_neutral(found))
        about = _about(earlier, [self.encoder.source, source], trial)
        part = Lexicon(parts.main.language, parts.main.name, [], {HEAD: head.model()}, about)
        return Outcome(parts.with_part(_PART, part), notes)

    def _trial(self, start: Head, found: Labelled, inputs: HeadInputs, seed: int) -> Trial:
        neutral, row_of = has_neutral(found), {text: row for row, text in enumerate(found.texts)}

        def rows(some: Labelled) -> HeadInputs:
            return inputs.select([row_of[text] for text in some.texts])

        def labels(head: Head | None, held: Labelled) -> list[str]:
            auto = self.scorer.method("auto", neutral)
            by_auto: list[str] = [one.label for one in auto.many(held.texts)]
            if head is None:
                return by_auto
            own = rows(held)
            shares = class_probabilities(*head.log_odds(own.rows, own.hidden)) * [1, neutral, 1]
            answers = zip(shares, own.are_readable(head.reads_latin), by_auto, strict=True)
            return [LABELS[row.argmax()] if is_read else label for row, is_read, label in answers]

        truth, before, after = [], [], []
        for learnt, held in folds(found if neutral else found.polar(), seed):
            truth += held.labels
            before += labels(start if self.answers else None, held)
            after += labels(adapted(start, rows(learnt), learnt.labels, neutral), held)
        return compare(HEAD, neutral, truth, before, after)


def _about(earlier: Lexicon | None, sources: list[Source], trial: Trial) -> dict[str, Any]:
    listed = earlier.about["sources"] if earlier else []
    added = [source._asdict() | {"models_only": True} for source in sources]
    return {
        "sources": [*listed, *(source for source in added if source not in listed)],
        "quality": {"texts": trial.texts, "cross_validation": {HEAD: trial.figures()}},
    }
