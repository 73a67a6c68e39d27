"""What a session may ask for, and what it cannot reach."""

import asyncio
import socket

import asyncssh
import pytest

from tests.classroom.harness import eventually, new_key
from tests.terminal import Terminal

REFUSAL = "The only commands are lab, practice, forecast, plain, export and a lesson's id.\n"


@pytest.mark.parametrize(
    ("command", "sign"),
    [
        ("lab", "Change the ledger"),
        ("drill", "Opening"),
        ("practice", "Practice ·"),
        ("forecast", "Chance of rain"),
    ],
)
async def test_a_command_opens_its_place(server, command, sign):
    seat = await server.join("ada", command, new_key())
    await seat.sees(sign)
    assert b"\x1b[?1049h" in seat.output


async def test_with_no_terminal_it_is_plain_and_the_records_can_be_taken_home(server, key_file):
    played = server.run("ada", "drill", typed="n\n1/16; 1/16; 1/4; 3/8\n1/4\nq\n", key=key_file)
    assert (played.returncode, played.stderr) == (0, "")
    assert "Audit passed" in played.stdout
    assert "\x1b" not in played.stdout
    rows = server.run("ada", "export", key=key_file).stdout.splitlines()
    assert [row.split(",")[3:6] for row in rows[1:]] == [
        ["wrong", "no", "res-added"],
        ["passed", "no", ""],
    ]
    report = server.run("ada", "export report", key=key_file)
    assert (report.returncode, report.stdout) == (1, "")
    assert "there is no report yet" in report.stderr


async def test_practice_and_the_game_in_plain_mode(server, key_file):
    drilled = server.run("ada", "plain practice", typed="h\nv\nq\n", key=key_file)
    assert (drilled.returncode, drilled.stderr) == (0, "")
    assert "Hint" in drilled.stdout
    assert "You said 70%" in server.run("ada", "plain forecast", typed="7\n", key=key_file).stdout
    header, row = server.run("ada", "export forecasts", key=key_file).stdout.splitlines()
    assert (header.split(",")[4], row.split(",")[4]) == ("forecast", "0.7")


async def test_each_seat_has_its_own_terminals_colours(server):
    rich, poor = [await server.join("ada", term=term) for term in ("xterm-256color", "xterm")]
    for seat in (rich, poor):
        await seat.sees("? help")
    assert (b"38;5;" in rich.output, b"38;5;" in poor.output) == (True, False)


@pytest.mark.parametrize(("command", "term"), [("plain lab", "xterm"), ("lab", "dumb")])
async def test_plain_mode_on_a_terminal(server, command, term):
    seat = await server.join("ada", command, new_key(), term=term)
    await seat.sees("REL>")
    await seat.sees("A: outcomes 1 0 0 1", after="flip A 1\r")
    seat.send("\x03")
    status, said = await seat.ends()
    assert status == 0
    assert "\x1b" not in said


async def test_anything_else_is_refused_in_one_line(server, room):
    refused = server.run("ada", "ls /")
    assert (refused.returncode, refused.stdout, refused.stderr) == (1, "", REFUSAL)
    for command in (
        *("sh", "lab; id", "lab --data-dir x", "export ../x", "plain --lessons x", "serve"),
        *("audit x.csv", "drill/split", "scp -t .", "x" * 20_000, "lab" + " " * 300 + "x"),
    ):
        result = await (await server.connect("ada")).run(command)
        assert (result.exit_status, result.stdout, result.stderr) == (1, "", REFUSAL), command
    assert "Nobody has joined yet" in room.text


async def test_the_room_is_for_a_facilitators_proven_key(server, teacher_key, key_file, tmp_path):
    public = tmp_path / "teacher.pub"
    public.write_bytes(teacher_key.with_suffix(".pub").read_bytes())
    public.chmod(0o600)
    for key, command in ((key_file, "room"), (None, "room export"), (public, "room")):
        result = server.run("teacher", command, key=key)
        assert (result.returncode, result.stdout) == (1, "")
        assert result.stderr.endswith("The room is open only to a facilitator's key.\n")
    with Terminal(server.ssh("teacher", "-t", "room", key=teacher_key)) as terminal:
        terminal.wait_for("Nobody has joined yet")
        await (await server.join("ada")).sees("Course")
        assert "1 here" in terminal.wait_for("ada")
    assert "1. Steps" in server.run("teacher", "room", key=teacher_key).stdout
    assert "\nada," in server.run("teacher", "room export", key=teacher_key).stdout


async def test_there_is_no_sftp_or_other_subsystem(server):
    with pytest.raises(asyncssh.ChannelOpenError):
        await (await server.connect("ada")).start_sftp_client()
    result = await (await server.connect("ada")).run(subsystem="netconf")
    assert (result.exit_status, result.stderr) == (1, "This server has no subsystems.\n")


async def test_nothing_is_forwarded(server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    connection = await server.connect("ada")
    with socket.create_server(("127.0.0.1", 0)) as target, pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_connection(*target.getsockname())
    with pytest.raises(asyncssh.ChannelOpenError):
        await connection.open_unix_connection(str(server.folder / "room.sock"))
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_server(lambda *_: None, "127.0.0.1", 0)
    with pytest.raises(asyncssh.ChannelListenError):
        await connection.start_unix_server(lambda: None, str(tmp_path / "s"))


async def test_agent_and_x11_requests_are_declined(server):
    channel, _ = await (await server.connect("ada")).create_session(asyncssh.SSHClientSession)
    # Both clients ask for an agent without waiting for the answer, so these are sent by hand.
    assert not await channel._make_request(b"auth-agent-req@openssh.com")
    cookie = b"\0\0\0\x12MIT-MAGIC-COOKIE-1\0\0\0\x0200"
    assert not await channel._make_request(b"x11-req", b"\0" + cookie + b"\0\0\0\0")


async def test_a_connection_has_one_channel(server):
    seat = await server.join("ada")
    with pytest.raises(asyncssh.ChannelOpenError):
        await seat.connection.run("lab")


async def test_the_clients_environment_is_not_taken(server, tmp_path):
    wishes = {"TEXTUAL_LOG": str(tmp_path / "log"), "NO_COLOR": "1", "COLUMNS": "20"}
    seat = await server.join("ada", env=wishes)
    await seat.sees("Course")
    assert b"38;5;" in seat.output
    assert not (tmp_path / "log").exists()


async def test_a_name_and_odd_input_stay_harmless(server, room):
    seat = await server.join("[/]=1+1 <b>" + "x" * 200, term="../\x1b[2J")
    await seat.sees("[/]=1+1 <b>xxxxxxxxxxxxx, alias")
    await room.sees("[/]=1+1 <b>x…")
    seat.channel.send_signal("KILL")
    seat.channel.send_break(10)
    # Invalid UTF-8, Ctrl+Z, Ctrl+\, Ctrl+S and the command palette's Ctrl+P.
    await seat.sees("Opening", after=b"\xff\xfe\x1a\x1c\x13\x10\r")


async def test_a_name_cannot_steer_a_terminal(server, room):
    assert server.run("a\x1b[2Jb").returncode == 255
    seat = await server.join("<script>", key=new_key())
    await seat.sees("<script>, alias")
    room.do("rename", room.person("<script>")["id"], "\x1b]0;x\x07\u202e[/]")
    await seat.sees("]0;x [/], alias")
    await room.sees("● ]0;x [/]")
    assert b"\x1b]0;x" not in seat.output


async def test_resizing_with_openssh(server):
    with Terminal(server.ssh("ada")) as terminal:
        terminal.wait_for("Course")
        terminal.resize(60, 20)
        terminal.wait_for("This window is 60x20")
        terminal.resize(120, 40)
        assert "enter open" in terminal.wait_for("? help").splitlines()[39]


async def test_window_sizes_are_clamped(server):
    seat = await server.join("ada", size=(0, 0))
    await seat.sees("Course")
    seat.channel.change_terminal_size(2**32 - 1, 10)
    await seat.sees("This window is 500x10")
    seat.channel.change_terminal_size(30, 2**31)
    assert await eventually(lambda: b"30x200" in seat.output)


async def test_a_class_can_log_in_at_once_from_one_address(server):
    connections = await asyncio.gather(*(server.connect(f"p{at}") for at in range(40)))
    assert [connection.is_closed() for connection in connections] == [False] * 40
