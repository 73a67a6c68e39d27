"""Opening the doors, saying how to come in, and closing them again."""

import argparse
import asyncio
import gc
import os
import shlex
import signal
import socket
from collections.abc import Iterable
from contextlib import chdir, closing, suppress
from ipaddress import ip_address
from pathlib import Path

import asyncssh

from brier_tui.classroom import limits
from brier_tui.classroom.folder import SOCKET_NAME
from brier_tui.classroom.link import encoded
from brier_tui.classroom.records import ClassRecords
from brier_tui.classroom.server.desks import attend, facilitator_desk
from brier_tui.classroom.server.login import Login, Waiting
from brier_tui.classroom.server.room import Room
from brier_tui.classroom.server.visit import Host, Visit
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.progress.database import Database


def host_key(folder: Path) -> asyncssh.SSHKey:
    path = folder / "host_key"
    try:
        if not path.exists():
            draft = path.with_suffix(".new")
            asyncssh.generate_private_key("ssh-ed25519").write_private_key(draft)
            draft.replace(path)
        return asyncssh.read_private_key(path)
    except (OSError, asyncssh.KeyImportError) as error:
        raise UserError(f"cannot use {path} ({error}); move it aside to make a new key.") from None


def fingerprints_in(paths: Iterable[Path]) -> set[str]:
    found = set()
    for path in paths:
        try:
            keys = asyncssh.read_public_key_list(path)
        except OSError as error:
            raise UserError(f"cannot read {path}: {error.strerror}.") from None
        except asyncssh.KeyImportError:
            keys = []
        if not keys:
            raise UserError(f"{path} holds no public key; give a file such as id_ed25519.pub.")
        found |= {key.get_fingerprint() for key in keys}
    return found


def only_loopback(addresses: Iterable[str]) -> bool:
    return all(ip_address(address).is_loopback for address in addresses)


def invitation(host: str, port: int) -> str:
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
    return f"ssh -p {port} YOURNAME@{name}"


def _greeting(room: Room, local: bool, data_dir: Path | None) -> str:
    where = f" --data-dir {shlex.quote(str(data_dir))}" if data_dir else ""
    lines = [
        f"Learners type:  {room.invitation}",
        *[f"Join code:      {room.join_code}"] * bool(room.join_code),
        f"Host key:       {room.host_key} (ED25519)",
        f"Your screen:    brier-tui room{where}",
        *["Only this machine can connect; --host 0.0.0.0 lets others in."] * local,
        "Serving. Ctrl+C stops.",
    ]
    return "\n".join(lines)


class Listener:
    def __init__(self, arguments: argparse.Namespace, host: Host, folder: Path) -> None:
        self.arguments, self.host, self.folder = arguments, host, folder
        self.waiting = Waiting(
            max(arguments.seats * limits.WAITING_PER_SEAT, limits.FEWEST_WAITING)
        )
        self.connected: set[Login] = set()
        self.consoles: set[asyncio.StreamWriter] = set()
        self.stopping = asyncio.Event()

    async def _visit(self, process: asyncssh.SSHServerProcess[bytes]) -> None:
        if self.stopping.is_set():
            process.exit(1)
        else:
            await Visit(self.host, process).run()

    async def _listen(self, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        address, port = self.arguments.host, self.arguments.port
        try:
            return await asyncssh.listen(
                address,
                port,
                backlog=self.waiting.most,
                server_factory=lambda: Login(self.waiting, self.connected),
                process_factory=self._visit,
                server_host_keys=[key],
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                accept_env=[],
                gss_host=None,
                compression_algs=["none"],
                max_sessions=1,
                window=2 * limits.INPUT_BURST_BYTES,
                max_startups=None,  # Waiting sets this limit, and the time to log in
                keepalive_interval=limits.KEEPALIVE_SECONDS,
                keepalive_count_max=limits.KEEPALIVES_MISSED,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            reason = os.strerror(number) if number > 0 else "no such address"
            raise UserError(
                f"cannot listen on {address} port {port} ({reason}); try another --host or --port."
            ) from None

    async def _console(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        lessons = self.arguments.lessons
        self.consoles.add(writer)
        with closing(writer):
            writer.write(encoded("reply", str(lessons.absolute()) if lessons else None))
            await attend(facilitator_desk(self.host.room), reader, writer)
        self.consoles.discard(writer)

    async def run(self) -> int:
        loop, room, key = asyncio.get_running_loop(), self.host.room, host_key(self.folder)
        # The nursery speaks once, when it is warm. After that it is readable only if it has died.
        if not self.host.nursery.recv(1):
            raise UserError("the process that starts seats failed; its error is above.")
        loop.add_reader(self.host.nursery, self.stopping.set)
        for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(ending) != signal.SIG_IGN:  # as nohup leaves it
                loop.add_signal_handler(ending, self.stopping.set)
        # Shut until the addresses are known, so that nobody slips in before the rule is set.
        room.require_join_code()
        ssh = await self._listen(key)
        local = only_loopback(listening.getsockname()[0] for listening in ssh.sockets)
        if self.arguments.open or (local and not self.arguments.join_code):
            room.join_code = ""
        room.invitation = invitation(self.arguments.host, ssh.get_port())
        room.host_key = key.get_fingerprint()
        with chdir(self.folder):
            consoles = await asyncio.start_unix_server(self._console, SOCKET_NAME)
        gc.freeze()
        print(_greeting(room, local, self.arguments.data_dir), flush=True)
        await self.stopping.wait()
        loop.remove_reader(self.host.nursery)
        ssh.close()
        consoles.close()
        (self.folder / SOCKET_NAME).unlink(missing_ok=True)
        await self._dismiss()
        self.host.nursery.setblocking(False)
        with suppress(BlockingIOError):
            self.host.nursery.recv(1)
            raise UserError("the process that starts seats has died, so the server stopped.")
        return 0

    async def _dismiss(self) -> None:
        for visit in self.host.visits:
            visit.end("The class server is stopping. Your work is saved.")
        for console in self.consoles:
            console.close()
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.GRACE_SECONDS + 2):
                while self.host.visits:
                    await asyncio.sleep(0.02)
            # Clients leave by themselves once they have shown their last output.
            async with asyncio.timeout(1):
                while self.connected:
                    await asyncio.sleep(0.02)
        for login in list(self.connected):
            login.connection.abort()


def serve(
    arguments: argparse.Namespace, course: Course, folder: Path, nursery: socket.socket
) -> int:
    facilitator_keys = fingerprints_in(arguments.facilitator_key)
    # Progress is checked and migrated here, once. Held open, it is not tidied as each seat leaves.
    with closing(Database(folder)), closing(ClassRecords(folder)) as records:
        room = Room(records, course, arguments.seats)
        host = Host(room, course, nursery, facilitator_keys, arguments.idle_minutes)
        return asyncio.run(Listener(arguments, host, folder).run())
