"""Logging in. Everyone gets through; all that is settled here is which key, if any, was proved."""

import asyncio
from collections import Counter

import asyncssh

from brier_tui.classroom import limits
from brier_tui.classroom.server.roster import Caller, as_name


class Waiting:
    """The connections that hold no seat. Each is dropped in time, and they are limited in number.

    Past the limit the busiest address loses its oldest, so that nobody can bar the door.
    """

    def __init__(self, most: int) -> None:
        self.most = most
        self._timers: dict[Login, asyncio.TimerHandle] = {}

    def add(self, login: "Login", seconds: float) -> None:
        self.discard(login)
        if len(self._timers) >= self.most:
            [(busiest, _)] = Counter(other.address for other in self._timers).most_common(1)
            self._drop(next(other for other in self._timers if other.address == busiest))
        self._timers[login] = asyncio.get_running_loop().call_later(seconds, self._drop, login)

    def _drop(self, login: "Login") -> None:
        self.discard(login)
        login.connection.abort()

    def discard(self, login: "Login") -> None:
        if timer := self._timers.pop(login, None):
            timer.cancel()


class Login(asyncssh.SSHServer):
    """What is not overridden, such as every kind of forwarding, asyncssh refuses."""

    def __init__(self, waiting: Waiting, connected: set["Login"]) -> None:
        self.waiting, self.connected = waiting, connected
        self._offered = ""

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.address: str = conn.get_extra_info("peername", ("",))[0]
        self.connected.add(self)
        self.waiting.add(self, limits.LOGIN_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self.waiting.discard(self)
        self.connected.discard(self)

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """This runs for a key that is only offered, too, so it proves nothing yet."""
        self._offered = key.get_fingerprint()
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Admit with no prompt, and with no key: anyone can offer someone else's public one."""
        self._offered = ""
        return True

    def auth_completed(self) -> None:
        name = as_name(self.connection.get_extra_info("username"))
        self.caller = Caller(name, self._offered, self.address)
