"""The generated drills, over thousands of seeds."""

from fractions import Fraction

import pytest

from brier_tui.commands.snapshot import fresh_shell
from brier_tui.drawing.page import draw_page
from brier_tui.learning.drills.catalogue import RECIPES, SKILLS, Drill, drill_coded
from brier_tui.learning.drills.standing import DRILLED_MISTAKES, LEVELS
from brier_tui.learning.marking import RIGHT, goals_met, judge
from brier_tui.learning.mistakes import wrong_values
from brier_tui.learning.notation import group_text, written
from brier_tui.learning.proof import faults_of, states_of
from brier_tui.learning.reading import read_answer
from brier_tui.learning.solving import ENTER, play, solution_actions
from tests.practice.drilling import COURSE

SEEDS = range(30)


def has_no_place(mistake, asked):
    """Whether the ledger lacks the very thing that the mistake is about."""
    ledger = asked.ledger
    forecasts = [group.forecast for group in ledger.issued if group.cases]
    if mistake in ("bs-before-merge", "rel-before-merge"):
        return not ledger.merged
    if mistake == "missing-as-zero":
        return all(None not in group.records for group in ledger.groups)
    if mistake in ("rel-left-apart", "res-unexpressed"):
        return len(set(forecasts)) == len(forecasts)
    one_group = ("rel-unweighted", "rel-summed", "rel-from-rate", "res-added")
    return ledger.merged and mistake in one_group


def mistakes_that_pass(entry, scope):
    """Typed exactly, or rounded to three places."""
    truth, asked = scope.number(entry.value), scope.question(entry.value)
    wrongs = [(m.id, value) for m, value in wrong_values(asked) if not has_no_place(m.id, asked)]
    wrongs += [(slip.id, scope.number(slip.value)) for slip in entry.slips]
    return [
        id
        for id, value in wrongs
        for typed in (str(value), f"{float(value):.3f}")
        if judge(read_answer(typed), truth).kind == RIGHT
    ]


@pytest.mark.parametrize("recipe", RECIPES)
def test_every_seed_starts_unsolved_is_solvable_and_fails_each_named_mistake(recipe):
    seen = set()
    for level in LEVELS:
        for seed in SEEDS:
            step = Drill(*RECIPES[recipe], level, seed).step()
            task, scope = step.task, step.scope(step.opening)
            assert not any(step.opening.answers), step.id
            assert not (task.goals and all(goals_met(task, scope))), step.id
            assert play(step, [*solution_actions(step), ENTER]).result.passed, step.id
            for entry in task.entries:
                assert mistakes_that_pass(entry, scope) == [], step.id
                assert (scope.number(entry.value) or Fraction()).denominator <= 2000, step.id
            assert sum(scope.holds(c.right) for c in task.choices) == bool(task.choices), step.id
            seen.add(repr((step.ledger, step.definitions, step.prose)))
    assert len(seen) > 2 * len(SEEDS)


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_drill_passes_the_lessons_proof_and_fits_the_smallest_window(recipe):
    for level in LEVELS:
        shell = fresh_shell(f"practice/{recipe}-{level}-7")
        bench = shell.stack[-1].bench
        assert list(faults_of(bench.step)) == []
        states = list(states_of(bench.step))
        for bench.state in states[:4] + states[4::5]:
            hidden = draw_page(shell.page(), 80, 24).hidden
            assert hidden != "bench"
            assert not hidden or bench.passing


def test_a_code_always_gives_the_same_drill():
    step = drill_coded("audit-2-5").step()
    groups = list(map(group_text, step.ledger.groups))
    assert groups == ["A: 4/10 at 1/5", "B: 40/50 at 1/2", "C: 36/40 at 7/10"]
    scope = step.scope(step.opening)
    answers = [written(scope.number(entry.value), step.style) for entry in step.task.entries]
    assert answers == ["0.065", "0.02", "0.16", "0.205"]


@pytest.mark.parametrize("code", ["", "audit", "audit-4-5", "audit-2-", "odds-1-1", "audit-2-٣"])
def test_other_text_is_no_code(code):
    assert drill_coded(code) is None


def test_the_levels_go_from_two_groups_to_three_to_bare_records():
    ledgers = [drill_coded(f"rel-{level}-1").step().ledger for level in LEVELS]
    shapes = [(len(ledger.groups), bool(ledger.groups[0].records)) for ledger in ledgers]
    assert shapes == [(2, False), (3, False), (3, True)]


def test_every_fault_of_a_diagram_is_the_answer_to_some_drill():
    answers = set()
    for seed in range(60):
        step = drill_coded(f"diagram-3-{seed}").step()
        scope = step.scope(step.opening)
        answers |= {c.text.partition(":")[0] for c in step.task.choices if scope.holds(c.right)}
    assert answers == {
        *("Overforecasting", "Underforecasting", "Overconfidence", "Timidity", "No resolution"),
        *("Reversal", "Nothing that chance could not explain"),
    }


def test_every_mistake_has_a_drill_and_the_course_teaches_every_skill():
    assert {id for _, recipe in RECIPES.values() for id in recipe.catches} == DRILLED_MISTAKES
    assert {skill.lesson for skill in SKILLS.values()} <= set(COURSE.lessons)
    for skill in SKILLS.values():
        assert {level for recipe in skill.recipes for level in recipe.levels} == {1, 2, 3}
