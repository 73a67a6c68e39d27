"""Every step of the course with how the room is doing on it, and what can be done with one."""

from functools import partial

from brier_tui.classroom.dialogs import CHOOSING, Doors, door
from brier_tui.classroom.facilitator.console import Console, stuck_for
from brier_tui.classroom.messages import Topic
from brier_tui.classroom.topics import located, place_of, step_of
from brier_tui.drawing.spans import pad, shorten
from brier_tui.learning.drafts import ledger_data
from brier_tui.learning.steps import Step
from brier_tui.pages.keys import KEYS
from brier_tui.pages.model import Action, Hint, Item, Menu, Note, Page, Text
from brier_tui.pages.text import Prose
from brier_tui.trainer.activity import Activity, moved
from brier_tui.trainer.lab import Lab
from brier_tui.trainer.learner import Learner

_LONGEST_LABEL, _LONGEST_TITLE, _COUNT_WIDTH = 34, 25, 8


def tally_panel(console: Console, topic: Topic) -> Text:
    """Who is on a topic now, and what all who have tried it got wrong."""
    place, step = place_of(topic), step_of(console.course, topic)
    here = console.by_place.get(place, [])
    tally = console.tally(topic.get("lesson", "lab"), step.id)
    said = f"{len(here)} here now"
    if step.task:
        said += f", {sum(bool(stuck_for(person)) for person in here)} stuck"
    passed = [Note(f"• {tally.passed} of {tally.tried} passed", "good")] * bool(tally.tried)
    title = shorten(console.label(place), _LONGEST_TITLE)
    return Text(
        title[:1].upper() + title[1:], (Note(said), *passed, *tally.mistake_notes()), scroll=0
    )


def _gist(step: Step) -> list[Prose]:
    scope = step.scope(step.opening)
    return [scope.fill(text) for text in (*step.prose[:1], step.task and step.task.ask) if text]


def sending(console: Console, topic: Topic) -> Activity:
    doors = [
        door(
            "Bring everyone here",
            "They may move on at their own pace. What they were typing is kept.",
            partial(console.do, "bring", topic, False),
        ),
        door(
            "Lead from here",
            "Everyone stays here, late arrivals too, until you move the room on or let it go.",
            partial(console.do, "bring", topic, True),
        ),
    ]
    step = step_of(console.course, topic)
    if step.task:
        summary = "Everyone answers unmarked. You count, show the answers, then reveal."
        doors.append(door("Put it to the room", summary, partial(console.do, "put", topic)))
    title = console.label(place_of(topic)) if "lesson" in topic else "Send this ledger"
    return Doors(title, lambda: doors, *_gist(step))


class Steps(Activity):
    def __init__(self, console: Console) -> None:
        self.console = console
        self.topics = [
            Topic(lesson=lesson.id, step=heading.id)
            for lesson in console.course.lessons.values()
            for heading in lesson.headings
        ]
        self.places = list(map(place_of, self.topics))
        self._unvisited = list(map(self._item, self.places))
        busiest = console.busiest_step
        self.cursor = self.places.index(busiest) if busiest else 0

    def _item(self, place: str) -> Item:
        console, found = self.console, located(self.console.course, place)
        assert found
        lesson, at = found
        heading = shorten(lesson.title, _LONGEST_LABEL) + " ★" * lesson.short
        return Item(
            pad(console.label(place), _LONGEST_LABEL),
            " " * _COUNT_WIDTH,
            "○" if lesson.headings[at].has_task else "·",
            "dim",
            "" if at else heading,
        )

    def page(self) -> Page:
        items = list(self._unvisited)
        for at, place in enumerate(self.places):
            if here := self.console.by_place.get(place):
                count = f"{len(here)} here".rjust(_COUNT_WIDTH)
                items[at] = items[at]._replace(detail=count, tone="accent")
                if any(map(stuck_for, here)):
                    items[at] = items[at]._replace(sign="!", tone="warn")
        menu = Menu("Steps", tuple(items), self.cursor, "○ has a task, ! someone is stuck")
        moves = (Hint("move", "step", "↑ ↓"), Hint("move", "lesson", "← →"))
        topic = self.topics[self.cursor]
        gist = tuple(map(Note, _gist(step_of(self.console.course, topic))))
        return Page(
            "Room · steps and mistakes",
            self.console.status,
            bench=(menu, tally_panel(self.console, topic), Text("It says", gist, scroll=0)),
            most_columns=2,
            hints=(Hint("enter", "bring, lead or vote"), *moves, Hint("back"), Hint("help")),
        )

    def handle(self, action: Action) -> Activity | None:
        self.cursor = moved(self.cursor, action, len(self.topics))
        if action.name in ("left", "right"):
            lessons = [topic["lesson"] for topic in self.topics]
            starts = sorted({lessons.index(lesson) for lesson in lessons})
            earlier = [start for start in starts if start < self.cursor] or [0]
            later = [start for start in starts if start > self.cursor] or [self.cursor]
            self.cursor = earlier[-1] if action.name == "left" else later[0]
        return sending(self.console, self.topics[self.cursor]) if action.name in CHOOSING else None


class LedgerDesk(Activity):
    """The lab, with one more step after it: sending the ledger."""

    keys = KEYS

    def __init__(self, console: Console, facilitator: Learner) -> None:
        self.console, self.lab = console, Lab(facilitator)

    def page(self) -> Page:
        page = self.lab.page()
        hints = (Hint("next", "send"), *page.hints)
        return page._replace(status="Build a ledger, then press n to send it", hints=hints)

    def handle(self, action: Action) -> Activity | None:
        if action.name == "next":
            ledger = self.lab.bench.state.work.ledger
            return sending(self.console, Topic(ledger=ledger_data(ledger)))
        self.lab.handle(action)
        return None

    def save(self) -> None:
        self.lab.save()
