"""Who is learning what: the two things that every activity is given."""

from typing import NamedTuple

from brier_tui.learning.course import Course, Lesson
from brier_tui.progress.store import Progress


class Learner(NamedTuple):
    course: Course
    progress: Progress

    def report(self, lesson: Lesson) -> list[tuple[str, str]]:
        """The headings and texts of the learner's report so far, in the lesson's order."""
        lines = self.progress.report_lines(lesson.id)
        return [lines[heading.id] for heading in lesson.headings if heading.id in lines]
