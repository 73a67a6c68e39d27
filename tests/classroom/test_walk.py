"""A seeded random walk of a facilitator and three learners, on the real course and server."""

import asyncio
from random import Random

from hypothesis import settings

from brier_tui.drawing.page import draw_page
from tests.classroom.harness import Facilitator, Server, new_key
from tests.ui.walk import PASTES, ROOM_KEYS

ROOM_SCREENS = {"RoomOverview", "Projector", "Steps", "LedgerDesk"}
TYPED = [*"0123456789/. <>abmhurvxnpgt?\t", *["\r", "\x1b[B", "\x1b[C"] * 6, "\x1b[A", "\x1b[D"]
PLAIN_LINES = ["", "", "", "1", "2", "7", "1/4", "n", "p", "h", "m", "back", "look", "flip A 1"]


async def test_any_keys_in_a_class_crash_neither_a_seat_nor_the_room(tmp_path):
    random, met = Random(0), set()
    keys = {name: new_key() for name in ("ada", "bob", "plain")}
    with Server(tmp_path, lessons=None) as server, Facilitator(server) as room:
        seats = {}
        steps = 15 * settings().max_examples
        for step in range(10 * steps):
            if step >= steps and met >= ROOM_SCREENS:
                break
            name = random.choice(list(keys))
            if name not in seats or seats[name].channel.is_closing():
                seats[name] = await server.join(name, "plain" * (name == "plain"), keys[name])
            elif random.random() < 0.005:
                seats.pop(name).connection.abort()
            elif random.random() < 0.02:
                size = random.randint(20, 300), random.randint(5, 100)
                seats[name].channel.change_terminal_size(*size)
            elif random.random() < 0.02:
                seats[name].send(f"\x1b[200~{random.choice(PASTES)[:200]}\x1b[201~")
            elif name == "plain":
                seats[name].send(random.choice(PLAIN_LINES) + "\r")
            else:
                seats[name].send(random.choice(TYPED))
            room.console.refresh()
            page = room.shell.page()
            assert draw_page(page, 80, 24).hidden != "bench", page
            room.shell.press(random.choice(ROOM_KEYS))
            met.add(type(room.shell.stack[-1]).__name__)
            await asyncio.sleep(0.002)
    assert server.log == ""
    assert met >= ROOM_SCREENS
