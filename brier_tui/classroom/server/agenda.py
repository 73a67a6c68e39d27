"""What the facilitator has asked of the room, and the ballots cast. It outlives a restart."""

import json
import secrets

from brier_tui.classroom.messages import Ballot, Event, Phase, Plan, Topic
from brier_tui.classroom.records import ClassRecords
from brier_tui.classroom.topics import located, place_of
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.learning.game.weather import weather_deck

_AFTER: dict[Phase, Phase] = {"open": "shown", "shown": "revealed"}


class Agenda:
    def __init__(self, records: ClassRecords, course: Course) -> None:
        self.records = records
        fresh = Plan(led=False, paused=False, focus=None, event=None)
        self.plan: Plan = records.setting("plan", fresh)
        self._serial: int = records.setting("serial", 0)
        self._dealt: list[int] = records.setting("dealt", [])
        self._drop_what_is_gone(course)
        self.ballots: list[dict[str, Ballot]] = []
        if event := self.plan["event"]:
            self.ballots = [{} for _ in range(event["stage"] + 1)]
            query = "SELECT stage, learner, ballot FROM ballots WHERE event = ?"
            for stage, learner, ballot in records.read(query, event["serial"]):
                self.ballots[stage][learner] = json.loads(ballot)

    def _drop_what_is_gone(self, course: Course) -> None:
        """The server may have been restarted with other lessons."""
        focus, event = self.plan["focus"], self.plan["event"]
        if focus and "lesson" in focus["topic"] and not located(course, place_of(focus["topic"])):
            self.plan["focus"], self.plan["led"] = None, False
        if event and "lesson" in event["topic"]:
            found = located(course, place_of(event["topic"]))
            if not found or not found[0].headings[found[1]].has_task:
                self.plan["event"] = None

    def save(self) -> None:
        if event := self.plan["event"]:
            keeping = "REPLACE INTO events VALUES (?, ?)"
            self.records.write((keeping, (event["serial"], json.dumps(event))))
        self.records.remember("plan", self.plan)

    def _next_serial(self) -> int:
        self._serial += 1
        self.records.remember("serial", self._serial)
        return self._serial

    def bring(self, topic: Topic, led: bool) -> None:
        self.end_event()
        self.plan["focus"] = {"serial": self._next_serial(), "topic": topic}
        self.plan["led"], self.plan["paused"] = led, False

    def release(self) -> None:
        self.plan["led"] = False

    def pause(self, paused: bool) -> None:
        self.plan["paused"] = paused

    def put(self, topic: Topic) -> None:
        self._begin(topic, [])

    def start_round(self, length: int) -> None:
        """The class sees no card twice until it has used up the deck."""
        deck = range(len(weather_deck().cards))
        if len(deck) - len(self._dealt) < length:
            self._dealt = []
        cards = secrets.SystemRandom().sample(sorted({*deck} - {*self._dealt}), length)
        self._dealt += cards
        self.records.remember("dealt", self._dealt)
        self._begin({}, cards)

    def _begin(self, topic: Topic, cards: list[int]) -> None:
        serial = self._next_serial()
        self.plan["event"] = Event(serial=serial, topic=topic, cards=cards, stage=0, phase="open")
        self.plan["paused"], self.ballots = False, [{}]

    def _still(self, seen: Event) -> Event:
        """Two facilitators who press Enter together must not skip a phase."""
        event = self.plan["event"]
        if event is None or event != seen:
            raise UserError("The room has moved on since; this is where it is now.")
        return event

    def advance(self, seen: Event) -> None:
        event = self._still(seen)
        if not event["cards"] and event["phase"] in _AFTER:
            event["phase"] = _AFTER[event["phase"]]
        elif not event["cards"] or event["phase"] == "over":
            self.end_event()
        elif event["phase"] == "open":
            event["phase"] = "revealed"
        elif event["stage"] + 1 == len(event["cards"]):
            event["phase"] = "over"
        else:
            self.open_again(seen)

    def open_again(self, seen: Event) -> None:
        """Another vote on the same task, or the next card."""
        event = self._still(seen)
        event["stage"], event["phase"] = event["stage"] + 1, "open"
        self.ballots.append({})

    def end_event(self) -> None:
        self.plan["event"], self.ballots = None, []

    def cast(self, learner: str, serial: int, stage: int, ballot: Ballot) -> None:
        """A vote may be changed while voting is open. A forecast is locked once given."""
        event = self.plan["event"]
        now = event and (event["serial"], event["stage"], event["phase"])
        if not event or now != (serial, stage, "open"):
            raise UserError("That came too late to count.")
        if event["cards"] and learner in self.ballots[stage]:
            raise UserError("Your forecast for this card is locked.")
        self.ballots[stage][learner] = ballot
        casting = "REPLACE INTO ballots VALUES (?, ?, ?, ?)"
        self.records.write((casting, (serial, stage, learner, json.dumps(ballot))))
