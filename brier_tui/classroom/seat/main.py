"""A seat's process, from the fork to its exit status."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from brier_tui.classroom.facilitator.start import run_room
from brier_tui.classroom.link import Link
from brier_tui.classroom.messages import CODE_REMINDER, CRASHED, Order
from brier_tui.classroom.seat.listening import listening_input
from brier_tui.classroom.seat.shell import SeatShell
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.learning.state import opening_state
from brier_tui.learning.view import step_page
from brier_tui.plain.session import run_plain
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.exports import EXPORTS
from brier_tui.trainer.home import Home
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.shell import Shell
from brier_tui.ui.run import capture, run_app

_NO_RECORDS = "The class's records cannot be reached just now. Tell the facilitator."


class SeatDatabase(Database):
    """The usual messages name a path on the host, and an option that learners do not have."""

    def _explained(self, error: Exception) -> str:
        logging.error(super()._explained(error))
        return _NO_RECORDS


def warm_up(course: Course) -> list[Database]:
    """Do once, before any fork, all the importing and parsing that each seat would do again.

    Keep the result. These empty databases, all in memory, fill the heap's small holes, over which
    a seat's own connection would scatter itself and so copy most of a megabyte.
    """
    _keep_faults_off_the_terminal()
    for lesson in course.lessons.values():
        for at in range(len(lesson.headings)):
            step = lesson.step(at)
            step_page(step, opening_state(step))
    with closing(Database()) as database:
        home = Home(Learner(course, Progress(database)))
        for door in home.doors():
            if activity := door.open():
                activity.page()
        asyncio.run(capture(Shell(home), ["down"], (80, 24)))
    return [Database() for _ in range(4)]


def _log_fault(fault: Any) -> None:
    logging.error("A background task failed.", exc_info=fault.exc_value)


def _keep_faults_off_the_terminal() -> None:
    log = os.fdopen(os.dup(2), "w", encoding="utf-8", errors="replace")
    logging.basicConfig(stream=log, format="In a seat: %(message)s", force=True)
    logging.captureWarnings(True)
    threading.excepthook = sys.unraisablehook = _log_fault


def _take_over(source: int, sink: int) -> None:
    """Make these the standard streams, and if they are a terminal, the controlling one."""
    if os.isatty(source):
        os.login_tty(source)
    else:
        os.setsid()
        for given, standard in ((source, 0), (sink, 1), (sink, 2)):
            os.dup2(given, standard)
        os.close(source)
    os.close(sink)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        mode = "w" if number else "r"
        stream = os.fdopen(number, mode, encoding="utf-8", errors="replace", closefd=False)
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def _work(order: Order, link: Link, course: Course, database: Database) -> int:
    if order["job"] == "room":
        return run_room(order["what"], order["plain"], link, course, database, local=False)
    if order["job"] == "export":
        EXPORTS[order["what"]](Learner(course, Progress(database, order["learner"])), sys.stdout)
        return 0
    shell = SeatShell(link, course, database, order["what"], order["code"])
    if order["plain"]:
        status = run_plain(shell, listening_input(shell), sys.stdout)
    else:
        # A dropped link would leave mouse reporting on, and fill the learner's shell with junk.
        status = run_app(shell, mouse=False)
    if shell.account.code:
        print(CODE_REMINDER.format(shell.account.code))
    return status


def sit(streams: list[int], connection: socket.socket, course: Course, folder: Path) -> int:
    link = Link(connection)
    try:
        _take_over(*streams)
        order: Order = link.reply()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        os.environ["TERM"] = order["term"]
        with closing(SeatDatabase(folder, verify=False)) as database:
            status = _work(order, link, course, database)
        sys.stdout.flush()
    except UserError as error:
        with suppress(UserError):
            link.tell("failure", str(error).replace(f"{folder}{os.sep}", ""))
        return 1
    except SystemExit:  # how plain mode leaves when it is hung up on
        return 128 + signal.SIGHUP
    except KeyboardInterrupt:  # and this is its Ctrl+C, which is a way to quit
        return 0
    except Exception:
        logging.exception("The trainer crashed.")
        return CRASHED
    return status
