"""Finding the header among the first rows of a table, below any title or export details."""

from collections.abc import Sequence
from statistics import median_low
from typing import Literal

from brier_tui.archives.reading import cells
from brier_tui.archives.reading.cells import Meaning
from brier_tui.archives.reading.dates import is_date

HEAD_ROWS = 100
_ROWS_TO_COMPARE = 10
_USUAL_NAMES = ("forecast", "outcome", "result")

Row = Sequence[str]
Kind = Literal["blank", "whole", "fraction", "date", "outcome", "word"]


def kind(cell: str) -> Kind:
    if number := cells.figure(cell):
        return "whole" if cell.strip().isdigit() and not number.percent else "fraction"
    if cells.is_missing(cell):
        return "blank"
    if is_date(cell):
        return "date"
    # One letter is a likelier name than outcome: y, f, t, n.
    decided = cells.outcome(cell) <= Meaning.EVENT and len(cell.strip()) > 1
    return "outcome" if decided else "word"


def value_count(rows: Sequence[Row]) -> int:
    """How many cells read as values, which is most under the right separator."""
    return sum(kind(cell) not in ("blank", "word") for row in rows if len(row) > 1 for cell in row)


def holds_names(row: Row, names: Sequence[str]) -> bool:
    return {cells.key(name) for name in names} <= {cells.key(cell) for cell in row}


def find_header(rows: Sequence[Row], names: Sequence[str]) -> int | None:
    """The index of the row that holds these names, or else of the likeliest above the cases."""
    for index, row in enumerate(rows):
        if holds_names(row, names):
            return index
    shapes = [[kind(cell) for cell in row] for row in rows]
    widths = [_width(shape) for shape in shapes if _has_number(shape)]
    full_width = median_low(widths) if widths else 0
    wanted = {cells.key(name) for name in names}
    ranks: dict[int, tuple[int, int, int]] = {}
    run = 0
    details: set[str] = set()
    for index, (row, shape) in enumerate(zip(rows, shapes, strict=True)):
        following = shapes[index + 1 : index + 1 + _ROWS_TO_COMPARE]
        labels = {cells.key(cell) for cell in row} - {""}
        if not ranks and _numbers_the_columns(row, following):
            return index
        if _is_case(shape, following) and labels.isdisjoint(_USUAL_NAMES):
            # Export details, such as "Threshold,0.5", each have a name of their own.
            if _width(shape) == 2 and shape[0] == "word" and row[0] not in details:
                details.add(row[0])
            elif _width(shape) >= full_width:
                break
        elif not _width(shape):
            run += 1
        elif len(shape) - shape.count("blank") > 1 and "date" not in shape:
            heads_cases = any(map(_has_number, following[:2]))
            if not details or (heads_cases and {"word", "blank"}.issuperset(shape)):
                ranks[index] = (len(labels & wanted), len(labels), run)
    # Of equals the first wins, since a row of units comes below the names.
    return max(ranks, key=ranks.__getitem__, default=None)


def _has_number(shape: list[Kind]) -> bool:
    return "whole" in shape or "fraction" in shape


def _width(shape: list[Kind]) -> int:
    return max((at + 1 for at, held in enumerate(shape) if held != "blank"), default=0)


def _is_case(shape: list[Kind], following: list[list[Kind]]) -> bool:
    """Whole numbers alone do not settle it, as columns may be named 24 and 48."""
    if "fraction" in shape or ("whole" in shape and ("word" not in shape or "date" in shape)):
        return True

    def like_those_below(at: int, held: Kind) -> bool:
        below = [row[at] for row in following if at < len(row) and row[at] != "blank"]
        if held == "word" and "whole" not in shape:  # a mistyped number makes no column of words
            return 2 * below.count(held) > len(below)
        return held == "blank" or held in below or (held == "whole" and "fraction" in below)

    has_value = "whole" in shape or "outcome" in shape
    return has_value and all(like_those_below(at, held) for at, held in enumerate(shape))


def _numbers_the_columns(row: Row, following: list[list[Kind]]) -> bool:
    """pandas heads unnamed columns 0, 1, 2, and writes the numbers below with a point."""
    start = int(not any(row[:1]))
    names = list(row[start:])
    if len(names) < 2 or names != [str(at) for at in range(len(names))]:
        return False
    return {"fraction"} == {held for shape in following for held in shape[start : start + 1]}
