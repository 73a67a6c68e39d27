"""How a drill's result moves its skill, and which drill comes next."""

from collections.abc import Collection, Mapping, Sequence
from datetime import UTC, datetime
from enum import Enum
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler

from brier_tui.learning.drills.catalogue import LARGEST_SEED, RECIPES, SKILLS, Drill
from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.recipe import Skill
from brier_tui.learning.drills.standing import LEVELS, Habit, Standing
from brier_tui.learning.state import Record

# Fuzzing draws on the global generator, and only helps to spread thousands of cards.
_SCHEDULER = Scheduler(enable_fuzzing=False, maximum_interval=365)
# So many skills are learned at a time, turn about.
_AT_ONCE = 3


class Grade(Enum):
    CLEAN = Rating.Good
    HINTED = Rating.Hard
    MISSED = Rating.Again


def grade_of(record: Record) -> Grade | None:
    """None while the drill is undecided. A wrong check or a look at the solution decides it."""
    if record.wrong_tries or record.assisted:
        return Grade.MISSED
    if record.passed:
        return Grade.HINTED if any(record.hints) else Grade.CLEAN
    return None


def reviewed(standing: Standing, grade: Grade, now: float) -> Standing:
    card = Card.from_json(standing.memory) if standing.memory else Card(card_id=0)
    card, _ = _SCHEDULER.review_card(card, grade.value, datetime.fromtimestamp(now, UTC))
    clean, missed = grade is Grade.CLEAN, grade is Grade.MISSED
    return Standing(
        min(max(standing.level + clean - missed, LEVELS[0]), LEVELS[-1]),
        not missed and (standing.mastered or (clean and standing.level == LEVELS[-1])),
        card.due.timestamp(),
        card.to_json(),
        standing.tried + 1,
        standing.clean + clean,
    )


class Deal(NamedTuple):
    """`mistake` is the one that brought the drill back, if any did."""

    drill: Drill
    mistake: str = ""


class Dealer(NamedTuple):
    """`standings` has every skill, `habits` come latest first, and `begun` are lesson ids."""

    standings: Mapping[str, Standing]
    habits: Sequence[Habit]
    begun: Collection[str]
    dice: Dice

    def of_skill(self, skill: Skill) -> Deal:
        level = self.standings[skill.id].level
        recipe = self.dice.pick([recipe for recipe in skill.recipes if level in recipe.levels])
        return Deal(Drill(skill, recipe, level, self.dice.between(0, LARGEST_SEED)))

    def exposing(self, mistake: str) -> Deal | None:
        """From the first skill that catches it, at the learner's level there."""
        for skill, _ in RECIPES.values():
            level = self.standings[skill.id].level
            if recipes := [recipe for recipe in skill.recipes if mistake in recipe.catches]:
                recipe = min(recipes, key=lambda recipe: level not in recipe.levels)
                seed = self.dice.between(0, LARGEST_SEED)
                return Deal(Drill(skill, recipe, level, seed), mistake)
        return None

    def next(self, last: Deal | None, now: float) -> Deal:
        """A mistake's comeback at every other turn; else what is due, unlearned, or soonest due."""
        if not (last and last.mistake):
            for habit in self.habits:
                if habit.owed and (deal := self.exposing(habit.mistake)):
                    return deal
        others = [skill for skill in SKILLS.values() if not last or skill is not last.drill.skill]
        by_date = sorted(others, key=lambda skill: self.standings[skill.id].due)
        if due := [skill for skill in by_date if self.standings[skill.id].is_due(now)]:
            return self.of_skill(due[0])
        unlearned = [skill for skill in SKILLS.values() if not self.standings[skill.id].mastered]
        unlearned.sort(key=lambda skill: skill.lesson not in self.begun)
        learning = [skill for skill in unlearned[:_AT_ONCE] if skill in others]
        if last and not self.standings[last.drill.skill.id].tried:
            # It was skipped, so move along: there may be a reason that all of these are.
            order = list(SKILLS.values())
            return self.of_skill(order[(order.index(last.drill.skill) + 1) % len(order)])
        return self.of_skill(
            min(learning, key=lambda skill: self.standings[skill.id].tried, default=by_date[0])
        )
