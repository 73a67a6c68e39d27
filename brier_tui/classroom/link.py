"""The line from a seat, or from the facilitator's screen, to the server."""

import json
import select
import socket
from typing import Any

from brier_tui.errors import UserError


def encoded(kind: str, body: Any) -> bytes:
    """Requests go up as (name, arguments). Down come a reply, a refusal, or news unasked."""
    return json.dumps([kind, body]).encode() + b"\n"


class ServerGone(UserError):
    def __init__(self) -> None:
        super().__init__("the server has stopped.")


class Link:
    """It blocks, since the server is on the same machine. `news` is the latest to have come."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        self.news: Any = None
        self._unread = bytearray()

    def tell(self, name: str, *arguments: Any) -> None:
        """Send a report, which gets no reply."""
        try:
            self.connection.sendall(encoded(name, arguments))
        except OSError:
            raise ServerGone from None

    def ask(self, name: str, *arguments: Any) -> Any:
        self.tell(name, *arguments)
        return self.reply()

    def reply(self) -> Any:
        kind, body = self._receive()
        while kind == "news":
            kind, body = self._receive()
        self.listen()
        if kind == "refusal":
            raise UserError(body)
        return body

    def listen(self) -> None:
        """Take in the news that has arrived, without waiting for more."""
        while self._unread or select.select([self.connection], [], [], 0)[0]:
            self._receive()

    def _receive(self) -> tuple[str, Any]:
        while b"\n" not in self._unread:
            try:
                chunk = self.connection.recv(1 << 16)
            except OSError:
                chunk = b""
            if not chunk:
                raise ServerGone
            self._unread += chunk
        line, _, self._unread = self._unread.partition(b"\n")
        kind, body = json.loads(line)
        if kind == "news":
            self.news = body
        return kind, body
