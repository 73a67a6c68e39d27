"""Opening a place by its name."""

from brier_tui.errors import UserError
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.lab import Lab
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.lesson import LessonRun


def open_place(learner: Learner, name: str) -> Activity:
    """Anywhere but home: lab, forecast, practice, practice/SKILL, a lesson, or LESSON/STEP."""
    if name == "lab":
        return Lab(learner)
    # Practice and the game are imported on opening, which keeps every other launch quick.
    if name == "forecast":
        from brier_tui.learning.game.weather import weather_deck
        from brier_tui.trainer.game import Game

        return Game(learner.progress, weather_deck())
    lesson_name, _, step_id = name.partition("/")
    if lesson_name == "practice":
        from brier_tui.trainer.practice import Practice

        return Practice(learner, step_id.lower())
    lesson = learner.course.find(lesson_name)
    if step_id and lesson.index_of(step_id) is None:
        steps = ", ".join(heading.id for heading in lesson.headings)
        raise UserError(f"{lesson.id} has no step {step_id!r}; choose from {steps}.")
    return LessonRun(learner, lesson, lesson.index_of(step_id))
