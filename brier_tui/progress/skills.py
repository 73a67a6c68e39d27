"""A learner's practice, as sums that stay small however many attempts lie behind them."""

import json
from collections.abc import Iterable
from typing import Any

from brier_tui.learning.drills.standing import Habit, Standing
from brier_tui.progress.database import Statement
from brier_tui.progress.store import Progress

_STANDING = ", ".join(Standing._fields)


class SkillLog:
    def __init__(self, progress: Progress) -> None:
        self.progress, self.database, self.profile = progress, progress.database, progress.profile

    def standings(self) -> dict[str, Standing]:
        """Of the skills that have been tried."""
        query = f"SELECT skill, {_STANDING} FROM skills WHERE profile = ?"
        return {id: Standing(*row) for id, *row in self.database.read(query, self.profile)}

    def habits(self) -> list[Habit]:
        """From lessons and drills alike, the latest first."""
        query = (
            "SELECT mistake, sum(made), max(owed) FROM mistakes WHERE profile = ? "
            "GROUP BY mistake ORDER BY max(time) DESC, mistake"
        )
        return list(map(Habit._make, self.database.read(query, self.profile)))

    def due_count(self, now: float) -> int:
        """The skills that are due, and the mistakes that are still to come back."""
        skills = sum(standing.is_due(now) for standing in self.standings().values())
        return skills + sum(habit.owed > 0 for habit in self.habits())

    def has_graded(self, code: str) -> bool:
        """Another window may have been dealt the same drill, and decided it first."""
        query = "SELECT 1 FROM skills WHERE profile = ? AND drill = ?"
        return bool(self.database.read(query, self.profile, code))

    def grading(self, skill: str, code: str, standing: Standing) -> Statement:
        return (
            f"REPLACE INTO skills (profile, skill, drill, {_STANDING}) "
            f"VALUES (?, ?, ?{', ?' * len(standing)})",
            (self.profile, skill, code, *standing),
        )

    def repaying(self, avoided: Iterable[str]) -> list[Statement]:
        repay = "UPDATE mistakes SET owed = owed - 1 WHERE profile = ? AND mistake = ? AND owed"
        return [(repay, (self.profile, mistake)) for mistake in avoided]

    def open_drill(self) -> dict[str, Any]:
        """The drill that was dealt last, and the work on it."""
        return dict(json.loads(self.progress.setting("drill") or "{}"))

    def keeping(self, drill: dict[str, Any]) -> Statement:
        return self.progress.remembering("drill", json.dumps(drill))
