"""Lines of styled text: measuring, padding, wrapping and framing them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from brier_tui.pages.model import Action, Note
from brier_tui.pages.text import EMPHASIS, Prose


class Span(NamedTuple):
    """A run of text, the name of its style in the theme, and what a click on it does."""

    text: str
    style: str = "text"
    click: Action | None = None


Line = tuple[Span, ...]
# A pane's border and the space inside it.
FRAME_WIDTH, FRAME_HEIGHT = 4, 2


# The same few strings are measured thousands of times a frame.
cells = lru_cache(maxsize=2048)(cell_len)


def width_of(spans: Iterable[Span]) -> int:
    return sum([cells(span.text) for span in spans])


@lru_cache(maxsize=256)
def gap(width: int) -> Span:
    return Span(" " * width)


def shorten(text: str, width: int) -> str:
    if cells(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def abridge(name: str, width: int) -> str:
    """Cut in the middle, since long names often differ only at their ends."""
    if cells(name) <= width:
        return name
    end = set_cell_size(name[::-1], width // 3)[::-1]
    return shorten(name, width - cells(end)) + end


def pad(text: str, width: int, right: bool = False) -> str:
    text = shorten(text, width)
    fill = " " * (width - cells(text))
    return fill + text if right else text + fill


def fit(spans: Iterable[Span], width: int) -> Line:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    line: list[Span] = []
    for span in spans:
        size = cells(span.text)
        if size > width:
            return (*line, span._replace(text=pad(span.text, width)))
        if size:
            line.append(span)
            width -= size
    return (*line, gap(width)) if width else tuple(line)


def _pieces(text: str, style: str, width: int) -> Iterator[Span]:
    """Words and spaces. A formula in `code` stays whole if a line can hold it."""
    at = 0
    for found in EMPHASIS.finditer(text) if isinstance(text, Prose) else ():
        yield from _pieces(text[at : found.start()], style, width)
        kind = found.lastgroup or style
        if kind == "code" and cells(found[kind]) < width:
            yield Span(found[kind], kind)
        else:
            yield from _pieces(found[kind], kind, width)
        at = found.end()
    for word in re.findall(r" +|[^ ]+", text[at:]):
        for part in chop_cells(word, width) if cells(word) > width else (word,):
            yield Span(part, style)


def _joined(spans: Sequence[Span]) -> Line:
    line: list[Span] = []
    for span in spans:
        if line and line[-1].style == span.style:
            line[-1] = Span(line[-1].text + span.text, span.style)
        else:
            line.append(span)
    return tuple(line)


@lru_cache(maxsize=256, typed=True)
def wrap(text: str, width: int, style: str = "text") -> tuple[Line, ...]:
    """Break a paragraph into lines. One that opens with a bullet or a sign hangs from it."""
    hang = 2 if text[:2] in ("• ", "* ", "✓ ", "✗ ") else 0
    rows: list[list[Span]] = [[]]
    used = word_start = 0
    for piece in _pieces(text, style, max(width - hang, 2)):
        row, size = rows[-1], cells(piece.text)
        if piece.text.isspace():
            word_start = len(row) + 1
        elif used + size > width:
            # Punctuation after emphasis is a piece of its own, and moves down with its word.
            word = row[word_start:]
            if not word_start or hang + width_of(word) + size > width:
                word = []
            del row[len(row) - len(word) :]
            row = [gap(hang), *word]
            rows.append(row)
            used, word_start = width_of(row), 0
        row.append(piece)
        used += size
    return tuple(_joined(row[:-1] if row and row[-1].text.isspace() else row) for row in rows)


def paragraphs(notes: Iterable[Note], width: int, spaced: bool = False) -> list[Line]:
    """Wrapped notes. Spaced ones have an empty line between them, except within a list."""
    lines: list[Line] = []
    for note in notes:
        if spaced and lines and note.text[:2] not in ("• ", "* "):
            lines.append(())
        lines += wrap(note.text, width, note.tone)
    return lines


@lru_cache(maxsize=128)  # a key seldom changes more than a few of a pane's rows
def _walled(row: Line, width: int, border: str) -> Line:
    return (Span("│ ", border), *fit(row, width - FRAME_WIDTH), Span(" │", border))


def frame(
    title: str,
    body: Sequence[Line],
    width: int,
    height: int,
    border: str = "border",
    footer: Sequence[Span] = (),
) -> tuple[Line, ...]:
    """A thin rounded border with the title set in at the top, and a footer at the bottom right."""
    title = f" {shorten(title, width - 5)} " if title else ""
    top = (
        Span("╭─", border),
        Span(title, "title" if border == "border" else f"{border} title"),
        Span("─" * (width - 3 - cells(title)) + "╮", border),
    )
    if width_of(footer):
        footer = (gap(1), *fit(footer, min(width_of(footer), width - 5)), gap(1))
    bottom = (Span("╰" + "─" * (width - 3 - width_of(footer)), border), *footer, Span("─╯", border))
    rows = [*body[: height - FRAME_HEIGHT], *[()] * (height - FRAME_HEIGHT - len(body))]
    return (top, *[_walled(row, width, border) for row in rows], bottom)
