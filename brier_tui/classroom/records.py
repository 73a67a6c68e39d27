"""The class's own tables. Learners' progress is beside them, in the trainer's usual store."""

import json
from typing import Any

from brier_tui.progress.database import Database

# Entry n holds the statements that take a class from version n to version n + 1.
_MIGRATIONS = (
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
        # `id` is the learner's profile in the progress store. `code` is their resume code's hash.
        """CREATE TABLE learners (
            id TEXT PRIMARY KEY, name TEXT NOT NULL, alias TEXT NOT NULL, code TEXT NOT NULL
        )""",
        # One key may serve several learners, as on a shared machine. `login` tells them apart.
        """CREATE TABLE keys (
            fingerprint TEXT NOT NULL, login TEXT NOT NULL, learner TEXT NOT NULL,
            PRIMARY KEY (fingerprint, login)
        )""",
        "CREATE TABLE events (serial INTEGER PRIMARY KEY, event TEXT NOT NULL)",
        """CREATE TABLE ballots (
            event INTEGER NOT NULL, stage INTEGER NOT NULL, learner TEXT NOT NULL,
            ballot TEXT NOT NULL, PRIMARY KEY (event, stage, learner)
        ) WITHOUT ROWID""",
    ),
)


class ClassRecords(Database):
    """Only the server writes here, so it never waits for a seat."""

    file_name, application_id = "class.db", 0x42524943  # "BRIC"
    migrations = _MIGRATIONS

    def setting(self, name: str, default: Any) -> Any:
        rows = self.read("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else default

    def remember(self, name: str, value: Any) -> None:
        self.write(("REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value))))
