"""The one screen. It draws the page that is bound to it, and keeps no learner state."""

from collections.abc import Iterator

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.reactive import var
from textual.strip import Strip

from brier_tui.drawing.page import draw_page
from brier_tui.drawing.spans import Line, cells
from brier_tui.drawing.themes import style_of
from brier_tui.pages.model import Action, Page
from brier_tui.ui.internals import SelfPaintingScreen

_COLOUR_SYSTEMS = {"standard": ColorSystem.STANDARD, "windows": ColorSystem.WINDOWS}


def _placed(line: Line) -> Iterator[tuple[int, str, str]]:
    x = 0
    for text, style, _ in line:
        if text:
            yield x, text, style
            x += cells(text)


class Canvas(SelfPaintingScreen, inherit_bindings=False, inherit_css=False):
    ALLOW_SELECT = False
    page: var[Page] = var(Page(""), init=False)

    def __init__(self, look: str) -> None:
        super().__init__()
        self.look = look
        self.lines: tuple[Line, ...] = ()
        self._drawn_at = (0, 0)
        # A snapshot must not depend on the terminal that asked for it.
        system = None if self.app.is_headless else self.app.console.color_system
        self._colours = _COLOUR_SYSTEMS.get(system or "", ColorSystem.EIGHT_BIT)

    def _style(self, name: str) -> Style:
        return style_of(name, self.look, self._colours is not ColorSystem.EIGHT_BIT)

    def _draw(self) -> None:
        # Not `size`, which in a resize changes before the layout does.
        self._drawn_at = width, height = self.outer_size
        self.lines = draw_page(self.page, width, height, self.look == "ascii").lines

    def repaint(self) -> None:
        """Send the whole screen again, soon."""
        self._drawn_at = (0, 0)
        self.refresh()

    def wear(self, look: str) -> None:
        if look != self.look:
            self.look = look
            self.repaint()

    def render_lines(self, crop: Region) -> list[Strip]:
        """For a screenshot."""
        if self._drawn_at != self.outer_size:
            self._draw()
        rows = (
            [Segment(span.text, self._style(span.style)) for span in line]
            for line in self.lines[crop.y : crop.bottom]
        )
        return [Strip(row, self.outer_size.width).crop(crop.x, crop.right) for row in rows]

    def paint_if_stale(self) -> None:
        if self._drawn_at != self.outer_size:
            self._draw()
            self._paint_over(((),) * len(self.lines))

    def watch_page(self) -> None:
        if not self.lines or self._drawn_at != self.outer_size:
            self.repaint()
            return
        before = self.lines
        self._draw()
        self._paint_over(before)

    def _paint_over(self, before: tuple[Line, ...]) -> None:
        """Send only the runs of text that changed. Textual would send each such row whole."""
        output = []
        for y, (old, new) in enumerate(zip(before, self.lines, strict=True)):
            if old == new:
                continue
            kept, at = set(_placed(old)), -1
            for x, text, style in _placed(new):
                if (x, text, style) not in kept:
                    if x != at:
                        output.append(f"\x1b[{y + 1};{x + 1}H")
                    output.append(self._style(style).render(text, color_system=self._colours))
                    at = x + cells(text)
        if output:
            self.send("".join(output))

    def action_at(self, x: int, y: int) -> Action | None:
        for span in self.lines[y] if 0 <= y < len(self.lines) else ():
            x -= cells(span.text)
            if x < 0:
                return span.click
        return None
