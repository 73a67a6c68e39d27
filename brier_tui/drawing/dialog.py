"""A short question or message, as one card in an empty window."""

from brier_tui.drawing.cleaning import cleaned
from brier_tui.drawing.form import draw_form, form_heights
from brier_tui.drawing.panels import contents, measure
from brier_tui.drawing.spans import FRAME_HEIGHT, FRAME_WIDTH, Line, frame, gap, paragraphs
from brier_tui.pages.model import Note, Page

_USUAL_WIDTH = 72


def _card(page: Page, width: int, ascii_only: bool) -> tuple[Line, ...]:
    if page.form:
        _, rows, _ = form_heights(page.form, width, ascii_only)
        return draw_form(page.form, width, rows, ascii_only)
    title, prose, bench = cleaned((page.title, page.prose, page.bench), ascii_only)
    body = paragraphs(map(Note, prose), width - FRAME_WIDTH, spaced=True)
    for panel in bench:
        rows = measure(panel, width, ascii_only).tallest
        body += [*[()] * bool(body), *contents(panel, width, rows, ascii_only)[0]]
    return frame(title, body, width, len(body) + FRAME_HEIGHT, "accent")


def draw_dialog(page: Page, width: int, height: int, ascii_only: bool) -> tuple[Line, ...] | None:
    """None if it is too long for a card."""
    needed = (measure(panel, width, ascii_only).width for panel in page.bench)
    across = min(max((_USUAL_WIDTH, *needed)), width)
    card = _card(page, across, ascii_only)
    if len(card) > height:
        return None
    # Not centred, or the card would move as its text changed.
    above, left = min(height // 5, height - len(card)), (width - across) // 2
    lines: list[Line] = [*[(gap(width),)] * above]
    lines += [(gap(left), *line, gap(width - across - left)) for line in card]
    return (*lines, *[(gap(width),)] * (height - len(lines)))
