"""Giving a probability with a key or two."""

import re
from fractions import Fraction
from typing import NamedTuple

from brier_tui.learning.editing import Line, edited
from brier_tui.learning.notation import fixed
from brier_tui.learning.reading import LONGEST_ANSWER, Unreadable, read_answer
from brier_tui.pages.model import Action, Field, Form, Hint, Note

ENTRY_HINTS = (Hint("type", "chance"), Hint("move", "5% less, more", "← →"), Hint("enter", "lock"))
_HOW = "7 is 70%, 35 is 35%, 05 is 5% and 100 is certain. 0.35 and 1/3 work too."
_NUDGES = {"left": -1, "down": -1, "less": -1, "right": 1, "up": 1, "more": 1}
_NOTCHES, _FINEST = 20, 1000


def percent(chance: Fraction) -> str:
    return fixed(100 * chance, 1).removesuffix(".0") + "%"


def read_chance(typed: str) -> Fraction:
    """One digit is tenths and a longer whole number is a percent. It is kept to 0.1%."""
    chance = read_answer(typed).value
    if chance is None:
        raise Unreadable("Every card has a chance.")
    text = typed.strip()
    if text.isdecimal():
        chance /= 10 if len(text) == 1 else 100
    elif chance > 1 and re.fullmatch(r"\d+[.,]\d*", text):
        chance /= 100
    if not 0 <= chance <= 1:
        raise Unreadable("A chance runs from 0 to 100%.")
    return Fraction(round(chance * _FINEST), _FINEST)


class ChanceEntry(NamedTuple):
    """Give it every action. On Enter, lock its `chance` if it has one; if not, it says why."""

    line: Line = Line()
    complaint: str = ""

    @property
    def chance(self) -> Fraction | None:
        try:
            return read_chance(self.line.text)
        except Unreadable:
            return None

    def after(self, action: Action) -> "ChanceEntry":
        if action.name == "enter":
            return ChanceEntry(self.line._replace(selected=True), self._fault())
        if action.name == "focus":
            return ChanceEntry(self.line._replace(selected=True))
        if action.name == "reset":
            return ChanceEntry()
        if action.name in _NUDGES:
            return self._nudged(_NUDGES[action.name])
        if action.name in ("type", "paste", "erase", "delete"):
            return ChanceEntry(edited(self.line, action, LONGEST_ANSWER + 1))
        return self

    def _fault(self) -> str:
        if not self.line.text.strip():
            return "Give a chance first, then press Enter."
        try:
            read_chance(self.line.text)
        except Unreadable as error:
            return f"That cannot be read. {error}"
        return ""

    def _nudged(self, by: int) -> "ChanceEntry":
        """To the next multiple of 5%. An empty entry starts at evens."""
        chance = self.chance
        notch = _NOTCHES // 2 if chance is None else by * (by * chance * _NOTCHES // 1 + 1)
        text = percent(Fraction(min(max(notch, 0), _NOTCHES), _NOTCHES))
        return ChanceEntry(Line(text, len(text), selected=True))

    def form(self, event: str) -> Form:
        """`event` is the deck's word for what is being forecast."""
        chance, (text, caret, selected) = self.chance, self.line
        notes = [Note(self.complaint, "warn")] if self.complaint else []
        if chance is not None:
            notes = [Note(f"You say {percent(chance)}. Enter locks it.", "accent")]
        field = Field(f"Chance of {event}", text, caret=caret, selected=selected)
        return Form("Your forecast", "", (field,), cursor=0, caption=_HOW, notes=(*notes,), room=1)
