"""A column that puts cases in order: dates in one spelling or several, or plain numbers."""

import re

import numpy as np

from brier_tui.archives.arrays import Flags, Floats
from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import quoted
from brier_tui.archives.reading.dates import moment
from brier_tui.archives.reading.frame import Texts, refuse_first
from brier_tui.archives.request import DateOrder

_THREE_PAIRS = re.compile(r"\d\d-\d\d-\d\d(?!\d)")


def read_times(name: str, column: Texts, scored: Flags, order: DateOrder | None) -> Floats:
    """A number for each of the column's texts, rising with time. Every scored row needs one."""

    def cell(row: int) -> str:
        return f"{quoted(column.at(row))} in {quoted(name)}"

    if cells.figure(column.at(int(scored.argmax()))):
        times = np.array([cells.number(text) for text in column.values], dtype=float)
    else:
        # Only dates that do not begin with the year can be read two ways.
        doubtful = [text for text in column.values if not text[:4].isdigit()]
        orders = [order] if order else _possible_orders(doubtful)
        if len(orders) > 1:
            unsure = {text for text in doubtful if len({moment(text, it) for it in orders}) > 1}
            options = " or ".join(f"--date-order {it}" for it in orders)
            refuse_first(
                column.each(unsure.__contains__, bool) & scored,
                lambda row: (
                    f"{cell(row)} can be read as more than one date. Choose with {options}."
                ),
            )
        times = np.array([moment(text, orders[0]) for text in column.values], dtype=float)
    refuse_first(
        ~np.isfinite(times)[column.codes] & scored,
        lambda row: (
            f"{cell(row)} cannot be put in order with the rest. --holdout needs a date, "
            "such as 2024-01-31, for every case, or a number for every case."
        ),
    )
    return times


def _possible_orders(texts: list[str]) -> list[DateOrder]:
    """The orders that no date rules out. The texts are sorted, so 31/ is tried early."""
    orders: list[DateOrder] = ["dmy", "mdy"]
    # Only with hyphens do people put a short year first.
    if any(map(_THREE_PAIRS.match, texts)):
        orders.append("ymd")
    for text in reversed(texts):
        orders = [it for it in orders if moment(text, it) is not None] or orders
        if len(orders) == 1:
            break
    return orders
