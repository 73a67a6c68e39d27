"""brier-tui room"""

import argparse
import os
import socket
from contextlib import chdir, closing
from io import StringIO
from pathlib import Path

from brier_tui.classroom.facilitator.start import run_room
from brier_tui.classroom.folder import SOCKET_NAME, add_data_option, class_folder, require_unix
from brier_tui.classroom.link import Link
from brier_tui.classroom.messages import ROOM_VIEWS
from brier_tui.classroom.records import ClassRecords
from brier_tui.commands.output import print_utf8
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.progress.database import Database


def add_arguments(parser: argparse.ArgumentParser) -> None:
    views = "projector shows aliases only; plain is line by line; export prints results as CSV"
    parser.add_argument("view", nargs="?", choices=ROOM_VIEWS, help=views)
    add_data_option(parser)


def connect(folder: Path) -> tuple[Link, Course]:
    """A link to the server that is using the folder, and the course that it teaches."""
    connection = socket.socket(socket.AF_UNIX)
    try:
        with chdir(folder):
            connection.connect(SOCKET_NAME)
    except OSError as error:
        connection.close()
        if isinstance(error, PermissionError):
            raise UserError(f"{folder} is private to the account that runs the server.") from None
        raise UserError(
            f"no server is using {folder}; start `brier-tui serve`, or give its --data-dir."
        ) from None
    link = Link(connection)
    lessons = link.reply()
    return link, Course(Path(lessons) if lessons else None)


def _export(folder: Path) -> int:
    """It needs no server, as results are mostly wanted after the class."""
    from brier_tui.classroom.facilitator.results import write_results

    if not os.path.exists(folder / ClassRecords.file_name):
        raise UserError(f"this account can find no class in {folder}; give its --data-dir.")
    text = StringIO()
    with closing(Database(folder)) as database:
        write_results(database, folder, text)
    print_utf8(text.getvalue())
    return 0


def run(arguments: argparse.Namespace) -> int:
    require_unix()
    folder, view = class_folder(arguments.data_dir), arguments.view or ""
    if view == "export":
        return _export(folder)
    link, course = connect(folder)
    with link.connection, closing(Database(folder, verify=False)) as database:
        return run_room(view, view == "plain", link, course, database, local=True)
