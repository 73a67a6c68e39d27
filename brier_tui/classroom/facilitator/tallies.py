"""How many people passed each task, and how many made each named mistake."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from brier_tui.learning.mistakes import MISTAKES
from brier_tui.pages.model import Note
from brier_tui.progress.database import Database


class Effort(NamedTuple):
    """One learner's checks of one task. Those not held against them are left out."""

    learner: str
    lesson: str
    step: str
    tries: int
    passed: bool
    assisted: bool
    mistakes: tuple[str, ...]


class Tally(NamedTuple):
    """Each person counts once for a mistake, however often they made it."""

    tried: int = 0
    passed: int = 0
    mistakes: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, results: Sequence[tuple[bool, Iterable[str]]]) -> "Tally":
        made = Counter(mistake for _, mistakes in results for mistake in mistakes)
        passed = sum(passed for passed, _ in results)
        return cls(len(results), passed, tuple(made.most_common()))

    def mistake_notes(self) -> list[Note]:
        return [
            Note(f"• {count} of {self.tried} {_label(mistake)}", "warn")
            for mistake, count in self.mistakes
        ]


def _label(mistake: str) -> str:
    """A lesson's own mistake has only its id for a name."""
    return (
        MISTAKES[mistake].label if mistake in MISTAKES else f"slipped: {mistake.replace('-', ' ')}"
    )


def efforts(database: Database, learners: Sequence[str], lesson: str) -> Iterator[Effort]:
    query = """
        SELECT profile, step, count(*), max(outcome = 'passed'),
            coalesce(min(CASE outcome WHEN 'passed' THEN assisted END), max(assisted)),
            group_concat(mistakes, ' ')
        FROM attempts
        WHERE profile IN (SELECT value FROM json_each(?)) AND lesson = ? AND outcome != 'uncounted'
        GROUP BY profile, step
    """
    rows = database.read(query, json.dumps(learners), lesson)
    for learner, step, tries, passed, assisted, mistakes in rows:
        made = tuple(sorted(set(mistakes.split())))
        yield Effort(learner, lesson, step, tries, bool(passed), bool(assisted), made)


def tallies(database: Database, learners: Sequence[str], lesson: str) -> dict[str, Tally]:
    by_step: dict[str, list[tuple[bool, Iterable[str]]]] = {}
    for effort in efforts(database, learners, lesson):
        by_step.setdefault(effort.step, []).append((effort.passed, effort.mistakes))
    return {step: Tally.of(results) for step, results in by_step.items()}
