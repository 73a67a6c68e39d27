"""The charts that lessons, the game and the audit report share."""

from collections.abc import Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from brier_tui.pages.model import Axis, Bar, Bars, Chart, Series, Table


class Point(NamedTuple):
    """A group on the reliability diagram."""

    forecast: float
    frequency: float
    mark: str = "●"
    band: tuple[float, float] | None = None

    @property
    def strays(self) -> bool:
        return self.band is not None and not self.band[0] <= self.frequency <= self.band[1]


def unit_axis(label: str) -> Axis:
    return Axis(label, 0, 1, ((0, "0"), (0.5, "0.5"), (1, "1")))


def rounded_axis(label: str, low: float, high: float) -> Axis:
    """An axis that covers the range and ends on round numbers."""
    span = high - low or 1
    power = 10.0 ** floor(log10(span / 4))
    step = next(size * power for size in (1, 2, 2.5, 5, 10) if span <= 4.000001 * size * power)
    first = floor(low / step + 1e-9)
    last = max(ceil(high / step - 1e-9), first + 1)
    ticks = tuple((at * step, f"{at * step:.6g}") for at in range(first, last + 1))
    return Axis(label, first * step, last * step, ticks)


def reliability_diagram(points: Sequence[Point], table: Table, title: str = "Reliability") -> Chart:
    """Event frequency against forecast. A calibrated forecaster lies on the diagonal."""
    ends = tuple((point.forecast, end) for point in points for end in point.band or ())
    # A few rows are too coarse to show whether a point is in its band, so its mark says so.
    strays = [point for point in points if point.strays and point.mark == "●"]
    others = [point for point in points if point not in strays]

    def places(some: list[Point]) -> tuple[tuple[float, float], ...]:
        return tuple((point.forecast, point.frequency) for point in some)

    series = (
        Series("guide", ((0, 0), (1, 1)), tone="dim"),
        Series("band", ends, "95% band" if ends else "", "dim"),
        Series("points", places(strays), "outside" if strays else "", "warn", ("◆",) * len(strays)),
        Series("points", places(others), "", "accent", tuple(point.mark for point in others)),
    )
    return Chart(title, unit_axis("forecast"), unit_axis("frequency"), series, table)


def split_bars(
    terms: Sequence[float],
    figures: Sequence[str],
    names: Sequence[str] = ("REL", "RES"),
    title: str = "Values",
    note: str = "",
) -> Bars:
    """Start at UNC, step back by the credit, step on by the penalty, and arrive at BS.

    `terms` and their written `figures` come in the order REL, RES, UNC, BS.
    """
    _, credit, unc, score = terms
    bars = (
        Bar("  UNC", 0, unc, figures[2], "one"),
        Bar(f"− {names[1]}", unc - credit, unc, figures[1], "good", hollow=True),
        Bar(f"+ {names[0]}", unc - credit, score, figures[0], "warn"),
        Bar("= BS", 0, score, figures[3], "accent"),
    )
    # The scale moves in quarters, so that small edits move the bars and not the ruler.
    return Bars(title, bars, max(ceil(4 * max(unc, score) - 1e-9), 1) / 4, note)
