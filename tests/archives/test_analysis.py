import random

import numpy as np
import pytest
from pytest import approx

from brier_tui.archives import api
from brier_tui.archives.intervals import t_95
from tests.archives.samples import FOUR, groups

CALIBRATED = ((0.2, 50, 10), (0.8, 50, 40))


def test_the_figures_of_a_calibrated_forecaster(audit):
    score = audit.score(groups(*CALIBRATED))
    expected = {"bs": 0.16, "rel": 0, "res": 0.09, "mcb": 0, "dsc": 0.09, "skill": 0.36}
    expected |= {"roc_area": 0.8, "event_rate": 0.5, "sharpness": 0.09}
    assert {name: score[name] for name in expected} == approx(expected, abs=1e-12)
    assert score["roc"] == [[0, 0], [0.2, 0.8], [1, 1]]
    # The binomial's 2.5% and 97.5% points for 50 cases at 0.2 are 5 and 16.
    assert score["reliability"][0]["band"] == [0.1, 0.32]


def test_value_takes_forecasts_at_face_value(audit):
    honest = dict(audit.score(groups(*CALIBRATED))["value"])
    timid = dict(audit.score(groups((0.2, 50, 10), (0.4, 50, 40)))["value"])
    assert (honest[0.5], timid[0.5], timid[0.3]) == approx((0.6, 0, 1 / 3))


@pytest.mark.parametrize("reference", ["0.3", "30%"])
def test_skill_against_a_constant(audit, reference):
    score = audit.score(FOUR, f"--reference {reference}")
    assert (score["reference_bs"], score["skill"]) == approx((0.29, 0.165 / 0.29))


def test_skill_against_a_column_uses_the_cases_that_it_covers(audit):
    text = "forecast,usual,outcome\n.9,.5,1\n.2,.5,0\n.6,,0\n"
    score = audit.score(text, "--reference usual")
    assert (score["n"], score["skipped"], score["skill"]) == (2, 1, approx(0.9))


@pytest.mark.parametrize(("copies", "method"), [(10, "resampled"), (1000, "analytic")])
def test_both_kinds_of_interval_match_the_standard_error(audit, copies, method):
    # Losses of 0.04 and 0.64, four to one, have a deviation of 0.24; UNC is at its flat top.
    document = audit.json(groups(*((p, n * copies, k * copies) for p, n, k in CALIBRATED)))
    score, margin = document["forecasts"][0], 1.96 * 0.24 / (100 * copies) ** 0.5
    assert document["intervals"]["method"] == method
    assert score["bs_interval"] == approx([0.16 - margin, 0.16 + margin], abs=margin / 8)
    assert score["skill_interval"] == approx([0.36 - 4 * margin, 0.36 + 4 * margin], abs=margin / 2)


@pytest.mark.parametrize(("freedom", "point"), [(1, 12.706), (5, 2.571), (30, 2.042)])
def test_students_t(freedom, point):
    assert t_95(freedom) == approx(point, abs=0.001)


@pytest.mark.parametrize("blocks", [100, 2500])
def test_copies_within_a_block_add_no_certainty(audit, blocks):
    rows = groups(*((p, n * blocks // 100, k * blocks // 100) for p, n, k in CALIBRATED)).split()
    text = "day,forecast,outcome\n" + "".join(f"d{at},{it}\n" * 9 for at, it in enumerate(rows[1:]))
    widths = [np.ptp(audit.score(text, it)["bs_interval"]) for it in ("--block day", "")]
    assert widths == approx([0.94 / blocks**0.5, 0.94 / (9 * blocks) ** 0.5], rel=0.12)


def test_results_do_not_depend_on_the_run_or_the_order_of_rows(audit):
    header, *rows = groups((0.1, 30, 5), (0.5, 21, 9), (0.7, 40, 33)).splitlines(keepends=True)
    first = audit.json("".join([header, *rows]))
    random.Random(1).shuffle(rows)
    second = audit.json("".join([header, *rows]))
    assert second["forecasts"][0]["bs_interval"] == approx(first["forecasts"][0]["bs_interval"])
    assert audit.json("".join([header, *rows])) == second


RIVALS = "site,ann,bo,outcome\n" + "x,.9,.6,1\nY,.2,.4,0\n" * 10 + "X,,.5,1\ny,.5,.5,\n"


def test_forecasters_are_compared_on_the_cases_that_all_cover(audit):
    document = audit.json(RIVALS, "--forecast ann --forecast bo")
    assert [(it["name"], it["n"], it["bs"]) for it in document["forecasts"]] == [
        ("ann", 20, approx(0.025)),
        ("bo", 20, approx(0.16)),
    ]
    (pair,) = document["differences"]
    assert pair["difference"] == approx(-0.135)
    assert -0.15 < pair["interval"][0] < -0.135 < pair["interval"][1] < -0.12


def test_a_split_joins_labels_that_differ_in_case(audit):
    parts = audit.json(RIVALS, "--forecast ann --by site")["groups"]
    found = [(it["value"].lower(), it["skipped"], it["forecasts"][0]["bs"]) for it in parts]
    assert found == [("x", 1, approx(0.01)), ("y", 1, approx(0.04))]


def test_a_split_into_too_many_parts_is_refused(audit):
    text = "id,forecast,outcome\n" + "".join(f"q{at},.5,1\n" for at in range(1001))
    assert "at most 1,000 values" in audit.error(text, "--by id")


def dated(*days):
    """Forecasts of 0.9, newest first. The event came on the first and the last day."""
    rows = (f"{day};0.9;{outcome}\n" for day, outcome in zip(days, "1001", strict=True))
    return "when;forecast;outcome\n" + "".join(reversed(list(rows)))


@pytest.mark.parametrize(
    ("days", "options"),
    [
        (("2023-12-30", "2023-12-31", "2024-01-01", "2024-01-02"), ""),
        (("30/12/2023", "31/12/2023", "1/1/2024", "2/1/2024"), ""),
        (("12/30/23", "12/31/23", "1/1/24", "1/2/24"), ""),
        (("30.12.2023", "31.12.2023", "01.01.2024", "02.01.2024"), ""),
        (("Dec 30, 2023", "31 Dec 2023", "1-Jan-24", "January 2, 2024"), ""),
        (("Nov 2023", "Dec 2023", "Jan 2024", "Feb 2024"), ""),
        (("01/03/2024", "02/02/2024", "03/01/2024", "04/01/2024"), "--date-order mdy"),
        (("23-12-30", "23-12-31", "24-01-01", "24-01-02"), "--date-order ymd"),
        (("8", "9", "10", "11"), "--time when"),
    ],
)
def test_a_holdout_fits_on_the_earlier_cases(audit, days, options):
    trial = audit.score(dated(*days), f"--holdout 0.25 {options}")["holdout"]
    assert (trial["since"], trial["fitted_on"], trial["scored_on"]) == (days[-1], 3, 1)
    assert (trial["bs_issued"], trial["bs_recalibrated"]) == approx((0.01, 4 / 9))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FOUR, "--time: row order will not do"),
        ("made,due,p,y\n2024-01-01,2024-02-01,.5,1\n", "dates in 'made', 'due'"),
        (dated("01/03/2024", "02/02/2024", "03/01/2024", "04/01/2024"), "--date-order mdy"),
        (dated("23-12-30", "23-12-31", "24-01-01", "24-01-02"), "--date-order ymd"),
        (dated("2024-01-01", "", "2024-01-03", "2024-01-04"), "Line 4: '' in 'when'"),
        (dated(*["2024-01-01"] * 4), "needs earlier and later cases"),
    ],
)
def test_a_holdout_never_guesses_the_order(audit, text, cause):
    assert cause in audit.error(text, "--holdout 0.25")


def test_a_block_is_not_on_both_sides_of_a_holdout(audit):
    text = "day,storm,forecast,outcome\n1,a,.5,0\n2,b,.5,1\n3,c,.5,1\n4,c,.5,1\n"
    trial = audit.score(text, "--holdout 25% --time day --block storm")["holdout"]
    assert (trial["fitted_on"], trial["withheld"], trial["bs_recalibrated"]) == (2, 1, 0.25)


@pytest.mark.parametrize(
    ("rows", "words", "lesson"),
    [
        (((0.4, 200, 40), (0.9, 200, 140)), "overforecasting", "calibration"),
        (((0.1, 200, 60), (0.6, 200, 160)), "underforecasting", "calibration"),
        (((0.05, 200, 60), (0.95, 200, 140)), "overconfidence", "sharper-not-better"),
        (((0.4, 200, 20), (0.6, 200, 180)), "underconfidence", "sharper-not-better"),
        (((0.2, 200, 160), (0.8, 200, 40)), "point the wrong way", "three-forecasters"),
        (CALIBRATED, "No calibration fault", "small-samples"),
        (((0.1, 4, 3), (0.9, 4, 1)), "only 8 cases", "small-samples"),
        (((0.9, 30, 30),), "Every case was an event", "edge-ledgers"),
    ],
)
def test_the_main_defect_is_named_with_its_lesson(audit, rows, words, lesson):
    finding = audit.score(groups(*rows))["findings"][0]
    assert words in finding["text"]
    assert finding["lesson"] == lesson


def test_a_rare_event_is_judged_on_its_own_scale(audit):
    rows = ((0.002, 60_000, 60), (0.01, 20_000, 100), (0.04, 5_000, 100))
    findings = audit.score(groups(*rows))["findings"]
    assert findings[0]["defect"] == "overforecasting"
    assert not any("little resolution" in finding["text"] for finding in findings)


def test_a_long_file_of_distinct_forecasts(audit):
    # Forecasts (i + 1/2) / N with the upper half all events, and one forecast given twice.
    rows = (f"{(at + 0.5) / 50_000},{int(at >= 25_000)}\n" for at in (0, *range(50_000)))
    score = audit.score("forecast,outcome\n" + "".join(rows))
    assert (score["n"], score["distinct"], score["roc_area"]) == (50_001, 50_000, 1)
    assert (score["bs"], score["mcb"], score["dsc"]) == approx((1 / 12, 1 / 12, 0.25), abs=1e-5)


def test_the_python_function_gives_the_commands_result(audit):
    printed = audit.score(FOUR)
    score = api.audit(np.array([0.9, 0.2, 0.6, 0.7]), [True, "no", 0, 1.0])
    assert score.bs == approx(0.125)
    assert (score.mcb, list(score.bs_interval)) == (printed["mcb"], printed["bs_interval"])


def test_the_python_function_skips_and_refuses_as_the_command_does():
    score = api.audit([90, None, float("nan"), 20], ["W", "W", "L", "L"], events=["W"])
    assert (score.n, score.skipped, score.bs) == (2, 2, approx(0.025))
    with pytest.raises(ValueError, match="Index 1: 7 in"):
        api.audit([0.5, 7], [0, 1])
    with pytest.raises(ValueError, match="2 forecasts but 1 outcomes"):
        api.audit([0.5, 0.5], [0])
