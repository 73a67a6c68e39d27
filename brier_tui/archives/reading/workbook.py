"""Spreadsheet workbooks. The chosen sheet is written out as CSV, and read as any other."""

import csv
import zipfile
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import islice
from pathlib import Path

import duckdb
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from brier_tui.archives.reading import cells
from brier_tui.archives.reading.delimited import read_delimited
from brier_tui.archives.reading.header import HEAD_ROWS, holds_names, kind
from brier_tui.archives.reading.sheet import Sheet, first_line, refuse_beyond
from brier_tui.archives.request import MOST_COLUMNS, MOST_WORKBOOK_BYTES, Request
from brier_tui.errors import UserError


def read_workbook(
    database: duckdb.DuckDBPyConnection, path: Path, scratch: Path, request: Request
) -> Sheet:
    copy = scratch / "sheet.csv"
    try:
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                unpacked = sum(part.file_size for part in archive.infolist())
            refuse_beyond(unpacked, MOST_WORKBOOK_BYTES, "bytes when unpacked")
        # An open file, so that its content and not its name decides the format.
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            chosen, alone = _choose(book, request), len(book.sheet_names) == 1
            refuse_beyond(chosen.width, MOST_COLUMNS, "columns")
            with copy.open("w", encoding="utf-8", newline="") as text:
                csv.writer(text).writerows(_rows(chosen))
    except (CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise UserError(f"The file cannot be read as a workbook: {first_line(error)}") from None
    with copy.open(encoding="utf-8") as text:
        sheet = read_delimited(database, text, scratch, request, ",", "Row")
    if not alone:
        sheet.notes.append(f"Read the sheet {cells.quoted(chosen.name)}.")
    return sheet


def _rows(sheet: CalamineSheet) -> Iterator[list[object]]:
    """A line for each row from the first, so that line numbers are row numbers."""
    for row in sheet.iter_rows():
        yield [_plain(cell) for cell in row]


def _plain(cell: object) -> object:
    if isinstance(cell, float):
        return int(cell) if cell.is_integer() else cell
    if isinstance(cell, str):
        return cell.replace("\n", " ").replace("\r", " ")
    return cell.isoformat() if isinstance(cell, datetime) else cell


def _choose(book: CalamineWorkbook, request: Request) -> CalamineSheet:
    load = partial(book.get_sheet_by_name, load_merged_cells=False)
    if request.sheet is not None:
        for name in book.sheet_names:
            if cells.key(name) == cells.key(request.sheet):
                return load(name)
        raise UserError(
            f"There is no sheet {cells.quoted(request.sheet)}. "
            f"The sheets are {cells.listing(book.sheet_names)}."
        )
    visible = (it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible)
    best: list[CalamineSheet] = []
    best_promise = 1
    for sheet in map(load, visible):
        promise = _promise(sheet, request)
        if promise > best_promise:
            best, best_promise = [], promise
        if promise == best_promise:
            best.append(sheet)
    if not best:
        raise UserError("The workbook is empty.")
    if len(best) > 1:
        names = cells.listing([sheet.name for sheet in best])
        raise UserError(f"Several sheets could hold the forecasts: {names}. Name one with --sheet.")
    return best[0]


def _promise(sheet: CalamineSheet, request: Request) -> int:
    """3 with the named columns, 2 with what may be cases, 1 with anything, and 0 when empty."""
    if sheet.start is None:
        return 0
    rows = islice(_rows(sheet), sheet.start[0], sheet.start[0] + HEAD_ROWS)
    head = [[str(cell) for cell in row[:MOST_COLUMNS]] for row in rows]
    if any(holds_names(row, request.named_columns) for row in head):
        return 3
    values = (sum(kind(cell) in ("whole", "fraction", "outcome") for cell in row) for row in head)
    return 2 if any(count > 1 for count in values) else 1
