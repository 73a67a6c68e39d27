"""The skills in the course's order, and the drill that a code stands for."""

import re
from typing import NamedTuple

from brier_tui.learning.drills import building, diagrams, judging, losses, terms
from brier_tui.learning.drills.dice import Dice
from brier_tui.learning.drills.recipe import Recipe, Skill
from brier_tui.learning.drills.soundness import is_sound
from brier_tui.learning.drills.standing import LEVELS
from brier_tui.learning.parse_step import parse_step
from brier_tui.learning.steps import Step

SKILLS = {
    skill.id: skill
    for skill in (
        *(losses.LOSS, losses.SCORE, losses.EXPECTED, losses.GAPS, diagrams.DIAGRAM),
        *(terms.UNC, terms.REL, terms.RES, terms.AUDIT, terms.MERGE, building.BUILD),
        *(losses.BINS, terms.ISOTONIC, judging.SKILL, diagrams.CHANCE, judging.HIDDEN),
        *(judging.HELD_OUT, judging.VALUE, judging.ROC),
    )
}
RECIPES = {recipe.id: (skill, recipe) for skill in SKILLS.values() for recipe in skill.recipes}
LARGEST_SEED = 99_999
_MOST_DRAFTS = 1000


class Drill(NamedTuple):
    skill: Skill
    recipe: Recipe
    level: int
    seed: int

    @property
    def code(self) -> str:
        return f"{self.recipe.id}-{self.level}-{self.seed}"

    def step(self) -> Step:
        """The first sound one that its seed draws."""
        dice = Dice(self.code)
        for _ in range(_MOST_DRAFTS):
            draft = self.recipe.write(dice, self.level)
            prose = (draft.pop("prose"),)
            draft["catches"] = list(self.recipe.catches)
            step = parse_step(self.code, self.skill.title, prose, draft, style="decimals")
            if is_sound(step, self.recipe):
                return step
        raise AssertionError(f"no numbers tell the mistakes of {self.code} apart")


def drill_coded(code: str) -> Drill | None:
    found = re.fullmatch(r"(.+)-([0-9])-([0-9]{1,9})", code)
    if not found or found[1] not in RECIPES or int(found[2]) not in LEVELS:
        return None
    return Drill(*RECIPES[found[1]], int(found[2]), int(found[3]))
