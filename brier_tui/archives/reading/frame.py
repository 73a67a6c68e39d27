"""The columns in use, as arrays. Each distinct text is held once, and so is read once."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from brier_tui.archives.arrays import Flags, Floats, Integers


class Texts(NamedTuple):
    """A column in which row i holds `values[codes[i]]`."""

    values: list[str]
    codes: Integers

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Texts":
        known: dict[str, int] = {}
        codes = np.array([known.setdefault(text, len(known)) for text in texts], dtype=np.int64)
        return cls(list(known), codes)

    def each(self, read: Callable[[str], object], dtype: DTypeLike) -> NDArray[Any]:
        """What `read` makes of each row."""
        return self.spread([read(text) for text in self.values], dtype)

    def spread(self, readings: list[Any], dtype: DTypeLike) -> NDArray[Any]:
        """Give each row the reading of its text."""
        table = np.array(readings, dtype=dtype)
        if (table == table[0]).all():
            return np.full(len(self.codes), table[0])
        return np.asarray(table[self.codes])

    def at(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def held_by(self, rows: Flags) -> list[str]:
        held = np.zeros(len(self.values), dtype=bool)
        held[self.codes[rows]] = True
        return [self.values[code] for code in np.flatnonzero(held)]


class Figures(NamedTuple):
    """A column of probabilities: its plain numbers, and NaN where only `others` can tell.

    Where a plain number had a percent sign, `others` holds some percentage to say so.
    """

    plain: Floats
    others: Texts


class Frame(NamedTuple):
    """Columns by index. A row stands for `weights` rows of the file that are alike."""

    weights: Integers
    figures: dict[int, Figures]
    texts: dict[int, Texts]


class BadCell(Exception):
    """A cell that stops the audit. `row` counts the frame's rows; the message follows a place."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row


def refuse_first(faulty: Flags, message: Callable[[int], str]) -> None:
    if faulty.any():
        row = int(faulty.argmax())
        raise BadCell(row, message(row))
