from fractions import Fraction as F

import pytest

from brier_tui.learning.lab import lab_step
from brier_tui.learning.notation import group_text
from brier_tui.learning.update import update
from brier_tui.pages.model import Action
from tests.playing import RIGHT_AUDIT, after_keys, step_of

LAB = lab_step()


def groups(state):
    return [group_text(group) for group in state.work.ledger.groups]


def scored(state):
    return [(g.name, g.forecast, g.cases, g.events) for g in state.work.ledger.scored]


def test_the_lab_opens_on_the_example():
    assert groups(after_keys(LAB, "")) == ["A: 0 0 0 1 at 0", "B: 0 1 1 1 at 1"]


def test_forecasts_cycle_through_the_quarters():
    forecasts = [after_keys(LAB, "a " * n).work.ledger.groups[0].forecast for n in range(1, 6)]
    assert forecasts == [F(1, 4), F(1, 2), F(3, 4), 1, 0]


def test_merging_weights_by_cases_and_unmerging_restores():
    assert scored(after_keys(LAB, "< < m")) == [("A+B", F(2, 3), 6, 3)]
    assert scored(after_keys(LAB, "< < m m")) == [("A", 0, 2, 0), ("B", 1, 4, 3)]


def test_equal_forecasts_are_scored_as_one():
    assert scored(after_keys(LAB, "b")) == [("A+B", 0, 8, 4)]


def test_the_ledger_grows_to_four_groups_and_shrinks_to_one_record():
    grown = after_keys(LAB, "down down > > down > > space")
    assert groups(grown)[2:] == ["C: 0 0 at 1/2", "D: 1 0 at 1/2"]
    assert groups(after_keys(LAB, "< " * 20)) == ["A: 0 at 1"]


@pytest.mark.parametrize(
    "edit",
    [
        "up space",
        "a",
        "b",
        "m",
        "up >",
        "up <",
        "up down down >",
        "5",
        "backspace",
        "delete",
        "x",
        "u",
        "r",
        "shift+tab 1",
        "m m",
        "a u",
    ],
)
def test_every_kind_of_edit_clears_a_pass(edit):
    passed = after_keys(LAB, RIGHT_AUDIT)
    assert passed.result.passed
    edited = after_keys(LAB, edit, passed)
    assert edited.result is None
    assert edited.record.passed


@pytest.mark.parametrize(
    "action", [Action("paste", "1"), Action("flip", at=(1, 0)), Action("forecast", at=(0, 2))]
)
def test_a_paste_or_a_click_clears_a_pass(action):
    assert update(LAB, after_keys(LAB, RIGHT_AUDIT), action).result is None


def test_a_dial_clears_a_pass():
    step = step_of(
        dial=[{"name": "p", "values": [0, 0.5, 1]}],
        bench=["dials"],
        ask="",
        field=[{"label": "loss", "value": "loss(p, 1)"}],
    )
    assert after_keys(step, "1 enter").result.passed
    assert after_keys(step, "1 enter >").result is None


@pytest.mark.parametrize("look", ["up", "up right", "tab", "left", "h", "v", "enter", "c"])
def test_looking_around_keeps_a_pass(look):
    assert after_keys(LAB, f"{RIGHT_AUDIT} {look}").result.passed


def test_answers_outlive_an_edit_to_the_ledger():
    assert after_keys(LAB, f"{RIGHT_AUDIT} m").work.answers == ("1/16", "1/16", "1/4", "1/4")


def test_undo_takes_back_an_edit_a_whole_answer_or_a_reset():
    assert groups(after_keys(LAB, "space a u")) == ["A: 1 0 0 1 at 0", "B: 0 1 1 1 at 1"]
    assert after_keys(LAB, "1/16 tab 1/8 u").work.answers == ("1/16", "", "", "")
    assert groups(after_keys(LAB, "space r u"))[0] == "A: 1 0 0 1 at 0"


def test_the_first_character_replaces_a_field_and_enter_finds_the_empty_one():
    assert after_keys(LAB, "12 tab 3 shift+tab 4 enter 5").work.answers == ("4", "3", "5", "")


def test_seeing_the_values_is_help_that_undo_and_reset_do_not_erase():
    assert after_keys(LAB, f"v v u r {RIGHT_AUDIT}").record.assisted
    assert not after_keys(LAB, RIGHT_AUDIT).record.assisted


def test_a_choice_found_by_elimination_is_assisted():
    options = [{"text": "No", "why": "No."}, {"text": "Yes", "why": "Yes.", "right": True}]
    step = step_of(ask="", option=options)
    assert not after_keys(step, "2 enter").record.assisted
    assert after_keys(step, "1 enter 2 enter").record.assisted
