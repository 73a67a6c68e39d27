"""One pass over a sheet, giving the columns in use as a frame."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from brier_tui.archives.reading.columns import Roles
from brier_tui.archives.reading.frame import Figures, Frame, Texts
from brier_tui.archives.reading.remarks import remark_sql
from brier_tui.archives.reading.sheet import Sheet

_TRIAL_ROWS = 40_000


def _text_columns(roles: Roles) -> list[int]:
    columns = (roles.outcome, roles.by, roles.block, roles.time, *(at for at, _ in roles.where))
    return sorted({column for column in columns if column is not None})


def repeats(sheet: Sheet, roles: Roles) -> bool:
    """Whether the file is long and enough of its rows are alike for grouping them to pay."""
    if sheet.rows_at_most < _TRIAL_ROWS:
        return False
    used = ", ".join(f"c{at}" for at in {*roles.probabilities, *_text_columns(roles)})
    trial = f"SELECT DISTINCT * FROM (SELECT {used} FROM {sheet.source} LIMIT {_TRIAL_ROWS})"
    ((distinct,),) = sheet.fetch(f"SELECT count(*) FROM ({trial})")
    return bool(distinct < 0.7 * _TRIAL_ROWS)


def scan(sheet: Sheet, roles: Roles, grouped: bool) -> tuple[Frame, Texts]:
    """The frame, and each row's remark (see `remarks`). Ungrouped, the rows are in file order."""
    figures, texts = sorted(set(roles.probabilities)), _text_columns(roles)
    used = [f"c{at}" for at in sorted({*figures, *texts})]
    remarked = f"{', '.join(used)}, {remark_sql(sheet, roles)} AS remark"
    rows = f"SELECT {remarked} FROM {sheet.source}"
    kept = ["remark", *(f"{sheet.text(at)} AS text{at}" for at in texts)]
    kept += (_figure_sql(sheet, at) for at in figures)
    if grouped:
        group = "SELECT *, count(*) AS weight FROM {} GROUP BY ALL".format
        if len(used) == len(sheet.names):
            # A remark may depend on any column. With all of them kept, it can wait for the groups.
            rows = f"SELECT {remarked}, weight FROM ({group(sheet.source)})"
        else:
            rows = group(f"({rows})")
        # Sorted, so that sums are added in the same order on every run.
        rows += " ORDER BY ALL"
        kept.append("weight")
    ((count,),) = sheet.fetch(f"CREATE TABLE scanned AS SELECT {', '.join(kept)} FROM ({rows})")
    remarks = _texts(sheet, "remark", count)
    frame = Frame(
        _array(sheet, "weight") if grouped else np.ones(count, dtype=np.int8),
        {
            at: Figures(
                _array(sheet, f"coalesce(plain{at}, 'nan')"), _texts(sheet, f"other{at}", count)
            )
            for at in figures
        },
        {at: _texts(sheet, f"text{at}", count) for at in texts},
    )
    sheet.fetch("DROP TABLE scanned")
    return frame, remarks


def _figure_sql(sheet: Sheet, column: int) -> str:
    """Numbers may all differ, so DuckDB reads those that are plainly written.

    Any other text is kept for `cells` to read, and so is the fact of a percent sign.
    """
    cell, plain = f"c{column}", f"plain{column}"
    if column in sheet.floats:
        return f"{cell} AS {plain}, '' AS other{column}"
    bare = f"replace(rtrim({cell}, '%'), ',', '.')"
    number = f"coalesce(try_cast({cell} AS DOUBLE), try_cast({bare} AS DOUBLE))"
    return (
        f"CASE WHEN NOT contains({cell}, '_') THEN {number} END AS {plain}, "
        f"CASE WHEN {plain} IS NULL THEN {cell} WHEN suffix({cell}, '%') THEN '0%' END "
        f"AS other{column}"
    )


def _array(sheet: Sheet, expression: str, table: str = "scanned") -> NDArray[Any]:
    query = f"SELECT {expression} AS found FROM {table}"
    return np.asarray(sheet.database.execute(query).fetchnumpy()["found"])


def _texts(sheet: Sheet, column: str, rows: int) -> Texts:
    text = f"coalesce({column}, '')"
    sheet.fetch(
        f"CREATE OR REPLACE TABLE known AS SELECT DISTINCT {text} AS text FROM scanned ORDER BY 1"
    )
    values = _array(sheet, "text", "known").tolist()
    if len(values) < 2:
        return Texts(values, np.zeros(rows, dtype=np.uint8))
    if len(values) == 2:
        # Most outcomes: one comparison takes half the time of a look-up.
        # In a subquery it would be a join, which need not keep the order of the rows.
        sheet.fetch("SET VARIABLE second = (SELECT max(text) FROM known)")
        return Texts(values, _array(sheet, f"{text} = getvariable('second')").view(np.uint8))
    sheet.fetch("CREATE OR REPLACE TYPE known_text AS ENUM (SELECT text FROM known ORDER BY rowid)")
    return Texts(values, _array(sheet, f"enum_code({text}::known_text)"))
