"""A seeded random walk through the real app. For a long one: python -m tests.ui.walk [STEPS]"""

import asyncio
import gc
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from textual import events
from textual.geometry import Size

from brier_tui.learning.course import Course
from brier_tui.learning.marking import mark
from brier_tui.learning.solving import ENTER, solution_actions
from brier_tui.pages.keys import ANSWER_SIGNS, BINDINGS
from brier_tui.pages.model import Action
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.places import open_place
from brier_tui.trainer.start import shell_at
from brier_tui.ui.app import TrainerApp

KEYS = [key for key, action in BINDINGS.items() if action.name != "quit"]
KEYS += [*ANSWER_SIGNS, *"1234é²語Z[", *["enter", "down", "right", "space", "n"] * 4]
PASTES = ["1/16", "[/]", "\x1b[2J", "9^9^9", "語" * 30, "1\n2", "x" * 5000, ""]


def assert_no_stale_pass(shell):
    """Whatever is shown as passed must pass when it is marked afresh."""
    bench = getattr(shell.stack[-1], "bench", None)
    form = shell.page().form
    if bench and form and form.tone == "good":
        assert mark(bench.step, bench.step.task, bench.state.work).passed
        return True
    return False


def wander(app, random, places):
    shell, chance = app.shell, random.random()
    bench = getattr(shell.stack[-1], "bench", None)
    if chance < 0.015:
        while len(shell.stack) > 1:
            shell.act(Action("back"))
        shell.go(open_place(shell.stack[0].learner, random.choice(places)))
    elif chance < 0.04 and bench and bench.step.task:
        for action in (Action("reset"), *solution_actions(bench.step), ENTER):
            shell.act(action)
    elif chance < 0.05:
        size = Size(random.randint(20, 300), random.randint(5, 100))
        app.post_message(events.Resize(size, size))
    elif chance < 0.07:
        app.post_message(events.Paste(random.choice(PASTES)))
    elif chance < 0.1:
        at = random.randrange(app.size.width), random.randrange(app.size.height)
        app.post_message(events.MouseDown(None, *at, 0, 0, 1, False, False, False))
    else:
        key = random.choice(KEYS)
        app.post_message(events.Key(key, key if len(key) == 1 else None))


async def walk(folder, steps, seed=0, every=lambda step: None):
    """Returns the kinds of activity that were met, and how many passes were examined."""
    progress = Progress(Database(folder))
    progress.remember("seed", "0")
    random, shell = Random(seed), shell_at(Learner(Course(), progress), "home")
    lessons = shell.stack[0].learner.course.lessons.values()
    places = [f"{lesson.id}/{heading.id}" for lesson in lessons for heading in lesson.headings]
    places += ["lab", "practice", "forecast"] * 15
    app, met, passes = TrainerApp(shell), set(), 0
    async with app.run_test():
        for step in range(1, steps + 1):
            wander(app, random, places)
            app.redraw()
            for _ in range(2):  # the input, and then the redraw that it asks for
                handled = asyncio.Event()
                app.call_later(handled.set)
                await asyncio.wait_for(handled.wait(), 10)
                if app.crash:
                    raise app.crash
            assert ".md:" not in shell.notice, shell.notice
            met.add(type(shell.stack[-1]).__name__)
            passes += assert_no_stale_pass(shell)
            every(step)
    return met, passes


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def main(steps=100_000):
    memory = {}

    def note(step):
        if step in (steps // 10, steps):
            memory[step] = resident_megabytes()

    with TemporaryDirectory() as folder:
        met, passes = asyncio.run(walk(Path(folder), steps, every=note))
    early, late = memory.values()
    print(f"{steps:,} steps through {', '.join(sorted(met))}; {passes:,} passes examined.")
    print(f"Memory: {early:.1f} MB after a tenth, {late:.1f} MB at the end ({late / early:.3f}x).")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
