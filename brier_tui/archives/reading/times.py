"""A column that puts cases in order: dates in one spelling or several, or plain numbers."""

import numpy as np

from brier_tui.archives.arrays import Flags, Floats
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import quoted
from brier_tui.archives.reading.dates import moment
from brier_tui.archives.reading.frame import Texts, refuse_first
from brier_tui.archives.request import DateOrder


def read_times(name: str, column: Texts, scored: Flags, order: DateOrder | None) -> Floats:
    """A number for each of the column's texts, rising with time. Every scored row needs one."""

    def unread(times: Floats) -> Flags:
        return ~np.isfinite(times)[column.codes] & scored

    def read(order: DateOrder) -> Floats:
        return np.array([moment(text, order) for text in column.values], dtype=float)

    def cell(row: int) -> str:
        return f"{quoted(column.at(row))} in {quoted(name)}"

    if cells.figure(column.at(int(scored.argmax()))):
        figures = map(cells.figure, column.values)
        times = np.array([figure.value if figure else None for figure in figures], dtype=float)
    else:
        times = read(order or "dmy")
        if order is None and not all(text[4:5] == "-" for text in column.held_by(scored)):
            month_first = read("mdy")
            # Rows that are not scored are evidence too.
            lead = np.isnan(times).sum() - np.isnan(month_first).sum()
            if lead > 0:
                times = month_first
            elif lead == 0:
                refuse_first(
                    (np.abs(times - month_first) > 0)[column.codes] & scored,
                    lambda row: (
                        f"{cell(row)} may be day first or month first. "
                        "Choose with --date-order dmy or --date-order mdy."
                    ),
                )
    refuse_first(
        unread(times),
        lambda row: (
            f"{cell(row)} cannot be put in order with the rest. --holdout needs a date, "
            "such as 2024-01-31, for every case, or a number for every case."
        ),
    )
    return times
