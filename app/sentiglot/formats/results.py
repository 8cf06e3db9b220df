"""Scored rows as a table: the user's columns, and then fields of each row's result."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import methodcaller
from typing import Any, NamedTuple

from sentiglot.errors import SentiglotError
from sentiglot.formats.layout import Row
from sentiglot.formats.writers import Batch, Column

Result = Mapping[str, Any]


class ResultColumn(NamedTuple):
    """A column, and how its value is taken from a result."""

    name: str
    type: type
    value: Callable[[Result], Any]


def _field(name: str, type_: type) -> list[ResultColumn]:
    return [ResultColumn(name, type_, methodcaller("get", name))]


def _probability(label: str) -> ResultColumn:
    return ResultColumn(f"p_{label}", float, lambda result: result["probabilities"][label])


def _explanation(result: Result) -> str:
    """The weightiest first, as in "gut -0.40 (good, negation); heute +0.02 (today)"."""
    totals: dict[tuple[str, str], float] = defaultdict(float)
    for match in result["matches"]:
        remarks = [gloss for gloss in match["glosses"][:1] if gloss != match["term"]]
        # Under a trained method, the model has changed every term.
        remarks += [rule for rule in (match["rule"] or "").split(", ") if rule not in ("", "model")]
        totals[match["term"], f" ({', '.join(remarks)})" * bool(remarks)] += match["contribution"]
    totals["(context)", ""] = result.get("context", 0)
    ranked = sorted(totals.items(), key=lambda item: -abs(item[1]))
    return "; ".join(
        f"{term} {total:+.2f}{why}" for (term, why), total in ranked if round(total, 2)
    )


def _sentences(result: Result) -> str:
    """Each by its first and last place, as in "0-12 positive +0.61; 13-30 negative -0.40"."""
    return "; ".join(map("{start}-{end} {label} {score:+.2f}".format_map, result["sentences"]))


def _toward(target: str, field: str, type_: type) -> ResultColumn:
    """It has a gap where the text does not name the target."""

    def value(result: Result) -> Any:
        return next((one[field] for one in result["targets"] if one["target"] == target), None)

    return ResultColumn(f"{target}_{field}", type_, value)


# The columns for each field of a result. A field that is an object has one for each of its keys.
FIELDS = {
    "label": _field("label", str),
    "score": _field("score", float),
    "probabilities": [_probability(label) for label in ("negative", "neutral", "positive")],
    "language": _field("language", str),
    "language_confidence": _field("language_confidence", float),
    "method": _field("method", str),
    "coverage": _field("coverage", float),
    "positive": _field("positive", float),
    "negative": _field("negative", float),
    "matches": [ResultColumn("matches", str, _explanation)],
    "sentences": [ResultColumn("sentences", str, _sentences)],
    "mixed": _field("mixed", bool),
}


class ScoredTable:
    """Lays out rows and their results for any of the `writers`."""

    def __init__(
        self, header: Sequence[str], fields: Sequence[str], targets: Iterable[str] = ()
    ) -> None:
        if unknown := [field for field in fields if field not in FIELDS]:
            raise SentiglotError(f"{unknown[0][:40]!r} is no field. Use {', '.join(FIELDS)}.")
        self._ours = [column for field in dict.fromkeys(fields) for column in FIELDS[field]]
        for target in targets:
            self._ours += [_toward(target, "label", str), _toward(target, "score", float)]
        theirs = _renamed(header, [column.name.lower() for column in self._ours])
        self.columns = [Column(name, str) for name in theirs]
        self.columns += [Column(column.name, column.type) for column in self._ours]

    def batch(self, rows: Sequence[Row], results: Sequence[Result | None]) -> Batch:
        """A row that has no result has gaps in our columns."""
        ours = [[result and column.value(result) for result in results] for column in self._ours]
        return [*zip(*(cells for _, cells in rows), strict=True), *ours]


def _renamed(header: Sequence[str], ours: Sequence[str]) -> list[str]:
    """The user's names, making way for ours.

    >>> _renamed(["Label", "score", "input_score"], ["label", "score"])
    ['input_Label', 'input_input_score', 'input_score']
    """
    given, names = set(header), list(header)
    for at, name in enumerate(header):
        if name.lower() in ours:
            while name in given:
                name = f"input_{name}"
            names[at] = name
    return names
