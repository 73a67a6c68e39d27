"""A class on loopback, beside OpenSSH's server starting the same trainer for each learner.

Linux only. The peer needs Debian's openssh-server; it is started here, on its own files.
"""

import asyncio
import getpass
import os
import random
import selectors
import shlex
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing, contextmanager
from itertools import product
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks import room
from tests.benchmarks.measure import (
    PAINTED,
    SIZES,
    first_frame,
    prepare,
    report,
)
from tests.benchmarks.practice import deals
from tests.benchmarks.trainer import screens
from tests.classroom.harness import Seat, Server, family, new_key, process_status, ssh_command
from tests.terminal import TRAINER, Terminal

GROUP, CLASS = 30, 200
BUSY_SECONDS, IDLE_SECONDS = 40, 10
KEY_EVERY, KEYS_TO_A_CHECK = 2, 10
# Left to itself the client would give the peer a slower key exchange, which flatters us.
SAME_KEX = ("KexAlgorithms=curve25519-sha256",)


@contextmanager
def peer(folder, key):
    """Yields sshd's pid, and the command by which learner number n reaches it."""
    sshd = shutil.which("sshd", path=f"{os.environ['PATH']}:/usr/sbin")
    if not sshd:
        sys.exit("The classroom benchmark's peer needs sshd: install openssh-server.")
    if os.geteuid() == 0:  # sshd insists on this empty folder, which its service would make
        Path("/run/sshd").mkdir(exist_ok=True)
    new_key(folder / "host_key")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    trainer = shlex.join([*TRAINER, "--data-dir", str(folder / "peer")])
    settings = f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {folder}/host_key
        AuthorizedKeysFile {key}.pub
        AuthenticationMethods publickey
        PidFile none
        StrictModes no
        UsePAM no
        PermitUserRC no
        DisableForwarding yes
        MaxStartups {2 * GROUP}
        SetEnv LANG=C.UTF-8 HOME={folder}
        ForceCommand exec {trainer} --profile "$SSH_ORIGINAL_COMMAND"
    """
    (folder / "sshd_config").write_text(settings)
    command = [sshd, "-D", "-E", folder / "sshd.log", "-f", folder / "sshd_config"]
    with subprocess.Popen(command) as process:
        try:
            while not listening(port):
                assert process.poll() is None, (folder / "sshd.log").read_text()
                time.sleep(0.05)
            account = getpass.getuser()
            yield (
                process.pid,
                lambda n: ssh_command(port, account, "-t", f"p{n}", key=key, options=SAME_KEX),
            )
        finally:
            process.terminate()


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def memory(pid):
    """The PSS of a process and its descendants, in megabytes."""
    rollups = (Path(f"/proc/{each}/smaps_rollup").read_text() for each in (pid, *family(pid)))
    return sum(int(text.partition("Pss:")[2].split()[0]) for text in rollups) / 1024


def cpu_seconds(pids):
    ticks = sum(int(field) for pid in pids for field in process_status(pid)[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


def one_learner(command):
    with Terminal(command) as terminal:
        taken = first_frame(terminal, PAINTED)
        terminal.send("q")
        terminal.wait_for_exit()
    return taken


def a_group(pid, command_of):
    """Milliseconds until the last of a group has a frame, and then the megabytes a seat."""
    with ExitStack() as stack, selectors.DefaultSelector() as waiting:
        began = time.perf_counter()
        terminals = [stack.enter_context(Terminal(command_of(n))) for n in range(GROUP)]
        for terminal in terminals:
            waiting.register(terminal.master, selectors.EVENT_READ, terminal)
        while waiting.get_map():
            ready = waiting.select(60)
            assert ready, "a learner never got a frame"
            for (master, _, _, terminal), _ in ready:
                terminal.read(0)
                if PAINTED.encode() in terminal.output:
                    waiting.unregister(master)
        taken = (time.perf_counter() - began) * 1000
        # Memory is taken at work in a lesson, which costs more than the home screen.
        for keys in ("\r", "n", "n", "1\r"):
            for terminal in terminals:
                terminal.send(keys)
            for terminal in terminals:
                terminal.settle(0.02)
        megabytes = memory(pid) / GROUP
        for terminal in terminals:
            terminal.send("q")
        for terminal in terminals:
            terminal.wait_for_exit()
    return taken, megabytes


class TimedSeat(Seat):
    def data_received(self, data, datatype):
        super().data_received(data, datatype)
        self.last_byte = time.perf_counter()

    async def work(self, offset):
        """Keys in the lab at a steady pace. Returns the times to paint, and the checks made."""
        times, checks = [], 0
        began = time.perf_counter() + offset % KEY_EVERY
        for turn in range(BUSY_SECONDS // KEY_EVERY):
            await asyncio.sleep(began + turn * KEY_EVERY - time.perf_counter())
            checking = turn % KEYS_TO_A_CHECK == int(offset / KEY_EVERY)
            # Cycling a forecast changes the ledger, so that every check is of new work.
            sent = time.perf_counter()
            self.send("\r" if checking else "a")
            await asyncio.sleep(KEY_EVERY * 0.9)
            times.append((self.last_byte - sent if self.last_byte > sent else KEY_EVERY) * 1000)
            checks += checking
        return times, checks


def every_screen(server, folder, size):
    def command(place):
        key = Path(tempfile.mkdtemp(dir=folder)) / "key"
        new_key(key)
        return server.ssh(place, "-t", *[place] * (place != "home"), key=key)

    screens(command, size, "SSH, ")
    deals(command, size, "SSH, ")


async def a_class(server, teacher_key):
    async def seated(number):
        connection = await server.connect(f"c{number}", new_key())
        seat = await TimedSeat().open(connection, "lab")
        while PAINTED.encode() not in seat.output:
            assert not seat.channel.is_closing(), f"refused: {seat.output}"
            await asyncio.sleep(0.1)
        seat.send("1\t1\t1\t1")
        return seat

    began = time.perf_counter()
    seats = await asyncio.gather(*map(seated, range(CLASS)))
    print(f"| {CLASS} joining at once, none refused | {time.perf_counter() - began:.1f} s | | | |")
    await asyncio.sleep(3)
    pids = [server.process.pid, *family(server.process.pid)]

    cpu, sent = cpu_seconds(pids), sum(len(seat.output) for seat in seats)
    await asyncio.sleep(IDLE_SECONDS)
    share = (cpu_seconds(pids) - cpu) / IDLE_SECONDS
    report(f"{CLASS} idle seats, beside the limit", 100 * share, 20, "% of a core", 1)
    assert sum(len(seat.output) for seat in seats) == sent, "idle seats were sent something"

    draw = random.Random(0)
    work = [seat.work(draw.random() * KEY_EVERY * KEYS_TO_A_CHECK) for seat in seats]
    times, checks = zip(*await asyncio.gather(*work), strict=True)
    p95 = quantiles([taken for each in times for taken in each], n=20)[-1]
    report(f"{CLASS} busy seats, key to paint p95, beside the limit", p95, 50, "ms", 1)
    with closing(sqlite3.connect(server.folder / "progress.db")) as progress:
        [[kept]] = progress.execute("SELECT count(*) FROM attempts WHERE lesson = 'lab'")
    print(f"| Answers kept, beside answers checked | {kept} | {sum(checks)} | | |", flush=True)
    assert kept == sum(checks), "answers were lost"
    ways = {
        "": [*TRAINER, "room", "--data-dir", server.data_dir],
        "SSH, ": server.ssh("teacher", "-t", "room", key=teacher_key),
    }
    for (way, command), size in product(ways.items(), SIZES):
        where = f"{CLASS} seats, {way}{size[0]}x{size[1]}"
        await asyncio.to_thread(room.lists, command, size, where)
        await room.wall(server, seats, command, size, where)
    server.drop_everyone()


def main():
    prepare()
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        for number in range(GROUP + 1):
            new_key(folder / f"key{number}")
        new_key(teacher_key := folder / "teacher")
        options = ("--facilitator-key", teacher_key.with_suffix(".pub"))
        server = stack.enter_context(Server(folder / "ours", *options, lessons=None))
        peer_pid, theirs = stack.enter_context(peer(folder, folder / f"key{GROUP}"))

        def ours(n):
            return server.ssh(f"p{n}", key=folder / f"key{n}", options=SAME_KEX)

        turns = [(one_learner(ours(n)), one_learner(theirs(n))) for n in range(9)]
        alone = map(median, zip(*turns, strict=True))
        report("One learner, connect to first frame", *alone, "ms", 1 / 3)
        groups = a_group(server.process.pid, ours), a_group(peer_pid, theirs)
        times, sizes = zip(*groups, strict=True)
        report(f"{GROUP} learners at once, until the last has a frame", *times, "ms", 1 / 3)
        report(f"Memory a seat (PSS, server included, {GROUP} seats)", *sizes, "MB", 1 / 2)
        for size in SIZES:
            every_screen(server, folder, size)
        asyncio.run(a_class(server, teacher_key))


if __name__ == "__main__":
    main()
