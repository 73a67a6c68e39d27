"""A seeded random walk through every screen. For a long one: python -m tests.ui.walk [STEPS]

Five real apps run side by side: a learner alone, the explorer, the room and two of its seats.
"""

import asyncio
import gc
import sys
from collections import Counter
from contextlib import AsyncExitStack, closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from textual import events
from textual.geometry import Size

from brier_tui.classroom.facilitator.projector import Projector
from brier_tui.classroom.seat.round import Round
from brier_tui.classroom.seat.vote import Vote
from brier_tui.learning.marking import mark
from brier_tui.learning.solving import ENTER, solution_actions
from brier_tui.pages.keys import ANSWER_SIGNS, BINDINGS
from brier_tui.pages.model import Action
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.places import open_place
from brier_tui.trainer.start import shell_at
from brier_tui.ui.app import TrainerApp
from tests.classroom.local import local_class
from tests.ui.tour import LEDGER, explorer

KEYS = [key for key, action in BINDINGS.items() if action.name != "quit"]
KEYS += [*ANSWER_SIGNS, *"1234é²語Z[", *["enter", "down", "right", "space", "n", "v"] * 4]
ROOM_KEYS = [*KEYS, *["enter", "down", "down", "escape", "left"] * 6]
PASTES = ["1/16", "[/]", "\x1b[2J", "9^9^9", "語" * 30, "1\n2", "x" * 5000, "", "<script>", "=1+1"]
SEATS = ("ada", "[/]\x1b[2J語")
# Each window's share of the turns. A turn is a few steps, so that dialogs get answered.
SHARES = {"alone": 8, "explorer": 1, "room": 4, **dict.fromkeys(SEATS, 3)}
STEPS_IN_A_TURN = 5


def kinds_of_screen(kind=Activity):
    """The name of every activity that the product has."""
    kinds = [each for each in kind.__subclasses__() if each.__module__.startswith("brier_tui")]
    return {each.__name__ for each in kinds}.union(*map(kinds_of_screen, kinds))


def work_on_screen(activity):
    """The step and the state that an activity shows, if it shows any."""
    bench = getattr(getattr(activity, "lab", activity), "bench", None)
    return bench and (bench.step, getattr(activity, "_review", None) or bench.state)


def assert_no_stale_pass(app):
    """Whatever is shown as passed must pass when it is marked afresh."""
    shown = work_on_screen(app.shell.stack[-1])
    if shown and app.page.form and app.page.form.tone == "good":
        step, state = shown
        assert mark(step, step.task, state.work).passed
        return True
    return False


async def caught_up(app):
    app.redraw()
    for _ in range(2):  # the input, and then the redraw that it asks for
        handled = asyncio.Event()
        app.call_later(handled.set)
        await asyncio.wait_for(handled.wait(), 10)
        if app.crash:
            raise app.crash
    assert ".md:" not in app.shell.notice, app.shell.notice


class Walk:
    """Random input alone seldom solves a task or ends a round, so it also takes short cuts."""

    def __init__(self, school, seed):
        self.school, self.random = school, Random(seed)
        self.steps = [
            (lesson.id, heading)
            for lesson in school.course.lessons.values()
            for heading in lesson.headings
        ]
        self.places = [f"{lesson}/{heading.id}" for lesson, heading in self.steps]
        self.places += ["lab", "practice", "forecast"] * 40
        self.met, self.passes = Counter(), 0

    def _input(self, keys):
        random, chance = self.random, self.random.random()
        if chance < 0.01:
            size = Size(random.randint(20, 300), random.randint(5, 100))
            return events.Resize(size, size)
        if chance < 0.03:
            return events.Paste(random.choice(PASTES))
        key = random.choice(keys)
        return events.Key(key, key if len(key) == 1 else None)

    def _learn(self, shell):
        top = shell.stack[-1]
        shown = work_on_screen(top)
        if self.random.random() < 0.3 and not isinstance(top, Vote | Round):
            for _ in shell.stack[1:]:
                shell.act(Action("back"))
            place = self.random.choice(self.places)
            if len(shell.stack) == 1:
                shell.go(open_place(shell.stack[0].learner, place))
        elif shown and shown[0].task:
            for action in (Action("reset"), *solution_actions(shown[0]), ENTER):
                shell.act(action)
        elif top is shell.stack[0]:
            shell.act(Action("reset"))
        else:
            digit = Action("type", self.random.choice("0123456789"))
            for action in (digit, ENTER, Action("values")):
                shell.act(action)

    def _lead(self, shell):
        random, do, event = self.random, self.school.do, self.school.console.plan["event"]
        lesson, heading = random.choice([step for step in self.steps if step[1].has_task])
        topic = random.choice([LEDGER, *[{"lesson": lesson, "step": heading.id}] * 2])
        do("pause", False)
        if random.random() < 0.4:
            for action in (*[Action("back")] * 4, Action("pick", at=(random.randrange(8),))):
                shell.act(action)
        elif event and not isinstance(shell.stack[-1], Projector):
            shell.go(Projector(self.school.console))
        elif event:
            do("advance", event)
        else:
            bringing = ("bring", topic, random.random() < 0.3)
            do(*random.choice([("put", topic), ("start_round", 2), bringing, ("release",)]))

    def _rejoin(self, name, app):
        keyless = name == SEATS[1] and self.random.random() < 0.5
        app.shell = self.school.join(name, keyless=keyless)
        app.shell.attach(app.redraw)

    async def step(self, name, app):
        """One key, paste or resize. Clicks, short cuts and dropped links come in between."""
        chance, shell, random = self.random.random(), app.shell, self.random
        if name in SEATS and (chance < 0.005 or name in self.school.dismissed):
            self._rejoin(name, app)
        elif chance < 0.03:
            at = random.randrange(app.size.width), random.randrange(app.size.height)
            app.post_message(events.MouseDown(None, *at, 0, 0, 1, False, False, False))
        elif name != "explorer" and chance < 0.11:
            (self._lead if name == "room" else self._learn)(shell)
        if chance < 0.11:
            await self._look(name, app)
        app.post_message(self._input(ROOM_KEYS if name == "room" else KEYS))
        await self._look(name, app)

    async def _look(self, name, app):
        await caught_up(app)
        self.passes += assert_no_stale_pass(app)
        self._note(app.shell.stack[-1])
        if name == "room" or name in SEATS:
            self.school.settle()

    def _note(self, top):
        kind, event = type(top).__name__, self.school.console.plan["event"]
        self.met[kind] += 1
        if event and isinstance(top, Vote | Round | Projector):
            self.met[f"{kind}, {'round' if event['cards'] else 'vote'} {event['phase']}"] += 1
        elif hasattr(top, "view"):
            self.met[f"{kind}, {top.view}"] += 1


async def walk(folder, steps, seed=0, every=lambda step: None):
    """Returns how often each screen was met, and how many passes were examined.

    It takes more steps than it was asked to, if there is a screen that it has yet to meet.
    """
    async with AsyncExitStack() as kept:
        school = kept.enter_context(local_class(folder / "class"))
        progress = Progress(kept.enter_context(closing(Database(folder))))
        progress.remember("seed", "0")
        shells = {
            "alone": shell_at(Learner(school.course, progress), "home"),
            "explorer": explorer(folder),
            "room": school.room,
            **{name: school.join(name, "lab", keyless=name == SEATS[1]) for name in SEATS},
        }
        apps = {name: TrainerApp(shell) for name, shell in shells.items()}
        for app in apps.values():
            await kept.enter_async_context(app.run_test())
        walker = Walk(school, seed)
        for step in range(10 * steps):
            if step >= steps and kinds_of_screen() <= set(walker.met):
                break
            if step % STEPS_IN_A_TURN == 0:
                [name] = walker.random.choices(list(SHARES), list(SHARES.values()))
            await walker.step(name, apps[name])
            every(step + 1)
    return walker.met, walker.passes


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def main(steps=100_000, seed=0):
    memory = {}

    def note(step):
        if step in (steps // 10, steps):
            memory[step] = resident_megabytes()

    with TemporaryDirectory() as folder:
        met, passes = asyncio.run(walk(Path(folder), steps, seed, note))
    early, late = memory.values()
    print(*(f"{count:>7,} {screen}" for screen, count in sorted(met.items())), sep="\n")
    print(f"{steps:,} steps; {passes:,} passes examined.")
    print(f"Memory: {early:.1f} MB after a tenth, {late:.1f} MB at the end ({late / early:.3f}x).")
    assert not kinds_of_screen() - set(met), "some screens were never met"
    assert late < 1.1 * early, "memory grew by more than a tenth"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
