"""From tallies to the groups of a summary, each with its shares and its drivers."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from sentiglot.summaries import shares
from sentiglot.summaries.options import SummaryOptions
from sentiglot.summaries.results import SPLITS, Driver, Group, Totals
from sentiglot.summaries.tally import Tally

# A value for each of `SPLITS`, which is None where the summary is not split by it.
Key = tuple[Any, ...]
Tallies = defaultdict[Key, Tally]

# What is summed over, from the narrowest to the widest. Targets are never summed, because one text
# may count for several.
_OVER_PERIODS, _OVER_GROUPS = ("period",), ("group", "language")
_OVER_ALL = (*_OVER_GROUPS, *_OVER_PERIODS)


def groups_and_totals(
    tallies: Tallies, splits: list[str], glosses: Mapping[str, list[str]], options: SummaryOptions
) -> dict[str, Any]:
    """The fields `groups` and, if it is asked for, `totals`."""

    @cache
    def summed(over: tuple[str, ...]) -> Tallies:
        sums: Tallies = defaultdict(Tally)
        for key, tally in tallies.items():
            sums[_without(key, over)].merge(tally)
        return sums

    has_labels = any(tally.sample for tally in tallies.values())

    def groups(over: tuple[str, ...]) -> list[Group]:
        level, found = summed(over) if over else tallies, []
        for key in sorted(level, key=_order):
            tally, wider = level[key], []
            if has_labels:
                widenings = [_OVER_ALL] if over else [_OVER_PERIODS, _OVER_ALL]
                wider = [summed(more)[_without(key, more)] for more in widenings]
            named = zip(SPLITS, key, strict=True)
            group = Group({name: value for name, value in named if name in {*splits} - {*over}})
            group.update(_figures(tally, wider), drivers=_drivers(tally, glosses, options))
            found.append(group)
        return found

    if not options["totals"]:
        return {"groups": groups(())}
    levels = {"all": _OVER_ALL, "groups": _OVER_PERIODS, "periods": _OVER_GROUPS}
    totals = Totals({name: groups(over) for name, over in levels.items()})
    return {"groups": groups(()), "totals": totals}


def _without(key: Key, over: Collection[str]) -> Key:
    return tuple(None if name in over else value for name, value in zip(SPLITS, key, strict=True))


def _order(key: Key) -> list[tuple[bool, bool, Any]]:
    """Numbers, then names, then the texts that have no group."""
    return [(value is None, isinstance(value, str), value) for value in key]


def _figures(tally: Tally, wider: list[Tally]) -> dict[str, Any]:
    """The narrowest group with enough labels gives the correction, or else the widest."""
    enough = (
        one for one in (tally, *wider) if one.labelled >= min(shares.FEWEST_LABELS, one.texts)
    )
    source = next(enough, wider[-1] if wider else tally)
    if not source.labelled:
        correction, found = None, shares.uncorrected(tally)
    elif source.texts == tally.texts:
        correction, found = "own", shares.corrected(tally)
    else:
        correction, found = "borrowed", shares.borrowed(tally, source)
    return {
        "texts": tally.texts,
        "labelled": tally.labelled,
        "correction": correction,
        "score": round(tally.score / tally.texts, 4) + 0.0,
        "shares": found,
    }


def _drivers(
    tally: Tally, glosses: Mapping[str, list[str]], options: SummaryOptions
) -> list[Driver]:
    drivers = []
    for name in tally.ranked()[: options["drivers"]]:
        term = tally.terms[name]
        driver = Driver(
            term=name,
            texts=term.texts,
            contribution=round(term.contribution / tally.texts, 4) + 0.0,
            glosses=list(glosses.get(name, ())),
            example=term.example,
        )
        if term.example_id is not None:
            driver["example_id"] = term.example_id
        drivers.append(driver)
    return drivers
