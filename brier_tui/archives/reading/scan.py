"""One pass over a sheet, giving the columns in use as a frame."""

import numpy as np

from brier_tui.archives.arrays import Integers
from brier_tui.archives.reading.columns import Roles
from brier_tui.archives.reading.frame import Figures, Frame, Texts
from brier_tui.archives.reading.sheet import Sheet
from brier_tui.archives.reading.totals import remark_sql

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
    """The frame, and each row's remark (see `totals`). Ungrouped, the rows are in file order."""
    figures, texts = sorted(set(roles.probabilities)), _text_columns(roles)
    used = ", ".join(f"c{at}" for at in sorted({*figures, *texts}))
    rows = f"SELECT {used}, {remark_sql(sheet, roles)} AS remark FROM {sheet.source}"
    kept = ["remark", *(f"{sheet.text(at)} AS text{at}" for at in texts)]
    for at in figures:
        kept.append(f"{_number_sql(sheet, at)} AS plain{at}")
        kept.append(f"CASE WHEN plain{at} IS NULL THEN {sheet.text(at)} END AS other{at}")
    if grouped:
        # Sorted, so that sums are added in the same order on every run.
        rows = f"SELECT *, count(*) AS weight FROM ({rows}) GROUP BY ALL ORDER BY ALL"
        kept.append("weight")
    sheet.fetch(f"CREATE TABLE scanned AS SELECT {', '.join(kept)} FROM ({rows})")
    remarks = _texts(sheet, "remark")
    frame = Frame(
        _array(sheet, "weight") if grouped else np.ones(len(remarks.codes), dtype=np.int8),
        {
            at: Figures(
                _array(sheet, f"coalesce(plain{at}, 'nan')").view(np.float64),
                _texts(sheet, f"other{at}"),
            )
            for at in figures
        },
        {at: _texts(sheet, f"text{at}") for at in texts},
    )
    sheet.fetch("DROP TABLE scanned")
    return frame, remarks


def _number_sql(sheet: Sheet, column: int) -> str:
    """Bare numbers may all differ, so DuckDB reads them. Any other text goes to `cells`."""
    if column in sheet.floats:
        return f"c{column}"
    cast = "try_cast({} AS DOUBLE)".format
    return f"coalesce({cast(f'c{column}')}, {cast(f'replace(c{column}, $$,$$, $$.$$)')})"


def _array(sheet: Sheet, expression: str) -> Integers:
    columns = sheet.database.execute(f"SELECT {expression} AS held FROM scanned").fetchnumpy()
    return np.asarray(columns["held"])


def _texts(sheet: Sheet, column: str) -> Texts:
    text = f"coalesce({column}, '')"
    sheet.fetch(
        f"CREATE OR REPLACE TYPE known AS ENUM (SELECT DISTINCT {text} FROM scanned ORDER BY 1)"
    )
    ((values,),) = sheet.fetch("SELECT enum_range(NULL::known)")
    if len(values) == 1:
        ((rows,),) = sheet.fetch("SELECT count(*) FROM scanned")
        return Texts(values, np.zeros(rows, dtype=np.uint8))
    return Texts(values, _array(sheet, f"enum_code(CAST({text} AS known))"))
