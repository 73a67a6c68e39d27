"""Arranging a bench's panels in the room that there is, so that lessons need not say how."""

from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from brier_tui.drawing.panels import Size, draw, measure
from brier_tui.drawing.spans import Line
from brier_tui.pages.model import Chart, Histogram, Menu, Page, Panel, Text


class Slot(NamedTuple):
    panel: Panel
    size: Size


class Column(NamedTuple):
    width: int
    slots: tuple[Slot, ...]

    @property
    def height(self) -> int:
        return sum(slot.size.height for slot in self.slots)

    @property
    def tallest(self) -> int:
        return sum(slot.size.tallest for slot in self.slots)

    def heights(self, total: int) -> list[int]:
        """Spare rows go to the panels that can use them, and what is left to the last."""
        heights = [slot.size.height for slot in self.slots]
        spare = max(total - sum(heights), 0)
        wants = [(s.size.tallest - s.size.height, at) for at, s in enumerate(self.slots)]
        for served, (wanted, at) in enumerate(sorted(wants)):
            given = min(wanted, spare // (len(wants) - served))
            heights[at] += given
            spare -= given
        return [*heights[:-1], heights[-1] + spare] if heights else []


class Arrangement(NamedTuple):
    """Some panels across the top, and the rest in columns below them."""

    top: Column
    columns: tuple[Column, ...]

    @property
    def height(self) -> int:
        return self.top.height + max(column.height for column in self.columns)

    @property
    def tallest(self) -> int:
        return self.top.height + max(column.tallest for column in self.columns)

    def merit(self, height: int) -> tuple[int, int, int, int]:
        """Fitting comes first, then whole menus, the smallest picture's size, and being compact."""
        below = height - self.top.height
        placed = [
            (slot, column.width, rows)
            for column, total in ((self.top, 0), *((column, below) for column in self.columns))
            for slot, rows in zip(column.slots, column.heights(total), strict=True)
        ]
        scrolled = sum(
            max(slot.size.tallest - rows, 0)
            for slot, _, rows in placed
            if isinstance(slot.panel, Menu)
        )
        pictures = [
            min(2 * width, 5 * rows)
            for slot, width, rows in placed
            if isinstance(slot.panel, Chart | Histogram)
        ]
        # A slightly larger picture is not worth a column that is nearly all empty.
        hollow = any(4 * column.tallest < below for column in self.columns)
        picture = min(pictures, default=0) * (4 if hollow else 5)
        return min(height - self.height, 0), -scrolled, picture, -self.tallest

    def draw(self, height: int, ascii_only: bool) -> list[Line]:
        def stacked(column: Column, total: int) -> list[Line]:
            return [
                line
                for slot, rows in zip(column.slots, column.heights(total), strict=True)
                for line in draw(slot.panel, column.width, rows, ascii_only)
            ]

        below = max(height, self.height) - self.top.height
        rows = zip(*(stacked(column, below) for column in self.columns), strict=True)
        return [*stacked(self.top, 0), *(sum(parts, ()) for parts in rows)][:height]


def _widths(least: list[int], stretches: list[bool], width: int) -> list[int]:
    # Rounding up keeps a pane still while the figures in it change length.
    rounded = [size + -size % 4 for size in least]
    widths = rounded if sum(rounded) <= width else list(least)
    growing = [at for at, wants in enumerate(stretches) if wants] or list(range(len(least)))
    each, extra = divmod(width - sum(widths), len(growing))
    for rank, at in enumerate(growing):
        widths[at] += each + (rank < extra)
    return widths


def arrangements(page: Page, width: int, ascii_only: bool) -> Iterator[Arrangement]:
    """Every way that keeps the order of the bench's panels and is not too wide."""
    panels = page.bench
    sizes = [measure(panel, width, ascii_only) for panel in panels]
    stretches = [isinstance(panel, Chart | Histogram | Text) for panel in panels]

    def column(start: int, end: int, across: int) -> Column:
        return Column(
            across,
            tuple(
                Slot(panel, measure(panel, across, ascii_only) if stretches[at] else sizes[at])
                for at, panel in enumerate(panels[start:end], start)
            ),
        )

    for first in range(len(panels)):
        for cut_count in range(1 if first else 0, page.most_columns):
            for cuts in combinations(range(first + 1, len(panels)), cut_count):
                runs = list(pairwise((first, *cuts, len(panels))))
                least = [max(size.width for size in sizes[start:end]) for start, end in runs]
                if cuts and sum(least) > width:
                    continue
                widths = _widths(least, [any(stretches[start:end]) for start, end in runs], width)
                columns = (column(*run, across) for run, across in zip(runs, widths, strict=True))
                yield Arrangement(column(0, first, width), tuple(columns))
