"""A whole small table as text, from any file that the audit reads."""

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from brier_tui.archives.reading.cells import tidy
from brier_tui.archives.reading.files import open_sheet
from brier_tui.archives.reading.remarks import names_a_total
from brier_tui.archives.reading.sheet import refuse_beyond
from brier_tui.archives.request import Request

# Spreadsheets save empty rows below a table, and those do not count towards its size.
_SPARE_ROWS = 10_000


class Table(NamedTuple):
    """Every row is as wide as the header. `lines[i]` is the line or sheet row of `rows[i]`."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    lines: tuple[int, ...]


def read_table(path: Path, most_rows: int) -> Table:
    """Raises UserError for a file that cannot be read or has more than `most_rows` rows.

    Cells are trimmed and hold no control characters. Title rows, empty rows, repeated headers and
    totals at the foot are left out. `cells.outcome` and `cells.number` say what a cell means.
    """
    with open_sheet(str(path), Request()) as sheet:
        header = tuple(sheet.names)
        found = sheet.first_rows(most_rows + _SPARE_ROWS + 1)
        refuse_beyond(len(found) - _SPARE_ROWS, most_rows, "rows")
        numbered = zip(sheet.numbers(), (tuple(map(tidy, row)) for row in found), strict=False)
        rows = {line: row for line, row in numbered if any(row) and row != header}
    labels = {line: next(filter(None, row)) for line, row in rows.items()}
    uses = Counter(labels.values())
    for line, label in reversed(labels.items()):
        # A label that other rows share, such as "average", is a kind of case.
        if uses[label] > 1 or not names_a_total(label):
            break
        del rows[line]
    refuse_beyond(len(rows), most_rows, "rows")
    return Table(header, tuple(rows.values()), tuple(rows))
