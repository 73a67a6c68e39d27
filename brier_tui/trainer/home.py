"""The course with the learner's progress, and what to do next."""

import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from brier_tui.learning.course import Lesson
from brier_tui.pages.model import Action, Hint, Item, Menu, Note, Page, Text
from brier_tui.pages.text import Prose, counted
from brier_tui.progress.skills import SkillLog
from brier_tui.trainer.activity import Activity, moved
from brier_tui.trainer.confirm import Confirm
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.lesson import LessonRun, outline, step_picked
from brier_tui.trainer.places import open_place


class Door(NamedTuple):
    """Something besides the lessons that home leads to."""

    item: Item
    summary: str
    open: Callable[[], Activity | None]


class Standing(NamedTuple):
    lesson: Lesson
    passed: int
    assisted: int
    stopped_at: int | None

    @property
    def done(self) -> bool:
        tasks = len(self.lesson.task_ids)
        return self.passed == tasks if tasks else self.at_end

    @property
    def at_end(self) -> bool:
        return self.stopped_at == len(self.lesson.headings) - 1


class Home(Activity):
    def __init__(self, learner: Learner) -> None:
        self.learner = learner
        self.resume()

    def doors(self) -> list[Door]:
        def door(place: str, summary: str, due: int = 0) -> Door:
            item = Item(place.capitalize(), f"{due} due" if due else "", tone="warn")
            return Door(item, summary, partial(open_place, self.learner, place))

        due = SkillLog(self.learner.progress).due_count(time.time())
        return [
            door("lab", "Flip outcomes, change forecasts, merge groups, and audit."),
            door("practice", "Fresh drills, which bring back what you get wrong.", due),
            door("forecast", "Give the chance of rain on real days, then audit yourself."),
        ]

    def resume(self) -> None:
        progress = self.learner.progress
        passes, stops = progress.passes(), progress.last_steps()
        self._passes, self.standings = passes, []
        for lesson in self.learner.course.lessons.values():
            alone = [passes[key] for id in lesson.task_ids if (key := (lesson.id, id)) in passes]
            stopped_at = lesson.index_of(stops.get(lesson.id))
            self.standings.append(Standing(lesson, len(alone), alone.count(False), stopped_at))
        self._doors = self.doors()
        self.next = self._next(progress.last_lesson())
        self.cursor = self.next or 0

    def _next(self, last_id: str | None) -> int | None:
        """Where the learner stopped; after a lesson's end, the next one that is not done."""
        last = next((at for at, s in enumerate(self.standings) if s.lesson.id == last_id), 0)
        count, stopped = len(self.standings), self.standings[last]
        if last_id == stopped.lesson.id and not stopped.at_end:
            return last
        first = last + stopped.at_end
        undone = [
            at % count for at in range(first, first + count) if not self.standings[at % count].done
        ]
        # Someone who has passed over every longer lesson so far is taking the short course.
        longer = [s for s in self.standings[:last] if not s.lesson.short]
        if longer and stopped.lesson.short and not any(s.passed for s in longer):
            undone.sort(key=lambda at: not self.standings[at].lesson.short)
        return next(iter(undone), None)

    def _item(self, at: int) -> Item:
        standing = self.standings[at]
        lesson = standing.lesson
        heading = lesson.part if not at or lesson.part != self.standings[at - 1].lesson.part else ""
        label = f"{at + 1:>2} {lesson.title}{' ★' * lesson.short}"
        if standing.done:
            return Item(label, "done".rjust(6), "✓", "good", heading)
        if standing.passed or standing.stopped_at is not None:
            return Item(
                label, f"{standing.passed}/{len(lesson.task_ids)}".rjust(6), "◐", "warn", heading
            )
        return Item(
            label, f"{lesson.minutes:>2} min" if lesson.minutes else "", "○", "dim", heading
        )

    def _about(self) -> Text:
        if self.cursor >= len(self.standings):
            door = self._doors[self.cursor - len(self.standings)]
            return Text(door.item.label, (Note(door.summary), Note("Enter opens it.", "accent")))
        standing = self.standings[self.cursor]
        tasks = counted(len(standing.lesson.task_ids), "task")
        helped = f", {standing.assisted} with help" if standing.assisted else ""
        state = f"{standing.passed} of {tasks} passed{helped}." if standing.passed else f"{tasks}."
        at = self._entry_step(standing)
        way = (
            f"continues at step {at + 1}" if at else "opens it again" if standing.done else "begins"
        )
        notes = (
            Note(standing.lesson.title, "accent"),
            Note(Prose(standing.lesson.summary)),
            Note(f"{state} Enter {way}.", "dim"),
            *self._milestone(),
        )
        return Text("Next" if self.cursor == self.next else f"Lesson {self.cursor + 1}", notes, 0)

    def _milestone(self) -> list[Note]:
        """A finished course, or where the short one goes on if not at the cursor."""
        short = [(at, s) for at, s in enumerate(self.standings) if s.lesson.short]
        left = [at for at, standing in short if not standing.done]
        if self.next is None:
            return [Note("✓ You have finished the course. Practice will keep it fresh.", "good")]
        if short and not left:
            return [Note("✓ You have finished the short course.", "good")]
        if left and not self.standings[self.cursor].lesson.short:
            return [Note(f"Short of time? The short course goes on at {left[0] + 1} ★.", "dim")]
        return []

    def _entry_step(self, standing: Standing) -> int:
        """Where the learner stopped. From the end, the first task left undone, or the start."""
        if not standing.at_end:
            return standing.stopped_at or 0
        passes, lesson = self._passes, standing.lesson
        undone = (id for id in lesson.task_ids if (lesson.id, id) not in passes)
        return lesson.index_of(next(undone, None)) or 0

    def page(self) -> Page:
        count, cursor = len(self.standings), self.cursor
        short = [standing for standing in self.standings if standing.lesson.short]
        note = f"★ short course: {sum(s.done for s in short)} of {len(short)} done" if short else ""
        lessons = tuple(map(self._item, range(count)))
        course = Menu("Course", lessons, cursor if cursor < count else None, note)
        doors = tuple(door.item for door in self._doors)
        more = Menu("More", doors, cursor - count if cursor >= count else None, first=count)
        done = sum(standing.done for standing in self.standings)
        chosen = self.standings[cursor] if cursor < count else None
        steps = outline(chosen.lesson, self._passes, self._entry_step(chosen)) if chosen else None
        return Page(
            "brier-tui · learn to judge probability forecasts",
            f"{done} of {counted(count, 'lesson')} done",
            bench=(course, more, self._about()),
            outline=steps,
            most_columns=2,  # or the panes would move about as the cursor does
            hints=(
                Hint("enter", "open"),
                Hint("move"),
                *map(Hint, ("reset", "glossary", "theme", "quit", "help")),
            ),
        )

    def handle(self, action: Action) -> Activity | None:
        count = len(self.standings)
        lesson = self.standings[min(self.cursor, count - 1)].lesson
        if (picked := step_picked(lesson, action)) is not None:
            return LessonRun(self.learner, lesson, picked)
        self.cursor = moved(self.cursor, action, count + len(self._doors))
        if action.name in ("left", "right"):
            self.cursor = count if action.name == "right" else self.next or 0
        if action.name == "reset":
            return self._confirm_reset()
        if action.name not in ("enter", "choose", "pick"):
            return None
        if self.cursor >= count:
            return self._doors[self.cursor - count].open()
        standing = self.standings[self.cursor]
        return LessonRun(self.learner, standing.lesson, self._entry_step(standing))

    def _confirm_reset(self) -> Confirm:
        course, progress = self.learner
        choices: list[tuple[str, Callable[[], None] | None]] = [("Keep everything", None)]
        if self.cursor < len(self.standings):
            lesson = self.standings[self.cursor].lesson
            choices.append(
                (f"Reset one lesson: {lesson.title}", partial(progress.reset, lesson.id))
            )
        choices += [
            ("Reset every lesson", partial(progress.reset, *course.lessons)),
            ("Erase all my records: lessons, lab, practice and forecasts", progress.erase),
        ]
        question = "A reset erases your answers and passes, and cannot be undone."
        return Confirm("Reset", question, choices)
