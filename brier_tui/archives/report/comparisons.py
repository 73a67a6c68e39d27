"""Forecasters, parts and recalibrations side by side, as tables."""

from collections.abc import Sequence

from brier_tui.archives.intervals import FEWEST_TO_JUDGE
from brier_tui.archives.report.figures import adding_up, fixed, places_for, span
from brier_tui.archives.results import Audit, Difference, Interval, Part, Score
from brier_tui.pages.model import Bar, Bars, Table
from brier_tui.pages.text import counted


def lower_one(interval: Interval | None, units: int) -> int | None:
    """Which of two scores is lower beyond chance, given the interval for first less second."""
    if interval is None or units < FEWEST_TO_JUDGE or interval[0] <= 0 <= interval[1]:
        return None
    return 0 if interval[1] < 0 else 1


def score_bars(scores: Sequence[tuple[str, float]], note: str) -> Bars:
    high = max(score for _, score in scores)
    bars = (Bar(name, 0, score, fixed(score, places_for(high))) for name, score in scores)
    return Bars("Brier score", tuple(bars), high, note)


def forecasters(part: Part) -> Table:
    def line(score: Score) -> tuple[str, ...]:
        terms = adding_up(score.mcb, score.dsc, score.unc, score.bs)
        return (score.name, *terms, fixed(score.skill), fixed(score.roc_area))

    header = ("forecaster", "MCB", "− DSC", "+ UNC", "= BS", "skill", "ROC area")
    note = f"on the {counted(part.forecasts[0].n, 'case')} that all cover"
    return Table("Forecasters", header, tuple(map(line, part.forecasts)), note)


def _difference(part: Part, pair: Difference) -> tuple[str, ...]:
    places = places_for(part.forecasts[0].bs)
    lower = lower_one(pair.interval, part.units)
    return (
        pair.first,
        pair.second,
        fixed(pair.difference, places),
        span(pair.interval, places),
        "unclear" if lower is None else ("first", "second")[lower],
    )


_DIFFERENCE_HEADER = ("first", "second", "difference", "95% interval", "better")


def differences(part: Part) -> Table:
    rows = tuple(_difference(part, pair) for pair in part.differences)
    note = "first less second; pick the best of many, and chance flatters it" if rows[1:] else ""
    return Table(
        "Differences in BS", _DIFFERENCE_HEADER, rows, note or "first less second", "llrrl"
    )


def part_differences(audit: Audit) -> Table:
    rows = tuple(
        (part.label, *_difference(part, pair)) for part in audit.parts for pair in part.differences
    )
    header = (audit.by or "", *_DIFFERENCE_HEADER)
    return Table(f"Differences in BS by {audit.by}", header, rows, "first less second", "lllrrl")


def parts(audit: Audit, forecaster: int) -> Table:
    whole = audit.whole.forecasts[forecaster]
    places = places_for(whole.bs)

    def line(part: Part) -> tuple[str, ...]:
        if not part.forecasts:
            return (part.label, "0", f"{part.skipped:,}", *"-----")
        score = part.forecasts[forecaster]
        return (
            part.label,
            f"{score.n:,}",
            f"{part.skipped:,}",
            fixed(score.mean_forecast),
            fixed(score.event_rate),
            fixed(score.bs, places),
            span(score.bs_interval, places),
            "-" if score.skill is None else fixed(score.skill),
        )

    header = (audit.by or "", "cases", "skipped", "mean", "rate", "BS", "95% interval", "skill")
    own = ", against each row's own rate" if audit.reference is None else ""
    note = f"mean forecast; event rate; skill{own}"
    return Table(f"{whole.name} by {audit.by}", header, tuple(map(line, audit.parts)), note)


def recalibrations(audit: Audit, forecaster: int) -> Table:
    """The held-out trial of the whole file, then of each part that has earlier and later cases."""
    places = places_for(audit.whole.forecasts[forecaster].bs)
    rows = tuple(
        (
            part.label or "all",
            f"{trial.scored_on:,}",
            fixed(trial.bs_issued, places),
            fixed(trial.bs_recalibrated, places),
            fixed(trial.difference, places),
            span(trial.interval, places),
        )
        for part in (audit.whole, *audit.parts)
        if part.forecasts and (trial := part.forecasts[forecaster].holdout)
    )
    header = (audit.by or "", "cases", "as issued", "recalibrated", "change", "95% interval")
    note = "each row has its own cut and fit; groups too small are left out" if audit.parts else ""
    return Table("BS on held-out cases", header, rows, note)
