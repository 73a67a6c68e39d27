"""The warm parent, from which every seat is forked. It alone signals and reaps them.

The server asks for a seat by sending four descriptors: the seat's input, its output, its link
and its leash. When the server's end of a leash closes, for whatever reason, the seat is
hung up on and then killed. Its exit status goes back along the leash.
"""

import gc
import os
import resource
import select
import signal
import socket
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from brier_tui.classroom import limits
from brier_tui.classroom.messages import CRASHED
from brier_tui.errors import UserError
from brier_tui.learning.course import Course

_ENDINGS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# The server holds five descriptors for a seat, and one for each connection that waits for one.
_FILES_PER_SEAT, _SPARE_FILES = 5 + limits.WAITING_PER_SEAT, 400


def _allow_files(seats: int) -> None:
    needed = seats * _FILES_PER_SEAT + _SPARE_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    try:
        if soft != resource.RLIM_INFINITY and soft < needed:
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
    except (ValueError, OSError):
        raise UserError(
            f"{seats} seats need {needed} open files and this account may have {hard}; "
            "raise that limit, or give fewer --seats."
        ) from None


@contextmanager
def start_nursery(course: Course, folder: Path, seats: int) -> Iterator[socket.socket]:
    """The socket on which to ask for seats. One byte comes from it when the nursery is warm."""
    _allow_files(seats)
    ours, theirs = socket.socketpair()
    sys.stdout.flush()
    if (pid := os.fork()) == 0:
        try:
            ours.close()
            _Nursery(theirs, course, folder).run()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    theirs.close()
    try:
        yield ours
    finally:
        ours.close()
        os.waitpid(pid, 0)


class _Nursery:
    def __init__(self, server: socket.socket, course: Course, folder: Path) -> None:
        self.server, self.course, self.folder = server, course, folder
        self.leashes: dict[int, int] = {}  # by pid
        self.kill_at: dict[int, float] = {}
        self.watched = select.poll()
        self.woken, self.waker = socket.socketpair()

    def run(self) -> None:
        # The server decides when to stop, and this process must outlast the seats to reap them.
        # Blocked signals, unlike ignored ones, also wait for a child that has only just begun.
        signal.pthread_sigmask(signal.SIG_BLOCK, _ENDINGS)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Textual and Rich take settings from the environment, some of them when imported.
        os.environ.clear()
        gc.disable()  # seats would fill the holes that it leaves, and so copy those pages
        from brier_tui.classroom.seat.main import warm_up

        self.ballast = warm_up(self.course)
        gc.freeze()  # or each seat's collector would touch, and so copy, every shared page
        gc.enable()
        self.waker.setblocking(False)
        signal.set_wakeup_fd(self.waker.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self.watched.register(self.woken, select.POLLIN)
        self.watched.register(self.server, select.POLLIN)
        with suppress(OSError):
            self.server.send(b"!")
        while self.server.fileno() >= 0 or self.leashes:
            self._turn()

    def _turn(self) -> None:
        ready = {fd for fd, _ in self.watched.poll(100 if self.kill_at else None)}
        for pid in [pid for pid, leash in self.leashes.items() if leash in ready]:
            self.watched.unregister(self.leashes[pid])
            self.kill_at[pid] = time.monotonic() + limits.GRACE_SECONDS
            os.kill(pid, signal.SIGHUP)
        for pid, deadline in self.kill_at.items():
            if deadline < time.monotonic():
                os.kill(pid, signal.SIGKILL)
        if self.woken.fileno() in ready:
            self.woken.recv(4096)
            self._reap()
        if self.server.fileno() in ready:
            self._take_request()

    def _reap(self) -> None:
        while self.leashes and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            pid, status = ended[0], os.waitstatus_to_exitcode(ended[1])
            leash = self.leashes.pop(pid)
            if self.kill_at.pop(pid, None) is None:
                self.watched.unregister(leash)
            with suppress(OSError):
                os.write(leash, bytes([status if status >= 0 else 128 - status]))
            os.close(leash)

    def _take_request(self) -> None:
        try:
            _, given, _, _ = socket.recv_fds(self.server, 1, 4)
        except ConnectionError:
            given = []
        if not given:
            self.watched.unregister(self.server)
            self.server.close()
            return
        *streams, link, leash = given
        try:
            pid = os.fork()
        except OSError as error:
            print(f"A seat could not start: {error.strerror}.", file=sys.stderr, flush=True)
            os.close(leash)
        else:
            self.leashes[pid] = leash
            if pid == 0:
                self._become_seat(streams, link)
            self.watched.register(leash, select.POLLIN)
        for descriptor in (*streams, link):
            os.close(descriptor)

    def _become_seat(self, streams: list[int], link: int) -> None:
        status = CRASHED
        try:
            from brier_tui.classroom.seat.main import sit

            signal.set_wakeup_fd(-1)
            for number in (*_ENDINGS, signal.SIGCHLD):
                signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, _ENDINGS)
            for inherited in (self.server, self.woken, self.waker):
                inherited.close()
            for leash in self.leashes.values():
                os.close(leash)
            # The lowest free number, since select() cannot watch a high one.
            connection = socket.socket(fileno=os.dup(link))
            os.close(link)
            status = sit(streams, connection, self.course, self.folder)
        finally:
            os._exit(status)
