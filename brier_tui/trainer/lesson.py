"""Working through a lesson, and on into the next."""

from brier_tui.learning.course import Lesson, faults_in
from brier_tui.learning.view import step_page
from brier_tui.pages.model import Action, Hint, Item, Menu, Note, Page, Text
from brier_tui.pages.text import Prose
from brier_tui.trainer.activity import Activity, Leave
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.workbench import Workbench

# The outline's items are numbered past any task's options, since both are picked by clicking.
_OUTLINE = 100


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
        passes = self.learner.progress.passes()
        self._passed = {step for lesson, step in passes if lesson == self.lesson.id}
        notes = [Note(Prose(f"• **{h}.** {text}")) for h, text in self.learner.report(self.lesson)]
        self._report = Text("Your report", tuple(notes) or (Note("Nothing yet.", "dim"),))

    def go_to(self, at: int) -> None:
        self.bench.save()
        self._open(at)

    def _outline(self) -> Menu:
        items = tuple(
            Item(h.title, sign="✓", tone="good")
            if h.id in self._passed
            else Item(h.title, sign="○" if h.has_task else "·", tone="dim")
            for h in self.lesson.headings
        )
        return Menu("Steps", items, first=_OUTLINE, current=self.at)

    def page(self) -> Page:
        step, state = self.bench.step, self.bench.state
        with faults_in(self.lesson.path, step.id):
            page = step_page(step, state, self._report)
        last = self.at == len(self.lesson.headings) - 1
        finished = self.bench.passing or not step.task
        behind = finished or state.record.passed
        onward = Hint("next", "finish" if last else "next" if behind else "skip")
        hints = (onward, *page.hints) if finished else (*page.hints[:6], onward, *page.hints[6:])
        trail = "".join(item.sign for item in self._outline().items)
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
            outline=self._outline(),
        )

    def handle(self, action: Action) -> Leave | None:
        finished = self.bench.passing or not self.bench.step.task
        if action.name == "next" or (action.name == "enter" and finished):
            if self.at == len(self.lesson.headings) - 1:
                return Leave.BACK
            self.go_to(self.at + 1)
        elif action.name == "previous":
            self.go_to(max(self.at - 1, 0))
        elif action.name == "pick" and action.at[0] >= _OUTLINE:
            self.go_to(min(action.at[0] - _OUTLINE, len(self.lesson.headings) - 1))
        else:
            with faults_in(self.lesson.path, self.bench.step.id):
                self.bench.act(action)
            if action.name == "enter":
                self._read_progress()
        return None

    def save(self) -> None:
        self.bench.save()
