"""The report, printed."""

from collections.abc import Iterator

from rich.console import Console
from rich.segment import Segment, Segments

from brier_tui.archives.report.sections import Pane, Row, sections
from brier_tui.archives.results import Audit
from brier_tui.drawing.bench import Column, slot_for
from brier_tui.drawing.panels import measure
from brier_tui.drawing.spans import Line, gap, wrap
from brier_tui.drawing.themes import style_of
from brier_tui.pages.model import Chart, Histogram
from brier_tui.pages.text import printable

_PIPED_WIDTH, _NARROWEST, _WIDEST = 80, 40, 100
_PICTURE_ROWS = 15


def print_report(audit: Audit) -> None:
    console = Console()
    width = min(max(console.width, _NARROWEST), _WIDEST) if console.is_terminal else _PIPED_WIDTH
    theme = "mono" if console.no_color else "dark"
    few_colours = console.color_system in ("standard", "windows")
    segments = []
    for line in report_lines(audit, width, console.options.ascii_only):
        for span in line:
            style = style_of(span.style, theme, few_colours, on_ground=False)
            segments.append(Segment(span.text, style))
        segments.append(Segment.line())
    console.print(Segments(segments), crop=False)


def report_lines(audit: Audit, width: int, ascii_only: bool) -> Iterator[Line]:
    for at, section in enumerate(sections(audit, audit.whole)):
        if at:
            yield ()
        for line in wrap(printable(section.title, ascii_only), width - 1, "accent title"):
            yield (gap(1), *line)
        for row in section.rows:
            yield from _row(row, width, ascii_only)


def _row(row: Row, width: int, ascii_only: bool) -> Iterator[Line]:
    least = [max(measure(pane, width, ascii_only).width for pane in panes) for panes in row]
    if len(row) > 1 and sum(least) > width:
        for panes in row:
            yield from _row((panes,), width, ascii_only)
        return
    first = min(max(least[0], width // 2 + 4), width - least[-1]) if len(row) > 1 else width
    columns = [
        Column(across, tuple(slot_for(pane, across, ascii_only) for pane in panes))
        for panes, across in zip(row, (first, width - first), strict=False)
    ]
    height = max(column.height for column in columns)
    if any(_is_picture(pane) for panes in row for pane in panes):
        height = max(height, _PICTURE_ROWS)
    drawn = (
        column.draw(iter(panes), height, ascii_only)
        for column, panes in zip(columns, row, strict=True)
    )
    yield from (sum(parts, ()) for parts in zip(*drawn, strict=True))


def _is_picture(pane: Pane) -> bool:
    return isinstance(pane, Chart | Histogram)
