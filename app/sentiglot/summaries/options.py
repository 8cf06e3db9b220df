"""What a caller may ask of a summary, beside the options of scoring."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, cast, get_args, get_type_hints

from sentiglot.errors import SentiglotError
from sentiglot.options import OPTIONS, Option, ScoreOptions, refuse_unknown, shown

Every = Literal["hour", "day", "week", "month", "quarter", "year"]
DateOrder = Literal["day_first", "month_first"]
MOST_DRIVERS = 100


class SummaryOptions(ScoreOptions, total=False):
    """The keywords of `sentiglot.summarise`, which are also fields of /v1/summarise."""

    every: Annotated[Every | None, Option(None, "Splits the summary by each item's `time`.")]
    timezone: Annotated[str, Option("UTC", "Whose days count, as in `America/New_York`.")]
    date_order: Annotated[
        DateOrder | None, Option(None, "Of dates such as 03/04/2026. By default the others tell.")
    ]
    by_language: Annotated[bool, Option(False, "Splits the summary by language.")]
    drivers: Annotated[int, Option(10, f"How many each group lists, up to {MOST_DRIVERS}.")]
    totals: Annotated[bool, Option(False, "Adds the summaries over all groups and all periods.")]


SUMMARY_OPTIONS: dict[str, tuple[Any, Option]] = {
    name: get_args(hint)
    for name, hint in get_type_hints(SummaryOptions, include_extras=True).items()
    if name not in OPTIONS
}


def split_options(given: Mapping[str, Any]) -> tuple[SummaryOptions, ScoreOptions]:
    """Every option of the summary itself, checked, and those of scoring that were given."""
    refuse_unknown(given, [*SUMMARY_OPTIONS, *OPTIONS], "an option")
    own = {name: given.get(name, option.default) for name, (_, option) in SUMMARY_OPTIONS.items()}
    for name, choices in (("every", get_args(Every)), ("date_order", get_args(DateOrder))):
        if own[name] is not None and own[name] not in choices:
            raise SentiglotError(f"`{name}` is {shown(own[name])}. Use {', '.join(choices)}.")
    if type(drivers := own["drivers"]) is not int or not 0 <= drivers <= MOST_DRIVERS:
        raise SentiglotError(f"`drivers` is {shown(drivers)}. Use 0 to {MOST_DRIVERS}.")
    scoring = {name: value for name, value in given.items() if name in OPTIONS}
    return cast(SummaryOptions, own), cast(ScoreOptions, scoring)
