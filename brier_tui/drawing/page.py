"""A whole page at a given size: heading, prose, bench, task pane and hint line."""

from functools import lru_cache
from typing import NamedTuple

from brier_tui.drawing.bench import arrangements
from brier_tui.drawing.cleaning import cleaned, in_ascii
from brier_tui.drawing.dialog import draw_dialog
from brier_tui.drawing.form import draw_form, form_heights
from brier_tui.drawing.panels import draw, measure
from brier_tui.drawing.spans import Line, Span, cells, fit, gap, paragraphs, shorten, width_of, wrap
from brier_tui.pages.keys import action_for, spelled
from brier_tui.pages.model import Chart, Hint, Histogram, Menu, Note, Page, Text
from brier_tui.pages.text import printable

SMALLEST = (80, 24)
# Beyond this, lines grow too long to read and panes drift apart.
_LARGEST = (170, 52)
_SIDE_FROM_WIDTH, _OUTLINE_FROM_HEIGHT = 118, 30
# With this many rows to spare, the prose is set off by empty lines and feedback still has room.
_AIR = 8
# The ASCII twins of arrows, ^ v < and >, are all keys of their own.
_ARROW_NAMES = {"↑": "up", "↑ ↓": "up down", "← →": "left right"}


class Frame(NamedTuple):
    """`hidden` names what there was no room for: "prose" yields to long feedback, then "bench"."""

    lines: tuple[Line, ...]
    hidden: str = ""


def _heading(page: Page, width: int, ascii_only: bool) -> Line:
    status = printable(page.status, ascii_only)
    title = shorten(printable(page.title, ascii_only), width - cells(status) - 4)
    spare = width - cells(title) - cells(status) - 2
    return fit((gap(1), Span(title, "accent title"), gap(spare), Span(status, "dim")), width)


@lru_cache(maxsize=16)
def _hint_line(hints: tuple[Hint, ...], width: int, ascii_only: bool) -> Line:
    """Hints come in order of need, and the last, which leads to the rest, always stays."""
    entries = []
    for hint in hints:
        key, label = spelled(hint)
        click = action_for("escape" if key == "esc" else key)
        key, label = cleaned((_ARROW_NAMES.get(key, key) if ascii_only else key, label), ascii_only)
        entries.append((Span(f" {key}", "accent", click), Span(f" {label} ", "dim", click)))
    while len(entries) > 1 and sum(map(width_of, entries)) > width:
        del entries[-2]
    return fit((span for entry in entries for span in entry), width)


def _with_spares(page: Page, width: int, room: int, ascii_only: bool) -> Page:
    for panel in page.spare:
        fuller = page._replace(bench=(*page.bench, panel))
        bench = arrangements(fuller, width, ascii_only)
        if bench.height <= room and not bench.too_wide:
            page = fuller
    return page


def _workspace(page: Page, width: int, height: int, ascii_only: bool) -> Frame:
    """Prose over bench over form, each as large as the others allow."""
    notes = [Note(text) for text in cleaned(page.prose, ascii_only)]
    bare, needed, kept = form_heights(page.form, width, ascii_only) if page.form else (0, 0, 0)
    prose = paragraphs(notes, width - 2)
    page = _with_spares(page, width, height - len(prose) - kept, ascii_only)
    bench = arrangements(page, width, ascii_only)
    least, tallest = bench.height, bench.tallest
    hidden = ""
    if len(prose) + least + needed > height:
        prose, hidden = [], "prose" if least + needed <= height else "bench"
        # Better to lose a picture whole than the last rows of every pane.
        if hidden == "bench" and page.bench[1:] and isinstance(page.bench[-1], Chart | Histogram):
            fewer = page._replace(bench=page.bench[:-1])
            return _workspace(fewer, width, height, ascii_only)._replace(hidden=hidden)
    elif bench.too_wide:
        hidden = "bench"
    if prose and page.form and len(prose) + tallest + max(needed + 2, bare + _AIR) <= height:
        prose = [(), *prose, ()]
    lines = [fit((gap(1), *line), width) for line in prose]
    free = height - len(prose)
    if page.bench:
        room = max(free - kept, min(least, free - needed), 0)
        best = bench.best(room)
        rows = min(room, best.tallest) if page.form else room
        lines += best.draw(iter(page.bench), rows, ascii_only)
    if page.form:
        left = height - len(lines)
        lines += draw_form(page.form, width, left, ascii_only)
    return Frame((*lines, *[(gap(width),)] * (height - len(lines)))[:height], hidden)


def _side(page: Page, width: int, height: int, ascii_only: bool) -> list[Line] | None:
    """The explanation over the lesson's outline, for a wide window. None if it cannot fit."""
    text = Text("", tuple(Note(paragraph) for paragraph in page.prose))
    rows = measure(text, width, ascii_only).height if page.prose else 0
    if rows > height:
        return None
    if page.outline and height - rows >= 5:
        lines = draw(text, width, rows, ascii_only) if rows else ()
        return [*lines, *draw(page.outline, width, height - rows, ascii_only)]
    return list(draw(text, width, height, ascii_only))


def _body(page: Page, width: int, height: int, ascii_only: bool) -> Frame:
    if page.outline and page.bench and isinstance(page.bench[0], Menu):
        # A page that is itself a list keeps its place, and the outline takes any room it leaves.
        roomy = width >= _SIDE_FROM_WIDTH and height >= _OUTLINE_FROM_HEIGHT
        page = page._replace(bench=(*page.bench, *[page.outline] * roomy), outline=None)
    if page.prose and not page.bench:
        # With nothing else to look at, the prose is the bench.
        text = Text("", tuple(Note(paragraph) for paragraph in page.prose))
        page = page._replace(prose=(), bench=(text,))
    if width >= _SIDE_FROM_WIDTH and page.outline:
        across = min(width - 80, width * 3 // 10 + 2)
        if side := _side(page, across, height, ascii_only):
            main = _workspace(page._replace(prose=()), width - across, height, ascii_only)
            return main._replace(lines=tuple(a + b for a, b in zip(side, main.lines, strict=True)))
    return _workspace(page, width, height, ascii_only)


def _too_small(width: int, height: int) -> Frame:
    message = (
        f"This window is {width}x{height}. Enlarge it to {SMALLEST[0]}x{SMALLEST[1]}, "
        "or press q and use plain mode."
    )
    lines = [*wrap(message, max(width, 2), "warn"), *[()] * height][:height]
    return Frame(tuple(fit(line, width) for line in lines), "bench")


def draw_page(page: Page, width: int, height: int, ascii_only: bool = False) -> Frame:
    """Exactly `height` lines of `width` cells."""
    if width < SMALLEST[0] or height < SMALLEST[1]:
        return _too_small(width, height)
    across, down = min(width, _LARGEST[0]), min(height, _LARGEST[1])
    foot = [_hint_line(page.hints, across, ascii_only)]
    if page.notice:
        notice = wrap(printable(page.notice, ascii_only), across - 2, "warn")[:3]
        foot = [fit((gap(1), *line), across) for line in notice]
    card = draw_dialog(page, across, down - 2, ascii_only) if page.dialog else None
    body = Frame(card) if card else _body(page, across, down - 2, ascii_only)
    if card:  # which has the title set into it
        page = page._replace(title="brier-tui")
    lines = (_heading(page, across, ascii_only), *body.lines[: down - 1 - len(foot)], *foot)
    if ascii_only:
        lines = in_ascii(lines)
    if width > across:
        margin = (width - across) // 2
        lines = tuple((gap(margin), *line, gap(width - across - margin)) for line in lines)
    return Frame((*lines, *[(gap(width),)] * (height - down)), body.hidden)
