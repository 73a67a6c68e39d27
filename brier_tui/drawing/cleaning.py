"""Making a page's text printable before it is drawn, and its lines ASCII afterwards."""

from typing import Any, TypeVar, cast

from brier_tui.drawing.spans import Line
from brier_tui.pages.model import Series
from brier_tui.pages.text import printable

Part = TypeVar("Part")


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


def in_ascii(lines: tuple[Line, ...]) -> tuple[Line, ...]:
    """Swap the signs that drawing added for their twins, each of which is one cell wide."""
    return tuple(
        tuple(
            span if span.text.isascii() else span._replace(text=printable(span.text, True))
            for span in line
        )
        for line in lines
    )
