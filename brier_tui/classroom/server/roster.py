"""Who is in the class, and the keys and codes that prove it."""

import secrets
from typing import NamedTuple

from brier_tui.classroom import limits
from brier_tui.classroom.records import ClassRecords
from brier_tui.classroom.server.aliases import new_alias
from brier_tui.classroom.server.codes import RESUME_BITS, digest, new_code
from brier_tui.errors import UserError
from brier_tui.pages.text import printable


class Member(NamedTuple):
    """`code` is the hash of their resume code; empty until one is made."""

    id: str
    name: str
    alias: str
    code: str


class Caller(NamedTuple):
    """Someone connected. `key` is the fingerprint of a key that they proved; empty without one."""

    login: str
    key: str
    address: str


def as_name(text: str) -> str:
    return " ".join(printable(text).split())[: limits.LONGEST_NAME] or "guest"


class Roster:
    """Read from memory and written through, so that a full disk does not end the class."""

    def __init__(self, records: ClassRecords) -> None:
        self.records = records
        self.members = {row[0]: Member(*row) for row in records.read("SELECT * FROM learners")}
        self._keys: dict[tuple[str, str], str] = {
            (key, login): learner
            for key, login, learner in records.read("SELECT * FROM keys ORDER BY rowid")
        }

    def member(self, id: str) -> Member:
        if id not in self.members:
            raise UserError("That person is no longer in the class.")
        return self.members[id]

    def _keep(self, member: Member) -> None:
        self.members[member.id] = member
        self.records.write(("REPLACE INTO learners VALUES (?, ?, ?, ?)", member))

    def known_as(self, caller: Caller) -> str | None:
        return self._keys.get((caller.key, caller.login.casefold()))

    def sharing(self, key: str) -> list[Member]:
        """The learners who have used a key, the newest first."""
        ids = [learner for (used, _), learner in self._keys.items() if used == key]
        return [self.members[id] for id in dict.fromkeys(reversed(ids))]

    def with_code(self, typed: str) -> str | None:
        wanted = digest(typed)
        return next((member.id for member in self.members.values() if member.code == wanted), None)

    def enrol(self, caller: Caller) -> str:
        if len(self.members) >= limits.LEARNERS:
            raise UserError(f"This class is at its limit of {limits.LEARNERS:,} learners.")
        id, alias = secrets.token_hex(8), new_alias({m.alias for m in self.members.values()})
        self._keep(Member(id, caller.login, alias, ""))
        self.bind(caller, id)
        return id

    def bind(self, caller: Caller, learner: str) -> None:
        """From now on this key, under this name, is that learner."""
        if caller.key:
            pair = (caller.key, caller.login.casefold())
            self._keys[pair] = learner
            self.records.write(("REPLACE INTO keys VALUES (?, ?, ?)", (*pair, learner)))

    def issue_code(self, id: str) -> str:
        """A new resume code, which ends the old one. This is the only time that it is known."""
        code = new_code(RESUME_BITS)
        self._keep(self.member(id)._replace(code=digest(code)))
        return code

    def rename(self, id: str, name: str) -> None:
        self._keep(self.member(id)._replace(name=as_name(name)))

    def remove(self, id: str) -> None:
        del self.members[self.member(id).id]
        self._keys = {pair: learner for pair, learner in self._keys.items() if learner != id}
        self.records.write(
            ("DELETE FROM learners WHERE id = ?", (id,)),
            ("DELETE FROM keys WHERE learner = ?", (id,)),
            ("DELETE FROM ballots WHERE learner = ?", (id,)),
        )
