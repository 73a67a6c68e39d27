"""Any panel as a framed pane: how much room it needs, and its lines at a given size."""

from functools import lru_cache
from typing import NamedTuple

from brier_tui.drawing import controls, plots, tables
from brier_tui.drawing.cleaning import cleaned, in_ascii
from brier_tui.drawing.spans import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    Line,
    Span,
    cells,
    frame,
    paragraphs,
    width_of,
)
from brier_tui.pages.model import (
    Bars,
    Chart,
    Dials,
    Grid,
    Histogram,
    Item,
    Menu,
    Panel,
    Table,
    Text,
)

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


@lru_cache(maxsize=4)  # moving the cursor changes none of a long list's items
def _cleaned_items(items: tuple[Item, ...], ascii_only: bool) -> tuple[Item, ...]:
    return cleaned(items, ascii_only)


@lru_cache(maxsize=64, typed=True)
def _cleaned_panel(panel: Panel, ascii_only: bool) -> Panel:
    if isinstance(panel, Menu):
        items = _cleaned_items(panel.items, ascii_only)
        return cleaned(panel._replace(items=()), ascii_only)._replace(items=items)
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
        return min(controls.menu_width(panel.items), 76), min(rows, _FEWEST_SCROLLING_ROWS), rows
    if isinstance(panel, Table):
        widths, rows = tables.column_widths(panel), len(panel.rows) + bool(panel.header)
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
    """A cleaned panel's inside from its first row in view, and whether any come before it."""
    across, down = width - FRAME_WIDTH, height - FRAME_HEIGHT
    if isinstance(panel, Table):
        return tables.draw_table(panel, across, height), bool(panel.scroll)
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


def _more(above: bool, below: bool, ascii_only: bool) -> str:
    if not (above or below):
        return ""
    if ascii_only:  # where v would seem to be a key
        return "more" if above and below else "more above" if above else "more below"
    return "↑ " * above + "↓ " * below + "more"


@lru_cache(maxsize=64, typed=True)
def draw(panel: Panel, width: int, height: int, ascii_only: bool = False) -> tuple[Line, ...]:
    """Exactly `height` lines of `width` cells."""
    panel = _cleaned_panel(panel, ascii_only)
    body, scrolled = contents(panel, width, height, ascii_only)
    footer = _footer(panel)
    if more := _more(scrolled, len(body) > height - FRAME_HEIGHT, ascii_only):
        footer = (Span(more + " · " * bool(width_of(footer)), "dim"), *footer)
    focused = isinstance(panel, Grid | Dials | Menu) and panel.cursor is not None
    lines = frame(panel.title, body, width, height, "accent" if focused else "border", footer)
    return in_ascii(lines) if ascii_only else lines
