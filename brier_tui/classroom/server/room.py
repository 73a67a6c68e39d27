"""Who is seated and where they are, and telling each seat what the room is doing."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from brier_tui.classroom.messages import Direction, Overview, Person, Whereabouts
from brier_tui.classroom.records import ClassRecords
from brier_tui.classroom.rounds import Standing, standings
from brier_tui.classroom.server.agenda import Agenda
from brier_tui.classroom.server.codes import JOIN_BITS, Throttle, new_code
from brier_tui.classroom.server.roster import Caller, Roster
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.learning.notation import fixed
from brier_tui.pages.text import counted


@dataclass
class Seat:
    """`end` asks its session to stop, for the reason given, and `send` passes news to it."""

    caller: Caller
    end: Callable[[str], None]
    send: Callable[[Direction], None] = lambda _: None
    learner: str = ""
    at: Whereabouts | None = None
    since: float = 0.0
    left: asyncio.Event = field(default_factory=asyncio.Event)


def _said(standing: Standing, players: int) -> str:
    score = f"BS {fixed(standing.score, 3)} on {counted(standing.cards, 'card')}"
    if standing.rank:
        return f"You rank {standing.rank} of {players}, rivals included, with {score}."
    mean = fixed(standing.room_score, 3)
    return f"Unranked, as you missed a card: {score}, on which the room's mean has {mean}."


class Room:
    def __init__(self, records: ClassRecords, course: Course, most_seats: int) -> None:
        self.records, self.most_seats = records, most_seats
        self.roster, self.agenda = Roster(records), Agenda(records, course)
        self.throttle = Throttle()
        self.seats: dict[str, Seat] = {}
        self.invitation = self.join_code = self.host_key = ""
        self._standings: dict[str, str] = {}
        self.announce()

    def require_join_code(self, renew: bool = False) -> None:
        """The code is kept, so that a restart does not spoil the one on the whiteboard."""
        kept = None if renew else self.records.setting("join code", None)
        self.join_code = kept or new_code(JOIN_BITS)
        self.records.remember("join code", self.join_code)

    def require_space(self) -> None:
        if len(self.seats) >= self.most_seats:
            raise UserError(
                f"The class is full, at {counted(self.most_seats, 'seat')}. Try again in a while."
            )

    async def take(self, seat: Seat, learner: str) -> None:
        """Seat a learner, once any other seat of theirs has saved its work and gone."""
        if not seat.learner and learner not in self.seats:
            self.require_space()
        while other := self.seats.get(learner):
            other.end("You have connected again elsewhere, so this seat is closed.")
            await other.left.wait()
        self.roster.member(learner)
        self.leave(seat)
        self.seats[learner], seat.learner, seat.left = seat, learner, asyncio.Event()

    def leave(self, seat: Seat) -> None:
        if self.seats.get(seat.learner) is seat:
            del self.seats[seat.learner]
            seat.left.set()

    async def remove(self, learner: str) -> None:
        self.roster.remove(learner)
        for ballots in self.agenda.ballots:
            ballots.pop(learner, None)
        if seat := self.seats.get(learner):
            seat.end("The facilitator has removed you from the class.")
            await seat.left.wait()

    def issue_code(self, learner: str) -> str:
        code = self.roster.issue_code(learner)
        if seat := self.seats.get(learner):
            self.direct(seat)
        return code

    def report(self, seat: Seat, at: Whereabouts) -> None:
        if not seat.at or seat.at["place"] != at["place"]:
            seat.since = time.monotonic()
        seat.at = at

    def direct(self, seat: Seat) -> None:
        if member := self.roster.members.get(seat.learner):
            direction = Direction(
                learner=member.id,
                name=member.name,
                alias=member.alias,
                code_hash=member.code,
                plan=self.agenda.plan,
                ballots=[ballots.get(member.id) for ballots in self.agenda.ballots],
                standing=self._standings.get(member.id, ""),
            )
            seat.send(direction)

    def announce(self) -> None:
        event = self.agenda.plan["event"]
        table = standings(event, self.agenda.ballots) if event and event["cards"] else []
        ranked = sum(standing.rank is not None for standing in table)
        self._standings = {standing.player: _said(standing, ranked) for standing in table}
        for seat in self.seats.values():
            self.direct(seat)

    def overview(self) -> Overview:
        people = []
        for id, name, alias, _ in self.roster.members.values():
            seat = self.seats.get(id)
            at = seat.at if seat else None
            minutes = int(time.monotonic() - seat.since) // 60 if seat and at else 0
            people.append(Person(id=id, name=name, alias=alias, at=at, minutes=minutes))
        return Overview(
            plan=self.agenda.plan,
            people=people,
            ballots=self.agenda.ballots,
            invitation=self.invitation,
            join_code=self.join_code,
            host_key=self.host_key,
            unsaved=self.records.failure,
        )
