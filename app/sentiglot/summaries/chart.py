"""Drawing a summary with Matplotlib, which the extra `plot` installs."""

import warnings
from collections import defaultdict
from importlib.util import find_spec
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from sentiglot.errors import SentiglotError
from sentiglot.summaries.periods import start_of
from sentiglot.summaries.results import CLASSES, SPLITS, Group, Summary

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FORMATS = ("png", "svg", "pdf")
# Okabe and Ito's colours, which readers who are colour-blind can tell apart.
_COLOURS = {"negative": "#d55e00", "neutral": "#999999", "positive": "#0072b2"}
_MOST_TRENDS, _MOST_BARS, _TRENDS_ACROSS = 12, 30, 3
_MOST_GAPS = 3
_Series = dict[str, list[Group]]


def format_of(path: Path) -> str:
    """The kind of picture that a name asks for. Call it first, to fail before any long work."""
    if (format_ := path.suffix.lower()[1:]) not in _FORMATS:
        raise SentiglotError(f"{path} names no picture. End it in .png, .svg or .pdf.")
    if find_spec("matplotlib") is None:
        raise SentiglotError("A chart needs Matplotlib. Run: pip install 'sentiglot[plot]'")
    return format_


def draw(summary: Summary) -> tuple["Figure", list[str]]:
    """Each group's trend, or without periods its bar. The remarks say what is left out."""
    from matplotlib.figure import Figure

    series: _Series = defaultdict(list)
    for group in summary.groups:
        series[_name(group)].append(group)
    has_periods = "period" in summary.groups[0]
    most = _MOST_TRENDS if has_periods else _MOST_BARS
    largest = sorted(series, key=lambda name: -sum(group.texts for group in series[name]))[:most]
    figure = Figure(layout="constrained", dpi=150)
    (_draw_trends if has_periods else _draw_bars)(figure, {one: series[one] for one in largest})
    handles, labels = figure.axes[0].get_legend_handles_labels()
    is_corrected = any(group.correction for group in summary.groups)
    covers = "corrected by a labelled sample" if is_corrected else "for chance alone"
    title = f"Share of texts, with 95% intervals ({covers})"
    figure.legend(handles, labels, title=title, loc="outside upper center", ncols=3, frameon=False)
    left_out = f"The chart shows the {most} largest of {len(series):,} groups."
    return figure, [left_out] * (len(series) > most)


def save(figure: "Figure", file: IO[bytes], format_: str) -> list[str]:
    """An SVG keeps its text as text, so the viewer's fonts draw any script."""
    from matplotlib import rc_context

    with warnings.catch_warnings(record=True) as caught, rc_context({"svg.fonttype": "none"}):
        warnings.simplefilter("always")
        figure.savefig(file, format=format_)
    lacks_letters = format_ != "svg" and any("Glyph" in str(one.message) for one in caught)
    return ["The chart's font lacks some letters. A chart in .svg shows them."] * lacks_letters


def _name(group: Group) -> str:
    values = [group[name] for name in SPLITS[:-1] if name in group]
    return ", ".join("(none)" if value is None else str(value) for value in values) or "All texts"


def _title(name: str, groups: list[Group]) -> str:
    short = "".join(letter if letter.isprintable() else " " for letter in name[:31])
    return f"{short[:29] + '…' if len(short) > 30 else short} ({sum(g.texts for g in groups):,})"


def _shares(groups: list[Group], name: str) -> list[list[float]]:
    """The estimates of one class, and their lows and highs."""
    return [[group.shares[name][end] for group in groups] for end in ("estimate", "low", "high")]


def _draw_trends(figure: Any, series: _Series) -> None:
    from matplotlib.ticker import PercentFormatter

    periods = sorted({group["period"] for groups in series.values() for group in groups})
    ticks = _spread_out(periods)
    across = min(len(series), _TRENDS_ACROSS)
    down = -(-len(series) // across)
    figure.set_size_inches(max(8, 4 * across), 1.5 + 2.7 * down)
    for place, (name, groups) in enumerate(series.items(), 1):
        axes = figure.add_subplot(down, across, place, sharex=next(iter(figure.axes), None))
        times = [start_of(group["period"]) for group in groups]
        for label in ("negative", "positive"):
            estimates, lows, highs = _shares(groups, label)
            colour, marker = _COLOURS[label], "." if len(times) < 60 else ""
            axes.plot(times, estimates, color=colour, marker=marker, label=label)
            # A band between fewer than two points would have no width.
            shade = axes.fill_between if len(times) > 1 else axes.vlines
            shade(times, lows, highs, color=colour, alpha=0.2)
        axes.set_xticks(list(map(start_of, ticks)), [name.replace("T", "\n") for name in ticks])
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.set_ylim(0, 1)
        axes.set_title(_title(name, groups), loc="left", parse_math=False)
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.3)


def _spread_out(periods: list[str]) -> list[str]:
    """A few periods whose names have room on an axis, even if some lie far from the others."""
    ticks, gap = periods[:1], (start_of(periods[-1]) - start_of(periods[0])) / _MOST_GAPS
    for period in periods[1:]:
        if start_of(period) - start_of(ticks[-1]) >= gap:
            ticks.append(period)
    return ticks


def _draw_bars(figure: Any, series: _Series) -> None:
    from matplotlib.ticker import PercentFormatter

    figure.set_size_inches(8, 1.6 + 0.6 * len(series))
    axes, groups = figure.add_subplot(), [group for (group, *_) in series.values()]
    for step, label in enumerate(CLASSES, -1):
        estimates, lows, highs = _shares(groups, label)
        places = [row + 0.27 * step for row in range(len(groups))]
        axes.barh(places, estimates, 0.27, color=_COLOURS[label], label=label)
        axes.hlines(places, lows, highs, color="black", linewidth=1)
    axes.set_yticks(
        range(len(groups)), list(map(_title, series, series.values())), parse_math=False
    )
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlim(0, 1)
    axes.invert_yaxis()
    axes.spines[["top", "right"]].set_visible(False)
