"""A column of outcomes: which cells are events, which are not, and which settle nothing."""

import numpy as np

from brier_tui.archives.arrays import Flags, Integers
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import Meaning, listing, quoted
from brier_tui.archives.reading.frame import Texts, refuse_first
from brier_tui.archives.request import Request
from brier_tui.errors import UserError


def read_outcomes(
    name: str, column: Texts, cases: Flags, kept: Flags, request: Request
) -> tuple[Integers, str]:
    """Each row's `Meaning`, and a note on the labels."""
    events = request.events
    if events and not any(cells.is_among(text, events) for text in column.held_by(cases)):
        raise UserError(
            f"No outcome in {quoted(name)} is {listing(events)}. "
            f"It holds {listing(_labels(column.held_by(cases)), 8)}."
        )
    meanings = {text: _meaning(text, request) for text in column.values}
    held = column.held_by(kept)

    def unreadable(row: int) -> str:
        text = quoted(column.at(row))
        return (
            f"{text} in {quoted(name)} is not a known outcome; the column holds "
            f"{listing(_labels(held), 8)}. Name each label that means the event happened with "
            f"--event, or skip these rows with --missing {text}."
        )

    def meaning(wanted: Meaning) -> str:
        return listing(_labels([text for text in held if meanings[text] == wanted]), 6) or "none"

    rows = column.each(meanings.__getitem__, np.int8)
    refuse_first((rows == Meaning.UNREADABLE) & kept, unreadable)
    return rows, (
        f"In {quoted(name)}, event: {meaning(Meaning.EVENT)}; "
        f"no event: {meaning(Meaning.NO_EVENT)}."
    )


def _labels(texts: list[str]) -> list[str]:
    return list({cells.key(text): text for text in texts if text.strip()}.values())


def _meaning(text: str, request: Request) -> Meaning:
    if cells.is_among(text, request.events):
        return Meaning.EVENT
    if cells.is_among(text, request.missing):
        return Meaning.NO_OUTCOME
    usual = cells.outcome(text)
    if not request.events or usual not in (Meaning.EVENT, Meaning.UNREADABLE):
        return usual
    # Beside --event won, a "yes" cannot quietly count as no event. Beside --event no, it does.
    opposed = any(cells.outcome(label) == Meaning.NO_EVENT for label in request.events)
    says_yes = usual == Meaning.EVENT and not cells.figure(text)
    return Meaning.UNREADABLE if says_yes and not opposed else Meaning.NO_EVENT
