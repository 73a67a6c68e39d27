"""What is solid, what is due, and the learner's most frequent mistakes."""

import time
from collections.abc import Callable, Mapping

from brier_tui.errors import UserError
from brier_tui.learning.drills import mastery
from brier_tui.learning.drills.catalogue import SKILLS
from brier_tui.learning.drills.recipe import Skill
from brier_tui.learning.drills.standing import DRILLED_MISTAKES, Habit, Standing
from brier_tui.pages.model import Action, Hint, Item, Menu, Note, Page, Text
from brier_tui.progress.skills import SkillLog
from brier_tui.trainer.activity import Activity, Leave, moved
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.teaching import Teaching, open_teaching, teaching_of

_MIXED = Item("Mixed practice", sign="·", tone="dim")
_ABOUT_MIXED = (
    Note("Your mistakes come back first, then what is due, then what is new."),
    Note("A pass with no hint and no wrong check raises a level. At the top, the skill is solid."),
)


class Mastery(Activity):
    """`choose` is told the skill to keep to, if any, and the mistake to begin with, if any."""

    def __init__(
        self,
        learner: Learner,
        standings: Mapping[str, Standing],
        choose: Callable[[Skill | None, str], None],
    ) -> None:
        self.learner, self.standings, self.choose = learner, standings, choose
        self.cursor = 0
        self.resume()

    def resume(self) -> None:
        habits, self.now = SkillLog(self.learner.progress).habits(), time.time()
        self.habits = mastery.most_frequent(habits)
        self.summary = mastery.summary(self.standings.values(), habits, self.now)
        self.rows: list[Skill | Habit | None] = [None, *SKILLS.values(), *self.habits]

    def _teaching(self) -> Teaching | None:
        row, course = self.rows[self.cursor], self.learner.course
        if isinstance(row, Habit):
            return teaching_of(course, row.mistake)
        return teaching_of(course, "", row.lesson) if row else None

    def _about(self, teaching: Teaching | None) -> Text:
        row = self.rows[self.cursor]
        link = (Note(f"p opens {teaching.name}.", "dim"),) if teaching else ()
        if isinstance(row, Habit):
            return Text("A mistake", (*mastery.habit_notes(row), *link), 0)
        if row is None:
            return Text(_MIXED.label, _ABOUT_MIXED, 0)
        notes = mastery.skill_notes(row, self.standings[row.id], self.now)
        return Text(row.title, (*notes, *link), 0)

    def page(self) -> Page:
        items, cursor = (_MIXED, *mastery.skill_items(self.standings, self.now)), self.cursor
        count, title, teaching = len(items), "Frequent mistakes", self._teaching()
        habits = tuple(map(mastery.habit_item, self.habits))
        mistakes = Menu(title, habits, cursor - count if cursor >= count else None, first=count)
        record = mastery.record_table(self.standings, self.now)
        return Page(
            "Your mastery",
            self.summary,
            bench=(
                Menu("Skills", items, cursor if cursor < count else None),
                mastery.tally_bars(items[1:]),
                mistakes if habits else Text(title, (Note("None so far.", "dim"),)),
                self._about(teaching),
            ),
            hints=(
                Hint("enter", "practise"),
                Hint("move"),
                *[Hint("previous", "lesson")] * bool(teaching),
                *map(Hint, ("glossary", "back", "help")),
            ),
            most_columns=2,
            spare=(record,) if record.rows else (),
        )

    def handle(self, action: Action) -> Activity | Leave | None:
        self.cursor = moved(self.cursor, action, len(self.rows))
        if action.name in ("left", "right") and self.habits:
            self.cursor = (len(SKILLS) + 1) * (action.name == "right")
        row = self.rows[self.cursor]
        if action.name == "previous" and row:
            return open_teaching(self.learner, self._teaching())
        if action.name not in ("enter", "choose", "pick"):
            return Leave.BACK if action.name == "values" else None
        if not isinstance(row, Habit):
            self.choose(row, "")
        elif row.mistake in DRILLED_MISTAKES:
            self.choose(None, row.mistake)
        else:
            raise UserError("That mistake belongs to one lesson, and has no drill.")
        return Leave.BACK
