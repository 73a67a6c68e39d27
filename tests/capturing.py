"""The real app's screens, for snapshots."""

import pytest

from brier_tui.commands.snapshot import fresh_shell, keys_in
from brier_tui.ui.run import capture
from tests.manual import listed_lessons

at_both_sizes = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])


async def captured(place, keys, size=(80, 24), **look):
    """A new learner's screen after these keys, as text and as SVG.

    The course is the one in the manual, so that adding a lesson changes no snapshot.
    """
    shell = fresh_shell(place, **look)
    home = shell.stack[0]
    course = home.learner.course
    course.lessons = {id: course.lessons[id] for id in listed_lessons()}
    home.resume()
    return await capture(shell, list(keys_in(keys)), size)


async def assert_screen(screen, size, snapshot):
    """`screen` is a place, the keys pressed there, and something that it must then say."""
    place, keys, saying = screen
    text, _ = await captured(place, keys, size)
    assert saying in text
    assert text == snapshot
