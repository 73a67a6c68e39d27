"""What the facilitator's pages know of the room, and their way of changing it."""

from typing import Any

from brier_tui.classroom.facilitator.tallies import Tally, tallies
from brier_tui.classroom.link import Link
from brier_tui.classroom.messages import Overview, Person, Plan
from brier_tui.classroom.topics import located
from brier_tui.learning.course import Course
from brier_tui.pages.text import Prose
from brier_tui.progress.database import Database

STUCK_TRIES, STUCK_MINUTES = 2, 4
_LABELS = {"ledger": "the sent ledger", "vote": "the vote", "round": "the round"}


def stuck_for(person: Person) -> str:
    """Why someone on a task that they have not passed seems stuck; nothing if they do not."""
    at = person["at"]
    if not at or not at["unsolved"]:
        return ""
    if at["wrong_tries"] >= STUCK_TRIES:
        return f"{at['wrong_tries']} wrong"
    return f"{person['minutes']} min" if person["minutes"] >= STUCK_MINUTES else ""


class Console:
    def __init__(self, link: Link, course: Course, database: Database) -> None:
        self.link, self.course, self.database = link, course, database
        self.refresh()

    def refresh(self) -> None:
        self.overview: Overview = self.link.ask("overview")
        self.people = {person["id"]: person for person in self.overview["people"]}
        self.present = [person for person in self.people.values() if person["at"]]
        self.by_place: dict[str, list[Person]] = {}
        for person in self.people.values():
            if at := person["at"]:
                self.by_place.setdefault(at["place"], []).append(person)
        self._tallies: dict[str, dict[str, Tally]] = {}

    def do(self, request: str, *arguments: Any) -> Any:
        try:
            return self.link.ask(request, *arguments)
        finally:
            self.refresh()

    @property
    def plan(self) -> Plan:
        return self.overview["plan"]

    def tally(self, lesson: str, step: str) -> Tally:
        if lesson not in self._tallies:
            self._tallies[lesson] = tallies(self.database, list(self.people), lesson)
        return self._tallies[lesson].get(step) or Tally()

    def label(self, place: str) -> str:
        """A step as its lesson's number, its own, and its title."""
        if found := located(self.course, place):
            lesson, at = found
            return f"{self.course.number(lesson)}.{at + 1} {lesson.headings[at].title}"
        return _LABELS.get(place, place)

    @property
    def busiest_step(self) -> str:
        steps = [place for place in self.by_place if "/" in place]
        return max(steps, key=lambda place: len(self.by_place[place]), default="")

    @property
    def invitation(self) -> Prose:
        code = self.overview["join_code"]
        return Prose(f"`{self.overview['invitation']}`" + f"    join code `{code}`" * bool(code))

    @property
    def status(self) -> str:
        pace = "paused" if self.plan["paused"] else "led" if self.plan["led"] else "self-paced"
        return f"{len(self.present)} here · {pace}"
