"""Where a class is kept. It is apart from the host's own progress, and private to the host."""

import argparse
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from brier_tui.commands.options import default_data_dir
from brier_tui.errors import UserError

# Always used from inside the folder, as a socket's whole path may be only about 100 bytes long.
SOCKET_NAME = "room.sock"


def require_unix() -> None:
    if sys.platform == "win32":
        raise UserError("hosting a class needs Linux, macOS or WSL; learners may use any system.")


def add_data_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="DIR", help="the class is in DIR/class")


def class_folder(data_dir: Path | None) -> Path:
    return (data_dir or default_data_dir()).expanduser().absolute() / "class"


@contextmanager
def held(folder: Path) -> Iterator[None]:
    """Make the folder and keep other servers out of it. The lock ends with this process."""
    import fcntl

    try:
        folder.mkdir(parents=True, exist_ok=True)
        if folder.stat().st_uid != os.geteuid():
            raise UserError(f"{folder} belongs to another account; choose another --data-dir.")
        folder.chmod(0o700)
        lock = (folder / "server.lock").open("a")
    except OSError as error:
        raise UserError(
            f"cannot keep a class in {folder} ({error.strerror}); choose another --data-dir."
        ) from None
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UserError(
                f"another server is using {folder}; stop it, or choose another --data-dir."
            ) from None
        yield
