"""Scoring an archive: each forecaster, each difference between two, and each part."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import sqrt

import numpy as np

from brier_tui.archives import curves
from brier_tui.archives.arrays import Floats
from brier_tui.archives.cases import Archive, Selection
from brier_tui.archives.diagnosis import diagnose
from brier_tui.archives.groups import ONE, ArrayGroups
from brier_tui.archives.holdout import cut_by_time, try_recalibration
from brier_tui.archives.intervals import MOST_TO_RESAMPLE, Units, around, unit_count
from brier_tui.archives.results import Audit, Difference, Interval, Part, Score
from brier_tui.errors import UserError
from brier_tui.scoring import brier
from brier_tui.scoring.decisions import roc_area
from brier_tui.scoring.groups import case_count, event_count, event_rate, mean_forecast
from brier_tui.scoring.isotonic import isotonic_split
from brier_tui.scoring.sampling import Z_95, score_margin, skill_margin

_CASES_FOR_EACH_GROUP = 10
_MOST_CHANCE_IN_REL = 0.1


def analyse(archive: Archive, source: str) -> Audit:
    whole = _part(archive, archive.whole, may_resample=True)
    timeline = archive.timeline
    if timeline and whole.forecasts[0].holdout is None:
        blocks = f", in different blocks of '{archive.block}'" if archive.block else ""
        raise UserError(f"--holdout needs earlier and later cases by '{timeline.name}'{blocks}.")
    few = sum(unit_count(part.cases) for part in archive.parts) <= 2 * MOST_TO_RESAMPLE
    return Audit(
        source=source,
        outcome=archive.outcome,
        reference=archive.reference,
        block=archive.block,
        by=archive.by,
        time=timeline.name if timeline else None,
        notes=archive.notes,
        whole=whole,
        parts=tuple(_part(archive, part, few) for part in archive.parts),
    )


def merged(score: Score) -> Score:
    """The same cases rescored with every forecast replaced by the mean forecast."""
    row = (round(score.mean_forecast * ONE), score.n, score.events)
    groups = ArrayGroups(*(np.array([column]) for column in row))
    return _measure(score.name, groups, score.skips, score.reference_bs)


def _part(archive: Archive, selection: Selection, may_resample: bool) -> Part:
    cases, skipped = selection.cases, sum(selection.skips.values())
    if not len(cases.outcomes):
        return Part(selection.label, skipped)
    units = Units(cases, may_resample)
    scores = [_score(archive, selection, units, at) for at in range(len(archive.names))]
    if archive.timeline and (cut := cut_by_time(cases, archive.timeline)):
        scores = [
            score._replace(holdout=try_recalibration(cut, at, may_resample))
            for at, score in enumerate(scores)
        ]
    losses = [units.issued_losses(column) for column in cases.forecasts] if scores[1:] else []
    differences = tuple(
        Difference(one.name, other.name, one.bs - other.bs, units.mean_interval(own - others))
        for (one, own), (other, others) in combinations(zip(scores, losses, strict=False), 2)
    )
    return Part(selection.label, skipped, tuple(scores), differences, units.count, units.resampled)


def _score(archive: Archive, selection: Selection, units: Units, forecaster: int) -> Score:
    cases = selection.cases
    forecasts = cases.forecasts[forecaster]
    groups = ArrayGroups.of(forecasts, cases.outcomes, cases.weights)
    rate = event_rate(groups)
    constant = archive.reference if isinstance(archive.reference, float) else rate
    if cases.reference is None:
        reference_bs = brier.expected_loss(constant, rate)
    else:
        reference_bs = units.sum(units.issued_losses(cases.reference)) / case_count(groups)
    score = _measure(archive.names[forecaster], groups, selection.skips, reference_bs)

    if cases.blocks is None and cases.reference is None and not units.resampled:
        # The groups alone suffice, which spares a large file any arrays of losses.
        bs_interval = around(score.bs, score_margin(groups))
        ratio = around(1 - (score.skill or 0), skill_margin(groups, constant))
    else:
        losses = units.issued_losses(forecasts)
        bs_interval = units.mean_interval(losses)
        ratio = _ratio_interval(units, losses, constant, own_rate=archive.reference is None)
    score = score._replace(
        bs_interval=bs_interval and (max(bs_interval[0], 0), min(bs_interval[1], 1)),
        skill_interval=ratio and (1 - ratio[1], min(1 - ratio[0], 1)),
    )
    dependence = 1.0 if cases.blocks is None else _dependence(units, forecasts / ONE, score)
    return score._replace(findings=diagnose(score, groups, units.count, dependence))


def _ratio_interval(
    units: Units, losses: Floats, constant: float, own_rate: bool
) -> Interval | None:
    """The interval for BS / BS_reference."""
    cases = units.cases
    if cases.reference is not None:
        return units.ratio_interval(losses, units.issued_losses(cases.reference))
    if own_rate and units.resampled:
        # Each resample has a sample frequency of its own.
        lost, events, sizes = units.resample((losses, units.totals(cases.outcomes), units.sizes))
        return units.middle(lost, brier.group_loss(events / sizes, sizes, events))
    return units.ratio_interval(losses, units.losses(constant))


def _dependence(units: Units, forecasts: Floats, score: Score) -> float:
    """How many times wider the blocks make the interval for the mean error."""
    blocked = units.margin(units.totals(forecasts - units.cases.outcomes), units.sizes)
    variance = score.bs - (score.mean_forecast - score.event_rate) ** 2
    if not blocked or variance <= 0:
        return 1
    return max(1, blocked / (Z_95 * sqrt(variance / score.n)))


def _measure(name: str, groups: ArrayGroups, skips: dict[str, int], reference_bs: float) -> Score:
    """Every figure that the groups alone decide."""
    # NumPy lets go of the interpreter, so on a long table the curves can use a second core.
    with ThreadPoolExecutor(1) as helper:
        fit = helper.submit(groups.isotonic_fit)
        roc, value = (helper.submit(it, groups) for it in (curves.roc_curve, curves.value_curve))
        exact, sharpness, area = brier.split(groups), brier.sharpness(groups), roc_area(groups)
        count = int(case_count(groups))
        # The REL that a perfectly calibrated forecaster would show, on average, by chance.
        chance_rel = groups.total(lambda p, n, k: p * (1 - p)) / count
    isotonic = isotonic_split(groups)
    # Where events are rare, so little can be won that less chance is enough to swamp it.
    most_chance = _MOST_CHANCE_IN_REL * exact.bs * (min(20 * exact.unc, 1) or 1)
    corners, frequencies = fit.result()
    return Score(
        name=name,
        n=count,
        skipped=sum(skips.values()),
        events=int(event_count(groups)),
        bs=exact.bs,
        rel=exact.rel,
        res=exact.res,
        unc=exact.unc,
        mcb=max(isotonic.mcb, 0.0),
        dsc=max(isotonic.dsc, 0.0),
        skill=brier.skill(exact.bs, reference_bs),
        bs_interval=None,
        skill_interval=None,
        reference_bs=reference_bs,
        event_rate=event_rate(groups),
        mean_forecast=mean_forecast(groups),
        sharpness=sharpness,
        roc_area=area,
        distinct=len(groups),
        thin=count < _CASES_FOR_EACH_GROUP * len(groups) or chance_rel > most_chance,
        skips=skips,
        histogram=curves.histogram(groups),
        reliability=curves.reliability_table(groups),
        isotonic_fit=tuple(zip(corners.tolist(), frequencies.tolist(), strict=True)),
        roc=roc.result(),
        value=value.result(),
    )
