"""Takes texts a batch at a time, keeps a tally for each group, and makes the summary of those."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import repeat
from typing import TYPE_CHECKING, Any

from sentiglot.errors import SentiglotError
from sentiglot.lexicons import DEFAULT_LEXICON
from sentiglot.options import check_count
from sentiglot.scoring.results import Failed, Result
from sentiglot.summaries.groups import Key, Tallies, groups_and_totals
from sentiglot.summaries.options import split_options
from sentiglot.summaries.periods import Periods
from sentiglot.summaries.results import SPLITS, LeftOut, Summary
from sentiglot.summaries.rows import GroupNames, Rows, check_labels, read_group, read_label
from sentiglot.summaries.tally import Tally

if TYPE_CHECKING:
    from sentiglot.analyser import Analyser


# How many terms and examples all groups together keep. Trimming starts at twice as many terms.
_TERMS, _EXAMPLES = 100_000, 20_000


class Summariser:
    """`score` scores items, `count` takes them with their results, and `summary` tells of all."""

    def __init__(self, analyser: "Analyser", options: Mapping[str, Any]) -> None:
        own, self.scoring = split_options(options)
        self.options = own
        self.analyser = analyser
        # This refuses an unknown language or method at once. Other processes can call `score` too.
        self.score = partial(_score, analyser, self.scoring, own["drivers"] > 0)
        self.score([])
        every, zone, order = own["every"], own["timezone"], own["date_order"]
        self.periods = Periods(every, zone, order) if every else None
        self.tallies: Tallies = defaultdict(Tally)
        self.glosses: dict[str, list[str]] = {}
        self.group_names, self._untrimmed = GroupNames(), 0
        self._labels_given: set[Any] = set()
        # The fields that the summary is split by. Groups and targets show when the first comes.
        self.splits = {"period"} if every else set()
        self.splits |= {"language"} if self.options["by_language"] else set()

    def summarise(self, batches: Iterable[Rows]) -> Summary:
        """Scores and counts all the rows, and names the faulty ones in the summary."""
        errors, done = [], 0
        for rows in batches:
            left_out = self.count(rows, self.score(rows.items))
            errors += [LeftOut(one, index=done + one.index) for one in left_out]
            done += len(rows.items)
        return Summary(self.summary(), errors=errors)

    def count(self, rows: Rows, results: Sequence[Result | Failed | None]) -> list[LeftOut]:
        """Counts rows that have been scored, and returns the faulty ones. None is passed over."""
        self.splits |= set() if rows.group is None else {"group"}
        periods, by_language, left_out = self.periods, self.options["by_language"], []
        columns = [repeat(None) if column is None else column for column in rows[1:]]
        for place, (result, item, group, time, label) in enumerate(
            zip(results, rows.items, *columns, strict=False)
        ):
            if result is None:
                continue
            if "error" in result:
                left_out.append(LeftOut(result, index=place))
                continue
            text = item if isinstance(item, str) else item["text"]
            try:
                if not text or text.isspace():
                    raise SentiglotError("The text is empty.")
                group = None if group is None else read_group(group, self.group_names)
                period = periods.of(time) if periods else None
                label = None if label is None else self._read_label(label)
            except SentiglotError as error:
                id_ = {"id": result["id"]} if "id" in result else {}
                left_out.append(LeftOut(Failed.of(error), index=place, **id_))
                _drop_drivers(result)
                continue
            language = result["language"] if by_language else None
            if "targets" in result:
                self._count_targets((group, None, language, period), result, text, label)
            else:
                self._count((group, None, language, period), result, result, text, label)
        # Looking at every group after each batch would take quadratic time where groups are many.
        self._untrimmed += len(results)
        if self._untrimmed >= len(self.tallies):
            self._trim()
        return left_out

    def summary(self) -> Summary:
        self._check_size()
        check_labels(self._labels_given)
        tallies = self.tallies
        if self.periods and any(type(key[-1]) is tuple for key in tallies):
            tallies = defaultdict(Tally)
            for (*others, period), tally in self.tallies.items():
                tallies[*others, self.periods.settled(period)].merge(tally)
        splits = [name for name in SPLITS if name in self.splits]
        found = groups_and_totals(tallies, splits, self.glosses, self.options)
        return Summary(release=self.analyser.release, **found, errors=[])

    def _read_label(self, given: Any) -> str | None:
        if label := read_label(given):
            self._labels_given.add(given)
        return label

    def _trim(self) -> None:
        """Forgets each group's faintest terms, so that memory does not grow with the texts."""
        self._untrimmed, sizes = 0, [len(tally.terms) for tally in self.tallies.values()]
        if sum(sizes) <= 2 * self._room(_TERMS):
            return
        terms, examples = (_quota(sorted(sizes), self._room(one)) for one in (_TERMS, _EXAMPLES))
        for tally in self.tallies.values():
            tally.trim(terms, examples)
        kept = set().union(*(tally.terms for tally in self.tallies.values()))
        self.glosses = {term: glosses for term, glosses in self.glosses.items() if term in kept}

    def _check_size(self) -> None:
        """A service limits the matches in an answer. A group is as long as ten, a driver as two."""
        most, listed = self.analyser.limits.matches, self.options["drivers"]
        check_count(len(self.tallies), most // 10, "groups and periods")
        drivers = sum(min(len(tally.terms), listed) for tally in self.tallies.values())
        check_count(drivers, most // 2, "drivers")

    def _room(self, least: int) -> int:
        """However many groups there are, each has room for twice the drivers that it lists."""
        return max(least, 2 * self.options["drivers"] * len(self.tallies))

    def _count_targets(self, key: Key, result: Any, text: str, label: str | None) -> None:
        """A label is of a whole text, so it tells of a target only if the text names no other."""
        self.splits.add("target")
        result.pop("drivers", None)
        label = label if len(result["targets"]) == 1 else None
        for target in result["targets"]:
            self._count((key[0], target["target"], *key[2:]), target, result, text, label)

    def _count(self, key: Key, verdict: Any, result: Any, text: str, label: str | None) -> None:
        for term, word, _, _ in verdict.get("drivers", ()):
            if term not in self.glosses:
                self.glosses[term] = self._glosses(word, term != word, result["language"])
        tally = self.tallies[key]
        tally.add(verdict, text, result.get("id"))
        if label:
            tally.add_label(verdict, label)

    def _glosses(self, word: str, is_negated: bool, language: str) -> list[str]:
        lexicon = self.scoring.get("lexicon", DEFAULT_LEXICON)
        glosses = self.analyser.scorer(language, lexicon).lookup(word).glosses
        return [f"not {gloss}" for gloss in glosses] if is_negated else glosses


def _score(
    analyser: "Analyser", options: Mapping[str, Any], drivers: bool, items: list[Any]
) -> list[Result | Failed]:
    return analyser.batch(items, options).score(drivers=drivers)


def _drop_drivers(result: Any) -> None:
    for verdict in (result, *result.get("targets", ())):
        verdict.pop("drivers", None)


def _quota(sizes: list[int], room: int) -> int:
    """The most that each may keep of these ascending sizes, if the small ones keep all theirs.

    >>> _quota([1, 10, 10], 9), _quota([1, 2], 9)
    (4, 9)
    """
    left = room
    for done, size in enumerate(sizes):
        if size > (even := left // (len(sizes) - done)):
            return even
        left -= size
    return room
