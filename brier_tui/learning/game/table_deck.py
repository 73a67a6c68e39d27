"""A deck made from the rows of a user's table. All of its text is theirs, and stays literal."""

import re
from collections.abc import Sequence
from fractions import Fraction
from hashlib import sha256
from itertools import accumulate
from typing import NamedTuple
from unicodedata import east_asian_width

from brier_tui.learning.game.deck import CLIMATOLOGY, PROFESSIONAL, Card, Deck, Face
from brier_tui.pages.model import Note, Table, Text

# What the smallest window holds.
MOST_CUES = 6
_WIDEST_ROW, _LONGEST_NAME, _MOST_TEXT, _MOST_PARAGRAPHS = 30, 24, 330, 3


class Case(NamedTuple):
    """`written` is the outcome as the table has it."""

    name: str
    cues: tuple[str, ...]
    outcome: int
    written: str
    professional: Fraction | None


def _width(text: str) -> int:
    """In terminal columns, of which Chinese and Japanese letters and emoji take two."""
    return len(text) + (0 if text.isascii() else sum(east_asian_width(it) in "WF" for it in text))


def _cut(text: str, most: int) -> str:
    if _width(text[: most + 1]) <= most:
        return text
    return text[: sum(used < most for used in accumulate(map(_width, text[:most])))] + "…"


def _written_out(rows: Sequence[tuple[str, str]]) -> Text:
    """Short cues are kept whole, and long ones share the room that is left."""
    lines, room = [f"{name}: {cell}" for name, cell in rows], _MOST_TEXT
    for done, at in enumerate(sorted(range(len(lines)), key=lambda at: _width(lines[at]))):
        lines[at] = _cut(lines[at], room // (len(lines) - done))
        room -= _width(lines[at])
    paragraphs = lines if len(lines) <= _MOST_PARAGRAPHS else ["; ".join(lines)]
    return Text("Cues", tuple(map(Note, paragraphs)))


def _side(outcome: str, cues: Sequence[str]) -> int | None:
    """The cue that names whose outcome it is, as team1 does for result1 where there is a team2."""
    for number, other in ("12", "21"):
        if re.findall(r"\d+", outcome) == [number]:
            paired = (number in cue and cue.replace(number, other) in cues for cue in cues)
            return next((at for at, is_side in enumerate(paired) if is_side), None)
    return None


def table_deck(
    outcome: str, cues: Sequence[str], cases: Sequence[Case], about: Sequence[str]
) -> Deck:
    """`outcome` and `cues` are the columns' names. At least one case must be an event."""
    names, outcome = [_cut(name, _LONGEST_NAME) for name in cues], _cut(outcome, 2 * _LONGEST_NAME)
    label = _cut(next(case.written for case in cases if case.outcome), _LONGEST_NAME)
    widest = max(map(_width, names)) + max(_width(cell) for case in cases for cell in case.cues)
    rate = Fraction(round(1000 * sum(case.outcome for case in cases) / len(cases)), 1000)
    side = _side(outcome, cues)

    def question(case: Case) -> str:
        if side is None or not any(map(str.isalpha, case.cues[side])):
            return f"Will {outcome} be {label}?"
        return f"{_cut(case.cues[side], _LONGEST_NAME)} ({names[side]}): will {outcome} be {label}?"

    def card(case: Case) -> Card:
        rows = tuple(zip(names, (cell or "–" for cell in case.cues), strict=True))
        shown = Table("Cues", (), rows) if widest <= _WIDEST_ROW else _written_out(rows)
        rivals = (rate,) if case.professional is None else (rate, case.professional)
        story = f"The file has {_cut(case.written, _LONGEST_NAME)} under {outcome}."
        return Card(Face(question(case), shown), case.outcome, case.name, story, rivals)

    cards = tuple(map(card, cases))
    # Only what is played counts, so a renamed or re-saved file goes on where it stopped.
    content = repr([(case.cues, case.outcome, case.professional) for case in cases])
    return Deck(
        f"file-{sha256(content.encode()).hexdigest()[:12]}",
        "The cards are the rows of your file, shuffled. h says how it was read.",
        ("no", "yes"),
        (CLIMATOLOGY, PROFESSIONAL)[: len(cards[0].rivals)],
        cards,
        (*about, "Climatology always says the event rate of the whole deck."),
    )
