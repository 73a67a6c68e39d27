"""What an audit finds. None stands for a figure that is undefined."""

from typing import NamedTuple

Interval = tuple[float, float]
Curve = tuple[tuple[float, float], ...]


class Bin(NamedTuple):
    """A row of the reliability table: forecasts from `low` up to `high`, and their mean."""

    low: float
    high: float
    forecast: float
    cases: int
    events: int
    frequency: float
    band: Interval

    @property
    def outside(self) -> bool:
        return not self.band[0] <= self.frequency <= self.band[1]


class Finding(NamedTuple):
    """A plain sentence, and the id of the lesson that explains it. `defect` names a fault."""

    text: str
    lesson: str
    defect: str | None = None


class Holdout(NamedTuple):
    """A recalibration fitted on earlier cases and scored on the later, which start at `since`.

    `withheld` earlier cases were not fitted on, as their block goes on among the later ones.
    """

    since: str
    fitted_on: int
    scored_on: int
    withheld: int
    units: int
    bs_issued: float
    bs_recalibrated: float
    difference: float
    interval: Interval | None


class Score(NamedTuple):
    """One forecaster's audit. `thin` says that groups are too small for REL and RES to inform."""

    name: str
    n: int
    skipped: int
    events: int
    bs: float
    rel: float
    res: float
    unc: float
    mcb: float
    dsc: float
    skill: float | None
    bs_interval: Interval | None
    skill_interval: Interval | None
    reference_bs: float
    event_rate: float
    mean_forecast: float
    sharpness: float
    roc_area: float | None
    distinct: int
    thin: bool
    skips: dict[str, int]
    histogram: tuple[int, ...]
    reliability: tuple[Bin, ...]
    isotonic_fit: Curve
    roc: Curve
    value: Curve
    holdout: Holdout | None = None
    findings: tuple[Finding, ...] = ()


class Difference(NamedTuple):
    """The first forecaster's BS less the second's, on the same cases."""

    first: str
    second: str
    difference: float
    interval: Interval | None


class Part(NamedTuple):
    """All the cases, or those with one value of --by. `units` counts the independent pieces."""

    label: str
    skipped: int
    forecasts: tuple[Score, ...] = ()
    differences: tuple[Difference, ...] = ()
    units: int = 0
    resampled: bool = False


class Audit(NamedTuple):
    """`reference` is a column's name, a constant, or None for the sample frequency."""

    source: str
    outcome: str
    reference: str | float | None
    block: str | None
    by: str | None
    time: str | None
    notes: tuple[str, ...]
    whole: Part
    parts: tuple[Part, ...]
