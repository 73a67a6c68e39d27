"""The whole `brier-tui audit` process beside its peers. Needs the `bench` extra.

Run it as `python -m tests.benchmarks.audit`.
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks.measure import (
    FLOOR,
    PAINTED,
    SIZES,
    first_frame,
    key_cost,
    launch_times,
    prepare,
    report,
    stock_key_cost,
)
from tests.terminal import Terminal

MODEL_DIAGNOSTICS = """
import sys
import polars
from model_diagnostics.scoring import SquaredError, decompose
table = polars.read_csv(sys.argv[1])
print(decompose(table["outcome"], table["forecast"], scoring_function=SquaredError()))
"""
SCIKIT_LEARN = """
import sys
import pandas
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss
table = pandas.read_csv(sys.argv[1])
print(brier_score_loss(table["outcome"], table["forecast"]))
print(calibration_curve(table["outcome"], table["forecast"], n_bins=10))
"""
# In a process of its own: a child's peak memory starts from that of its parent.
WRITE_FILE = """
import sys
import duckdb
path, rows, forecast = sys.argv[1:]
duckdb.execute("SET threads = 1; SELECT setseed(0.5)")
duckdb.execute(
    f"COPY (SELECT {forecast} AS forecast, (random() < 0.1 + 0.8 * p)::INTEGER AS outcome "
    f"FROM (SELECT random() AS p FROM range({rows}))) TO ? (FORMAT csv)",
    [path],
)
"""
OURS = ["-m", "brier_tui", "audit"]
PEERS = {"model-diagnostics": ["-c", MODEL_DIAGNOSTICS], "scikit-learn": ["-c", SCIKIT_LEARN]}


class Trial(NamedTuple):
    name: str
    rows: int
    forecast: str
    peers: tuple[str, ...]
    time_at_most: float
    memory_at_most: float | None = None


TRIALS = (
    Trial("10,000 rows", 10**4, "round(p, 2)", tuple(PEERS), 1 / 3),
    Trial("1 million rows", 10**6, "round(p, 2)", tuple(PEERS), 1 / 3),
    Trial("10 million rows", 10**7, "round(p, 2)", tuple(PEERS), 1 / 3, 1 / 4),
    # scikit-learn gives no split of the score, which is the work here.
    Trial("10 million rows, all distinct", 10**7, "p", ("model-diagnostics",), 1 / 2, 1),
)


def cost(arguments, path):
    """(milliseconds, peak megabytes) of one whole process."""
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, *arguments, path], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{arguments} failed; is the bench extra installed?"
    bytes_in_unit = 1 if sys.platform == "darwin" else 1024
    return (time.perf_counter() - started) * 1000, usage.ru_maxrss * bytes_in_unit / 1e6


def write(trial, path):
    writer = [sys.executable, "-c", WRITE_FILE, path, str(trial.rows), trial.forecast]
    subprocess.run(writer, check=True, stdout=subprocess.DEVNULL)


def run(trial, path, rounds=3):
    write(trial, path)
    programs = {"ours": OURS, **{peer: PEERS[peer] for peer in trial.peers}}
    costs = {name: [] for name in programs}
    for _ in range(rounds):
        for name, arguments in programs.items():
            costs[name].append(cost(arguments, path))
    medians = {name: tuple(map(median, zip(*runs, strict=True))) for name, runs in costs.items()}
    taken, memory = medians.pop("ours")
    peer = min(medians, key=medians.get)
    what = f"audit, {trial.name}, against {peer}"
    report(what, taken, medians[peer][0], "ms", trial.time_at_most)
    if trial.memory_at_most:
        report(f"{what}: memory", memory, medians[peer][1], "MB", trial.memory_at_most)


def explore(path, size):
    """The launch includes the audit itself. The keys merge, and pass through every view."""
    command, where = [sys.executable, *OURS, path, "--explore"], f"{size[0]}x{size[1]}"
    times = launch_times({"floor": (FLOOR, "READY"), "ours": (command, PAINTED)}, size, rounds=5)
    report(f"Launch, `--explore` on {TRIALS[0].name}, {where}", times["ours"], times["floor"], "ms")
    with Terminal(command, size) as terminal:
        first_frame(terminal, PAINTED)
        taken, _ = key_cost(terminal, "mnnnmppnnnn")
    report(f"Explorer key, {where}", taken, stock_key_cost(size)[0], "ms")


def main():
    prepare()
    with TemporaryDirectory() as folder:
        path = Path(folder) / "forecasts.csv"
        for trial in TRIALS:
            run(trial, path)
        write(TRIALS[0], path)
        for size in SIZES:
            explore(path, size)


if __name__ == "__main__":
    main()
