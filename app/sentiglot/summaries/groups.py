"""From tallies to the groups of a summary, each with its shares and its drivers."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from sentiglot.summaries.options import SummaryOptions
from sentiglot.summaries.results import SPLITS, Driver, Group, Totals
from sentiglot.summaries.shares import shares_of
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
            tally = own_group = everything = level[key]
            if has_labels:
                own_group, everything = (
                    summed(more)[_without(key, more)]
                    for more in (tuple(sorted({*over, *_OVER_PERIODS})), _OVER_ALL)
                )
            named = zip(SPLITS, key, strict=True)
            group = Group({name: value for name, value in named if name in {*splits} - {*over}})
            group.update(
                _figures(tally, own_group, everything), drivers=_drivers(tally, glosses, options)
            )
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


def _figures(tally: Tally, own_group: Tally, everything: Tally) -> dict[str, Any]:
    shares, correction = shares_of(tally, own_group, everything)
    return {
        "texts": tally.texts,
        "labelled": tally.labelled,
        "correction": correction,
        "score": round(tally.score / tally.texts, 4) + 0.0,
        "shares": shares,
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
