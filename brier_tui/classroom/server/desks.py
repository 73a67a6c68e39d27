"""The server's end of a link: what a learner's seat may ask, and what a facilitator may."""

import asyncio
import inspect
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from brier_tui.classroom import limits
from brier_tui.classroom.link import encoded
from brier_tui.classroom.messages import Ballot
from brier_tui.classroom.server.room import Room, Seat
from brier_tui.errors import UserError

Desk = Mapping[str, Callable[..., Any]]
_UNANSWERED = ("whereabouts", "failure")


def send(writer: asyncio.StreamWriter, kind: str, body: Any) -> None:
    if not writer.is_closing():
        writer.write(encoded(kind, body))


async def attend(desk: Desk, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    """Answer requests until the other end closes."""
    with suppress(ConnectionError):
        while (line := await reader.readline()).endswith(b"\n"):
            name, arguments = json.loads(line)
            try:
                reply = desk[name](*arguments)
                reply = await reply if inspect.isawaitable(reply) else reply
            except UserError as error:
                send(writer, "refusal", str(error))
            else:
                if name not in _UNANSWERED:
                    send(writer, "reply", reply)


def learner_desk(room: Room, seat: Seat) -> Desk:
    """Every request is about the seat's own learner, whom the server knows and is never told."""

    def cast(serial: int, stage: int, ballot: Ballot) -> None:
        room.agenda.cast(room.roster.member(seat.learner).id, serial, stage, ballot)
        room.direct(seat)

    async def resume(code: str, disposable: bool) -> None:
        finding = partial(room.roster.with_code, code)
        before, learner = seat.learner, await room.throttle.guess(seat.caller.address, finding)
        if learner is None:
            raise UserError("No one has that code. Check it, or ask the facilitator for a new one.")
        if learner == before:
            raise UserError("That is the code of the record that you are in.")
        await room.take(seat, learner)
        room.roster.bind(seat.caller, learner)
        if disposable:
            await room.remove(before)
        room.direct(seat)

    return {
        "whereabouts": partial(room.report, seat),
        "cast": cast,
        "resume": resume,
        "new_code": lambda: room.issue_code(seat.learner),
    }


def facilitator_desk(room: Room) -> Desk:
    agenda, roster = room.agenda, room.roster

    def announced(change: Callable[..., None]) -> Callable[..., None]:
        def make(*arguments: Any) -> None:
            change(*arguments)
            agenda.save()
            asyncio.get_running_loop().call_later(limits.HEAD_START_SECONDS, room.announce)

        return make

    changes: list[Callable[..., None]] = [
        *(agenda.bring, agenda.release, agenda.pause, agenda.put, agenda.start_round),
        *(agenda.advance, agenda.open_again, agenda.end_event, roster.rename),
    ]
    return {
        **{change.__name__: announced(change) for change in changes},
        "overview": room.overview,
        "remove": room.remove,
        "new_code": room.issue_code,
        "new_join_code": partial(room.require_join_code, renew=True),
    }
