"""The built-in course, played from its first step to its last."""

import io

import pytest

from brier_tui.commands.check import lesson_faults
from brier_tui.commands.snapshot import fresh_shell
from brier_tui.drawing.page import draw_page
from brier_tui.learning.course import Course
from brier_tui.learning.markdown import builtin_lessons
from brier_tui.learning.solving import bench_actions, play
from brier_tui.trainer.exports import EXPORTS
from tests.playing import press, screen, solve_step

COURSE = Course()
IDS = """one-forecast honest-odds fair-pairs calibration three-forecasters derivation first-audit
merge-or-repair edge-ledgers sharper-not-better bins skill small-samples hidden-groups held-out
decisions real-archive"""
# A new mistake needs no step, as it is named wherever it is made. These must keep theirs.
TAUGHT_MISTAKES = """
loss-not-squared loss-other-outcome expected-gap-only expected-own-odds expected-even-odds res-added
bs-not-averaged bs-absolute-errors bs-signed-errors bs-doubled bs-accuracy bs-before-merge
rel-unweighted rel-summed rel-not-squared rel-from-rate rel-left-apart rel-before-merge rel-is-res
res-from-forecasts res-forecasts-from-rate res-unweighted res-summed res-from-half res-unexpressed
res-negative res-is-rel unc-is-rate unc-quarter unc-within skill-upside-down skill-difference
skill-ratio number-for-undefined value-saving-only value-of-climate expense-both missing-as-zero
bin-mean-scored bin-not-rescored forecast-is-rate forecast-unweighted trusted-pooled-rel
took-sample-for-truth scored-on-fitted-cases
"""


def assert_whole(shell):
    assert draw_page(shell.page(), 80, 24).hidden == "", screen(shell)
    cut = [line for line in screen(shell).split("\n") if "…" in line and "+…" not in line]
    assert [line for line in cut if " + … + " not in line] == []


def finish_lesson(shell):
    run = shell.stack[-1]
    while shell.stack[-1] is run:
        assert_whole(shell)
        if run.bench.step.task:
            solve_step(shell)
            assert run.bench.passing
            assert draw_page(shell.page(), 80, 24).hidden != "bench"
        press(shell, "enter")


def test_the_lessons_and_the_short_course():
    assert [id for id in COURSE.lessons if id in IDS.split()] == IDS.split()
    short = [number for number, id in enumerate(IDS.split(), 1) if COURSE.lessons[id].short]
    assert short == [1, 4, 5, 7, 8, 12, 17]


def test_the_checker_finds_no_fault():
    assert lesson_faults(builtin_lessons()) == []


@pytest.mark.parametrize("lesson", COURSE.lessons.values(), ids=COURSE.lessons)
def test_a_lesson_has_its_shape(lesson):
    steps = [lesson.step(at) for at in range(len(lesson.headings))]
    assert steps[0].prose[0].startswith("After this lesson you")
    assert steps[1].task
    assert {"**Usual mistakes**", "**What to keep**"} <= set(steps[-1].prose)
    assert len(lesson.task_ids) >= 3
    assert any(step.edits or step.dials for step in steps)
    assert any(step.task and step.task.entries for step in steps)


def test_neither_its_place_nor_its_length_gives_the_right_option_away():
    steps = [each.step(at) for each in COURSE.lessons.values() for at in range(len(each.headings))]
    places, longest = [], []
    for step in (step for step in steps if step.task and step.task.choices):
        scope, choices = step.scope(play(step, bench_actions(step)).work), step.task.choices
        (right,) = (choice for choice in choices if scope.holds(choice.right))
        places.append(choices.index(right))
        longest.append(right is max(choices, key=lambda choice: len(choice.text)))
    assert max(map(places.count, places)) < 0.45 * len(places)
    assert sum(longest) < 0.45 * len(longest)


def test_the_named_and_recurring_mistakes_have_steps_that_catch_them():
    assert [id for id in TAUGHT_MISTAKES.split() if not COURSE.step_catching(id)] == []


def test_enter_and_the_right_answers_finish_the_course_with_nothing_clipped():
    shell = fresh_shell("home")
    for lesson_id in COURSE.lessons:
        press(shell, "enter")
        assert shell.stack[-1].lesson.id == lesson_id
        finish_lesson(shell)
    assert " {0} of {0} lessons done".format(len(COURSE.lessons)) in screen(shell)
    assert "You have finished the" in screen(shell)

    report = io.StringIO()
    EXPORTS["report"](shell.stack[0].learner, report)
    for fact in ("0.2 mm", "24 hours", "346 days", "19 days", "BS 0.144", "Skill 0.194", "95%"):
        assert fact in report.getvalue()
    assert "0.225 to −0.007" in report.getvalue()
    assert "## Limits" in report.getvalue()


def test_finishing_a_starred_lesson_out_of_turn_follows_the_short_course():
    shell = fresh_shell("calibration")
    finish_lesson(shell)
    finish_lesson(press(shell, "enter"))
    assert press(shell, "enter").stack[-1].lesson.id == "first-audit"


@pytest.mark.parametrize("key", ["g", "?"])
def test_the_glossary_and_help_close_on_the_same_work(key):
    shell = press(fresh_shell("first-audit/example"), "space 1/1")
    before = screen(shell)
    assert screen(press(shell, f"{key} down")) != before
    assert screen(press(shell, "esc")) == before


def test_a_prediction_hides_its_reveal_until_it_is_made():
    shell = fresh_shell("honest-odds/liars")
    assert "0.33" not in screen(shell)
    assert "says 0.7   0.33" in screen(press(shell, "1 enter"))


def test_the_lab_hides_its_values_until_a_pass_or_v_and_then_keeps_them_live():
    shell = fresh_shell("lab")
    assert "1/16" not in screen(shell)
    assert "REL   1/16" in screen(press(shell, "v"))
    assert "REL   5/32" in screen(press(shell, "space"))
    press(shell, "right space right space down left left space")
    assert "skill against UNC: undefined" in screen(shell)
