"""Limits, and seats and servers that fail."""

import asyncio
import os
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing

import pytest

from brier_tui.cli import main
from tests.classroom.harness import (
    PATIENCE,
    RES_ADDED,
    RESUME_CODE,
    RIGHT,
    Facilitator,
    Server,
    eventually,
    family,
    new_key,
    running,
)
from tests.terminal import TRAINER, Terminal


async def two_seats(server):
    """A bystander, then the seat to be harmed, and its process."""
    bystander = await server.join("bob", "lab", new_key())
    await bystander.sees("Ledger")
    others = server.seats()
    seat = await server.join("ada", "lab", new_key())
    await seat.sees("Ledger")
    [pid] = set(server.seats()) - set(others)
    return bystander, seat, pid


async def harmed_no_other(server, bystander, pid):
    await eventually(lambda: pid not in server.seats())
    await bystander.sees("Audit passed", after=RIGHT)


@pytest.mark.parametrize("fault", ["exception", "kill"])
async def test_a_crash_is_one_line_and_stays_in_its_seat(server, fault):
    bystander, seat, pid = await two_seats(server)
    seat.send("g") if fault == "exception" else os.kill(pid, signal.SIGKILL)
    status, said = await seat.ends()
    assert (status, seat.restored) == (1, True)
    assert said.endswith("Checked answers are saved; connect again to go on.\r\n")
    for secret in ("Traceback", "secret", ".py", str(server.data_dir)):
        assert secret not in said
    assert fault == "kill" or "KeyError: 'a secret of the host'" in server.log
    await harmed_no_other(server, bystander, pid)


async def test_a_crash_in_plain_mode_shows_no_traceback(server):
    result = server.run("ada", typed="g\n")
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("Something went wrong in this seat.")
    assert "secret" not in result.stdout + result.stderr


async def test_a_flood_ends_that_seat(server):
    bystander, seat, pid = await two_seats(server)
    seat.send(b"1" * 1_000_000)
    status, said = await seat.ends()
    assert (status, seat.restored) == (1, True)
    assert said.endswith("over 32,000 bytes of input at once, so this seat is closed.\r\n")
    await harmed_no_other(server, bystander, pid)


async def test_a_frozen_seat_whose_client_vanishes_is_killed_and_reaped(server):
    bystander, seat, pid = await two_seats(server)
    os.kill(pid, signal.SIGSTOP)
    seat.connection.abort()
    await harmed_no_other(server, bystander, pid)


async def test_a_client_that_stops_reading_or_answering_or_logging_in_is_dropped(tmp_path):
    prelude = (
        "limits.STALL_SECONDS, limits.LOGIN_SECONDS = 0.2, 3\n"
        "limits.KEEPALIVE_SECONDS, limits.KEEPALIVES_MISSED = 0.5, 4"
    )
    with Server(tmp_path / "data", prelude=prelude) as server:
        silent, _ = await asyncio.open_connection("127.0.0.1", server.port)
        sessionless = await server.connect("cy")
        bystander = await server.join("bob", "lab", new_key())
        await bystander.sees("Ledger")
        with Terminal(server.ssh("di")) as asleep:
            await asyncio.to_thread(asleep.wait_for, "Course")
            asleep.process.send_signal(signal.SIGSTOP)
            stalled = await server.join("ada", window=1024)
            await eventually(lambda: stalled.output)
            stalled.channel.pause_reading()
            stalled.send("t")
            await eventually(lambda: len(server.seats()) == 1)
        await asyncio.wait_for(asyncio.gather(silent.read(), sessionless.wait_closed()), PATIENCE)
        await bystander.sees("Audit passed", after=RIGHT)


async def test_limits_on_seats_and_on_waiting_connections(tmp_path):
    with Server(tmp_path / "data", "--seats", 1, prelude="limits.FEWEST_WAITING = 3") as server:
        loiterers = [await server.connect("x") for _ in range(3)]
        key = new_key()
        await (await server.join("ada", key=key)).sees("Course")
        await asyncio.wait_for(loiterers[0].wait_closed(), PATIENCE)
        assert not loiterers[2].is_closed()
        refused = server.run("bob")
        assert refused.returncode == 1
        assert refused.stderr == "The class is full, at 1 seat. Try again in a while.\n"
        await (await server.join("ada", key=key)).sees("Course")
        with Facilitator(server) as room:
            assert len(room.console.people) == 1


async def test_an_idle_seat_is_closed(tmp_path):
    with Server(tmp_path / "data", "--idle-minutes", 0.01) as server:
        status, said = await (await server.join("ada")).ends()
        assert status == 1
        assert said.endswith("No key came for 0.01 minutes, so this seat is closed.\r\n")
        on_home, _, on_leaving = said.rpartition("\x1b[?1049l")
        assert RESUME_CODE.search(on_home)[0] in on_leaving
        assert not server.seats()


async def test_sigterm_restores_terminals_and_kill_9_loses_no_checked_answer(tmp_path, key_file):
    with Server(tmp_path / "data") as server:
        fingerprint = server.greeting.splitlines()[1]
        with Terminal(server.ssh("ada", "-t", "drill", key=key_file)) as terminal:
            terminal.wait_for("Opening")
            terminal.send("n" + RES_ADDED)
            terminal.wait_for("✗")
            with Facilitator(server) as room:
                room.do("put", {"lesson": "drill", "step": "pick"})
            terminal.wait_for("Which way")
            terminal.send("2\r")
            terminal.wait_for("Your vote is in")
            processes = family(server.process.pid)
            server.process.kill()
            await eventually(lambda: not any(map(running, processes)))
    server.log_file.unlink()  # seats may have logged the loss of their terminals
    with Server(tmp_path / "data") as server:
        assert fingerprint.startswith("Host key:       SHA256:")
        assert fingerprint in server.greeting
        assert (
            ",drill,split,wrong,no,res-added," in server.run("ada", "export", key=key_file).stdout
        )
        with Terminal(server.ssh("ada", key=key_file)) as terminal:
            terminal.wait_for("Your vote is in")
            processes = family(server.process.pid)
            server.process.terminate()
            assert terminal.wait_for_exit() == 1
            assert terminal.restored
            assert "The class server is stopping." in terminal.text
        assert server.process.wait(PATIENCE) == 0
        assert not any(map(running, processes))
        assert server.log == ""


async def test_under_nohup_a_dropped_link_still_saves_and_the_hosts_settings_stay_out(tmp_path):
    prelude = (
        "import os, signal\nsignal.signal(signal.SIGHUP, signal.SIG_IGN)\n"
        f"os.environ.update(TEXTUAL_LOG={str(tmp_path / 'log')!r}, NO_COLOR='1')\n"
        "limits.GRACE_SECONDS = 3600"
    )
    with Server(tmp_path / "data", prelude=prelude) as server:
        key = new_key()
        seat = await server.join("ada", "lab", key)
        await seat.sees("3/19", after="3/19")
        server.process.send_signal(signal.SIGHUP)
        seat.connection.abort()
        await eventually(lambda: not server.seats())
        await (await server.join("ada", key=key)).sees("3/19")
    assert b"38;5;" in seat.output
    assert not (tmp_path / "log").exists()


def serve(*options):
    command = [*TRAINER, "serve", "--port", "0", *map(str, options)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


async def test_the_class_is_private_apart_from_own_progress_and_locked(server):
    await (await server.join("ada")).sees("Course")
    assert stat.S_IMODE(server.folder.stat().st_mode) == 0o700
    assert {path.stat().st_mode & 0o077 for path in server.folder.iterdir()} == {0}
    assert not (server.data_dir / "progress.db").exists()
    assert "another server is using" in serve("--data-dir", server.data_dir)
    assert "Only this machine can connect" in server.greeting
    assert server.join_code == ""


async def test_a_seat_holds_nothing_of_the_servers_or_of_another_seats(server):
    _, _, pid = await two_seats(server)
    held = [os.readlink(f"/proc/{pid}/fd/{fd}") for fd in os.listdir(f"/proc/{pid}/fd")]
    assert not [name for name in held if "class.db" in name or "lock" in name or "ptmx" in name]
    assert len({name for name in held if "/pts/" in name}) == 1
    # Its link, and the pair that wakes its event loop.
    assert len([name for name in held if name.startswith("socket:")]) == 3
    with open(f"/proc/{pid}/maps") as maps:
        assert "cryptography" not in maps.read()


def test_faults_at_the_start_are_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        said = serve("--data-dir", tmp_path, "--port", taken.getsockname()[1])
    assert "Address already in use" in said
    (tmp_path / "notes").write_text("no key here")
    assert "holds no public key" in serve("--facilitator-key", tmp_path / "notes")
    with closing(sqlite3.connect(tmp_path / "class" / "class.db")) as records:
        assert records.execute("PRAGMA user_version").fetchone() == (1,)
        records.execute("PRAGMA user_version = 2")
    assert "from a newer brier-tui" in serve("--data-dir", tmp_path)


def test_the_room_without_a_server_says_so(tmp_path, capsys):
    assert main(["room", "--data-dir", str(tmp_path)]) == 1
    assert "no server is using" in capsys.readouterr().err
    assert main(["room", "export", "--data-dir", str(tmp_path)]) == 1
    assert "can find no class" in capsys.readouterr().err


def test_a_platform_that_cannot_serve_says_so(monkeypatch, capsys):
    import brier_tui.classroom.serve_command  # noqa: F401 - before the platform is faked

    monkeypatch.setattr(sys, "platform", "win32")
    assert main(["serve"]) == 1
    assert capsys.readouterr().err == (
        "brier-tui: hosting a class needs Linux, macOS or WSL; learners may use any system.\n"
    )
