"""The way from a mistake or a skill back to the lesson step that teaches it."""

from typing import NamedTuple

from brier_tui.errors import UserError
from brier_tui.learning.course import Course, Lesson
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.lesson import LessonRun


class Teaching(NamedTuple):
    lesson: Lesson
    at: int
    name: str


def teaching_of(course: Course, mistake: str, lesson_id: str = "") -> Teaching | None:
    """The step that catches the mistake, or else the lesson's first. A course may have neither."""
    if mistake and (found := course.step_catching(mistake)):
        lesson, at = found
        step = f"step {at + 1}, “{lesson.headings[at].title}”"
        return Teaching(lesson, at, f"lesson {course.number(lesson)} at {step}")
    if named := course.lessons.get(lesson_id):
        return Teaching(named, 0, f"lesson {course.number(named)}, “{named.title}”")
    return None


def open_teaching(learner: Learner, teaching: Teaching | None) -> LessonRun:
    if teaching is None:
        raise UserError("No step of this course teaches that.")
    return LessonRun(learner, teaching.lesson, teaching.at)
