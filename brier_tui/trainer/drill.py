"""One drill being worked on, and what its result does to the learner's record."""

import time
from typing import Any

from brier_tui.learning.drafts import draft_of, restored
from brier_tui.learning.drills.schedule import Deal, Grade, grade_of, reviewed
from brier_tui.learning.drills.standing import Standing
from brier_tui.learning.marking import RIGHT
from brier_tui.learning.update import update
from brier_tui.pages.model import Action
from brier_tui.progress.database import Statement
from brier_tui.progress.skills import SkillLog

# The lesson under which attempts at drills are kept. No real lesson may take this id.
PRACTICE = "practice"


class DrillBench:
    """`number` is its place in the learner's deal. A replay has none, and is never graded."""

    def __init__(
        self, log: SkillLog, deal: Deal, number: int | None, draft: dict[str, Any] | None = None
    ) -> None:
        self.log, self.deal, self.number = log, deal, number
        self.step = deal.drill.step()
        self.state = restored(self.step, draft, passed=False)
        self.grade = grade_of(self.state.record)
        self.standing: Standing | None = None
        self._last_slip = deal.mistake
        self._saved = self._open_drill() if draft else {}

    @property
    def passing(self) -> bool:
        return bool(self.state.result and self.state.result.passed)

    @property
    def slip_shown(self) -> str:
        """The named mistake that the feedback is about: the cursor's, or else the first fault's."""
        verdicts = self.state.result.verdicts if self.state.result else ()
        row = self.state.cursor.row
        faults = (v for v in (*verdicts[row : row + 1], *verdicts) if v.kind != RIGHT)
        return next((fault.mistake for fault in faults), "")

    @property
    def slip(self) -> str:
        """The mistake that is most worth studying now, if there has been any."""
        return self.slip_shown or self._last_slip

    def _open_drill(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "code": self.deal.drill.code,
            "mistake": self.deal.mistake,
            "draft": None if self.state.record.passed else draft_of(self.step, self.state),
        }

    def act(self, action: Action) -> None:
        before = self.state.record
        self.state = update(self.step, self.state, action)
        work, record, result = self.state.work, self.state.record, self.state.result
        statements: list[Statement] = []
        if result and record.checks > before.checks:
            self._last_slip = next(iter(result.mistakes), self._last_slip)
            statements += self.log.progress.attempting(
                PRACTICE, self.step.id, result, record.assisted, work.answers
            )
        if self.grade is None and (grade := grade_of(record)):
            self.grade = grade
            statements += self._grading(grade)
        if record != before:
            self.save(*statements)

    def _grading(self, grade: Grade) -> list[Statement]:
        log, drill = self.log, self.deal.drill
        if self.number is None or log.has_graded(drill.code):
            return []
        before = log.standings().get(drill.skill.id, Standing())
        self.standing = reviewed(before, grade, time.time())
        avoided = drill.recipe.catches if grade is Grade.CLEAN else ()
        return [log.grading(drill.skill.id, drill.code, self.standing), *log.repaying(avoided)]

    def save(self, *statements: Statement) -> None:
        """Write only what changed here, so that an idle copy cannot undo another's work."""
        if self.number is not None and (drill := self._open_drill()) != self._saved:
            self._saved = drill
            statements += (self.log.keeping(drill),)
        self.log.database.write(*statements)
