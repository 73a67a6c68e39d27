"""A few plain sentences on a forecaster's main defect, each with the lesson that explains it."""

from math import sqrt
from typing import NamedTuple

from brier_tui.archives.groups import ArrayGroups
from brier_tui.archives.intervals import FEWEST_TO_JUDGE
from brier_tui.archives.results import Finding, Score
from brier_tui.pages.text import counted
from brier_tui.scoring.groups import mean
from brier_tui.scoring.sampling import Z_95

_FEWEST_CASES = 20
_ROWS_FOR_A_PATTERN = 3
# A fault that costs less than this share of BS is real in a large file, but not worth a name.
_SLIGHT = 0.01
_LITTLE_SEPARATION = 0.05
_LITTLE_RANKING = 0.15


class Defect(NamedTuple):
    """A pattern in the errors: the BS it costs, and its size in standard errors of chance."""

    cost: float
    size: float
    finding: Finding


def diagnose(
    score: Score, groups: ArrayGroups, units: int, dependence: float
) -> tuple[Finding, ...]:
    """`dependence` is how many times wider chance is than it would be for independent cases."""
    if not score.unc:
        text = (
            f"{'Every' if score.events else 'No'} case was an event, so UNC is 0 and nothing "
            "shows whether these forecasts tell events from non-events."
        )
        return (Finding(text, "edge-ledgers"),)
    if score.n < _FEWEST_CASES or units < FEWEST_TO_JUDGE:
        few = counted(score.n, "case") if score.n < _FEWEST_CASES else counted(units, "block")
        text = f"With only {few}, chance alone could explain these figures: they certify nothing."
        return (Finding(text, "small-samples"),)
    findings = (_calibration(score, groups, dependence), _separation(score), _skill(score))
    return tuple(filter(None, findings))


def _calibration(score: Score, groups: ArrayGroups, dependence: float) -> Finding:
    pairs = score.events * (score.n - score.events)
    chance_roc = dependence * sqrt((score.n + 1) / (12 * pairs))
    if score.roc_area is not None and score.roc_area < 0.5 - Z_95 * chance_roc:
        return Finding(
            "The main defect is that the forecasts point the wrong way: events got lower "
            "forecasts than non-events. Check that the outcome is the event that was forecast.",
            "three-forecasters",
            "reversed",
        )
    bias = _bias(score, groups)
    defects = (bias, _confidence(score, groups), _unevenness(score))
    real = [defect for defect in defects if defect.size > Z_95 * dependence]
    if not real:
        return Finding(
            "No calibration fault stands out from chance. That does not prove calibration: "
            "a small fault needs many cases to show.",
            "small-samples",
        )
    worst = max(real, key=lambda defect: defect.cost)
    # For a rare event BS is nearly all UNC, and even a gross fault is a small share of it.
    if worst.cost < _SLIGHT * score.bs * 4 * score.unc:
        text = "The forecasts are close to calibrated: no pattern in their errors costs 1% of BS."
        return Finding(text, "calibration")
    # Forecasts that are all too high have errors that lean as well, but the plainer name fits.
    too_high = [row.forecast > row.frequency for row in score.reliability if row.outside]
    one_sided = len(too_high) >= _ROWS_FOR_A_PATTERN and len(set(too_high)) == 1
    return (bias if one_sided and bias in real else worst).finding


def _standard_errors(departure: float, variance: float, cases: int) -> float:
    return abs(departure) / sqrt(max(variance, 1e-18) / cases)


def _bias(score: Score, groups: ArrayGroups) -> Defect:
    bias = score.mean_forecast - score.event_rate
    variance = max(mean(groups, lambda p, n, k: n * p * (1 - p)), score.bs - bias**2)
    name = "overforecasting" if bias > 0 else "underforecasting"
    text = (
        f"The main defect is {name}: the mean forecast is {score.mean_forecast:.3g}, "
        f"but the event rate is {score.event_rate:.3g}."
    )
    size = _standard_errors(bias, variance, score.n)
    return Defect(bias**2, size, Finding(text, "calibration", name))


def _confidence(score: Score, groups: ArrayGroups) -> Defect:
    """Whether the errors lean with the forecasts' distance from their mean."""
    centre = score.mean_forecast
    spread = mean(groups, lambda p, n, k: n * (p - centre) ** 2)
    lean = mean(groups, lambda p, n, k: (n * p - k) * (p - centre))
    if_calibrated = mean(groups, lambda p, n, k: n * p * (1 - p) * (p - centre) ** 2)
    name, amount = ("overconfidence", "more") if lean > 0 else ("underconfidence", "less")
    text = (
        f"The main defect is {name}: the forecasts are {amount} extreme than the frequencies "
        "that followed them."
    )
    finding = Finding(text, "sharper-not-better", name)
    if score.distinct < 2:
        return Defect(0, 0, finding)
    return Defect(lean**2 / spread, _standard_errors(lean, if_calibrated, score.n), finding)


def _unevenness(score: Score) -> Defect:
    """The costliest row of the reliability table that lies outside its band."""
    defects = [Defect(0, 0, Finding("", ""))]
    for row in (row for row in score.reliability if row.outside):
        gap = row.forecast - row.frequency
        text = (
            f"The main defect is in the forecasts near {row.forecast:.2g}: the event followed "
            f"{row.events:,} of {row.cases:,}."
        )
        # Of a dozen rows one often strays by chance, so a row must stray half as far again.
        size = _standard_errors(gap, row.forecast * (1 - row.forecast), row.cases) / 1.5
        finding = Finding(text, "calibration", f"off near {row.forecast:.2g}")
        defects.append(Defect(gap**2 * row.cases / score.n, size, finding))
    return max(defects, key=lambda defect: defect.cost)


def _separation(score: Score) -> Finding | None:
    ranks_well = abs((score.roc_area or 0) - 0.5) >= _LITTLE_RANKING
    if ranks_well or score.dsc >= _LITTLE_SEPARATION * score.unc:
        return None
    return Finding(
        "The forecasts have little resolution: higher ones were hardly more often followed by "
        "the event. That takes new information to mend, not recalibration.",
        "hidden-groups",
    )


def _skill(score: Score) -> Finding:
    if score.skill is None:
        return Finding("The reference loses nothing, so skill against it is undefined.", "skill")
    share = f"{abs(score.skill):.1%}"
    change = f"remove {share} of" if score.skill >= 0 else f"add {share} to"
    text = f"The forecasts {change} the reference's loss"
    low, high = score.skill_interval or (0, 0)
    # The sample frequency is fitted to these cases, which gives it an edge of about 1/N.
    if low <= 0 <= high + 1 / score.n:
        return Finding(f"{text}, but chance could explain that.", "skill")
    return Finding(f"{text}, which is more than chance would explain.", "skill")
