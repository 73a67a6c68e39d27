"""One step being worked on, and kept in the progress store."""

from brier_tui.learning.drafts import draft_of, restored
from brier_tui.learning.steps import Step
from brier_tui.learning.update import update
from brier_tui.learning.view import report_line
from brier_tui.pages.model import Action
from brier_tui.progress.store import Progress


class Workbench:
    def __init__(self, progress: Progress, lesson_id: str, step: Step) -> None:
        self.progress, self.lesson_id, self.step = progress, lesson_id, step
        self.state = restored(step, *progress.draft(lesson_id, step.id))
        self._saved = draft_of(step, self.state)

    @property
    def passing(self) -> bool:
        return bool(self.state.result and self.state.result.passed)

    def act(self, action: Action) -> None:
        before, task = self.state, self.step.task
        self.state = state = update(self.step, before, action)
        if task and state.result and state.record.checks > before.record.checks:
            self._saved = draft_of(self.step, state)
            line = report_line(self.step, state) if task.report_heading else ""
            report = (task.report_heading, line)
            self.progress.save_check(
                self.lesson_id, self.step.id, state.result, self._saved, report
            )
        elif state.record.assisted > before.record.assisted:
            self.save()

    def save(self) -> None:
        """Write only what changed here, so that an idle copy cannot undo another's work."""
        if (draft := draft_of(self.step, self.state)) != self._saved:
            self._saved = draft
            self.progress.save_draft(self.lesson_id, self.step.id, draft)
