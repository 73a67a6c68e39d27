"""Charts, bars and histograms in character cells."""

from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from brier_tui.drawing.spans import Line, Span, cells, gap, pad, width_of
from brier_tui.pages.model import Axis, Bars, Chart, Histogram, Series

_BRAILLE_BITS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
# For each line in turn. The first is the legend's sign for a line, and none is a point's mark.
_ASCII_INKS = "=+x~"
_EIGHTHS = " ▁▂▃▄▅▆▇█"

# The letter and the style of each cell of a row that has any.
_Inked = dict[int, tuple[str, str]]


def _share(axis: Axis, value: float) -> float:
    return (value - axis.low) / (axis.high - axis.low)


class _Area(NamedTuple):
    """The cells inside the axes."""

    x: Axis
    y: Axis
    width: int
    height: int

    def place(self, point: tuple[float, float]) -> tuple[float, float]:
        across, up = _share(self.x, point[0]), _share(self.y, point[1])
        return across * (self.width - 1) + 0.5, (1 - up) * (self.height - 1) + 0.5


@lru_cache(maxsize=8)
def _traced(series: Series, area: _Area) -> dict[tuple[int, int], int]:
    """A line as the braille dots of each cell, two across and four down."""
    # A guide is drawn sparsely, so that it reads as background.
    density = 1 if series.kind == "guide" else 2
    dots: dict[tuple[int, int], int] = {}
    for (x0, y0), (x1, y1) in pairwise(map(area.place, series.points)):
        y0, y1 = (min(max(y, -area.height), 2 * area.height) for y in (y0, y1))
        steps = max(1, ceil(density * max(abs(x1 - x0), 2 * abs(y1 - y0))))
        for step in range(steps + 1):
            x, y = x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps
            at = int(x // 1), int(y // 1)
            dots[at] = dots.get(at, 0) | _BRAILLE_BITS[int(x % 1 * 2) % 2][int(y % 1 * 4) % 4]
    return dots


def _row(inked: _Inked, width: int) -> Line:
    """Only inked cells are visited: in a large window, most of a plot is empty."""
    spans, used = [], 0
    for x, (letter, style) in sorted(inked.items()):
        if x > used:
            spans.append(gap(x - used))
        elif spans and spans[-1].style == style:
            letter = spans.pop().text + letter
        spans.append(Span(letter, style))
        used = x + 1
    return (*spans, gap(width - used))


@lru_cache(maxsize=4)  # a key often moves only marks, over lines that stay as they are
def _lined(lines: tuple[Series, ...], area: _Area, ascii_only: bool) -> list[tuple[_Inked, Line]]:
    """Each row's dots, and its look where no mark lies over them."""
    dots: dict[tuple[int, int], tuple[int, str]] = {}
    for series in lines:
        for at, bits in _traced(series, area).items():
            under, tone = dots.get(at, (0, "dim"))
            # A cell has one colour. Where lines meet, both keep their dots; a guide gives way.
            dots[at] = (bits if tone == "dim" != series.tone else bits | under, series.tone)
    tones = dict.fromkeys(series.tone for series in lines if series.tone != "dim")
    inks: dict[str, str] = dict(zip(tones, _ASCII_INKS, strict=False))
    rows: list[_Inked] = [{} for _ in range(area.height)]
    for (x, y), (bits, tone) in dots.items():
        if 0 <= x < area.width and 0 <= y < area.height:
            rows[y][x] = (inks.get(tone, ".") if ascii_only else chr(0x2800 + bits), tone)
    return [(row, _row(row, area.width)) for row in rows]


class _Plot:
    """The marks on an area."""

    def __init__(self, chart: Chart, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.area = _Area(chart.x, chart.y, width, height)
        self.marks: dict[tuple[int, int], tuple[str, str]] = {}

    def cell(self, point: tuple[float, float]) -> tuple[int, int]:
        x, y = self.area.place(point)
        return int(x // 1), int(y // 1)

    def band(self, series: Series) -> None:
        for low, high in zip(series.points[::2], series.points[1::2], strict=True):
            (x, bottom), (_, top) = self.cell(low), self.cell(high)
            for y in range(top, bottom + 1):
                self.marks[x, y] = ("░", series.tone)

    def points(self, series: Series) -> None:
        taken: set[tuple[int, int]] = set()
        marks = series.marks or ("●",) * len(series.points)
        for point, mark in zip(series.points, marks, strict=True):
            x, y = self.cell(point)
            x = min(x, self.width - len(mark))
            if mark.isalnum() and (x, y) in taken:  # two names in one cell stand side by side
                x += 1 if x + len(mark) < self.width else -len(mark)
            for offset, letter in enumerate(mark):
                self.marks[x + offset, y] = (letter, f"{series.tone} title")
                taken.add((x + offset, y))

    def name(self, series: Series, sign: str, rank: int) -> None:
        """Stamp a line with its sign, so that colour is not all that tells the lines apart."""
        inside = [at for at in map(self.cell, series.points) if 0 <= at[1] < self.height]
        for share in (0.12, 0.72) if inside else ():
            at = inside[int(len(inside) * (share + 0.06 * (rank % 4)))]
            self.marks.setdefault(at, (sign, f"{series.tone} title"))

    def rows(self, lines: tuple[Series, ...], ascii_only: bool) -> list[Line]:
        marked: dict[int, _Inked] = {}
        for (x, y), mark in self.marks.items():
            if 0 <= x < self.width:
                marked.setdefault(y, {})[x] = mark
        return [
            _row(dots | marked[y], self.width) if y in marked else plain
            for y, (dots, plain) in enumerate(_lined(lines, self.area, ascii_only))
        ]


def _signs(chart: Chart) -> list[tuple[Series, str]]:
    """Each labelled series and the sign that it has in the legend."""
    labelled = [series for series in chart.series if series.label]
    lines = [series for series in labelled if series.kind == "line"]
    signs = {"band": "░", "guide": "·", "points": "●", "line": "━"}
    return [
        (series, str(lines.index(series) + 1))
        if series in lines and len(lines) > 1
        else (series, series.marks[0] if series.marks else signs[series.kind])
        for series in labelled
    ]


def chart_heading(chart: Chart, width: int) -> list[Line]:
    """The upright axis's name, then the legend, on as few rows as hold them."""
    rows: list[Line] = [(Span(f"↑ {chart.y.label}", "dim"),)]
    for series, sign in _signs(chart):
        entry = Span(f"{sign} {series.label}", series.tone)
        if width_of(rows[-1]) + 2 + cells(entry.text) <= width:
            rows[-1] += (gap(2), entry)
        else:
            rows.append((entry,))
    return rows


def _level_axis(axis: Axis, width: int) -> Line:
    """The tick labels are set into the line, which saves a row."""
    spans: list[Span] = []
    used = 0
    for value, label in axis.ticks:
        centre = int(_share(axis, value) * (width - 1) + 0.5)
        start = min(max(centre - len(label) // 2, 0), width - len(label))
        if start > used or not spans:
            spans += [Span("─" * (start - used), "border"), Span(label, "dim")]
            used = start + len(label)
    return (*spans, Span("─" * (width - used), "border"))


def draw_chart(chart: Chart, width: int, height: int, ascii_only: bool) -> list[Line]:
    heading = chart_heading(chart, width)
    margin = max((len(label) for _, label in chart.y.ticks), default=0)
    plot = _Plot(chart, width - margin - 1, max(height - len(heading) - 1, 2))
    marking = {"band": plot.band, "points": plot.points}
    lines = tuple(series for series in chart.series if series.kind not in marking)
    for series in chart.series:
        if series.kind in marking:
            marking[series.kind](series)
    for rank, (series, sign) in enumerate(_signs(chart)):
        if series.kind == "line" and sign.isdigit():
            plot.name(series, sign, rank)
    ticks = {plot.cell((chart.x.low, value))[1]: label for value, label in chart.y.ticks}
    edges = {y: (Span(ticks[y].rjust(margin), "dim"), Span("┤", "border")) for y in ticks}
    bare = (Span(" " * margin, "dim"), Span("│", "border"))
    rows = [edges.get(y, bare) + row for y, row in enumerate(plot.rows(lines, ascii_only))]
    foot = (gap(margin), Span("└", "border"), *_level_axis(chart.x, plot.width))
    return [*heading, *rows, foot]


def bars_margins(bars: Bars) -> tuple[int, int]:
    """The widths of the labels and of the figures."""
    return (
        max((cells(bar.label) for bar in bars.bars), default=0),
        max(6, max((cells(bar.figure) for bar in bars.bars), default=0)),
    )


def draw_bars(bars: Bars, width: int) -> list[Line]:
    labels, figures = bars_margins(bars)
    reach = max(width - labels - figures - 3, 1)
    lines: list[Line] = []
    for bar in bars.bars:
        start, end = (
            min(max(round(reach * at / (bars.high or 1)), 0), reach) for at in (bar.start, bar.end)
        )
        if end == start and bar.end > bar.start:  # small is not nothing
            start, end = (start, end + 1) if end < reach else (start - 1, end)
        lines.append(
            (
                Span(pad(bar.label, labels + 1)),
                Span(pad(bar.figure, figures, right=True), "strong"),
                gap(2 + start),
                Span(("▒" if bar.hollow else "▇") * (end - start), bar.tone),
            )
        )
    return lines


def draw_histogram(histogram: Histogram, width: int, height: int) -> list[Line]:
    pitch = max(width // max(len(histogram.counts), 1), 1)
    thick = max(pitch - 1, 1)
    tallest = max(histogram.counts, default=0) or 1
    rows = max(height - 2, 1)
    eighths = [ceil(8 * rows * count / tallest) for count in histogram.counts]
    figures = [f"{count}" if count else "" for count in histogram.counts]
    if all(len(figure) <= thick for figure in figures):
        top = "".join(figure.center(thick).ljust(pitch) for figure in figures).rstrip()
    else:
        top = f"↑ count, up to {tallest:,}"
    lines: list[Line] = [(Span(top, "dim"),)]
    for row in reversed(range(rows)):
        blocks = (_EIGHTHS[min(max(level - 8 * row, 0), 8)] * thick for level in eighths)
        lines.append((Span("".join(block.ljust(pitch) for block in blocks).rstrip(), "one"),))
    foot = ""
    longest = max(map(len, histogram.labels), default=0)
    stride = next((each for each in (1, 2, 5) if each * pitch > longest), 10)
    for at, label in list(enumerate(histogram.labels))[::stride]:
        start = min(at * pitch + max((thick - len(label)) // 2, 0), width - len(label))
        if start > len(foot) or not foot:
            foot = foot.ljust(start) + label
    used = max(pitch * len(histogram.counts) - 1, len(top), len(foot))
    return [(gap((width - used) // 2), *line) for line in (*lines, (Span(foot, "dim"),))]
