"""Practice as a learner meets it: levels, the schedule, comebacks and what is kept."""

import subprocess
import sys

import pytest

from brier_tui.commands.snapshot import fresh_shell
from brier_tui.errors import UserError
from brier_tui.learning.drills.catalogue import SKILLS
from brier_tui.plain.describe import describe
from tests.capturing import assert_screen, at_both_sizes
from tests.playing import press, run, screen, solve_step
from tests.practice.drilling import drill, make_mistake, shell_in, standing


def pass_drills(shell, count):
    for _ in range(count):
        solve_step(shell)
        press(shell, "enter")
    return shell


def test_clean_passes_climb_the_levels_to_solid():
    shell, levels = fresh_shell("practice/rel"), []
    for _ in range(4):
        levels.append((drill(shell).level, standing(shell, "rel").mastered))
        pass_drills(shell, 1)
    assert levels == [(1, False), (2, False), (3, False), (3, True)]
    assert "1 skill solid · nothing due" in screen(press(shell, "v"))


def test_fsrs_spaces_a_skill_out_and_home_says_when_it_is_due(clock):
    shell, waits = fresh_shell("practice/loss"), []
    for _ in range(4):
        pass_drills(shell, 1)
        waits.append(standing(shell, "loss").due - clock.now)
        clock.now += waits[-1]
    assert waits == [600, 2 * 86_400, 11 * 86_400, 46 * 86_400]
    clock.wait(minutes=-1)
    assert "due" not in screen(press(shell, "esc"))
    clock.wait(minutes=2)
    assert "1 due" in screen(press(shell, "enter esc"))


def test_what_is_due_comes_before_what_is_new(tmp_path, clock):
    pass_drills(shell_in(tmp_path, "practice/value"), 3)
    shell = press(shell_in(tmp_path), "n")
    assert drill(shell).skill.id == "loss"
    clock.wait(days=30)
    assert drill(press(shell, "n")).skill.id == "value"


@pytest.mark.parametrize(
    ("keys", "level", "mastered", "says"),
    [
        ("", 3, True, "This skill is solid"),
        ("h", 3, False, "With a hint"),
        ("h h h h", 2, False, "With help, so it does not count"),
        ("7 enter", 2, False, "At a second try"),
        ("1 / / enter", 3, True, "This skill is solid"),
    ],
)
def test_only_an_unaided_pass_is_mastery(keys, level, mastered, says):
    shell = press(pass_drills(fresh_shell("practice/loss"), 2), keys)
    solve_step(shell)
    assert standing(shell, "loss")[:2] == (level, mastered)
    assert says in screen(shell)


def test_a_drill_is_graded_once_however_often_it_is_passed():
    shell = fresh_shell("practice/loss")
    solve_step(shell)
    solve_step(press(shell, "h r 7 enter"))
    graded = standing(shell, "loss")
    assert (graded.level, graded.tried, graded.clean) == (2, 1, 1)


def test_a_seen_solution_is_not_forgotten_by_leaving_or_by_another_window(tmp_path):
    first, second = shell_in(tmp_path), shell_in(tmp_path)
    press(first, "h h h h")
    for shell in (shell_in(tmp_path), second):
        assert drill(shell) == drill(first)
        solve_step(shell)
        assert standing(shell, "loss").clean == 0


def test_a_replay_does_not_count():
    shell = fresh_shell("practice/loss-3-5")
    solve_step(shell)
    assert standing(shell, "loss").tried == 0
    assert "A replay does not count" in screen(shell)


def test_unfinished_work_is_kept_and_a_passed_drill_is_not_dealt_again(tmp_path):
    press(shell_in(tmp_path), "0.3 q")
    shell = shell_in(tmp_path)
    assert "[0.3 " in screen(shell)
    solve_step(shell)
    assert drill(shell_in(tmp_path)).code != drill(shell).code


def test_a_mistake_comes_back_until_two_of_its_drills_are_passed():
    shell = make_mistake(fresh_shell("practice/audit-1-1"), "res-added")
    dealt = []
    press(shell, "n")
    assert "Back because you added RES." in screen(shell)
    for _ in range(5):
        dealt.append(drill(shell).skill.id)
        pass_drills(shell, 1)
    assert dealt == ["audit", "loss", "audit", "score", "expected"]


def test_a_mistake_links_to_its_step_and_the_drill_waits():
    shell = make_mistake(fresh_shell("practice/res"), "res-negative")
    before = screen(shell)
    assert "p opens lesson 7 at step" in before
    assert "res-negative" in press(shell, "p").stack[-1].bench.step.task.catches
    assert screen(press(shell, "esc")) == before


def test_a_mistake_in_a_lesson_is_due_in_practice_until_the_lesson_is_reset(tmp_path):
    shell = make_mistake(shell_in(tmp_path, "first-audit/uneven"), "rel-unweighted")
    assert "1 due" in screen(press(shell, "esc"))
    assert "Back because you averaged REL's groups evenly" in screen(shell_in(tmp_path))
    shell.stack[0].learner.progress.reset("first-audit")
    assert "due" not in screen(shell_in(tmp_path, "home"))


def test_mistakes_are_ranked_by_the_tasks_that_they_were_made_in():
    shell = fresh_shell("practice/unc")
    for mistake in ("unc-quarter", "unc-quarter", "unc-is-rate"):
        press(make_mistake(make_mistake(shell, mistake), mistake), "n")
    habits = press(shell, "v right").stack[-1].habits
    assert [habit[:2] for habit in habits] == [("unc-quarter", 2), ("unc-is-rate", 1)]
    assert "You assumed UNC is 1/4 in 2 tasks." in screen(shell)
    assert "0 skills solid · 2 mistakes due" in screen(shell)
    assert "Back because you assumed UNC is 1/4" in screen(press(shell, "enter"))


def test_mixed_practice_reaches_every_skill_and_never_runs_out():
    shell = pass_drills(fresh_shell("practice"), 3 * len(SKILLS))
    assert all(standing(shell, skill).mastered for skill in SKILLS)
    assert drill(pass_drills(shell, 2)).level == 3


def test_skipping_moves_along_the_skills_and_costs_nothing():
    shell = fresh_shell("practice")
    dealt = [drill(press(shell, "n")).skill.id for _ in range(4)]
    assert dealt == ["score", "expected", "gaps", "diagram"]
    assert "due" not in screen(press(shell, "esc"))


def test_an_unknown_skill_is_refused_with_the_list():
    with pytest.raises(UserError, match=r"no skill or drill 'odds'.*loss, score"):
        fresh_shell("practice/odds")


def test_plain_mode_drills_and_exports(tmp_path):
    lines = "0.16\n0.04\nv\n"
    said = run("plain", "practice/loss-1-3", "--data-dir", tmp_path, stdin=lines).stdout
    assert "Your mastery" in said
    assert ",practice,loss-1-3,wrong," in run("export", "--data-dir", tmp_path).stdout


@pytest.mark.parametrize(("code", "answer"), [("loss-1-92286", "0.640"), ("expected-2-1", "0.220")])
def test_plain_mode_does_not_read_the_answer_off_a_curve(code, answer):
    shell = fresh_shell(f"practice/{code}")
    assert answer.rstrip("0") not in str(describe(shell.page()))
    solve_step(shell)
    assert answer in str(describe(shell.page()))


def test_home_imports_no_drill_scheduler_deck_or_file_reader():
    script = (
        "import sys, brier_tui.commands.train, brier_tui.commands.snapshot as it;"
        "it.fresh_shell('home').page(); print(*sys.modules)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    slow = {"fsrs", "numpy", "brier_tui.learning.drills.catalogue", "brier_tui.trainer.game"}
    assert loaded & slow == set()


SCREENS = {
    "first": ("practice", "", "What did that forecast lose?"),
    "mistake": ("practice", "0.6 enter", "p opens lesson 1"),
    "mastery": ("practice", "0.6 enter 0.36 enter enter v right", "left the error unsquared"),
    "audit": ("practice/audit-2-5", "0.065 tab 0.02 tab 0.16 tab 0.205 enter", "Audit passed"),
    "diagram": ("practice/diagram-2-5", "2 enter", "Timidity gives"),
    "build": ("practice/build-trap-3-1", "enter", "Not yet"),
}


@at_both_sizes
@pytest.mark.parametrize("name", SCREENS)
async def test_screen(name, size, snapshot):
    await assert_screen(SCREENS[name], size, snapshot)
