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

    def cell(row: int) -> str:
        return f"{quoted(column.at(row))} in {quoted(name)}"

    if cells.figure(column.at(int(scored.argmax()))):
        times = np.array([cells.number(text) for text in column.values], dtype=float)
    else:
        # Only dates that do not begin with the year can be read two ways.
        doubtful = [text for text in column.values if not text[:4].isdigit()]
        order = order or _evident_order(doubtful)
        if order is None:
            two_ways = {text for text in doubtful if moment(text, "dmy") != moment(text, "mdy")}
            refuse_first(
                column.each(two_ways.__contains__, bool) & scored,
                lambda row: (
                    f"{cell(row)} may be day first or month first. "
                    "Choose with --date-order dmy or --date-order mdy."
                ),
            )
        times = np.array([moment(text, order or "dmy") for text in column.values], dtype=float)
    refuse_first(
        ~np.isfinite(times)[column.codes] & scored,
        lambda row: (
            f"{cell(row)} cannot be put in order with the rest. --holdout needs a date, "
            "such as 2024-01-31, for every case, or a number for every case."
        ),
    )
    return times


def _evident_order(texts: list[str]) -> DateOrder | None:
    """The order shown by a date that reads only one way. The texts are sorted: 31/ comes last."""
    for text in reversed(texts):
        day_first, month_first = moment(text, "dmy"), moment(text, "mdy")
        if (day_first is None) != (month_first is None):
            return "mdy" if day_first is None else "dmy"
    return None
