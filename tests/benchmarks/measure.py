"""Timing on real ptys, and the two baseline apps that the targets are stated against."""

import compileall
import os
import sys
import time
from pathlib import Path
from statistics import median

from tests.terminal import Terminal

ROOT = Path(__file__).parents[2]
BASELINES = Path(os.environ.get("BRIER_BASELINES", ROOT.parent / "shared" / "bench"))
FLOOR = [sys.executable, BASELINES / "floor_app.py"]
STOCK = [sys.executable, BASELINES / "stock_app.py"]
SIZES = [(80, 24), (200, 60)]
# The hint line is the last thing that a frame sends.
PAINTED = " help"


def prepare():
    """Compile the package as an install does: uncompiled imports triple a launch."""
    compileall.compile_dir(ROOT / "brier_tui", quiet=1)
    if not STOCK[1].exists():
        sys.exit("Set BRIER_BASELINES to the folder that holds floor_app.py and stock_app.py.")


def first_frame(terminal, sign, timeout=60):
    """Milliseconds from the program's start until `sign` is sent."""
    while sign.encode() not in terminal.output:
        assert terminal.read(timeout), f"never saw {sign!r} in:\n{terminal.text}"
    return (time.perf_counter() - terminal.started) * 1000


def launch_times(programs, size=(80, 24), rounds=9):
    """Median launch of each {name: (command, sign)}, taking turns so that noise is shared."""
    times = {name: [] for name in programs}
    for _ in range(rounds):
        for name, (command, sign) in programs.items():
            with Terminal(command, size) as terminal:
                times[name].append(first_frame(terminal, sign))
    return {name: median(taken) for name, taken in times.items()}


def press(terminal, key, quiet=0.06, patience=0.5):
    """(milliseconds to the last byte painted, bytes) for one key; None if it paints nothing."""
    before, sent = len(terminal.output), time.perf_counter()
    terminal.send(key)
    if not terminal.read(patience):
        return None
    first = time.perf_counter()
    return ((terminal.settle(quiet) or first) - sent) * 1000, len(terminal.output) - before


def key_cost(terminal, keys):
    """The median (milliseconds, bytes) over these keys."""
    terminal.settle()
    times, sizes = zip(*filter(None, [press(terminal, key) for key in keys]), strict=True)
    return median(times), median(sizes)


def stock_key_cost(size=(80, 24)):
    """The faster of two launches: in some, its keys take nearly twice as long."""
    costs = []
    for _ in range(2):
        with Terminal(STOCK, size) as terminal:
            first_frame(terminal, "READY")
            costs.append(key_cost(terminal, "12345678" * 2))
    return min(costs)


def report(what, ours, baseline, unit, at_most=None):
    """Print one row of a Markdown table: our figure, the baseline's, and the ratio's target."""
    ratio = ours / baseline
    target = f"{at_most:.2f} {'met' if ratio <= at_most else 'MISSED'}" if at_most else ""
    print(
        f"| {what} | {ours:,.1f} {unit} | {baseline:,.1f} {unit} | {ratio:.2f} | {target} |",
        flush=True,
    )
