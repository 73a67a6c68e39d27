"""A learner's shell in a class. What the room asks for is opened over their own work."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from brier_tui.classroom.dialogs import door
from brier_tui.classroom.link import Link, ServerGone
from brier_tui.classroom.messages import Event, Focus, Plan, Whereabouts
from brier_tui.classroom.seat.account import Account, ClassHome, Welcome
from brier_tui.classroom.seat.round import Round
from brier_tui.classroom.seat.vote import Vote
from brier_tui.classroom.topics import located, place_of, step_of
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.pages.model import Action, Hint, Page
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Activity, Leave
from brier_tui.trainer.home import Door
from brier_tui.trainer.lab import Lab
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.lesson import LessonRun
from brier_tui.trainer.places import open_place
from brier_tui.trainer.shell import Shell

_PAUSED = Page(
    "Paused",
    prose=("The facilitator has paused the room.", "Your work is just as you left it."),
    hints=(Hint("quit"),),
    dialog=True,
)
_LEADING = "The facilitator is leading, and moves everyone on together."
_WAYS_OUT = ("next", "previous", "back")
# By class name, as practice and the game are not imported until they are opened.
_PLACES = {
    "Lab": "lab",
    "Practice": "practice",
    "Game": "forecast",
    "SentLedger": "ledger",
    "Vote": "vote",
    "Round": "round",
}
# The setting that says where to come back to. Quitting clears it, and a dropped link does not.
_SEAT = "seat"


class SentLedger(Lab):
    """The lab, on a ledger from the facilitator."""

    def page(self) -> Page:
        return super().page()._replace(status="Audit it: BS = REL − RES + UNC")


class BroughtLesson(LessonRun):
    """A lesson that stays on its step for as long as the room is led."""

    held = False

    def go_to(self, at: int) -> None:
        if self.held:
            raise UserError(_LEADING)
        super().go_to(at)


def _place(activity: Activity) -> str:
    if isinstance(activity, LessonRun):
        return f"{activity.lesson.id}/{activity.bench.step.id}"
    return _PLACES.get(type(activity).__name__, "")


class SeatShell(Shell):
    may_suspend = False

    def __init__(
        self, link: Link, course: Course, database: Database, place: str, code: str
    ) -> None:
        self.link, self.course, self.database = link, course, database
        self._redraw: Callable[[], None] = lambda: None
        # Plain mode's, for when the room and not the learner has put another question on the page.
        self.on_moved: Callable[[], None] | None = None
        self._become(place, code)
        plan = self.plan
        if code and (place or plan["led"] or plan["paused"] or plan["event"]):
            self.stack.append(Welcome(self.account))
        self._follow()

    @property
    def plan(self) -> Plan:
        return self.account.direction["plan"]

    def _become(self, place: str, code: str) -> None:
        """Start afresh as whichever learner the server says that this is."""
        progress = Progress(self.database, self.link.news["learner"])
        self.learner = Learner(self.course, progress)
        self.account = Account(self.link, progress, code)
        self.home = ClassHome(self.learner, self.account, self._room_doors)
        super().__init__(self.home, settings=progress)
        focus = self.plan["focus"]
        # Only a room that is being led brings along those who arrive afterwards.
        self._focus_seen = focus["serial"] if focus and not self.plan["led"] else 0
        self._event_seen = (0, 0)
        self._reported: Whereabouts | None = None
        self._kept = progress.setting(_SEAT) or ""
        if place:
            self.go(open_place(self.learner, place))
        elif self._kept == "ledger" and focus:
            self.go(self._focused(focus))
        elif self._kept:
            with suppress(UserError):  # the lessons may have changed since
                self.go(open_place(self.learner, self._kept))

    def attach(self, redraw: Callable[[], None]) -> None:
        self._redraw = redraw
        with suppress(RuntimeError):  # plain mode has no loop: its input calls hear()
            asyncio.get_running_loop().add_reader(self.link.connection, self.hear)

    def hear(self) -> None:
        asked = self.stack[-1].page().title if self.on_moved else None
        try:
            self.link.listen()
            self.notice = ""
            self._follow()
            if self.on_moved and self.stack[-1].page().title != asked:
                self.on_moved()
        except ServerGone:
            self.close()
        self._redraw()

    def _focused(self, focus: Focus) -> Activity:
        if found := located(self.course, place_of(focus["topic"])):
            return BroughtLesson(self.learner, *found)
        return SentLedger(self.learner, step_of(self.course, focus["topic"]))

    def _joined(self, event: Event) -> Activity:
        return (Round if event["cards"] else Vote)(self.learner, self.account, event)

    def _room_doors(self) -> list[Door]:
        focus, event = self.plan["focus"], self.plan["event"]
        summary = "Go to what the facilitator last asked everyone to do."
        if event:
            return [door("Join the room", summary, lambda: self._joined(event))]
        return [door("Join the room", summary, lambda: self._focused(focus))] if focus else []

    @property
    def _arriving(self) -> bool:
        """Whether they are still settling who they are, which the room must not interrupt."""
        return any(isinstance(each, Welcome) or each.typing for each in self.stack)

    def _close_from(self, *kinds: type[Activity]) -> None:
        """Leave the first activity of these kinds, and all that is open over it."""
        while any(isinstance(each, kinds) for each in self.stack):
            super().go(Leave.BACK)

    def _follow(self) -> None:
        if self.finished:  # late news must not note a place to come back to
            return
        if self.link.news["learner"] != self.learner.progress.profile:
            self._become("", "")
            self.notice = f"Welcome back, {self.account.direction['name']}."
        if not self._arriving:
            self._follow_plan()
        self._report()

    def _follow_plan(self) -> None:
        focus, event = self.plan["focus"], self.plan["event"]
        serial, stage = (event["serial"], event["stage"]) if event else (0, 0)
        moved_on = (serial, stage) != self._event_seen
        if serial != self._event_seen[0]:
            self._close_from(Vote, Round)
        if focus and focus["serial"] != self._focus_seen:
            self._focus_seen, moved_on = focus["serial"], True
            # Two copies of one step must never be open, or the stale one would be worked on.
            self._close_from(LessonRun, SentLedger, Vote, Round)
            self.go(self._focused(focus))
        self._event_seen = serial, stage
        joined = [each for each in self.stack if isinstance(each, Vote | Round)]
        if event and joined:
            joined[0].keep_up(event)
        elif event and moved_on:
            self.go(self._joined(event))
        for each in self.stack:
            if isinstance(each, BroughtLesson):
                each.held = self.plan["led"]
        if moved_on and self.stack[-1] is self.home:
            self.home.resume()

    def _report(self) -> None:
        places = [(place, each) for each in self.stack if (place := _place(each))]
        place, activity = places[-1] if places else ("home", self.home)
        at = Whereabouts(place=place, unsolved=False, wrong_tries=0)
        if isinstance(activity, LessonRun | SentLedger) and activity.bench.step.task:
            record = activity.bench.state.record
            at["unsolved"], at["wrong_tries"] = not record.passed, record.wrong_tries
        if at != self._reported:
            self._reported = at
            self.link.tell("whereabouts", at)
        # A lesson keeps its own step.
        own = [place.partition("/")[0] for place, _ in places if place not in ("vote", "round")]
        self._keep(own[-1] if own else "")

    def _keep(self, place: str) -> None:
        if place != self._kept:
            self._kept = place
            self.learner.progress.remember(_SEAT, place)

    @property
    def _paused(self) -> bool:
        return self.plan["paused"] and not self._arriving

    @property
    def _held(self) -> bool:
        brought = isinstance(self.stack[-1], BroughtLesson | SentLedger | Vote | Round)
        return brought and self.plan["led"]

    def page(self) -> Page:
        if self._paused:
            return _PAUSED
        page = super().page()
        if self._held:
            hints = tuple(hint for hint in page.hints if hint.action not in _WAYS_OUT)
            return page._replace(status=f"led  {page.status}", hints=hints)
        return page

    def act(self, action: Action) -> None:
        if self.finished or (self._paused and action.name != "quit"):
            return
        super().act(action)
        if self.finished:
            self._keep("")
        else:
            with suppress(ServerGone):  # hear() is told too, and closes the seat
                self._follow()

    def go(self, outcome: Activity | Leave | None) -> None:
        if outcome is Leave.BACK and self._held:
            raise UserError(_LEADING)
        super().go(outcome)
