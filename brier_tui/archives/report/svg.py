"""Charts, bars and histograms as inline SVG. The page's style sheet gives them their colours."""

from collections.abc import Iterator
from html import escape

from brier_tui.pages.charts import rounded_axis
from brier_tui.pages.model import Axis, Bars, Chart, Histogram, Series
from brier_tui.pages.text import printable

_WIDTH, _HEIGHT = 440, 330
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 426, 32, 286
_BAR_PITCH, _BAR_LEFT = 24, 150
_LEGEND_LEFT, _LEGEND_PITCH = 120, 108


def safe(text: str) -> str:
    return escape(printable(text))


def _svg(title: str, height: int, shapes: Iterator[str]) -> str:
    frame = f'viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{safe(title)}"'
    return f"<svg {frame}>{''.join(shapes)}</svg>"


def _text(x: float, y: float, words: str, anchor: str = "middle", tone: str = "dim") -> str:
    place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
    return f'<text {place} class="{tone}">{safe(words)}</text>'


def _rect(x: float, y: float, width: float, height: float, classes: str) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect x="{x:.1f}" y="{y:.1f}" {size} class="{classes}"/>'


def _line(points: list[tuple[float, float]], classes: str) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" class="{classes}"/>'


def _across(axis: Axis, value: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * (value - axis.low) / (axis.high - axis.low)


def _up(axis: Axis, value: float) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * (value - axis.low) / (axis.high - axis.low)


def _axes(x: Axis, y: Axis) -> Iterator[str]:
    for value, label in y.ticks:
        yield _line([(_LEFT, _up(y, value)), (_RIGHT, _up(y, value))], "grid")
        yield _text(_LEFT - 9, _up(y, value) + 4, label, "end")
    for value, label in x.ticks:
        yield _line([(_across(x, value), _TOP), (_across(x, value), _BOTTOM)], "grid")
        yield _text(_across(x, value), _BOTTOM + 19, label)
    yield _text((_LEFT + _RIGHT) / 2, _HEIGHT - 5, x.label)
    yield _text(4, 14, y.label, "start")


def _mark(x: float, y: float, series: Series) -> str:
    if "◆" in series.marks:
        return f'<path d="M{x:.1f} {y - 6:.1f}l6 6-6 6-6-6z" class="{series.tone}"/>'
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4.5" class="{series.tone}"/>'


def _legend(chart: Chart) -> Iterator[str]:
    labelled = (series for series in chart.series if series.label)
    for x, series in zip(range(_LEGEND_LEFT, _WIDTH, _LEGEND_PITCH), labelled, strict=False):
        if series.kind == "points":
            yield _mark(x + 6, 10, series)
        elif series.kind == "band":
            yield _rect(x, 4, 10, 12, "band dim")
        else:
            yield _rect(x, 9, 12, 2, series.tone)
        yield _text(x + 17, 14, series.label, "start")


def _series(chart: Chart, series: Series) -> Iterator[str]:
    points = [(_across(chart.x, x), min(_up(chart.y, y), 1e5)) for x, y in series.points]
    if series.kind == "points":
        yield from (_mark(x, y, series) for x, y in points)
    elif series.kind == "band":
        for (x, low), (_, high) in zip(points[::2], points[1::2], strict=True):
            yield _rect(x - 5, high - 1, 10, low - high + 2, f"band {series.tone}")
    else:
        # An inner picture clips a curve that leaves the axes.
        box = (0, 0, _WIDTH, _BOTTOM + 2)
        yield '<svg x="{}" y="{}" width="{}" height="{}">'.format(*box)
        yield _line(points, f"{series.kind} {series.tone}") + "</svg>"


def chart_svg(chart: Chart) -> str:
    def shapes() -> Iterator[str]:
        yield from _axes(chart.x, chart.y)
        for series in chart.series:
            yield from _series(chart, series)
        yield from _legend(chart)

    return _svg(chart.title, _HEIGHT, shapes())


def histogram_svg(histogram: Histogram) -> str:
    """Each label stands at the left edge of its bar."""
    x = Axis("forecast", 0, len(histogram.counts), tuple(enumerate((*histogram.labels, "1"))))
    y = rounded_axis("cases", 0, max(*histogram.counts, 4))
    y = y._replace(ticks=tuple((at, _count(at)) for at, _ in y.ticks))

    def shapes() -> Iterator[str]:
        yield from _axes(x, y)
        for at, count in enumerate(histogram.counts):
            left, right, top = _across(x, at), _across(x, at + 1), _up(y, count)
            yield _rect(left + 1, top, right - left - 2, _BOTTOM - top, "one")
            yield _text((left + right) / 2, top - 4, _count(count))

    return _svg(histogram.title, _HEIGHT, shapes())


def _count(count: float) -> str:
    if count < 10_000:
        return f"{count:g}"
    return f"{count / 1e3:.3g}k" if count < 999_500 else f"{count / 1e6:.3g}M"


def bars_svg(bars: Bars) -> str:
    scale = (_RIGHT - _BAR_LEFT) / bars.high

    def shapes() -> Iterator[str]:
        for at, bar in enumerate(bars.bars):
            top = at * _BAR_PITCH
            yield _text(46, top + 16, bar.label, "end", "text")
            yield _text(_BAR_LEFT - 16, top + 16, bar.figure, "end", "text")
            left, width = _BAR_LEFT + bar.start * scale, max((bar.end - bar.start) * scale, 0.5)
            yield _rect(left, top + 4, width, 16, bar.tone + " hollow" * bar.hollow)

    return _svg(bars.title, len(bars.bars) * _BAR_PITCH, shapes())
