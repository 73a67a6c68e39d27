"""A real server on loopback, learners who reach it over SSH, and a facilitator at its socket."""

import asyncio
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import asyncssh
import pyte

from brier_tui.classroom.facilitator.console import Console
from brier_tui.classroom.facilitator.start import RoomShell
from brier_tui.classroom.room_command import connect
from brier_tui.drawing.page import draw_page
from brier_tui.progress.database import Database
from tests.playing import text_of

LESSONS = Path(__file__).with_name("lessons")
RESUME_CODE = re.compile(r"\w{4}-\w{4}-\w{4}-\w{4}")
PATIENCE = 20
_FRAME_END = b"\x1b[1;1H"  # Textual parks the cursor after each
# What passes the lab's opening audit, and the same task in the drill lesson; and a usual slip.
RIGHT, RES_ADDED = "1/16\t1/16\t1/4\t1/4\r", "1/16\t1/16\t1/4\t3/8\r"
_LAUNCH = "import sys\nfrom brier_tui.classroom import limits\n{}\n" + (
    "from brier_tui.cli import main\nsys.exit(main())"
)


def new_key(path=None):
    key = asyncssh.generate_private_key("ssh-ed25519")
    if path:
        key.write_private_key(path)
        path.chmod(0o600)
        key.write_public_key(path.with_suffix(".pub"))
    return key


def ssh_command(port, name, *words, key=None, options=()):
    """The OpenSSH client, kept away from the configuration and keys of whoever runs it."""
    settings = (
        *options,
        *("UserKnownHostsFile=/dev/null", "StrictHostKeyChecking=no", "LogLevel=ERROR"),
        *("IdentityAgent=none", "IdentitiesOnly=yes", f"IdentityFile={key or 'none'}"),
    )
    flags = [word for setting in settings for word in ("-o", setting)]
    return ["ssh", "-F", "none", "-p", str(port), *flags, "-l", name, "127.0.0.1", *words]


def process_status(pid):
    """The fields of /proc/PID/stat from the state on, or none once it is reaped."""
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return []


def family(pid):
    """A process's descendants, zombies included."""
    parents = {int(p.name): process_status(p.name)[1:2] for p in Path("/proc").glob("[0-9]*")}
    found = [pid]
    for parent in found:
        found += [child for child, its_parent in parents.items() if its_parent == [str(parent)]]
    return found[1:]


def running(pid):
    return process_status(pid)[:1] not in ([], ["Z"])


async def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never came true"
        await asyncio.sleep(0.02)
    return result


async def _shown(viewer, wanted):
    with suppress(AssertionError):
        await eventually(lambda: wanted in viewer.text)
    assert wanted in viewer.text, f"never saw {wanted!r} in:\n{viewer.text}"
    return viewer.text


class Server:
    """`prelude` is Python to run first, by which a test shortens a limit or plants a fault."""

    def __init__(self, data_dir, *options, prelude="", lessons=LESSONS):
        self.data_dir, self.folder = data_dir, data_dir / "class"
        data_dir.mkdir(exist_ok=True)
        self.log_file = data_dir / "server.log"
        options = ("--port", 0, "--data-dir", data_dir, *options)
        options += ("--lessons", lessons) if lessons else ()
        with self.log_file.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-c", _LAUNCH.format(prelude), "serve", *map(str, options)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.greeting = ""
        while "Serving" not in self.greeting:
            line = self.process.stdout.readline()
            assert line, f"the server did not start:\n{self.log}"
            self.greeting += line
        self.port = int(re.search(r"-p (\d+)", self.greeting)[1])
        self.join_code = "".join(re.findall(r"Join code: +(\S+)", self.greeting))
        self._connections = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.drop_everyone()
        self.process.send_signal(signal.SIGTERM)
        self.process.communicate(timeout=PATIENCE)

    @property
    def log(self):
        return self.log_file.read_text()

    def seats(self):
        """The first descendant is the warm parent."""
        return family(self.process.pid)[1:]

    def ssh(self, name, *words, **settings):
        return ssh_command(self.port, name, *words, **settings)

    def run(self, name, *words, typed="", **settings):
        """OpenSSH with no terminal."""
        command = self.ssh(name, *words, **settings)
        return subprocess.run(
            command, input=typed, capture_output=True, text=True, timeout=PATIENCE
        )

    async def connect(self, name, key=None, **options):
        connection = await asyncssh.connect(
            "127.0.0.1",
            self.port,
            username=name,
            config=None,
            known_hosts=None,
            agent_path=None,
            gss_host=None,
            client_keys=[key] if key else None,
            **{"password": "never asked for", **options},
        )
        self._connections.append(connection)
        return connection

    async def join(self, name, command=None, key=None, **options):
        return await Seat().open(await self.connect(name, key), command, **options)

    def drop_everyone(self):
        while self._connections:
            with suppress(RuntimeError):  # its event loop has closed
                self._connections.pop().abort()


class Seat(asyncssh.SSHClientSession):
    """asyncssh's client, read through a terminal emulator."""

    async def open(self, connection, command, term="xterm-256color", size=(80, 24), **options):
        self.connection, self.output, self._emulated = connection, bytearray(), 0
        self.screen = pyte.Screen(80, 24)
        self.stream = pyte.ByteStream(self.screen)
        self.channel, _ = await connection.create_session(
            lambda: self, command or (), term_type=term, term_size=size, encoding=None, **options
        )
        return self

    def data_received(self, data, datatype):
        self.output += data

    @property
    def text(self):
        """Whole frames only, as a busy machine delivers them in pieces."""
        drawing = self.output.rfind(b"\x1b[?1049h") > self.output.rfind(b"\x1b[?1049l")
        end = max(self.output.rfind(_FRAME_END), self._emulated) if drawing else len(self.output)
        self.stream.feed(bytes(self.output[self._emulated : end]))
        self._emulated = end
        return "\n".join(self.screen.display)

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    async def sees(self, wanted, after=""):
        if after:
            self.send(after)
        return await _shown(self, wanted)

    async def ends(self):
        """The exit status, and all that was sent."""
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        return self.channel.get_exit_status(), self.output.decode()

    @property
    def restored(self):
        sent = self.output.rfind
        return sent(b"\x1b[?1049l") > sent(b"\x1b[?1049h") and sent(b"\x1b[?25h") > sent(
            b"\x1b[?25l"
        )


class Facilitator:
    """The room's real shell, on the real socket, drawn at 80x24 with no terminal."""

    def __init__(self, server):
        link, course = connect(server.folder)
        self.console = Console(link, course, Database(server.folder))
        self.shell = RoomShell(self.console)
        self.do = self.console.do

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.console.link.connection.close()
        self.console.database.close()

    @property
    def text(self):
        self.console.refresh()
        frame = draw_page(self.shell.page(), 80, 24)
        assert not frame.hidden
        return text_of(frame.lines)

    def press(self, *keys):
        for key in keys:
            self.console.refresh()
            self.shell.page()
            self.shell.press(key)
        return self.text

    def choose(self, label):
        """Move down the list that has the cursor to this line, and press Enter."""
        self.press("home")
        for _ in range(20):
            if re.search(rf"▸ (\S )?{re.escape(label)}", self.text):
                return self.press("enter")
            self.press("down")
        raise AssertionError(f"no {label!r} in:\n{self.text}")

    async def sees(self, wanted):
        return await _shown(self, wanted)

    def person(self, name):
        self.console.refresh()
        [found] = [person for person in self.console.people.values() if person["name"] == name]
        return found
