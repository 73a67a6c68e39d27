"""Opening the database without ever harming it, and writing to it without losing anything."""

import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from brier_tui.errors import UserError
from brier_tui.progress.schema import APPLICATION_ID, MIGRATIONS

FILE_NAME = "progress.db"
_BUSY_SECONDS = 5.0

Statement = tuple[str, Sequence[Any]]


class Database:
    """With no folder it lives in memory. `verify=False` skips reading every page for damage."""

    # A subclass keeps other tables, in a file of its own.
    file_name, application_id = FILE_NAME, APPLICATION_ID
    migrations: Sequence[Sequence[str]] = MIGRATIONS

    def __init__(self, folder: Path | None = None, verify: bool = True) -> None:
        self.path = folder / self.file_name if folder else Path(":memory:")
        self.failure = ""
        self._pending: list[Statement] = []
        try:
            if folder:
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                self.path, timeout=_BUSY_SECONDS, isolation_level=None
            )
            try:
                self._open(verify)
            except BaseException:
                self._connection.close()
                raise
        except (OSError, sqlite3.Error) as error:
            raise UserError(self._explained(error)) from None

    def _explained(self, error: Exception) -> str:
        if type(error) is sqlite3.DatabaseError:
            return (
                f"{self.path} is damaged ({error}) and was left as it is. "
                "Move it aside to start afresh, or choose another folder with --data-dir."
            )
        reason = error.strerror if isinstance(error, OSError) else error
        return (
            f"cannot keep progress in {self.path.parent} ({reason}). "
            "Choose a folder that you can write to with --data-dir."
        )

    def _version(self) -> int:
        owner, version, tables = self._connection.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if owner != self.application_id and (owner or version or tables):
            raise UserError(
                f"{self.path} belongs to another program and was left as it is. "
                "Choose another folder with --data-dir."
            )
        if version > len(self.migrations):
            raise UserError(
                f"{self.path} is from a newer brier-tui (format {version}; this one reads "
                f"{len(self.migrations)}) and was left as it is. "
                "Upgrade, or choose another --data-dir."
            )
        return int(version)

    def _open(self, verify: bool) -> None:
        run = self._connection.execute
        self._version()
        if verify and run("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise sqlite3.DatabaseError("it fails SQLite's check")
        self._use_wal()
        # With WAL, this loses nothing when the program is killed, and spares a sync a key.
        run("PRAGMA synchronous = NORMAL")
        run("PRAGMA cache_size = -256")  # in KiB; the default of 2 MB would be paid for each seat
        with self._connection:
            # Taking the write lock also proves, before any work is done, that it can be saved.
            run("BEGIN IMMEDIATE")
            for version in range(self._version(), len(self.migrations)):
                for statement in self.migrations[version]:
                    run(statement)
                run(f"PRAGMA application_id = {self.application_id}")
                run(f"PRAGMA user_version = {version + 1}")

    def _use_wal(self) -> None:
        """SQLite does not wait here for another copy that is creating the same file."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def read(self, query: str, *values: Any) -> list[Any]:
        try:
            return self._connection.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise UserError(self._explained(error)) from None

    def write(self, *statements: Statement) -> None:
        """Commit them together. If that fails they are kept, and go with the next write."""
        self._pending += statements
        if not self._pending:
            return
        try:
            with self._connection:
                self._connection.execute("BEGIN IMMEDIATE")
                for statement in self._pending:
                    self._connection.execute(*statement)
        except sqlite3.Error as error:
            self.failure = str(error)
        else:
            self._pending, self.failure = [], ""

    def close(self) -> None:
        self.write()
        self._connection.close()
        if self.failure:
            raise UserError(f"your latest work could not be saved in {self.path}: {self.failure}.")
