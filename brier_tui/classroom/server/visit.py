"""One SSH session, from its command to its exit status."""

import asyncio
import logging
import socket
from collections.abc import Awaitable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import TypeVar, cast

import asyncssh

from brier_tui.classroom import limits
from brier_tui.classroom.messages import CODE_REMINDER, Order
from brier_tui.classroom.server.child import Child
from brier_tui.classroom.server.client import Client
from brier_tui.classroom.server.commands import Command, read_command
from brier_tui.classroom.server.desks import Desk, attend, facilitator_desk, learner_desk, send
from brier_tui.classroom.server.lobby import NEWCOMER, Lobby
from brier_tui.classroom.server.login import Login
from brier_tui.classroom.server.room import Room, Seat
from brier_tui.errors import UserError
from brier_tui.learning.course import Course

# Undoes all that the app asks of a terminal, for an app that had no chance to.
_RESTORE = b"\x1b[0m\x1b[?2004l\x1b[?1004l\x1b[?2048l\x1b[?2026l\x1b[?7h\x1b[?1049l\x1b[?25h"
_FAULT = "Something went wrong in this seat. Checked answers are saved; connect again to go on."
_NO_ANSWER = "No answer came in time."
_STALLED = "Your terminal stopped taking output, so this seat is closed."
_CANNOT_DRAW = ("dumb", "unknown")

Result = TypeVar("Result")


@dataclass
class Host:
    """What all visits share."""

    room: Room
    course: Course
    nursery: socket.socket
    facilitator_keys: set[str]
    idle_minutes: float
    visits: set["Visit"] = field(default_factory=set)
    exports: int = 0


class Visit:
    def __init__(self, host: Host, process: asyncssh.SSHServerProcess[bytes]) -> None:
        self.host, self.room, self.process, self.client = host, host.room, process, Client(process)
        self.login = cast(Login, process.channel.get_connection().get_owner())
        self.seat = Seat(self.login.caller, self.end)
        self._ended: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._helpers: list[asyncio.Task[None]] = []

    def end(self, reason: str) -> None:
        """The first reason given is the one that the client is told."""
        if not self._ended.done():
            self._ended.set_result(reason)

    async def run(self) -> None:
        self.host.visits.add(self)
        self._helpers.append(asyncio.create_task(self._notice_leaving()))
        status = 1
        try:
            await self._serve()
            status = 0
        except UserError as error:
            self.client.say(str(error))
        except Exception:
            logging.exception("A session failed.")
            self.client.say(_FAULT)
        finally:
            for helper in self._helpers:
                helper.cancel()
            self.room.leave(self.seat)
            self.host.visits.discard(self)
        self.process.exit(status)
        if self.login in self.login.connected - {visit.login for visit in self.host.visits}:
            self.login.waiting.add(self.login, limits.STALL_SECONDS)

    async def _notice_leaving(self) -> None:
        await self.process.channel.wait_closed()
        self.end("The link has dropped.")

    async def _unless_ended(self, waiting: Awaitable[Result], seconds: float, late: str) -> Result:
        task = asyncio.ensure_future(waiting)
        either: list[asyncio.Future[Result] | asyncio.Future[str]] = [task, self._ended]
        await asyncio.wait(either, timeout=seconds, return_when="FIRST_COMPLETED")
        if task.done():
            return task.result()
        task.cancel()
        self.end(late)
        raise UserError(self._ended.result())

    async def _serve(self) -> None:
        caller = self.login.caller
        if self.process.subsystem is not None:
            raise UserError("This server has no subsystems.")
        facilitator = caller.key in self.host.facilitator_keys
        command = read_command(self.process.command or "", self.host.course, facilitator)
        if command.job == "room":
            return await self._sit(command, facilitator_desk(self.room))
        self.login.waiting.add(self.login, limits.QUESTION_SECONDS + limits.LOGIN_SECONDS)
        lobby = Lobby(self.room, self.client, caller, may_join=command.job == "learn")
        learner = await self._unless_ended(lobby.identify(), limits.QUESTION_SECONDS, _NO_ANSWER)
        if command.job == "export":
            return await self._export(command, learner)
        return await self._learn(command, learner)

    async def _export(self, command: Command, learner: str) -> None:
        """It takes no seat, so it leaves the learner's own running."""
        if self.host.exports >= limits.EXPORTS_AT_ONCE:
            raise UserError("Too many exports are running. Try again in a moment.")
        self.host.exports += 1
        try:
            await self._sit(command, {}, learner)
        finally:
            self.host.exports -= 1

    async def _learn(self, command: Command, learner: str) -> None:
        roster, caller, code = self.room.roster, self.login.caller, ""
        if learner == NEWCOMER:
            self.room.require_space()
            # The same key and name may have been enrolled while this visit was in the lobby.
            learner = roster.known_as(caller) or roster.enrol(caller)
            code = "" if caller.key else roster.issue_code(learner)
        await self.room.take(self.seat, learner)
        try:
            await self._sit(command, learner_desk(self.room, self.seat), learner, code)
        except UserError:
            # A seat that is closed on them has no chance to repeat their only way back.
            if code and roster.with_code(code) == self.seat.learner:
                self.client.say(CODE_REMINDER.format(code))
            raise

    async def _sit(self, command: Command, desk: Desk, learner: str = "", code: str = "") -> None:
        self.login.waiting.discard(self.login)
        terminal = self.client.terminal
        term = terminal.name if terminal else _CANNOT_DRAW[0]
        plain = command.plain or term in _CANNOT_DRAW
        with ExitStack() as kept:
            child = await Child(kept, terminal, plain).start(self.host.nursery)
            self.client.on_resize = child.resize
            self.seat.send = lambda direction: send(child.replies, "news", direction)
            self.room.direct(self.seat)
            job, what, _ = command
            order = Order(job=job, what=what, learner=learner, plain=plain, term=term, code=code)
            send(child.replies, "reply", order)
            failures: list[str] = []
            status = await self._relay(child, {**desk, "failure": failures.append}, job == "room")
        if status and not failures:
            self.client.write(b"\r\n" * bool(terminal) if plain else _RESTORE)
        if status:
            self.end(failures[0] if failures else _FAULT)
            raise UserError(self._ended.result())

    async def _relay(self, child: Child, desk: Desk, may_idle: bool) -> int:
        self._ended.add_done_callback(lambda _: child.hang_up())
        idle_seconds = None if may_idle else self.host.idle_minutes * 60
        attending = asyncio.create_task(attend(desk, child.requests, child.replies))
        showing = asyncio.create_task(self._show(child))
        self._helpers += [attending, showing, asyncio.create_task(self._feed(child, idle_seconds))]
        status = await child.status()
        # What the process wrote last is still on its way. A stalled client is not waited for.
        await asyncio.wait([attending, showing], timeout=0.5)
        either: list[asyncio.Future[None] | asyncio.Future[str]] = [showing, self._ended]
        await asyncio.wait(either, return_when="FIRST_COMPLETED")
        return status if showing.done() else status or 1

    async def _feed(self, child: Child, idle_seconds: float | None) -> None:
        try:
            while True:
                async with asyncio.timeout(idle_seconds):
                    if not (data := await self.client.read()):
                        child.end_input()
                        await asyncio.Future()
                child.write(data)
        except TimeoutError:
            minutes = self.host.idle_minutes
            self.end(f"No key came for {minutes:g} minutes, so this seat is closed.")
        except UserError as error:
            self.end(str(error))

    async def _show(self, child: Child) -> None:
        """It reads on after the end, as a process that cannot write cannot save and go."""
        while data := await child.read():
            self.client.write(data)
            if self.client.behind:
                with suppress(UserError, OSError, asyncssh.Error):
                    draining = self.process.stdout.drain()
                    await self._unless_ended(draining, limits.STALL_SECONDS, _STALLED)
