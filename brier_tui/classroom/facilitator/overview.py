"""The facilitator's first page: who is where, who is stuck, and what to do with the room."""

from functools import partial

from brier_tui.classroom.dialogs import CHOOSING, Doors, door
from brier_tui.classroom.facilitator.console import Console, stuck_for
from brier_tui.classroom.facilitator.people import PersonMenu, in_order, person_item
from brier_tui.classroom.facilitator.projector import ROOM_KEYS, Projector, move_room, moving_hints
from brier_tui.classroom.facilitator.steps import LedgerDesk, Steps, tally_panel
from brier_tui.classroom.messages import Overview, Person, Topic
from brier_tui.pages.model import Action, Form, Hint, Item, Menu, Note, Page, Text
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Activity, moved
from brier_tui.trainer.home import Door
from brier_tui.trainer.learner import Learner

_ROUND_LENGTHS = {
    5: "A taste, in about three minutes.",
    10: "About six minutes. Luck still decides much of the ranking.",
    20: "About twelve minutes, and enough for a first audit.",
}
_TALLY_ROWS = 6
# Learners' profiles are hexadecimal, so this one is nobody's.
FACILITATOR = "facilitator"


class RoomOverview(Activity):
    """The cursor is on an action, or else on a person, whom it follows as the list is sorted."""

    keys = ROOM_KEYS

    def __init__(self, console: Console) -> None:
        self.console = console
        self.cursor, self.person = 0, ""
        self._listed: list[Person] = []
        self._listed_from: Overview | None = None
        self._items: tuple[Item, ...] = ()

    def _rounds(self) -> Activity:
        doors = [
            door(f"{length} cards", summary, partial(self.console.do, "start_round", length))
            for length, summary in _ROUND_LENGTHS.items()
        ]
        prose = "Everyone forecasts the same real days. You reveal each when enough have locked."
        return Doors("Forecasting round", lambda: doors, prose)

    def _doors(self) -> list[Door]:
        console, plan = self.console, self.console.plan
        facilitator = Learner(console.course, Progress(console.database, FACILITATOR))
        pausing = partial(console.do, "pause", not plan["paused"])
        event = plan["event"]
        running = event and ("round" if event["cards"] else "vote")
        showing = f"Back to the {running}" if running else "Projector view"
        doors = [
            door("Steps: bring, lead, vote", "", partial(Steps, console)),
            door("Send a ledger", "", partial(LedgerDesk, console, facilitator)),
            door("Start a forecasting round", "", self._rounds),
            door(showing, "", partial(Projector, console)),
            door("Unpause" if plan["paused"] else "Pause", "", pausing),
        ]
        if plan["led"]:
            doors.append(door("Let go: self-paced", "", partial(console.do, "release")))
        if running:
            doors.append(door(f"End the {running}", "", partial(console.do, "end_event")))
        if console.overview["join_code"]:
            summary = "The old code stops working. Those who have joined are not affected."
            renewing = [door("Make a new code", summary, partial(console.do, "new_join_code"))]
            asking = partial(Doors, "Join code", lambda: renewing)
            doors.append(door("Change the join code", "", asking))
        return doors

    def _tally(self) -> Text:
        """Of the chosen person's step; otherwise of where the room is."""
        console, focus = self.console, self.console.plan["focus"]
        at = console.people[self.person]["at"] if self.person else None
        place = at["place"] if at and "/" in at["place"] else console.busiest_step
        crowd = len(console.by_place.get(place, []))
        on_ledger = len(console.by_place.get("ledger", []))
        if focus and (at["place"] == "ledger" if at else on_ledger > crowd):
            return tally_panel(console, focus["topic"])
        if not place:
            return Text("Mistakes", (Note("They show here while anyone is in a lesson.", "dim"),))
        lesson, _, step = place.partition("/")
        return tally_panel(console, Topic(lesson=lesson, step=step))

    def page(self) -> Page:
        console, doors = self.console, self._doors()
        if self._listed_from is not console.overview:
            self._listed_from, self._listed = console.overview, in_order(console)
            self._items = tuple(person_item(console, person) for person in self._listed)
        people = self._listed
        ids = [person["id"] for person in people]
        self.person = self.person if self.person in ids else ""
        self.cursor = min(self.cursor, len(doors) - 1)
        stuck = sum(bool(stuck_for(person)) for person in people)
        listing = Menu(
            "People",
            self._items or (Item("Nobody has joined yet.".ljust(35)),),
            ids.index(self.person) if self.person else None,
            f"{stuck} stuck, {len(people) - len(console.present)} away",
            first=len(doors),
        )
        actions = Menu(
            "Do", tuple(door.item for door in doors), None if self.person else self.cursor
        )
        leading = moving_hints(console)
        title, notes, _ = self._tally()
        unsaved = console.overview["unsaved"]
        return Page(
            "Room",
            console.status,
            prose=(console.invitation,),
            bench=(listing, actions),
            form=Form(title, notes=notes[:1], more=notes[1:], room=_TALLY_ROWS),
            hints=(Hint("enter", "open"), Hint("move"), *leading, Hint("quit"), Hint("help")),
            notice=unsaved and f"The class's records are not being saved ({unsaved}).",
        )

    def handle(self, action: Action) -> Activity | None:
        doors, ids = self._doors(), [person["id"] for person in self._listed]
        if action.name in ("next", "previous"):
            move_room(self.console, action)
        elif action.name in ("left", "right"):
            self.person = (self.person or next(iter(ids), "")) if action.name == "left" else ""
        elif action.name == "pick" and action.at[0] >= len(doors):
            self.person = ids[min(action.at[0] - len(doors), len(ids) - 1)] if ids else ""
            if not ids:
                return None
        elif self.person and action.name != "pick":
            self.person = ids[moved(ids.index(self.person), action, len(ids))]
        else:
            self.cursor, self.person = moved(self.cursor, action, len(doors)), ""
        if action.name not in CHOOSING:
            return None
        if self.person:
            return PersonMenu(self.console, self._listed[ids.index(self.person)])
        opened = doors[self.cursor].open()
        if len(self._doors()) < len(doors):  # that choice is gone, and another has its line
            self.cursor = 0
        return opened
