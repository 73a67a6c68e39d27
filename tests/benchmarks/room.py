"""The facilitator's screens, with a whole class seated."""

import asyncio
from statistics import median

from tests.benchmarks.measure import (
    FLOOR,
    PAINTED,
    first_frame,
    key_cost,
    launch_times,
    press,
    report,
    stock_key_cost,
)
from tests.benchmarks.trainer import DOWN, LEFT
from tests.classroom.harness import RES_ADDED, RIGHT, Facilitator, eventually
from tests.terminal import Terminal
from tests.ui.tour import LEDGER

CARDS = 5


def lists(command, size, where):
    times = launch_times({"floor": (FLOOR, "READY"), "room": (command, PAINTED)}, size, rounds=5)
    report(f"Launch, the room, {where}", times["room"], times["floor"], "ms", 1.25)
    stock, _ = stock_key_cost(size)
    with Terminal(command, size) as terminal:
        first_frame(terminal, PAINTED)
        for name, opening in (("steps", ["\r"]), ("people", ["\x1b", LEFT])):
            for key in opening:
                terminal.send(key)
                terminal.settle()
            taken, _ = key_cost(terminal, [DOWN] * 12)
            report(f"Room key, {name}, {where}", taken, stock, "ms", 0.5)


async def wall(server, seats, command, size, where):
    """Each stage of a vote and a round. Every seat redraws too, on the same cores."""
    stock, _ = await asyncio.to_thread(stock_key_cost, size)
    with Facilitator(server) as room, Terminal([*command, "projector"], size) as terminal:

        def everyone_answered():
            room.console.refresh()
            return len(room.console.overview["ballots"][-1]) == len(seats)

        async def answered(answers):
            await asyncio.sleep(1)
            for at, seat in enumerate(seats):
                seat.send(answers[at % len(answers)])
            await eventually(everyone_answered)

        async def onward():
            await asyncio.to_thread(terminal.settle, 1)
            return (await asyncio.to_thread(press, terminal, "\r", 0.06, 10))[0]

        room.do("put", LEDGER)
        await answered([RIGHT, RES_ADDED])
        report(
            f"Wall, a vote's stage, {where}", median([await onward(), await onward()]), stock, "ms"
        )
        room.do("start_round", CARDS)
        times = []
        for card in range(CARDS):
            await answered([f"{(7 * at + card) % 100:02}\r" for at in range(100)])
            times += [await onward(), await onward()]
        report(f"Wall, a round's stage, {where}", median(times), stock, "ms")
        room.do("end_event")
