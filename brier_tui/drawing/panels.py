"""Any panel as a framed pane: how much room it needs, and its lines at a given size."""

from functools import lru_cache
from typing import Any, NamedTuple, TypeVar, cast

from brier_tui.drawing import controls, plots
from brier_tui.drawing.spans import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Line,
    Span,
    cells,
    frame,
    gap,
    pad,
    paragraphs,
    width_of,
)
from brier_tui.pages.model import (
    Bars,
    Chart,
    Dials,
    Grid,
    Histogram,
    Menu,
    Panel,
    Series,
    Table,
    Text,
)
from brier_tui.pages.text import printable

Part = TypeVar("Part")
_FEWEST_PLOT_ROWS = 5
_FEWEST_SCROLLING_ROWS = 6
# A table that scrolls shows at least this many rows.
TABLE_PAGE = 11
_NO_TABLE = Table("", (), ())


class Size(NamedTuple):
    """The least width, the least height at some width, and the height that could be used."""

    width: int
    height: int
    tallest: int


def cleaned(part: Part, ascii_only: bool) -> Part:
    """A page's part with all its text made printable, before any of it is measured."""
    if isinstance(part, str):
        return cast(Part, type(part)(printable(part, ascii_only)))
    if not isinstance(part, tuple) or not part:
        return part
    if isinstance(part, Series):  # its points are many, and hold no text
        label, marks = cleaned((part.label, part.marks), ascii_only)
        return cast(Part, part._replace(label=label, marks=marks))
    members: list[Any] = [cleaned(member, ascii_only) for member in part]
    return cast(Part, type(part)(*members) if hasattr(part, "_fields") else tuple(members))


@lru_cache(maxsize=64, typed=True)
def _cleaned_panel(panel: Panel, ascii_only: bool) -> Panel:
    if isinstance(panel, Chart):  # its table is for plain mode, and most of its text
        panel = panel._replace(table=_NO_TABLE)
    return cleaned(panel, ascii_only)


def emptied(panel: Chart | Histogram | Text) -> Chart | Histogram | Text:
    """A panel of the same size at every width, with none of its data."""
    if isinstance(panel, Histogram):
        return panel._replace(counts=(0,) * len(panel.counts))
    if isinstance(panel, Chart):
        legend = (s._replace(points=(), marks=s.marks[:1]) for s in panel.series if s.label)
        return panel._replace(series=tuple(legend), table=_NO_TABLE)
    return panel


def _column_widths(table: Table) -> list[int]:
    rows = (table.header, *table.rows) if table.header else table.rows
    return [max(map(cells, column)) for column in zip(*rows, strict=True)]


def _draw_table(table: Table, width: int, height: int) -> list[Line]:
    widths = _column_widths(table)
    gaps = max(len(widths) - 1, 1)
    align = table.align or "l" + "r" * len(widths)
    while widths and sum(widths) + gaps > width and max(widths) > 4:
        # A label that is cut short still means something, and a figure does not.
        ranks = [(align[at] == "l" and size > 8, size) for at, size in enumerate(widths)]
        widths[ranks.index(max(ranks))] -= 1
    spacing = min(max((width - sum(widths)) // gaps, 1), 4)

    def line(row: tuple[str, ...], first: str, rest: str) -> Line:
        spans = []
        for at, (text, size) in enumerate(zip(row, widths, strict=True)):
            spans += [gap(spacing), Span(pad(text, size, align[at] == "r"), rest if at else first)]
        return tuple(spans[1:])

    lines = [line(table.header, "dim", "dim")] if table.header else []
    for at, row in list(enumerate(table.rows))[table.scroll :][:height]:
        if at == table.highlight:
            lines.append(line(row, "accent title", "accent title"))
        elif table.header:
            lines.append(line(row, "text", "text"))
        else:  # figures stand out from their labels, and terms from their descriptions
            lines.append(
                line(row, *(("accent", "text") if align[1:2] == "l" else ("text", "strong")))
            )
    return lines


def _footer(panel: Panel) -> Line:
    if isinstance(panel, Grid):
        return controls.grid_footer(panel)
    if isinstance(panel, Chart):
        return (Span(f"{panel.x.label} →", "dim"),)
    if isinstance(panel, Histogram):
        return (Span(f"{panel.note}  {panel.axis} →".lstrip(), "dim"),)
    return () if isinstance(panel, Text | Dials) else (Span(panel.note, "dim"),)


def _inner_size(panel: Panel, width: int) -> tuple[int, int, int]:
    if isinstance(panel, Chart):
        least = _FEWEST_PLOT_ROWS + 1 + len(plots.chart_heading(panel, width))
        return 24, least, max(least, width * 2 // 5 + 2)
    if isinstance(panel, Histogram):
        return max(2 * len(panel.counts), 22), 4, max(4, width // 4)
    if isinstance(panel, Text):
        rows = len(paragraphs(panel.notes, width, spaced=True))
        return 24, rows if panel.scroll is None else min(rows, _FEWEST_SCROLLING_ROWS), rows
    if isinstance(panel, Menu):
        rows = sum(1 + bool(item.heading) for item in panel.items)
        return min(controls.menu_width(panel), 76), min(rows, _FEWEST_SCROLLING_ROWS), rows
    if isinstance(panel, Table):
        widths, rows = _column_widths(panel), len(panel.rows) + bool(panel.header)
        spacing = 2 if len(widths) <= 6 else 1
        fewest = rows if panel.scroll is None else min(rows, TABLE_PAGE + 1)
        return min(sum(widths) + spacing * (len(widths) - 1), 200), fewest, rows
    if isinstance(panel, Bars):
        return sum(plots.bars_margins(panel)) + 13, len(panel.bars), len(panel.bars)
    lines = controls.draw_grid(panel) if isinstance(panel, Grid) else controls.draw_dials(panel)
    return max(map(width_of, lines)), len(lines), len(lines)


@lru_cache(maxsize=256, typed=True)
def measure(panel: Panel, width: int = 80, ascii_only: bool = False) -> Size:
    """The size with the frame. The heights of text and charts depend on the width given."""
    panel = _cleaned_panel(panel, ascii_only)
    least, height, tallest = _inner_size(panel, width - FRAME_WIDTH)
    edges = max(cells(panel.title), width_of(_footer(panel))) + 5
    return Size(max(least + FRAME_WIDTH, edges), height + FRAME_HEIGHT, tallest + FRAME_HEIGHT)


def contents(panel: Panel, width: int, height: int, ascii_only: bool) -> tuple[list[Line], bool]:
    """A pane's inside from its first row in view, and whether it has scrolled past any."""
    panel = _cleaned_panel(panel, ascii_only)
    across, down = width - FRAME_WIDTH, height - FRAME_HEIGHT
    if isinstance(panel, Table):
        return _draw_table(panel, across, height), bool(panel.scroll)
    if isinstance(panel, Text):
        return paragraphs(panel.notes[panel.scroll :], across, spaced=True), bool(panel.scroll)
    if isinstance(panel, Menu):
        return controls.draw_menu(panel, across, down)
    if isinstance(panel, Chart):
        body = plots.draw_chart(panel, across, down, ascii_only)
    elif isinstance(panel, Histogram):
        body = plots.draw_histogram(panel, across, down)
    elif isinstance(panel, Bars):
        body = plots.draw_bars(panel, across)
    else:
        body = controls.draw_grid(panel) if isinstance(panel, Grid) else controls.draw_dials(panel)
    return body, False


@lru_cache(maxsize=64, typed=True)
def draw(panel: Panel, width: int, height: int, ascii_only: bool = False) -> tuple[Line, ...]:
    """Exactly `height` lines of `width` cells."""
    body, scrolled = contents(panel, width, height, ascii_only)
    panel = _cleaned_panel(panel, ascii_only)
    footer = _footer(panel)
    if signs := "↑ " * scrolled + "↓ " * (len(body) > height - FRAME_HEIGHT):
        more = "more" if ascii_only else f"{signs}more"
        footer = (Span(more + " · " * bool(width_of(footer)), "dim"), *footer)
    focused = isinstance(panel, Grid | Dials | Menu) and panel.cursor is not None
    lines = frame(panel.title, body, width, height, "accent" if focused else "border", footer)
    return in_ascii(lines) if ascii_only else lines


def in_ascii(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Swap the signs that drawing added for their twins, each of which is one cell wide."""
    return tuple(
        tuple(
            span if span.text.isascii() else span._replace(text=printable(span.text, True))
            for span in line
        )
        for line in lines
    )
