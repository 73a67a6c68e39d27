"""Arranging a bench's panels in the room that there is, so that lessons need not say how."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from brier_tui.drawing.panels import Size, draw, emptied, measure
from brier_tui.drawing.spans import Line
from brier_tui.pages.model import Chart, Histogram, Menu, Page, Panel, Text


class Slot(NamedTuple):
    kind: type
    size: Size


# All that a panel's place depends on. Most keys change no shape, so the arrangement is kept.
Shape = Slot | Chart | Histogram | Text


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

    def draw(self, panels: Iterator[Panel], height: int, ascii_only: bool) -> list[Line]:
        """It takes as many of the panels as it has slots."""
        drawn = (draw(next(panels), self.width, rows, ascii_only) for rows in self.heights(height))
        return [line for lines in drawn for line in lines]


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
            max(slot.size.tallest - rows, 0) for slot, _, rows in placed if slot.kind is Menu
        )
        pictures = [
            min(2 * width, 5 * rows)
            for slot, width, rows in placed
            if slot.kind in (Chart, Histogram)
        ]
        # A slightly larger picture is not worth a column that is nearly all empty.
        hollow = any(4 * column.tallest < below for column in self.columns)
        picture = min(pictures, default=0) * (4 if hollow else 5)
        return min(height - self.height, 0), -scrolled, picture, -self.tallest

    def draw(self, panels: Iterator[Panel], height: int, ascii_only: bool) -> list[Line]:
        top = self.top.draw(panels, 0, ascii_only)
        below = max(height, self.height) - len(top)
        columns = [column.draw(panels, below, ascii_only) for column in self.columns]
        return [*top, *(sum(parts, ()) for parts in zip(*columns, strict=True))][:height]


class Arrangements(NamedTuple):
    """The ways to arrange one bench, and the least height that any needs, and can use."""

    ways: tuple[Arrangement, ...]
    height: int
    tallest: int
    too_wide: bool

    def best(self, height: int) -> Arrangement:
        return _best(self.ways, height)


@lru_cache(maxsize=8)
def _best(ways: tuple[Arrangement, ...], height: int) -> Arrangement:
    return max(ways, key=lambda way: way.merit(height))


def _widths(least: list[int], stretches: list[bool], width: int) -> list[int]:
    # Rounding up keeps a pane still while the figures in it change length.
    rounded = [size + -size % 4 for size in least]
    widths = rounded if sum(rounded) <= width else list(least)
    growing = [at for at, wants in enumerate(stretches) if wants] or list(range(len(least)))
    each, extra = divmod(width - sum(widths), len(growing))
    for rank, at in enumerate(growing):
        widths[at] += each + (rank < extra)
    return widths


def slot_for(shape: Shape | Panel, width: int, ascii_only: bool) -> Slot:
    return (
        shape if isinstance(shape, Slot) else Slot(type(shape), measure(shape, width, ascii_only))
    )


def _ways(
    shapes: tuple[Shape, ...], most_columns: int, width: int, ascii_only: bool
) -> Iterator[Arrangement]:
    """Every way that keeps the order of the panels and is not too wide."""
    widths = [slot_for(shape, width, ascii_only).size.width for shape in shapes]
    stretches = [not isinstance(shape, Slot) for shape in shapes]

    def column(start: int, end: int, across: int) -> Column:
        return Column(across, tuple(slot_for(s, across, ascii_only) for s in shapes[start:end]))

    for first in range(len(shapes)):
        for cut_count in range(1 if first else 0, most_columns):
            for cuts in combinations(range(first + 1, len(shapes)), cut_count):
                runs = list(pairwise((first, *cuts, len(shapes))))
                least = [max(widths[start:end]) for start, end in runs]
                if cuts and sum(least) > width:
                    continue
                given = _widths(least, [any(stretches[start:end]) for start, end in runs], width)
                columns = (column(*run, across) for run, across in zip(runs, given, strict=True))
                yield Arrangement(column(0, first, width), tuple(columns))


@lru_cache(maxsize=16)
def _arrangements(
    shapes: tuple[Shape, ...], most_columns: int, width: int, ascii_only: bool
) -> Arrangements:
    ways = tuple(_ways(shapes, most_columns, width, ascii_only))
    return Arrangements(
        ways,
        min((way.height for way in ways), default=0),
        min((way.tallest for way in ways), default=0),
        any(slot_for(shape, width, ascii_only).size.width > width for shape in shapes),
    )


def arrangements(page: Page, width: int, ascii_only: bool) -> Arrangements:
    shapes = (
        emptied(panel)
        if isinstance(panel, Chart | Histogram | Text)
        else slot_for(panel, width, ascii_only)
        for panel in page.bench
    )
    return _arrangements(tuple(shapes), page.most_columns, width, ascii_only)
