"""Scoring a table's rows in batches, and counting what became of them."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from sentiglot.errors import SentiglotError, UnavailableError
from sentiglot.formats.cells import csv_cell, fold
from sentiglot.formats.layout import Row
from sentiglot.formats.table import lines_named
from sentiglot.releases.catalogue import Catalogue
from sentiglot.scoring.results import Match
from sentiglot.scoring.scorer import METHODS
from sentiglot.scoring.scoring import Scoring
from sentiglot.settings import read_settings
from sentiglot.store import Store
from sentiglot.store.scorers import Scorers
from sentiglot.text.detect import Detector
from sentiglot.text.languages import name_of

# Reading and writing hold Python's lock, and keep no more threads than these busy.
_MOST_WORKERS = 4
_MOST_FAULTS = 20
_OTHER_FAULTS = "They have further faults of these kinds."


class Plan(NamedTuple):
    """What the user asked for, and the places of the texts and of the languages in a row."""

    lexicon: str
    method: str
    neutral: bool
    explain: bool
    language: str | None
    text_at: int
    language_at: int | None


@dataclass
class Tally:
    """What became of some rows. `faults` has how many each kept from a score, and the first."""

    labels: Counter[str] = field(default_factory=Counter)
    languages: Counter[str] = field(default_factory=Counter)
    faults: dict[str, tuple[int, list[int]]] = field(default_factory=dict)
    rows: int = 0
    blank: int = 0
    detected: int = 0

    def add(self, other: "Tally") -> None:
        self.labels += other.labels
        self.languages += other.languages
        self.rows += other.rows
        self.blank += other.blank
        self.detected += other.detected
        for fault, (count, lines) in other.faults.items():
            if fault not in self.faults and len(self.faults) >= _MOST_FAULTS:
                fault = _OTHER_FAULTS
            before, earlier = self.faults.get(fault, (0, []))
            self.faults[fault] = before + count, (earlier + lines)[:5]

    def summary(self) -> Iterator[str]:
        total = self.labels.total()
        shares = (f"{n:,} {label} ({n / total:.0%})" for label, n in self.labels.most_common())
        yield f"Rows scored: {total:,}. {', '.join(shares)}." if total else "Rows scored: 0."
        if total:
            counts = (f"{name_of(code)} {n:,}" for code, n in self.languages.most_common())
            detected = f" Detected for {self.detected:,} rows." if self.detected else ""
            yield f"Languages: {', '.join(counts)}.{detected}"
        if self.blank:
            yield f"Rows among them that have no text: {self.blank:,}."
        for fault, (count, lines) in self.faults.items():
            yield f"Not scored, on {lines_named(lines, count)}: {fault}"


Scored = tuple[bytes, Tally]


class Job:
    """`added` names the columns that it puts after the user's."""

    def __init__(self, store: Store, catalogue: Catalogue, plan: Plan) -> None:
        self.plan, self._catalogue = plan, catalogue
        self._scorers = Scorers(store, read_settings().cache_entries)
        self._code = lru_cache(1024)(self._code_or_fault)
        catalogue.check_name(plan.lexicon)
        if plan.method not in METHODS:
            raise UnavailableError(f"{plan.method!r} is no method. Use {', '.join(METHODS)}.")
        self._given = catalogue.require(plan.language) if plan.language else None
        if self._given:
            self._method(self._given)
        self._shows_language = not self._given and plan.language_at is None
        self.added = ["label", "score"] + ["language"] * self._shows_language
        self.added += ["matches"] * plan.explain

    def run(self, batches: Iterable[list[Row]], workers: int | None) -> Iterator[Scored]:
        """Each batch in order. The scorer's compiled loop runs in several threads at once."""
        workers = workers or min(os.cpu_count() or 1, _MOST_WORKERS)
        waiting: deque[Future[Scored]] = deque()
        with ThreadPoolExecutor(workers) as pool:
            for batch in batches:
                waiting.append(pool.submit(self._score, batch))
                if len(waiting) > workers:
                    yield waiting.popleft().result()
            yield from (future.result() for future in waiting)

    def _score(self, batch: list[Row]) -> Scored:
        """The rows as CSV, with our cells. Those of a row that cannot be scored are empty."""
        tally, text_at = Tally(rows=len(batch)), self.plan.text_at
        ours: dict[int, str] = {}
        for code, rows in self._by_language(batch, tally).items():
            try:
                if code not in self._catalogue.release.lexicons:
                    raise UnavailableError(code)
                method = self._method(code)
            except UnavailableError as error:
                tally.faults[str(error)] = len(rows), [line for line, _ in rows[:5]]
                continue
            texts = [cells[text_at] for _, cells in rows]
            results, language = method.many(texts), f",{code}" * self._shows_language
            for (line, _), result in zip(rows, results, strict=True):
                ours[line] = f",{result['label']},{result['score']}{language}"
                if "matches" in result:
                    ours[line] += "," + csv_cell(_explanation(result["matches"]))
            tally.labels.update([result["label"] for result in results])
            tally.languages[code] = len(rows)
            tally.blank += texts.count("")
        empty = "," * len(self.added)
        lines = [f"{','.join(map(csv_cell, cells))}{ours.get(at, empty)}\n" for at, cells in batch]
        return "".join(lines).encode(errors="replace"), tally

    def _method(self, code: str) -> Scoring:
        scorer = self._scorers.get(self._catalogue, code, self.plan.lexicon)
        return scorer.method(self.plan.method, self.plan.neutral, self.plan.explain)

    def _by_language(self, batch: list[Row], tally: Tally) -> dict[str, list[Row]]:
        """By code, or by what is wrong with the language. So no lexicon loads twice a batch."""
        at = self.plan.language_at
        if at is None and self._given:
            return {self._given: batch}
        groups = defaultdict(list)
        for row in batch:
            groups[(at is not None and self._code(row[1][at])) or self._given or ""].append(row)
        if unknown := groups.pop("", None):
            found = self._detector.detect([cells[self.plan.text_at] for _, cells in unknown])
            for row, (code, _) in zip(unknown, found, strict=True):
                groups[code].append(row)
            tally.detected += len(unknown)
        return groups

    def _code_or_fault(self, cell: str) -> str:
        """A spreadsheet has "Hausa" as often as "ha"."""
        if not (tag := cell.strip()):
            return ""
        try:
            catalogue = self._catalogue
            code = catalogue.code(tag) or self._by_name.get(fold(tag)) or catalogue.code(fold(tag))
            return code or catalogue.require(tag)
        except SentiglotError as error:
            return str(error)

    @cached_property
    def _by_name(self) -> dict[str, str]:
        """English names, also as they are said: Arabic for Standard Arabic."""
        names = {name_of(code): code for code in self._catalogue.codes}
        short = {"Arabic": "arb", "Chinese": "cmn", "Greek": "ell", "Persian": "pes"}
        served = {name: code for name, code in short.items() if code in self._catalogue.codes}
        return {fold(name): code for name, code in (served | names).items()}

    @cached_property
    def _detector(self) -> Detector:
        return Detector(self._catalogue.codes)


def _explanation(matches: list[Match]) -> str:
    """The weightiest first, as in "gut -0.40 (good, negation); heute +0.02 (today)"."""
    totals: dict[tuple[str, str], float] = defaultdict(float)
    for match in matches:
        remarks = [gloss for gloss in match["glosses"][:1] if gloss != match["term"]]
        # Under a trained method, the model has changed every term.
        remarks += [rule for rule in (match["rule"] or "").split(", ") if rule not in ("", "model")]
        totals[match["term"], f" ({', '.join(remarks)})" * bool(remarks)] += match["contribution"]
    ranked = sorted(totals.items(), key=lambda item: -abs(item[1]))
    return "; ".join(
        f"{term} {total:+.2f}{why}" for (term, why), total in ranked if round(total, 2)
    )
