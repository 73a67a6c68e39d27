"""Editing one line of text, for answers and for names."""

from typing import NamedTuple

from brier_tui.pages.model import Action
from brier_tui.pages.text import printable

EDITS = ("type", "paste", "erase", "delete", "left", "right", "home", "end")


class Line(NamedTuple):
    """While `selected`, the next character typed replaces the text."""

    text: str = ""
    caret: int = 0
    selected: bool = False


def edited(line: Line, action: Action, longest: int) -> Line:
    """The line after one of EDITS. Text past `longest` characters is not taken."""
    text, caret = line.text, min(line.caret, len(line.text))
    if action.name in ("type", "paste"):
        added = action.text[: 4 * longest]
        added = printable(added).strip() if action.name == "paste" else printable(added)
        if line.selected:
            text, caret = "", 0
        added = added[: max(longest - len(text), 0)]
        return Line(text[:caret] + added + text[caret:], caret + len(added))
    if action.name == "erase":
        return Line(text[: max(caret - 1, 0)] + text[caret:], max(caret - 1, 0))
    if action.name == "delete":
        return Line() if line.selected else Line(text[:caret] + text[caret + 1 :], caret)
    target = {"left": caret - 1, "right": caret + 1, "home": 0}.get(action.name, len(text))
    return Line(text, min(max(target, 0), len(text)))
