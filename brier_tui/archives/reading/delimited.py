"""CSV and its kin."""

import csv
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, compress, count, islice
from pathlib import Path
from typing import NamedTuple, TextIO

import duckdb
import numpy as np

from brier_tui.archives.reading.cells import tidy
from brier_tui.archives.reading.header import HEAD_ROWS, find_header, value_count
from brier_tui.archives.reading.sheet import (
    Sheet,
    file_argument,
    first_line,
    literal,
    refuse_beyond,
)
from brier_tui.archives.request import LONGEST_LINE, MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Request
from brier_tui.errors import UserError

# The first wins a tie: commas also come inside numbers and phrases.
_SEPARATORS = "\t;|,"
_ROWS_TO_TRY_SEPARATORS = 30
_TEXT_SIGNATURE = 32
_LONGEST_RECORD = 4 * LONGEST_LINE

csv.field_size_limit(LONGEST_LINE)


class Record(NamedTuple):
    first_line: int
    last_line: int
    cells: list[str]


class Body(NamedTuple):
    """The rows below the header, in a scratch file of plain UTF-8 with one kind of line end."""

    path: Path
    separator: str
    width: int
    lines_above: int
    unit: str
    has_quotes: bool

    def numbers(self) -> Iterator[int]:
        """The line on which each row starts. Like DuckDB, it passes over empty lines."""
        with self.path.open(encoding="utf-8") as text, suppress(csv.Error):
            if not self.has_quotes:
                yield from compress(count(self.lines_above + 1), map("\n".__ne__, text))
                return
            for record in _records(text, self.separator):
                if record.cells:
                    yield self.lines_above + record.first_line

    def explain(self, error: Exception) -> str:
        return self._first_fault() or first_line(error)

    def check_last_quote(self) -> None:
        """DuckDB lets a quote that never closes swallow the rest of the file."""
        with self.path.open("rb") as file:
            file.seek(max(0, self.path.stat().st_size - _LONGEST_RECORD))
            before, quote, _ = file.read().replace(b'""', b"").rpartition(b'"')
        starts_cell = before.rstrip(b" ")[-1:] in (b"", b"\n", self.separator.encode())
        if quote and starts_cell and (fault := self._first_fault()):
            raise UserError(fault)

    def _first_fault(self) -> str:
        line = 1
        with self.path.open(encoding="utf-8") as text:
            try:
                for record in _records(text, self.separator, strict=True):
                    if any(record.cells[self.width :]):
                        return (
                            f"{self._name(line)} has {len(record.cells)} cells, but the header "
                            f"has {self.width}. Put quotes around any cell that holds "
                            f"{self.separator!r}, such as a number with a decimal comma."
                        )
                    line = record.last_line + 1
            except csv.Error:
                return f"{self._name(line)} opens a quote that does not close at the cell's end."
        return ""

    def _name(self, line: int) -> str:
        return f"{self.unit} {self.lines_above + line}"


def _records(text: TextIO, separator: str, strict: bool = False) -> Iterator[Record]:
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=strict)
    lines_read = 0
    for row in reader:
        yield Record(lines_read + 1, reader.line_num, row)
        lines_read = reader.line_num


def _head(start: str, separator: str, rows: int) -> list[Record]:
    head: list[Record] = []
    # Under the wrong separator a quote may never close; the rows before it still count.
    with suppress(csv.Error):
        for record in islice(_records(StringIO(start), separator), rows):
            head.append(record._replace(cells=record.cells[: MOST_COLUMNS + 1]))
    return head


def _separator(start: str) -> str:
    def merit(separator: str) -> tuple[int, int]:
        rows = [record.cells for record in _head(start, separator, _ROWS_TO_TRY_SEPARATORS)]
        return value_count(rows), sum(len(row) > 1 for row in rows)

    return max((mark for mark in _SEPARATORS if mark in start), key=merit, default=",")


def _has_row_names(text: str, rows: list[list[str]], width: int) -> bool:
    """R's write.table starts each row with a quoted name, for which the header has no cell."""
    rows = [row for row in rows if row]
    named = {row[0] for row in rows if len(row) == width + 1 and row[-1]}
    return text.startswith('"') and len(named) == len(rows)


def _chunks(text: TextIO) -> Iterator[str]:
    """Whole lines, about a megabyte at a time."""
    while chunk := text.read(LONGEST_LINE):
        rest = text.readline(LONGEST_LINE)
        longest = len(chunk) - chunk.rfind("\n") + len(rest) - 1
        refuse_beyond(longest, LONGEST_LINE, "characters in one line")
        # Where files were joined, each brought its byte order mark.
        yield (chunk + rest).replace("\ufeff", "")


def read_delimited(
    database: duckdb.DuckDBPyConnection,
    text: TextIO,
    scratch: Path,
    request: Request,
    separator: str = "",
    unit: str = "Line",
) -> Sheet:
    chunks = _chunks(text)
    start = next(chunks, "")
    if not start.strip():
        raise UserError("The file is empty.")
    if "\0" in start[:_TEXT_SIGNATURE].rstrip("\0"):
        raise UserError("The file is not text in UTF-8 or UTF-16, a workbook or Parquet.")
    separator = separator or _separator(start)
    head = _head(start, separator, HEAD_ROWS)
    width = max((len(record.cells) for record in head), default=0)
    if width < 2:
        raise UserError(
            "No table found: a forecast and its outcome need a column each, set apart by commas, "
            "semicolons or tabs."
        )
    found = find_header([record.cells for record in head], request.named_columns)
    header = Record(0, 0, [""] * width) if found is None else head[found]
    below = "".join(start.split("\n", header.last_line)[header.last_line :])
    cases = [record.cells for record in head if record.first_line > header.last_line]
    labels = [""] * _has_row_names(below, cases, len(header.cells)) + header.cells
    names = [tidy(name) or f"column {at}" for at, name in enumerate(labels, 1)]
    path = scratch / "body.csv"
    lines, has_quotes = _copy(chain([below], chunks), path)
    body = Body(path, separator, len(names), header.last_line, unit, has_quotes)
    if has_quotes:
        body.check_last_quote()
    columns = ", ".join(f"'c{at}': 'VARCHAR'" for at in range(len(names)))
    # DuckDB cannot both pad short rows and split work where a quoted cell may hold a line end.
    source = (
        f"read_csv({file_argument(body.path)}, auto_detect = false, header = false, "
        f"delim = {literal(separator)}, quote = '\"', escape = '\"', new_line = '\\n', "
        f"columns = {{{columns}}}, null_padding = true, parallel = {not has_quotes}, "
        f"max_line_size = {_LONGEST_RECORD}, buffer_size = {2 * _LONGEST_RECORD})"
    )
    notes = ["No header found: columns are named by their place."] if found is None else []
    return Sheet(database, source, names, lines, unit, body.numbers, body.explain, notes=notes)


def _copy(chunks: Iterator[str], path: Path) -> tuple[int, bool]:
    """Write the text out; return its number of lines and whether it holds a quote."""
    lines, has_quotes = 0, False
    with path.open("wb") as copy:
        for chunk in chunks:
            data = chunk.encode()
            copy.write(data)
            # Ten times as fast as str.count, where lines are short.
            lines += int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
            has_quotes = has_quotes or '"' in chunk
            refuse_beyond(lines, MOST_ROWS, "rows")
            refuse_beyond(copy.tell(), MOST_BYTES, "bytes")
    return lines, has_quotes
