from fractions import Fraction as F

import pytest

from brier_tui.learning.lab import lab_step
from brier_tui.learning.marking import judge
from brier_tui.learning.reading import read_answer
from brier_tui.learning.view import step_page
from tests.playing import RIGHT_AUDIT, after_keys, step_of

UNEVEN = step_of(ledger=["0 1 at 0", "0 1 1 1 1 1 at 3/4"], ask="", audit="ledger")


def audit(step, *answers, before=""):
    return after_keys(step, f"{before} {' tab '.join(answers)} enter")


def kinds(state):
    return [verdict.kind for verdict in state.result.verdicts]


def notes(step, state):
    return " ".join(note.text for note in step_page(step, state).form.notes)


@pytest.mark.parametrize(
    ("typed", "truth", "kind"),
    [
        ("2/32", "1/16", "right"),
        ("0.062", "1/16", "right"),
        ("0.063", "1/16", "right"),
        ("0.064", "1/16", "wrong"),
        ("0.333", "1/3", "right"),
        ("33.3%", "1/3", "right"),
        ("0.3334", "1/3", "wrong"),
        ("333/1000", "1/3", "wrong"),
        ("0.2501", "1/4", "wrong"),
        ("0.0001", "0", "wrong"),
        ("0.000", "0", "right"),
        ("0.06", "1/16", "coarse"),
        ("0.004", "1/256", "coarse"),
        ("0.0039", "1/256", "right"),
        ("0", "1/256", "wrong"),
        ("0.000", "1/4096", "wrong"),
        ("0.0677-0.0208+0.1875", "15/64", "right"),
        ("undefined", "0", "wrong"),
    ],
)
def test_rounding(typed, truth, kind):
    assert judge(read_answer(typed), F(truth)).kind == kind


def test_a_rounding_that_fits_a_rival_needs_more_digits():
    assert judge(read_answer("0.020"), F("0.0196"), rivals=[F("0.02")]).kind == "coarse"
    assert judge(read_answer("0.0196"), F("0.0196"), rivals=[F("0.02")]).kind == "right"


def test_a_score_summed_from_rounded_terms_passes():
    # The true score is 0.234375, which does not round to 0.235.
    assert audit(UNEVEN, "0.068", "0.021", "0.188", "0.235").result.passed
    assert audit(UNEVEN, "13/192", "0.021", "3/16", "0.068-0.021+0.188").result.passed
    assert not audit(UNEVEN, "13/192", "1/48", "3/16", "0.236").result.passed


def test_a_score_that_follows_from_wrong_terms_is_consistent_but_no_pass():
    state = audit(UNEVEN, "1/2", "1/48", "3/16", "2/3")
    assert kinds(state) == ["wrong", "right", "right", "consistent"]
    assert not state.result.passed


@pytest.mark.parametrize("slip", ["1//2", "0.07"])
def test_unreadable_and_coarse_answers_are_not_held_against_the_learner(slip):
    state = audit(UNEVEN, slip, "1/48", "3/16", "15/64")
    assert (state.result.passed, state.record.wrong_tries) == (False, 0)


def test_adding_res_is_named():
    state = audit(lab_step(), "1/16", "1/16", "1/4", "3/8")
    assert state.result.mistakes == ("res-added",)
    assert "Resolution is a credit" in notes(lab_step(), state)


def test_two_mistakes_with_one_value_are_not_told_apart():
    # On the example, 1/4 is both the unsquared gap and the forecasts' distance from the rate.
    state = audit(lab_step(), "1/4", "1/16", "1/4", "1/4")
    assert state.result.mistakes == ()
    assert "More than one slip" in notes(lab_step(), state)


def test_a_pass_shows_the_records_agreeing_with_the_split():
    said = notes(UNEVEN, audit(UNEVEN, "13/192", "1/48", "3/16", "15/64"))
    assert "Audit passed" in said
    assert "(1 × 0 + 5 × 1/16 + 1 × 9/16 + 1 × 1) / 8 = 15/64" in said
    assert "13/192 − 1/48 + 3/16 = 15/64" in said


@pytest.mark.parametrize(
    ("edit", "answers", "cause"),
    [
        ("m", "0 0 1/4 1/4", "Information was thrown away"),
        ("a b b b b", "0 1/16 1/4 3/16", "Better probabilities"),
        ("a a", "1/16 1/16 1/4 1/4", "Equally good probabilities"),
        ("a a a", "5/32 1/16 1/4 11/32", "Worse probabilities"),
        ("up space", "5/32 1/64 15/64 3/8", "Different cases were scored"),
    ],
)
def test_a_second_pass_says_what_moved(edit, answers, cause):
    state = audit(lab_step(), *answers.split(), before=f"{RIGHT_AUDIT} {edit} tab")
    assert cause in notes(lab_step(), state)


def test_the_hint_ladder_ends_in_the_solution_which_marks_the_pass_assisted():
    said = [notes(UNEVEN, after_keys(UNEVEN, "h " * presses)) for presses in (1, 2, 3, 4)]
    assert "How far is each group's forecast" in said[0]
    assert "Σ weight × (forecast − freq)²" in said[1]
    assert said[2].endswith("1/4 × (0 − 1/2)² + 3/4 × (3/4 − 5/6)²`")
    assert said[3].endswith("**13/192**")
    assert not after_keys(UNEVEN, "h h h").record.assisted
    assert after_keys(UNEVEN, "h h h h r u").record.assisted


def test_a_ledger_is_marked_by_its_property_and_not_by_the_keys():
    goal = {"text": "Two events", "test": "events == 2"}
    step = step_of(
        ledger=["0 0 0 at 0"], edit=["outcomes"], bench=["ledger"], ask="", goal=[goal], witness={}
    )
    assert after_keys(step, "space right space enter").result.passed
    assert after_keys(step, "space right space right space left space enter").result.passed
    assert not after_keys(step, "space enter").result.passed
