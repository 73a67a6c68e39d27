"""A table of any format, as DuckDB sees it."""

import glob
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, islice, pairwise
from pathlib import Path
from typing import Any

import duckdb

from brier_tui.archives.request import MOST_COLUMNS, MOST_ROWS
from brier_tui.errors import UserError

_SAMPLE_ROWS = 5_000
_SAMPLE_CELLS = 100_000


def connect(scratch: Path) -> duckdb.DuckDBPyConnection:
    """A database that can reach nothing but the scratch folder, and downloads nothing."""
    database = duckdb.connect(
        config={
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": str(scratch / "spill"),
        }
    )
    database.execute(
        f"SET allowed_directories = [{literal(str(scratch))}]; SET enable_external_access = false;"
        "SET enable_progress_bar = false; SET enable_external_file_cache = false"
    )
    return database


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def file_argument(path: Path) -> str:
    """The path as DuckDB's readers take it, with no meaning read into its folders."""
    return f"{literal(glob.escape(str(path)))}, hive_partitioning = false"


def first_line(error: Exception) -> str:
    """A library's complaint, without the name of our scratch copy."""
    line = str(error).strip().partition("\n")[0]
    return re.sub(r"""(?:file )?["'][^"']*brier-tui-[^"']*["']""", "the file", line, flags=re.I)


def refuse_beyond(found: int, most: int, things: str) -> None:
    if found > most:
        raise UserError(f"The file has more than {most:,} {things}, which is the most it may have.")


@dataclass
class Sheet:
    """`source` is SQL for the rows in file order, as columns c0, c1 and so on.

    They hold text, except those in `floats`. `numbers` gives each row's place as the user would
    look for it, counted in `unit`s, and `explain` says why the source could not be read.
    """

    database: duckdb.DuckDBPyConnection
    source: str
    names: Sequence[str]
    rows_at_most: int
    unit: str
    numbers: Callable[[], Iterator[int]] = lambda: count(1)
    explain: Callable[[Exception], str] = first_line
    floats: frozenset[int] = frozenset()
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        refuse_beyond(len(self.names), MOST_COLUMNS, "columns")
        refuse_beyond(self.rows_at_most, MOST_ROWS, "rows")

    def places(self, rising_indices: Sequence[int]) -> Iterator[str]:
        numbers = self.numbers()
        for before, index in pairwise((-1, *rising_indices)):
            yield f"{self.unit} {next(islice(numbers, index - before - 1, None), index + 1)}"

    def text(self, column: int) -> str:
        """SQL for a column's text."""
        return f"CAST(c{column} AS VARCHAR)" if column in self.floats else f"c{column}"

    def fetch(self, query: str) -> list[tuple[Any, ...]]:
        try:
            return self.database.execute(query).fetchall()
        except duckdb.InvalidInputException as error:
            raise UserError(self.explain(error)) from None

    def first_rows(self, most: int) -> list[tuple[str, ...]]:
        texts = ", ".join(f"coalesce({self.text(at)}, '')" for at in range(len(self.names)))
        rows = self.fetch(f"SELECT {texts} FROM {self.source} LIMIT {most}")
        if not rows:
            raise UserError("The file has a header but no rows below it.")
        return rows

    def sample(self) -> list[Counter[str]]:
        """How often each text comes in each column, over the first rows."""
        rows = self.first_rows(min(_SAMPLE_ROWS, _SAMPLE_CELLS // len(self.names)))
        return [Counter(column) for column in zip(*rows, strict=True)]
