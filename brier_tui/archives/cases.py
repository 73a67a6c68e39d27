"""What reading hands to the analysis: forecasts paired with their outcomes."""

from collections.abc import Sequence
from typing import NamedTuple

from brier_tui.archives.arrays import Flags, Floats, Integers


class Cases(NamedTuple):
    """Columns of equal length, in which a row stands for `weights` cases that are alike.

    Forecasts and the reference are in trillionths. `times` index the archive's timeline.
    """

    forecasts: tuple[Integers, ...]
    outcomes: Integers
    weights: Integers
    reference: Integers | None = None
    blocks: Integers | None = None
    times: Integers | None = None

    def take(self, rows: Flags | Integers) -> "Cases":
        return Cases(
            tuple(column[rows] for column in self.forecasts),
            self.outcomes[rows],
            self.weights[rows],
            *(None if it is None else it[rows] for it in (self.reference, self.blocks, self.times)),
        )


class Selection(NamedTuple):
    """The cases of the whole file or of one part, and how many were skipped for each reason."""

    label: str
    cases: Cases
    skips: dict[str, int]


class Timeline(NamedTuple):
    """The time column's texts and their order, and the share of later cases to hold out."""

    name: str
    texts: Sequence[str]
    moments: Floats
    holdout: float


class Archive(NamedTuple):
    """`reference` is a column's name, a constant, or None for the sample frequency."""

    names: tuple[str, ...]
    outcome: str
    whole: Selection
    parts: Sequence[Selection]
    reference: str | float | None
    by: str | None
    block: str | None
    timeline: Timeline | None
    notes: tuple[str, ...]
