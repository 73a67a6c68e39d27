"""Working through a lesson, and on into the next."""

from collections.abc import Container

from brier_tui.learning.course import Lesson, faults_in
from brier_tui.learning.view import step_page
from brier_tui.pages.model import FIRST_OF_OUTLINE, Action, Hint, Item, Menu, Note, Page, Text
from brier_tui.pages.text import Prose
from brier_tui.trainer.activity import Activity, Leave
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.workbench import Workbench


def outline(lesson: Lesson, passed: Container[tuple[str, str]], at: int | None) -> Menu:
    items = tuple(
        Item(h.title, sign="✓", tone="good")
        if (lesson.id, h.id) in passed
        else Item(h.title, sign="○" if h.has_task else "·", tone="dim")
        for h in lesson.headings
    )
    return Menu("Steps", items, first=FIRST_OF_OUTLINE, current=at)


def step_picked(lesson: Lesson, action: Action) -> int | None:
    """The step that a click on the outline means."""
    if action.name != "pick" or action.at[0] < FIRST_OF_OUTLINE:
        return None
    return min(action.at[0] - FIRST_OF_OUTLINE, len(lesson.headings) - 1)


class LessonRun(Activity):
    def __init__(self, learner: Learner, lesson: Lesson, at: int | None = None) -> None:
        self.learner, self.lesson = learner, lesson
        self._benches: dict[int, Workbench] = {}
        stopped_at = lesson.index_of(learner.progress.last_steps().get(lesson.id))
        self._open(stopped_at or 0 if at is None else at)

    def _open(self, at: int) -> None:
        progress = self.learner.progress
        if at not in self._benches:
            self._benches[at] = Workbench(progress, self.lesson.id, self.lesson.step(at))
        self.at, self.bench = at, self._benches[at]
        progress.visit(self.lesson.id, self.bench.step.id)
        self._read_progress()

    def _read_progress(self) -> None:
        self._passes = self.learner.progress.passes()
        notes = [Note(Prose(f"• **{h}.** {text}")) for h, text in self.learner.report(self.lesson)]
        self._report = Text("Your report", tuple(notes) or (Note("Nothing yet.", "dim"),))

    def go_to(self, at: int) -> None:
        self.bench.save()
        self._open(at)

    def page(self) -> Page:
        step, state = self.bench.step, self.bench.state
        with faults_in(self.lesson.path, step.id):
            page = step_page(step, state, self._report)
        last = self.at == len(self.lesson.headings) - 1
        finished = self.bench.passing or not step.task
        behind = finished or state.record.passed
        onward = Hint("next", "finish" if last else "next" if behind else "skip")
        hints = (onward, *page.hints) if finished else (*page.hints[:6], onward, *page.hints[6:])
        steps = outline(self.lesson, self._passes, self.at)
        trail = "".join(item.sign for item in steps.items)
        return page._replace(
            title=f"{self.learner.course.number(self.lesson)} {self.lesson.title} · {step.title}",
            status=f"{trail[: self.at]}●{trail[self.at + 1 :]} {self.at + 1}/{len(trail)}",
            hints=(
                *hints,
                *[Hint("previous")] * bool(self.at),
                Hint("glossary"),
                Hint("back"),
                Hint("help"),
            ),
            outline=steps,
        )

    def handle(self, action: Action) -> Leave | None:
        finished = self.bench.passing or not self.bench.step.task
        if action.name == "next" or (action.name == "enter" and finished):
            if self.at == len(self.lesson.headings) - 1:
                return Leave.BACK
            self.go_to(self.at + 1)
        elif action.name == "previous":
            self.go_to(max(self.at - 1, 0))
        elif (picked := step_picked(self.lesson, action)) is not None:
            self.go_to(picked)
        else:
            with faults_in(self.lesson.path, self.bench.step.id):
                self.bench.act(action)
            if action.name == "enter":
                self._read_progress()
        return None

    def save(self) -> None:
        self.bench.save()
