"""Formats that name their own columns: JSON Lines and Parquet."""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

import duckdb

from brier_tui.archives.reading.cells import tidy
from brier_tui.archives.reading.sheet import (
    Sheet,
    file_argument,
    first_line,
    literal,
    refuse_beyond,
)
from brier_tui.archives.request import MOST_COLUMNS
from brier_tui.errors import UserError


def read_parquet(database: duckdb.DuckDBPyConnection, path: Path, scratch: Path) -> Sheet:
    # DuckDB would take the user's own file name for a pattern or an address.
    copy = shutil.copyfile(path, scratch / "table.parquet")
    table = f"read_parquet({file_argument(copy)})"
    described = database.execute(f"DESCRIBE FROM {table}").fetchall()
    ((rows,),) = database.execute(f"SELECT count(*) FROM {table}").fetchall()
    # Narrower floats go through their text, so that a stored 0.3 stays 0.3.
    floats = frozenset(at for at, column in enumerate(described) if column[1] == "DOUBLE")
    columns = ", ".join(
        f"CAST(#{at + 1} AS {'DOUBLE' if at in floats else 'VARCHAR'}) AS c{at}"
        for at in range(len(described))
    )
    names = [tidy(column[0]) for column in described]
    source = f"(SELECT {columns} FROM {table})"
    return Sheet(database, source, names, rows, "Row", floats=floats)


def read_json(
    database: duckdb.DuckDBPyConnection, text: TextIO, scratch: Path, is_array: bool
) -> Sheet:
    path = scratch / "table.json"
    with path.open("w", encoding="utf-8") as copy:
        shutil.copyfileobj(text, copy, 1 << 20)
    file = f"{file_argument(path)}, format = '{'array' if is_array else 'unstructured'}'"

    def numbers() -> Iterator[int]:
        with path.open(encoding="utf-8") as lines:
            yield from (at for at, line in enumerate(lines, 1) if line.lstrip().startswith("{"))

    def explain(error: Exception) -> str:
        return (not is_array and _first_bad_line(path)) or first_line(error)

    try:
        # Every record is asked, since a key may be absent from the early ones.
        shapes = database.execute(
            f"SELECT json_keys(json), count(*) FROM read_json_objects({file}) "
            "GROUP BY 1 ORDER BY 2 DESC, 1"
        ).fetchall()
    except duckdb.InvalidInputException as error:
        raise UserError(explain(error)) from None
    keys = list({key.lower(): key for keys, _ in shapes for key in keys if key}.values())
    if not keys:
        raise UserError("The file's records have no fields.")
    refuse_beyond(len(keys), MOST_COLUMNS, "columns")
    types = ", ".join(f"{literal(key)}: 'VARCHAR'" for key in keys)
    columns = ", ".join(f"#{at + 1} AS c{at}" for at in range(len(keys)))
    source = (
        f"(SELECT {columns} FROM read_json({file}, records = true, columns = {{{types}}}, "
        "case_insensitive_keys = true))"
    )
    rows = sum(count for _, count in shapes)
    names = [tidy(key) for key in keys]
    if is_array:
        return Sheet(database, source, names, rows, "Record")
    return Sheet(database, source, names, rows, "Line", numbers, explain)


def _first_bad_line(path: Path) -> str:
    with path.open(encoding="utf-8") as lines:
        for number, line in enumerate(lines, 1):
            try:
                if not line.strip() or isinstance(json.loads(line), dict):
                    continue
            except (ValueError, RecursionError):
                pass
            return f"Line {number} is not one whole JSON object, as each line of JSON Lines is."
    return ""
