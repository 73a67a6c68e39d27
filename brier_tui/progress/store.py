"""One learner's progress. Rows are keyed by lesson and step ids, never by position."""

import json
import os
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from brier_tui.learning.drills.standing import COMEBACKS, DRILLED_MISTAKES
from brier_tui.learning.marking import Result
from brier_tui.progress.database import Database, Statement
from brier_tui.progress.schema import RECORD_TABLES

_SLIPPING = (
    "INSERT INTO mistakes VALUES (?, ?, ?, ?, 1, ?, ?) ON CONFLICT (profile, mistake, lesson) "
    "DO UPDATE SET made = made + (step != excluded.step), step = excluded.step, "
    "owed = excluded.owed, time = excluded.time"
)


class Attempt(NamedTuple):
    time: float
    lesson: str
    step: str
    outcome: str
    assisted: bool
    mistakes: str
    answers: list[str]


class Progress:
    def __init__(self, database: Database, profile: str = "") -> None:
        self.database, self.profile = database, profile

    def setting(self, name: str) -> str | None:
        query = "SELECT value FROM settings WHERE profile = ? AND name = ?"
        return next((value for (value,) in self.database.read(query, self.profile, name)), None)

    def remembering(self, name: str, value: str) -> Statement:
        return "REPLACE INTO settings VALUES (?, ?, ?)", (self.profile, name, value)

    def remember(self, name: str, value: str) -> None:
        self.database.write(self.remembering(name, value))

    def seed(self) -> str:
        """What this learner's cards and drills are drawn from. The first copy to ask chooses it."""
        if (seed := self.setting("seed")) is not None:
            return seed
        seed = os.urandom(8).hex()
        choosing = "INSERT OR IGNORE INTO settings VALUES (?, 'seed', ?)"
        self.database.write((choosing, (self.profile, seed)))
        return self.setting("seed") or seed

    def unsaved(self) -> str:
        failure = self.database.failure
        return failure and f"Not saved yet ({failure}). Saving is tried again as you work."

    def visit(self, lesson: str, step: str) -> None:
        self.database.write(
            self.remembering("lesson", lesson), self.remembering(f"step:{lesson}", step)
        )

    def last_lesson(self) -> str | None:
        return self.setting("lesson")

    def last_steps(self) -> dict[str, str]:
        """Where the learner stopped, in each lesson that they have opened."""
        query = (
            "SELECT substr(name, 6), value FROM settings WHERE profile = ? AND name GLOB 'step:*'"
        )
        return dict(self.database.read(query, self.profile))

    def passes(self) -> dict[tuple[str, str], bool]:
        """Each passed (lesson, step), and whether it has been passed without help."""
        query = "SELECT lesson, step, unassisted FROM steps WHERE profile = ? AND passed"
        return {(row[0], row[1]): bool(row[2]) for row in self.database.read(query, self.profile)}

    def draft(self, lesson: str, step: str) -> tuple[dict[str, Any] | None, bool]:
        """A step's unfinished work, and whether the step has been passed."""
        query = "SELECT draft, passed FROM steps WHERE profile = ? AND lesson = ? AND step = ?"
        for draft, passed in self.database.read(query, self.profile, lesson, step):
            return json.loads(draft or "null"), bool(passed)
        return None, False

    def _drafting(self, lesson: str, step: str, draft: dict[str, Any]) -> Statement:
        return (
            "INSERT INTO steps (profile, lesson, step, draft) VALUES (?, ?, ?, ?) "
            "ON CONFLICT (profile, lesson, step) DO UPDATE SET draft = excluded.draft",
            (self.profile, lesson, step, json.dumps(draft)),
        )

    def save_draft(self, lesson: str, step: str, draft: dict[str, Any]) -> None:
        self.database.write(self._drafting(lesson, step, draft))

    def attempting(
        self, lesson: str, step: str, result: Result, assisted: bool, answers: Sequence[str]
    ) -> list[Statement]:
        """The attempt, and the sums of its named mistakes. A wrong prediction is no mistake."""
        outcome = "passed" if result.passed else "wrong" if result.counted else "uncounted"
        facts = (outcome, assisted, " ".join(result.mistakes), json.dumps(list(answers)))
        now, logging = time.time(), "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
        statements: list[Statement] = [(logging, (self.profile, now, lesson, step, *facts))]
        for mistake in () if result.passed else result.mistakes:
            owed = COMEBACKS * (mistake in DRILLED_MISTAKES)
            statements.append((_SLIPPING, (self.profile, mistake, lesson, step, owed, now)))
        return statements

    def save_check(
        self,
        lesson: str,
        step: str,
        result: Result,
        draft: dict[str, Any],
        report: tuple[str, str] = ("", ""),
    ) -> None:
        """The attempt, the work as checked, and any pass, all at once."""
        assisted = draft["assisted"]
        statements = [
            *self.attempting(lesson, step, result, assisted, draft["answers"]),
            self._drafting(lesson, step, draft),
        ]
        if result.passed:
            passing = (
                "UPDATE steps SET passed = 1, unassisted = max(unassisted, ?), report_heading = ?, "
                "report = ? WHERE profile = ? AND lesson = ? AND step = ?"
            )
            statements.append((passing, (not assisted, *report, self.profile, lesson, step)))
        self.database.write(*statements)

    def report_lines(self, lesson: str) -> dict[str, tuple[str, str]]:
        """The heading and text that each passed step of a lesson gave the report."""
        query = (
            "SELECT step, report_heading, report FROM steps "
            "WHERE profile = ? AND lesson = ? AND report != ''"
        )
        return {row[0]: row[1:] for row in self.database.read(query, self.profile, lesson)}

    def attempts(self) -> list[Attempt]:
        query = (
            "SELECT time, lesson, step, outcome, assisted, mistakes, answers FROM attempts "
            "WHERE profile = ? ORDER BY id"
        )
        rows = self.database.read(query, self.profile)
        return [Attempt._make((*row[:-1], json.loads(row[-1]))) for row in rows]

    def reset(self, *lessons: str) -> None:
        clearing = (
            "DELETE FROM attempts WHERE profile = ? AND lesson = ?",
            "DELETE FROM mistakes WHERE profile = ? AND lesson = ?",
            "DELETE FROM steps WHERE profile = ? AND lesson = ?",
            "DELETE FROM settings WHERE profile = ? AND name = 'step:' || ?",
            "DELETE FROM settings WHERE profile = ? AND name = 'lesson' AND value = ?",
        )
        self.database.write(*((sql, (self.profile, id)) for id in lessons for sql in clearing))

    def erase(self) -> None:
        """Everything but the theme."""
        self.database.write(
            *(
                (f"DELETE FROM {table} WHERE profile = ?", (self.profile,))
                for table in RECORD_TABLES
            ),
            ("DELETE FROM settings WHERE profile = ? AND name != 'theme'", (self.profile,)),
        )
