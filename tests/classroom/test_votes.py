"""A task put to the room."""

import re

import pytest

from brier_tui.classroom.facilitator.projector import Projector
from brier_tui.drawing.page import draw_page
from brier_tui.errors import UserError
from brier_tui.learning.solving import ENTER, answering, solution_actions
from brier_tui.trainer.shell import Shell
from tests.classroom.harness import RES_ADDED, RIGHT, new_key
from tests.classroom.local import local_class
from tests.playing import press, screen, text_of
from tests.ui.tour import LEDGER


async def voters(server, room, step, count):
    room.choose("Steps")
    room.choose(step)
    room.choose("Put it to the room")
    seats = [await server.join(f"person{at}", key=new_key()) for at in range(count)]
    for seat in seats:
        await seat.sees("Vote 1")
    return seats


async def test_count_then_distribution_then_reveal_then_a_second_vote(server, room):
    ada, bob, cy = seats = await voters(server, room, "1.2 Split", 3)
    await ada.sees("Help waits for the reveal", after="h")
    await ada.sees("Your vote is in", after=RIGHT)
    await bob.sees("Your vote is in", after=RES_ADDED)
    text = await room.sees("2 of 3 have answered")
    alias = room.person("person2")["alias"]
    assert f"Waiting for {alias}." in text
    assert f"you are {alias}" in cy.text
    assert "3/8" not in text
    room.press("escape")
    assert "2 of 3 have answered" in room.choose("Back to the vote")
    await cy.sees("That cannot be read", after="0.0625\t1/16\t0.25\t3//8\r")
    await cy.sees("Your vote is in", after="\x7f" * 4 + "0.375\r")

    shown = room.press("enter")
    assert re.search(r"1/16 +3 ", shown)
    assert re.search(r"3/8 +2 ", shown)
    assert re.search(r"1/4 +1 ", shown)
    assert "✓" not in shown
    assert "person" not in shown
    for seat in seats:
        await seat.sees("Voting is closed")
        assert not re.search("✓|✗|passed|credit", seat.output.decode())

    revealed = room.press("enter")
    assert re.search(r"✓ 1/4 +1 ", revealed)
    assert "1 of 3 right in vote 1." in revealed
    assert "2 of 3 added RES" in revealed
    await ada.sees("Audit passed")
    await bob.sees("✗")

    assert "0 of 3 have answered" in room.press("r")
    for seat, keys in ((ada, "\r"), (bob, "\x7f" * 3 + "1/4\r")):
        await seat.sees("Enter casts your vote")
        await seat.sees("Your vote is in", after=keys)
    assert "1 of 3 right in vote 1, then 2 of 2 right in vote 2." in room.press("enter", "enter")
    await cy.sees("You did not vote")
    room.press("enter")
    await ada.sees("Course")


@pytest.mark.parametrize(
    ("step", "right", "wrong", "line"),
    [
        ("1.3 Pick", "2\r", "1\r", r"✓ 2 Lower +1 "),
        ("1.4 Order", "12\r", "11\r", r"Reliability: 2 said penalty \(right\)"),
        ("1.5 Make", "m\r", "\r", r"✓ 1/4 at 0, 3/4 at 1, merged +1 "),
    ],
)
async def test_every_kind_of_task_can_be_put(server, room, step, right, wrong, line):
    for seat, keys in zip(await voters(server, room, step, 2), (right, wrong), strict=True):
        await seat.sees("Your vote is in", after=keys)
    assert not re.search(r"✓|\(right", room.press("enter"))
    revealed = room.press("enter")
    assert re.search(line, revealed)
    assert "1 of 2 right" in revealed


async def test_what_is_marked_is_what_was_cast_even_after_a_dropped_link(server, room):
    key = new_key()
    seat = await server.join("ada", "drill", key)
    await seat.sees("5/23", after="n5/23")
    room.do("put", {"lesson": "drill", "step": "pick"})
    await seat.sees("Vote 1")
    await seat.sees("Your vote is in", after="2\r")
    await seat.sees("Your earlier vote stands", after="1")
    seat.connection.abort()
    stale = room.console.plan["event"]
    room.do("advance", stale)
    with pytest.raises(UserError, match="moved on"):
        room.do("advance", stale)
    room.do("advance", room.console.plan["event"])
    seat = await server.join("ada", key=key)
    await seat.sees("Right. Less is lost.")
    room.do("end_event")
    await seat.sees("5/23")


async def test_a_vote_is_refused_on_a_ledger_edited_to_have_another_answer(server, room):
    seat = await server.join("ada", key=new_key())
    room.do("put", LEDGER)
    await seat.sees("Vote 1")
    await seat.sees("they are undone", after=" 5/32\t1/64\t15/64\t3/8\r")
    assert "0 of 1 have answered" in room.choose("Back to the vote")
    await seat.sees("Your vote is in", after="\r")
    assert "0 of 1 right" in room.press("enter", "enter")


def test_before_the_reveal_a_right_answer_is_shown_only_as_it_was_given(tmp_path):
    with local_class(tmp_path) as school:
        seats = [school.join(name) for name in ("ada", "bob", "cy")]
        school.do("put", {"lesson": "three-forecasters", "step": "fourth"})
        # BS is 7/32, which 0.219 rounds and the other two miss. Skill is 1/8.
        for seat, said in zip(
            seats, ("0.219 tab 1/8", "0.313 tab 0.125", "1/3 tab 1-7/8"), strict=True
        ):
            press(seat, f"{said} enter")
        school.do("advance", school.console.plan["event"])
        shown = screen(Shell(Projector(school.console)))
    assert re.findall(r"│ +([\d./]+) +(\d) +▇", shown) == [
        ("0.219", "1"),
        ("1/8", "3"),
        ("0.313", "1"),
        ("1/3", "1"),
    ]
    assert "7/32" not in shown


def test_the_wall_has_room_for_every_task_of_the_course_in_every_phase(tmp_path):
    with local_class(tmp_path) as school:
        wall, seats = Projector(school.console), [school.join(name) for name in ("ada", "bob")]
        for lesson in school.course.lessons.values():
            for id in lesson.task_ids:
                step = lesson.step(lesson.index_of(id))
                school.do("put", {"lesson": lesson.id, "step": id})
                slips = [a for row in range(step.task.answer_count) for a in answering(row, "1")]
                for seat, actions in zip(seats, ([], slips), strict=True):
                    for action in (*solution_actions(step), *actions, ENTER):
                        seat.act(action)
                for _ in range(3):
                    frame = draw_page(wall.page(), 80, 24)
                    assert not frame.hidden, text_of(frame.lines)
                    assert all(name in text_of(frame.lines) for name in step.task.categories)
                    school.do("advance", school.console.plan["event"])
