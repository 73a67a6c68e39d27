"""The facilitator's screen, and what it does to the seats."""

import csv
import io
import re
import subprocess

from brier_tui.classroom.facilitator.console import stuck_for
from brier_tui.classroom.facilitator.start import RoomShell
from tests.classroom.harness import RES_ADDED, RESUME_CODE, RIGHT, new_key
from tests.terminal import TRAINER, Terminal

SPLIT = {"lesson": "drill", "step": "split"}


async def on_split(server, name):
    seat = await server.join(name, "drill", new_key())
    await seat.sees("Drill · Split", after="n")
    return seat


async def test_the_room_shows_who_is_where_who_is_stuck_and_the_mistakes(server, room):
    zoe, bob, cy = [await on_split(server, name) for name in ("zoe", "bob", "cy")]
    await (await server.join("di", "lab", new_key())).sees("Ledger")
    zoe.send(RES_ADDED + "0.375\r")
    bob.send(RES_ADDED + "1/4\r")
    await cy.sees("Audit passed", after=RIGHT)
    await room.sees("2 of 3 passed")
    await room.sees("2 of 3 added RES")
    text = await room.sees("1.2 stuck, 2 wrong")
    assert re.findall(r"[!●] (\w+)", text) == ["zoe", "bob", "cy", "di"]
    assert "4 here" in text
    assert "3 here now, 1 stuck" in text
    assert "2 of 3 added RES" in room.choose("Steps")
    cy.connection.abort()
    await room.sees("2 here now")


async def test_a_name_in_wide_characters_keeps_the_lists_side_by_side(server, room):
    await server.join("山田太郎" * 5)
    assert re.search("People.*Do", await room.sees("● 山田太郎山田"))


def test_long_on_an_unsolved_task_is_stuck_too():
    def person(minutes, unsolved):
        return {"at": {"place": "a/b", "unsolved": unsolved, "wrong_tries": 1}, "minutes": minutes}

    assert [stuck_for(person(*case)) for case in ((3, True), (4, True), (9, False))] == [
        *("", "4 min", "")
    ]


async def test_bringing_everyone_loses_no_typing(server, room):
    in_lab, in_lesson = await server.join("ada", "lab", new_key()), await on_split(server, "bob")
    await in_lab.sees("3/19", after="3/19")
    await in_lesson.sees("5/23", after="5/23")
    room.choose("Steps")
    room.choose("1.3 Pick")
    assert "self-paced" in room.choose("Bring everyone here")
    for seat in (in_lab, in_lesson):
        await seat.sees("Drill · Pick")
    await in_lab.sees("3/19", after="\x1b")
    await in_lesson.sees("5/23", after="p")
    late = await server.join("cy", key=new_key())
    await late.sees("Join the room")


async def test_a_led_room_moves_together_until_it_is_let_go(server, room):
    ada = await on_split(server, "ada")
    await ada.sees("5/23", after="5/23")
    room.choose("Steps")
    room.choose("1.1 Opening")
    assert "led" in room.choose("Lead from here")
    await ada.sees("Drill · Opening")
    late = await server.join("bob")
    await late.sees("Your resume code is")
    await late.sees("Drill · Opening", after="\r")
    for seat, key in ((ada, "n"), (late, "\x1b")):
        assert "Drill · Opening" in await seat.sees("The facilitator is leading", after=key)
    assert "n next step" in room.press("n")
    assert "Drill · Split" in await ada.sees("5/23")
    room.choose("Let go")
    await ada.sees("n skip")
    await ada.sees("Drill · Pick", after="n")


async def test_a_pause_takes_no_keys_and_loses_no_typing(server, room):
    seat = await on_split(server, "ada")
    await seat.sees("5/23", after="5/23")
    assert "paused" in room.choose("Pause")
    await seat.sees("has paused the room")
    late = await server.join("bob", "lab", new_key())
    await late.sees("has paused the room")
    late.send("777q")
    assert (await late.ends())[0] == 0
    room.choose("Unpause")
    await seat.sees("5/23")
    await seat.sees("5/231", after="1")
    assert "777" not in late.output.decode()


async def test_plain_mode_answers_a_line_typed_in_a_pause_with_the_reason(server, room):
    room.do("pause", True)
    seat = await server.join("ada", "plain", new_key())
    await seat.sees("has paused the room")
    seat.send("1/4\rq\r")
    _, said = await seat.ends()
    assert said.count("has paused the room") == 2
    assert "not a command" not in said


async def test_a_ledger_from_the_lab_is_sent_beside_the_learners_own(server, room):
    key = new_key()
    seat = await server.join("ada", "lab", key)
    await seat.sees("3/19", after="3/19")
    room.choose("Send a ledger")
    room.press("r", "space", "n")
    assert "next step" not in room.choose("Bring everyone here")
    assert "3/19" not in await seat.sees("The facilitator's ledger")
    # A is now 2 of 4 at 0, and B is 3 of 4 at 1.
    await seat.sees("Audit passed", after="5/32\t1/64\t15/64\t3/8\r")
    await room.sees("1 of 1 passed")
    seat = await server.join("ada", key=key)
    await seat.sees("The facilitator's ledger")
    await (await server.join("ada", "lab", key)).sees("3/19")


async def test_plain_mode_hears_the_room_while_it_waits_for_a_line(server, room):
    seat = await server.join("ada", "plain", new_key())
    await seat.sees("Commands:")
    room.do("put", {"lesson": "drill", "step": "pick"})
    await seat.sees("Which way is better?")
    await seat.sees("Your vote is in", after="2\r")


async def test_renaming_reissuing_and_removing(server, room):
    seat = await server.join("adq")
    old = RESUME_CODE.search(await seat.sees("resume code is"))[0]
    await seat.sees("Audit passed", after="\rn" + RIGHT)
    await seat.sees("adq, alias", after="\x1b")
    room.press("left", "enter")
    room.choose("Rename")
    room.press(*"Ada", "enter")
    await seat.sees("Ada, alias")
    assert "Ada, alias" in room.text
    new = RESUME_CODE.search(room.choose("Issue a new resume code"))[0]
    assert server.run("x", "export", typed=old + "\n").returncode == 1
    assert ",passed," in server.run("x", "export", typed=new + "\n").stdout
    id = room.person("Ada")["id"]
    room.press("enter")
    room.choose("Remove")
    assert "Nobody has joined yet" in room.choose("Remove Ada")
    assert (await seat.ends())[1].endswith("The facilitator has removed you from the class.\r\n")
    assert server.run("x", "export", typed=new + "\n").returncode == 1
    assert room.console.database.read("SELECT * FROM attempts WHERE profile = ?", id) == []


async def test_results_are_csv_in_which_a_formula_stays_text(server, room):
    seat = await on_split(server, "=1+1")
    await seat.sees("Audit passed", after=RES_ADDED + "1/4\r")
    await (await server.join('Zoë "Z", Jr')).sees("Course")
    room.do("put", SPLIT)
    await seat.sees("Vote 1")
    await seat.sees("Your vote is in", after=RES_ADDED)
    command = [*TRAINER, "room", "export", "--data-dir", server.data_dir]
    header, *rows = csv.reader(io.StringIO(subprocess.check_output(command).decode()))
    assert header[:3] == ["name", "alias", "kind"]
    assert [[row[0], *row[2:10]] for row in rows] == [
        ["'=1+1", "task", "drill", "split", "2", "yes", "no", "res-added", ""],
        ["'=1+1", "vote 1", "drill", "split", "", "no", "", "res-added", "1/16; 1/16; 1/4; 3/8"],
        ['Zoë "Z", Jr', "joined", "", "", "", "", "", "", ""],
    ]


async def test_the_projector_has_aliases_and_no_way_to_names(server, room):
    seat = await server.join("zebedee", key=new_key())
    await room.sees("1 here")
    alias = room.person("zebedee")["alias"]
    await seat.sees(f"zebedee, alias {alias}")
    room.shell = RoomShell(room.console, projector=True)
    for key in ("escape", "left", "enter", "n"):
        text = room.press(key)
        assert alias in text.replace("\xa0", " ")
        assert re.search(r"SHA256:\S+", server.greeting)[0] in text
        assert "zebedee" not in text


async def test_the_room_command_is_live_on_a_real_terminal(server):
    with Terminal([*TRAINER, "room", "--data-dir", server.data_dir]) as terminal:
        terminal.wait_for("Nobody has joined yet")
        await on_split(server, "ada")
        terminal.wait_for("1.2 Split")
        terminal.wait_for("● ada")
        terminal.send("q")
        assert (terminal.wait_for_exit(), terminal.restored) == (0, True)


def test_help_lists_the_rooms_keys_and_in_its_lab_the_labs(room):
    room.press("?")
    assert "Take the vote again" in room.text
    assert "Flip the outcome" not in room.text
    room.press("?")
    room.choose("Send a ledger")
    room.press("?")
    assert "Flip the outcome" in room.text
