"""What the user asked for, and the most that may be asked."""

from typing import Literal, NamedTuple

Scale = Literal["fraction", "percent"]
DateOrder = Literal["dmy", "mdy", "ymd"]

MOST_BYTES = 8 << 30
MOST_WORKBOOK_BYTES = 1 << 30
MOST_ROWS = 50_000_000
MOST_COLUMNS = 2_000
LONGEST_LINE = 1 << 20
MOST_FORECASTERS = 24
MOST_PARTS = 1_000


class Request(NamedTuple):
    """The command's options. Columns are named as the user typed them."""

    forecasts: tuple[str, ...] = ()
    outcome: str | None = None
    events: tuple[str, ...] = ()
    non_events: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    scale: Scale | None = None
    reference: str | None = None
    block: str | None = None
    by: str | None = None
    where: tuple[str, ...] = ()
    holdout: float | None = None
    time: str | None = None
    date_order: DateOrder | None = None
    sheet: str | None = None

    @property
    def named_columns(self) -> tuple[str, ...]:
        """The names that mark a row as the header."""
        return (*(self.forecasts or ("forecast",)), self.outcome or "outcome")
