"""A column of outcomes: which cells are events, which are not, and which settle nothing."""

import re
from difflib import SequenceMatcher

import numpy as np

from brier_tui.archives.arrays import Flags, Integers
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import Meaning, listing, quoted
from brier_tui.archives.reading.frame import Texts, refuse_first
from brier_tui.archives.request import Request
from brier_tui.errors import UserError

# Beside a label such as "rain", these may mean no rain or no record.
_NOTHING = ("none", "nil")
_NO_RECORD_CODE = re.compile(r"-9+|99+")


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
    meanings = {text: meaning(text, request) for text in column.values}
    held = column.held_by(kept)
    others = [text for text in held if meanings[text] == Meaning.NO_EVENT]
    if events and not request.non_events and len(_labels(others)) > 1:
        # Beside "Win" and --event Loss, "Lose" cannot quietly be no event.
        meanings |= {text: Meaning.UNREADABLE for text in others if _resembles(text, events)}

    def unreadable(row: int) -> str:
        text = quoted(column.at(row))
        return (
            f"{text} in {quoted(name)} is not a known outcome; the column holds "
            f"{listing(_labels(held), 8)}. Say what it means with --event or --non-event, "
            f"or skip these rows with --missing {text}."
        )

    def labels(wanted: Meaning) -> str:
        texts = [text for text in held if meanings[text] == wanted]
        return listing(_labels(texts), 6) or ("blank" if texts else "none")

    rows = column.each(meanings.__getitem__, np.int8)
    refuse_first((rows == Meaning.UNREADABLE) & kept, unreadable)
    note = (
        f"In {quoted(name)}, event: {labels(Meaning.EVENT)}; no event: {labels(Meaning.NO_EVENT)}."
    )
    if "" in held and all(meanings[text] != Meaning.NO_EVENT for text in held):
        note += " If a blank means that it did not happen, add --non-event ''."
    return rows, note


def _labels(texts: list[str]) -> list[str]:
    return list({cells.key(text): text for text in texts if text.strip()}.values())


def _resembles(text: str, labels: tuple[str, ...]) -> bool:
    """Whether the word may be another spelling of one of these labels."""
    word = cells.key(text)
    return not cells.figure(text) and any(
        abs(len(word) - len(label)) <= 1 and SequenceMatcher(None, word, label).ratio() > 0.66
        for label in map(cells.key, labels)
    )


def meaning(text: str, request: Request) -> Meaning:
    """What an outcome means, given the labels that the user has named."""
    if cells.is_among(text, request.events):
        return Meaning.EVENT
    if cells.is_among(text, request.non_events):
        return Meaning.NO_EVENT
    # Where a forecast of 0 stands for none, an outcome of 0 is still an outcome.
    if cells.is_among(text, request.missing) and cells.number(text) not in (0, 1):
        return Meaning.NO_OUTCOME
    usual = cells.outcome(text)
    if not request.events:
        return usual
    if cells.key(text) in _NOTHING or _NO_RECORD_CODE.fullmatch(cells.key(text)):
        return Meaning.UNREADABLE
    if usual not in (Meaning.EVENT, Meaning.NO_EVENT, Meaning.UNREADABLE):
        return usual
    named = {cells.outcome(label) for label in request.events}
    if usual != Meaning.UNREADABLE and usual in named:
        return Meaning.EVENT
    if usual == Meaning.EVENT:
        # Beside --event won, a "yes" cannot quietly be no event. Beside --event no or 2, it can.
        coded = cells.figure(text) and all(map(cells.figure, request.events))
        return Meaning.NO_EVENT if coded or Meaning.NO_EVENT in named else Meaning.UNREADABLE
    unnamed = usual == Meaning.UNREADABLE and request.non_events
    return Meaning.UNREADABLE if unnamed else Meaning.NO_EVENT
