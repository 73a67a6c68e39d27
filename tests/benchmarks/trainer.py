"""The trainer on real ptys: launches, keys on every bench, moves between steps, and idling."""

import subprocess
import time
from statistics import median
from tempfile import TemporaryDirectory, mkdtemp

from brier_tui.learning.course import Course
from brier_tui.learning.markdown import builtin_lessons
from tests.benchmarks.measure import (
    FLOOR,
    PAINTED,
    SIZES,
    first_frame,
    key_cost,
    launch_times,
    prepare,
    press,
    report,
    stock_key_cost,
)
from tests.terminal import TRAINER, Terminal

RIGHT, LEFT, DOWN, HOME = "\x1b[C", "\x1b[D", "\x1b[B", "\x1b[H"


def launches(folder, size):
    places = {"home": [], "lab": ["lab"], "the longest lesson": ["lesson", "real-archive"]}
    places["the course as `--lessons`"] = ["--lessons", builtin_lessons()]
    programs = {
        n: ([*TRAINER, *words, "--data-dir", folder], PAINTED) for n, words in places.items()
    }
    times = launch_times({"floor": (FLOOR, "READY"), **programs}, size)
    for name in places:
        target = None if "--lessons" in name else 1.25  # a teacher's folder is proved first
        report(f"Launch, {name}, {size[0]}x{size[1]}", times[name], times["floor"], "ms", target)
    return times["floor"]


def ledger_keys(terminal, where, stock):
    """Edits that wander over many ledgers, so that no cache has seen them."""
    costs = []
    for key in " a b m a b> a m b " * 2:
        terminal.send(RIGHT if key == " " else "")
        terminal.settle(0.03)
        costs.append(press(terminal, key))
    times, sizes = zip(*filter(None, costs), strict=True)
    report(f"Ledger key, {where}", median(times), stock[0], "ms", 0.4)
    report(f"Ledger key, bytes, {where}", median(sizes), stock[1], "B", 0.25)


def bench_keys(step):
    if step.dials:
        return ">><<<"
    keys = {"outcomes": " ", "forecasts": "a", "merge": "m"}
    return ("".join(key for edit, key in keys.items() if edit in step.edits) * 4)[:4]


def one_pass(terminal):
    """From home, open each lesson and step for the first time, and work each bench."""
    opens, moves, benches = {}, {}, {}
    for number, lesson in enumerate(Course().lessons.values()):
        terminal.send(HOME + DOWN * number)
        terminal.settle(0.03)
        opens[lesson.id] = press(terminal, "\r", 0.03)[0]
        for at, heading in enumerate(lesson.headings):
            place = f"{lesson.id}/{heading.id}"
            costs = [press(terminal, key, 0.02, 0.1) for key in bench_keys(lesson.step(at))]
            if painted := [cost[0] for cost in costs if cost]:
                benches[place] = median(painted)
            moves[place] = press(terminal, "n", 0.03)[0]
    return opens, moves, benches


def course(command, size, where, stock):
    """Each place's median over three new learners, or the slowest would only be the unluckiest."""
    passes = []
    for _ in range(3):
        with Terminal(command("home"), size) as terminal:
            first_frame(terminal, PAINTED)
            passes.append(one_pass(terminal))
    targets = {"Opening a lesson": 2, "Next step": 2, "Bench key": 0.5}
    for (name, target), runs in zip(targets.items(), zip(*passes, strict=True), strict=True):
        times = {place: median(run[place] for run in runs) for place in runs[0]}
        worst = max(times, key=times.get)
        report(
            f"{name}, median of {len(times)}, {where}", median(times.values()), stock, "ms", target
        )
        report(f"{name}, worst ({worst}), {where}", times[worst], stock, "ms", target)


def screens(command, size, where=""):
    """`command(PLACE)` starts a new learner at that place, here or over SSH."""
    where = f"{where}{size[0]}x{size[1]}"
    stock = stock_key_cost(size)
    with Terminal(command("lab"), size) as terminal:
        first_frame(terminal, PAINTED)
        terminal.settle()
        ledger_keys(terminal, where, stock)
        report(f"Typing, {where}", key_cost(terminal, "1/2*(0-1/4)^2")[0], stock[0], "ms", 0.5)
        report(f"Help, glossary, {where}", key_cost(terminal, "??gg" * 2)[0], stock[0], "ms", 2)
        print(f"| Bytes in 2 s of idling, {where} | {terminal.read(2)} B | 0 B | | 0 |")
    with Terminal(command("home"), size) as terminal:
        first_frame(terminal, PAINTED)
        report(f"Home key, {where}", key_cost(terminal, [DOWN] * 12)[0], stock[0], "ms", 0.5)
    course(command, size, where, stock[0])


def commands(floor):
    for words in (["--help"], ["snapshot", "lab"], ["check"], ["check", "--answers"]):
        times = []
        for _ in range(5):
            started = time.perf_counter()
            subprocess.run([*TRAINER, *words], check=True, capture_output=True)
            times.append((time.perf_counter() - started) * 1000)
        report(f"`{' '.join(words)}`, against the floor's launch", median(times), floor, "ms")


def main():
    prepare()
    for size in SIZES:
        with TemporaryDirectory() as folder:
            floor = launches(folder, size)
            screens(lambda place: [*TRAINER, place, "--data-dir", mkdtemp(dir=folder)], size)
    commands(floor)


if __name__ == "__main__":
    main()
