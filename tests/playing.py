"""Driving the trainer without a terminal."""

import subprocess
from contextlib import closing, contextmanager

from brier_tui.commands.snapshot import keys_in
from brier_tui.drawing.page import draw_page
from brier_tui.learning.course import Course
from brier_tui.learning.parse_step import parse_step
from brier_tui.learning.solving import ENTER, play, solution_actions
from brier_tui.pages.keys import action_for
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from brier_tui.trainer.learner import Learner
from brier_tui.trainer.start import shell_at
from tests.terminal import TRAINER

RIGHT_AUDIT = "1/16 enter 1/16 enter 1/4 enter 1/4 enter"
RES_ADDED_AUDIT = "1/16 tab 1/16 tab 1/4 tab 3/8 enter"

LESSON = """\
+++
format = 1
id = "tiny"
title = "Tiny"
summary = "One audit."
+++

## Read {#read}

Some prose.

## Audit {#audit}

```toml
ledger = ["0 1 at 0", "0 1 1 1 1 1 at 3/4"]
edit = ["outcomes"]
bench = ["ledger", "groups"]
ask = "Audit it."
audit = "ledger"
catches = ["res-added"]
```
"""


def step_of(**settings):
    return parse_step("step", "Step", (), settings)


def after_keys(step, script, state=None):
    return play(step, map(action_for, keys_in(script)), state)


@contextmanager
def session(folder, place, profile="", lessons=None):
    with closing(Database(folder)) as database:
        shell = shell_at(Learner(Course(lessons), Progress(database, profile)), place)
        yield shell
        shell.close()


def press(shell, script):
    for key in keys_in(script):
        shell.press(key)
    return shell


def text_of(lines):
    return "\n".join("".join(span.text for span in line) for line in lines)


def screen(shell, size=(80, 24)):
    return text_of(draw_page(shell.page(), *size, shell.theme == "ascii").lines)


def solve_step(shell):
    for action in (*solution_actions(shell.stack[-1].bench.step), ENTER):
        shell.act(action)


def run(*words, stdin="", **options):
    """The real command, in a process of its own."""
    command = [*TRAINER, *map(str, words)]
    return subprocess.run(
        command, input=stdin, capture_output=True, encoding="utf-8", timeout=120, **options
    )
