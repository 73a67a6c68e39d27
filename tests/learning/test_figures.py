"""The course's figures, computed on the lessons' own benches and compared with checked values."""

from fractions import Fraction as F
from itertools import product

import pytest

from brier_tui.learning.course import Course
from brier_tui.learning.marking import goals_met
from brier_tui.learning.notation import fixed, parse_ledger
from brier_tui.learning.solving import bench_actions, play

COURSE = Course()

# LESSON/STEP, with its bench solved: formula = value; ...
EXACT = {
    "one-forecast/curves": "loss(p, 1) = 0.64; loss(p, 0) = 0.04; loss(1, 1) = 0; loss(1, 0) = 1",
    "one-forecast/mean": "forecast - rate = 0; total_loss = 0.74; bs = 0.185",
    "one-forecast/week": "bs = 0.172",
    "honest-odds/liars": "expected_loss(q, q) = 0.24; expected_loss(0.1, q) = 0.33; "
    "expected_loss(0.7, q) = 0.33",
    "honest-odds/price": "expected_loss(q, q) = 0.21; expected_loss(p, q) = 0.3",
    "fair-pairs/gap": "cases = 3; bs = 1/50; gaps_as_zero.bs = 7/40",
    "fair-pairs/threshold": "loss(p, tue > line) = 0.49; loss(p, wed > line) = 0.49",
    "calibration/diagram": "A.freq = 0.3; B.freq = 0.5; rel = 1/50; res = 1/100; unc = 6/25; "
    "bs = 1/4",
    "three-forecasters/scores": "informative.rel = 0; informative.res = 1/16; "
    "informative.bs = 3/16; informative.skill_against(1/4) = 1/4; informative.sharpness = 1/16; "
    "constant.rel = 0; constant.res = 0; constant.bs = 1/4; constant.skill_against(1/4) = 0; "
    "constant.sharpness = 0; reversed.rel = 1/4; reversed.res = 1/16; reversed.bs = 7/16; "
    "reversed.skill_against(1/4) = -3/4; reversed.sharpness = 1/16",
    "three-forecasters/fourth": "bs = 7/32",
    "derivation/between": "within = 1/16; res = 3/64; unc = 7/64; rel = 13/64; bs = 17/64",
    "first-audit/example": "rel = 1/16; res = 1/16; unc = 1/4; bs = 1/4; total_loss = 2",
    "first-audit/uneven": "rel = 13/192; res = 1/48; unc = 3/16; bs = 15/64",
    "first-audit/merged": "A.forecast = 9/16; rel = 9/256; bs = 57/256",
    "merge-or-repair/spotless": "A.forecast = 1/2; rel = 0; res = 0; bs = 1/4",
    "merge-or-repair/repair": "A.forecast = 1/4; B.forecast = 3/4; rel = 0; res = 1/16; bs = 3/16",
    "edge-ledgers/perfect": "rel = 0; res = 1/4; bs = 0; merged.bs = 1/4",
    "edge-ledgers/alike": "unc = 0; res = 0; rel = 1/2; bs = 1/2; skill = undefined",
    "edge-ledgers/tied": "groups = 1; rel = 1/16; res = 0; bs = 5/16",
    "sharper-not-better/score": "A.total_loss = 2.1; B.total_loss = 2.1; rel = 0; res = 0.04; "
    "unc = 0.25; bs = 0.21; skill = 0.16",
    "sharper-not-better/push": "rel = 0.01; res = 0.04; bs = 0.22",
    "sharper-not-better/lower-score": "flat.rel = 0; flat.bs = 0.25; keen.rel = 0.09; "
    "keen.bs = 0.09",
    "bins/issued": "bs = 0.1834; rel = 0.1834; res = 0.1875; mcb = 0.1834; dsc = 0.1875",
    "bins/two-bins": "at(0.15).cases = 2; at(0.85).cases = 2; rel = 0.0725; res = 0.0625; "
    "unc = 0.1875; bs = 0.1975",
    "bins/corp": "bs = 0.225; mcb = 0.1; dsc = 0.125",
    "bins/reversed": "res = 1/16; dsc = 0",
    "skill/two": "skill_of(dry, dry_reference) = -0.6",
    "skill/climatology": "rare.bs = 0.02; bs = 0.0196; saying(0.5).bs = 0.25",
    "skill/fresh": "bs = 0.142; saying(earlier).bs = 0.22",
    "small-samples/one-outcome": "A.freq = 0.25; B.freq = 0.25; 1 / A.cases = 0.25; "
    "1 / B.cases = 0.0025",
    "small-samples/band": "band_low = 0.21; band_high = 0.39",
    "hidden-groups/split": "events = 10; cases = 20; rel = 0; bs = 0.25; hindsight.bs = 0.16",
    "held-out/fit": "start.bs = 1/16; A.forecast = 0; B.forecast = 1; bs = 0",
    "held-out/damage": "fit.bs = 1/4; bs = 3/16",
    "held-out/holds": "untouched.issued_by(start).bs = 1/4; test.bs = 3/16",
    "decisions/value": "climate_expense(cost) = 2/5; perfect_expense(cost) = 1/5; "
    "expense(cost) = 13/40; value(cost) = 3/8; reversed.expense(cost) = 23/40; "
    "reversed.value(cost) = -7/8",
    "decisions/curves": "bs = 1/4; value(2/5) = 3/8; value(1/10) = -3/2; "
    "value(0) = undefined; value(1) = undefined; tally(0, 4, 1).value(1/2) = undefined; "
    "tally(4, 4, 1).value(1/2) = undefined",
    "decisions/roc": "informative.roc = 3/4; constant.roc = 1/2; reversed.roc = 1/4",
    "real-archive/cases": "day.cases = 346; two_day.cases = 346; day_common.cases = 330; "
    "two_day_common.cases = 330",
}


def step_at(place):
    lesson_id, step_id = place.split("/")
    lesson = COURSE.lessons[lesson_id]
    return lesson.step(lesson.index_of(step_id))


def solved_scope(place):
    step = step_at(place)
    return step.scope(play(step, bench_actions(step)).work)


@pytest.mark.parametrize("place", EXACT)
def test_exact_figures(place):
    scope = solved_scope(place)
    claims = dict(claim.split(" = ") for claim in EXACT[place].split("; "))
    expected = {formula: None if v == "undefined" else F(v) for formula, v in claims.items()}
    assert {formula: scope.number(formula) for formula in claims} == expected


@pytest.mark.parametrize(
    ("ledger", "published"),
    [
        ("day", "0.144 0.025 0.060 0.179 0.194"),
        ("two_day", "0.178 0.027 0.036 0.187 0.047"),
        ("day_common", "0.140 0.024 0.065 0.180 0.225"),
        ("two_day_common", "0.182 0.032 0.031 0.180 −0.007"),
    ],
)
def test_the_tampere_terms(ledger, published):
    scope = solved_scope("real-archive/cases")
    terms = (scope.number(f"{ledger}.{term}") for term in ("bs", "rel", "res", "unc", "skill"))
    assert " ".join(fixed(term, 3) for term in terms) == published


def test_tampere_overforecasts():
    assert solved_scope("real-archive/defect").fill("{forecast:3} {rate:3}") == "0.368 0.234"


def solutions(place):
    step = step_at(place)
    groups = [f"{events}/4 at {quarter}/4" for events, quarter in product(range(5), repeat=2)]
    works = (
        (pair, step.opening._replace(ledger=parse_ledger(pair))) for pair in product(groups, groups)
    )
    return [pair for pair, work in works if all(goals_met(step.task, step.scope(work)))]


def test_only_the_example_and_its_mirror_hide_their_errors_at_no_cost():
    assert solutions("merge-or-repair/witness") == [
        ("1/4 at 0/4", "3/4 at 4/4"),
        ("3/4 at 4/4", "1/4 at 0/4"),
    ]


def test_28_ledgers_keep_their_score_and_some_rel():
    found = solutions("merge-or-repair/second-witness")
    assert len(found) == 28
    assert ("0/4 at 1/4", "1/4 at 3/4") in found
