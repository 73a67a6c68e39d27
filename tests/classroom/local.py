"""A class within one process, without SSH, so that a test can look inside every seat.

The server's own room and desks answer on a thread, over the same links as they do for real.
"""

import asyncio
import socket
from contextlib import ExitStack, closing, contextmanager, suppress
from queue import SimpleQueue
from random import Random
from threading import Thread
from unittest.mock import patch

from brier_tui.classroom import limits
from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.facilitator.start import RoomShell
from brier_tui.classroom.link import Link
from brier_tui.classroom.records import ClassRecords
from brier_tui.classroom.seat.shell import SeatShell
from brier_tui.classroom.server.codes import Throttle
from brier_tui.classroom.server.desks import attend, facilitator_desk, learner_desk, send
from brier_tui.classroom.server.room import Room, Seat
from brier_tui.classroom.server.roster import Caller
from brier_tui.learning.course import Course
from brier_tui.progress.database import Database


class LocalClass:
    def __init__(self, folder, kept):
        self.course = Course()
        self.database = kept.enter_context(closing(Database(folder)))
        self.seats, self.dismissed, self._attending = {}, set(), set()
        started = SimpleQueue()
        thread = Thread(target=asyncio.run, args=(self._serve(folder, started),))
        thread.start()
        started.get(timeout=20)
        kept.callback(thread.join)
        kept.callback(self._loop.call_soon_threadsafe, self._stopping.set)
        link, _ = self._link(self._desk_for_facilitator)
        kept.callback(link.connection.close)
        self.console = Console(link, self.course, self.database)
        self.room = RoomShell(self.console)

    async def _serve(self, folder, started):
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        with closing(ClassRecords(folder)) as records:
            self._room = Room(records, self.course, most_seats=200)
            self._room.invitation = "ssh -p 2222 YOURNAME@HOST"
            self._room.host_key = "SHA256:" + "k" * 43
            self._room.require_join_code()
            started.put(None)
            await self._stopping.wait()

    def _link(self, open_desk):
        ours, theirs = socket.socketpair()

        async def attended(desk, reader, writer):
            with closing(writer):
                await attend({**desk, "ping": lambda: None}, reader, writer)

        async def connect():
            reader, writer = await asyncio.open_unix_connection(sock=theirs)
            desk, code = await open_desk(writer)
            self._attending.add(task := asyncio.create_task(attended(desk, reader, writer)))
            task.add_done_callback(self._attending.discard)
            return code

        return Link(ours), asyncio.run_coroutine_threadsafe(connect(), self._loop).result(20)

    async def _desk_for_facilitator(self, _):
        return facilitator_desk(self._room), ""

    def join(self, name, place="", keyless=False):
        """A new seat for this learner, in place of any that they had."""
        self.leave(name)
        room, caller = self._room, Caller(name, "" if keyless else f"key of {name}", "127.0.0.1")

        def dismiss(_):
            self.dismissed.add(name)
            room.leave(seat)

        async def open_desk(writer):
            learner = room.roster.known_as(caller) or room.roster.enrol(caller)
            await room.take(seat, learner)
            seat.send = lambda direction: send(writer, "news", direction)
            return learner_desk(room, seat), room.issue_code(learner) * keyless

        seat = Seat(caller, dismiss)
        link, code = self._link(open_desk)
        link.ask("ping")
        self.dismissed.discard(name)
        self.seats[name] = seat, SeatShell(link, self.course, self.database, place, code)
        return self.seats[name][1]

    def leave(self, name):
        if name in self.seats:
            seat, shell = self.seats.pop(name)
            shell.close()
            with suppress(RuntimeError):  # no app was listening
                asyncio.get_running_loop().remove_reader(shell.link.connection)
            shell.link.connection.close()
            self._loop.call_soon_threadsafe(self._room.leave, seat)

    def settle(self):
        """Wait until everyone has heard all that was said."""
        for _, shell in self.seats.values():
            heard = shell.link.news
            shell.link.ask("ping")
            if shell.link.news is not heard:
                shell.hear()
                shell.link.ask("ping")
        self.console.refresh()

    def do(self, *request):
        self.console.do(*request)
        self.settle()


async def _without_delay(_, address, find):
    return find()


@contextmanager
def local_class(folder):
    """Its aliases, codes and cards are the same each time, and nothing waits on a clock."""
    with ExitStack() as kept:
        kept.enter_context(patch("random._urandom", Random(0).randbytes))
        kept.enter_context(patch.object(Throttle, "guess", _without_delay))
        kept.enter_context(patch.object(limits, "HEAD_START_SECONDS", 0))
        opened = LocalClass(folder, kept)
        try:
            yield opened
        finally:
            for name in list(opened.seats):
                opened.leave(name)
