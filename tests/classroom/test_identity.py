"""Who a caller is: keys, names, resume codes and join codes."""

import asyncio
import re

import asyncssh
import pytest

from brier_tui.classroom import limits
from brier_tui.classroom.server.codes import JOIN_BITS, RESUME_BITS, Throttle, digest, new_code
from brier_tui.classroom.server.listener import only_loopback
from tests.classroom.harness import RESUME_CODE, RIGHT, Facilitator, Server, eventually, new_key
from tests.terminal import Terminal

DOWN, END, UP = "\x1b[B", "\x1b[F", "\x1b[A"
TO_RESUME = END + UP + "\r"


async def passed_a_task(server, name, key=None):
    seat = await server.join(name, key=key)
    home = await seat.sees(f"{name}, alias")
    await seat.sees("Audit passed", after="\rn" + RIGHT)
    return seat, home


async def test_openssh_with_no_key_gets_straight_in_and_is_shown_a_code(server):
    with Terminal(server.ssh("ada")) as terminal:
        code = RESUME_CODE.search(terminal.wait_for("? help"))[0]
        assert "ada, alias" in terminal.text
        assert b"assword" not in terminal.output
        assert b"\x1b[?1000h" not in terminal.output  # the mouse
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        assert code.encode() in terminal.output.rpartition(b"\x1b[?1049l")[2]


async def test_after_a_dropped_link_a_key_comes_back_to_its_step_and_typing(server, key_file):
    with Terminal(server.ssh("ada", key=key_file)) as terminal:
        assert "resume code is" not in terminal.wait_for("? help")
        terminal.send("\rn3/17")
        terminal.wait_for("3/17")
    with Terminal(server.ssh("ada", key=key_file)) as terminal:
        assert "Drill · Split" in terminal.wait_for("3/17")
        terminal.send("q")
        terminal.wait_for_exit()
    with Terminal(server.ssh("ada", key=key_file)) as terminal:
        assert "Course" in terminal.wait_for("continues at step 2")


async def test_a_name_is_no_identity(server):
    first, _ = await passed_a_task(server, "ada", new_key())
    for key in (new_key(), None):
        assert "4 tasks." in await (await server.join("ada", key=key)).sees("Enter begins")
    await first.sees("Pick", after="n")


async def test_a_public_key_that_is_offered_and_not_signed_is_nobody(server, key_file, tmp_path):
    first, _ = await passed_a_task(server, "ada", asyncssh.read_private_key(key_file))
    key_file.unlink()
    borrowed = tmp_path / "key.pub"
    borrowed.chmod(0o600)
    result = server.run("ada", key=borrowed, options=["LogLevel=DEBUG"])
    assert "Server accepts key" in result.stderr
    assert "Your resume code is" in result.stdout
    assert "4 tasks. Enter begins." in result.stdout
    await first.sees("Pick", after="n")


async def test_a_resume_code_brings_back_the_step_and_leaves_no_blank_record(server, room):
    seat, home = await passed_a_task(server, "ada")
    await seat.sees("5/7", after="5/7")
    seat.connection.abort()
    again = await server.join("guest")
    await again.sees("Resume code", after=TO_RESUME)
    await again.sees("No one has that code", after="AAAA-AAAA-AAAA-AAAA\r")
    sloppy = RESUME_CODE.search(home)[0].lower().replace("-", " ").replace("0", "o")
    text = await again.sees("Welcome back, ada", after=sloppy + "\r")
    assert "Drill · Split" in text
    assert "5/7" in text
    room.console.refresh()
    assert [person["name"] for person in room.console.people.values()] == ["ada"]


async def test_a_code_links_a_second_machine_whose_seat_replaces_the_first(server):
    laptop, desktop = new_key(), new_key()
    first, _ = await passed_a_task(server, "ada", laptop)
    await first.sees("Course", after="\x1b")
    await first.sees("Your resume code is", after=END + "\r" + DOWN + "\r")
    second = await server.join("ada", key=desktop)
    await second.sees("Welcome back", after=TO_RESUME + RESUME_CODE.search(first.text)[0] + "\r")
    status, said = await first.ends()
    assert (status, first.restored) == (1, True)
    assert said.endswith("You have connected again elsewhere, so this seat is closed.\r\n")
    await (await server.join("ada", key=desktop)).sees("1 of 4 tasks passed")


async def test_codes_are_not_in_the_files_the_log_or_the_exports(server):
    _, home = await passed_a_task(server, "ada")
    code = RESUME_CODE.search(home)[0]
    export = server.run("ada", "export", typed=code + "\n")
    assert export.stdout.splitlines()[1].endswith(",drill,split,passed,no,,1/16; 1/16; 1/4; 1/4")
    assert export.stderr == "Your resume code: "
    kept = b"".join(path.read_bytes() for path in server.data_dir.rglob("*") if path.is_file())
    for form in (code, code.replace("-", "")):
        assert form.encode() not in kept + export.stdout.encode()


async def test_a_known_key_under_a_new_name_is_asked(server):
    shared = new_key()
    ada, _ = await passed_a_task(server, "ada", shared)
    bob = await server.join("bob", key=shared)
    assert "1  Continue as ada" in await bob.sees("2  Start anew as bob")
    assert "4 tasks." in await bob.sees("bob, alias", after="7\x7f2\r")
    await ada.sees("Pick", after="n")
    other = await server.join("lovelace", key=shared)
    await other.sees("2  Continue as ada")
    await other.sees("Drill · Pick", after="2\r")
    await (await server.join("Bob", key=shared)).sees("bob, alias")


async def test_a_reset_touches_that_learner_alone(server):
    ada, _ = await passed_a_task(server, "ada")
    bob, _ = await passed_a_task(server, "bob")
    await bob.sees("1 of 4 tasks passed", after="\x1b")
    await bob.sees("4 tasks. Enter begins", after="r" + END + "\r")
    await ada.sees("1 of 4 tasks passed", after="\x1b")


async def test_newcomers_need_the_join_code_and_nobody_else_does(tmp_path, key_file):
    prelude = "limits.WRONG_CODE_SECONDS = 0.01"
    with Server(tmp_path / "data", "--join-code", prelude=prelude) as server:
        assert re.fullmatch(r"\w{4}-\w{4}", server.join_code)
        guesser = await server.join("eve")
        await guesser.sees("Join code")
        assert not server.seats()
        guesser.send("AAAA-AAAA\r\rCCCC-CCCC\r")
        status, said = await guesser.ends()
        assert (status, said.count("That code is not right.")) == (1, 3)

        keyless = server.run("bob", typed=f"{server.join_code.lower()}\nq\n")
        assert "bob, alias" in keyless.stdout
        code = RESUME_CODE.search(keyless.stdout)[0]
        assert "bob, alias" in server.run("x", typed=f"{code}\n").stdout
        assert server.run("eve", "export", typed=f"{server.join_code}\n").returncode == 1

        assert server.run("ada", key=key_file).returncode == 1
        assert server.run("ada", key=key_file, typed=f"{server.join_code}\n").returncode == 0
        with Facilitator(server) as room:
            room.choose("Change the join code")
            assert server.join_code not in room.press("enter")
            assert len(room.console.people) == 2
        assert server.run("cy", typed=f"{server.join_code}\n").returncode == 1
        known = server.run("ada", key=key_file)
        assert (known.returncode, known.stderr) == (0, "")


@pytest.mark.parametrize(("options", "asked"), [((), True), (("--open",), False)])
async def test_beyond_loopback_a_join_code_is_the_default(tmp_path, options, asked):
    # The server binds to loopback, and is made to see a public address there.
    prelude = (
        "import ipaddress\nipaddress.IPv4Address.is_loopback = property(lambda address: False)"
    )
    with Server(tmp_path / "data", *options, prelude=prelude) as server:
        assert bool(server.join_code) == asked
        await (await server.join("ada")).sees("Join code" if asked else "ada, alias")


def test_which_addresses_are_loopback():
    assert only_loopback(["127.0.0.1", "127.0.1.1", "::1"])
    for address in ("0.0.0.0", "::", "192.0.2.7", "fe80::1%eth0"):
        assert not only_loopback(["127.0.0.1", address])


def test_codes_have_their_bits_in_characters_that_do_not_look_alike():
    codes = [new_code(RESUME_BITS) for _ in range(200)]
    assert {len(code.replace("-", "")) for code in codes} == {16}
    assert set("".join(codes)) == set("-0123456789ABCDEFGHJKMNPQRSTVWXYZ")
    assert len(new_code(JOIN_BITS).replace("-", "")) == 8
    assert digest("10AB-1XYZ") == digest(" lOab ixyz ") != digest("10AB-1XY2")


async def test_a_wrong_guess_delays_only_its_own_address_and_right_ones_delay_nobody(monkeypatch):
    throttle = Throttle()
    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 3600)
    assert [await throttle.guess("class", lambda: "ada") for _ in range(200)] == ["ada"] * 200
    assert await throttle.guess("class", lambda: None) is None
    delayed = asyncio.create_task(throttle.guess("class", lambda: "bob"))
    assert await throttle.guess("elsewhere", lambda: "cy") == "cy"
    await asyncio.sleep(0.01)
    assert not delayed.done()
    delayed.cancel()

    monkeypatch.setattr(limits, "WRONG_CODE_SECONDS", 0.001)
    guesses = [throttle.guess("lab", lambda: None) for _ in range(50)]
    assert (await asyncio.gather(*guesses, throttle.guess("lab", lambda: "di")))[-1] == "di"


async def test_a_seat_stops_showing_a_code_that_the_facilitator_has_replaced(server, room):
    seat = await server.join("ada")
    await seat.sees("Your resume code is")
    room.do("new_code", room.person("ada")["id"])
    await eventually(lambda: "Your resume code is" not in seat.text)
    seat.send("q")
    assert "Keep it to come back" not in (await seat.ends())[1]
