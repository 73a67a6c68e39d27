"""The real app's screens, for snapshots."""

import pytest

from brier_tui.commands.snapshot import fresh_shell, keys_in
from brier_tui.ui.run import capture

at_both_sizes = pytest.mark.parametrize("size", [(80, 24), (120, 40)], ids=["80x24", "120x40"])


async def captured(place, keys, size=(80, 24), **look):
    """A new learner's screen after these keys, as text and as SVG."""
    return await capture(fresh_shell(place, **look), list(keys_in(keys)), size)
