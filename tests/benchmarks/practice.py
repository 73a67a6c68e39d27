"""Practice and the game on real ptys: new drills and cards, and a very long history."""

import time
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from brier_tui.learning.drills.catalogue import SKILLS
from brier_tui.learning.drills.schedule import Grade, reviewed
from brier_tui.learning.drills.standing import DRILLED_MISTAKES, Standing
from brier_tui.learning.game.weather import weather_deck
from brier_tui.learning.marking import WRONG, Result, Verdict
from brier_tui.progress.database import Database
from brier_tui.progress.forecasts import ForecastLog
from brier_tui.progress.skills import SkillLog
from brier_tui.progress.store import Progress
from tests.benchmarks.measure import (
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

ATTEMPTS, FORECASTS = 100_000, 4_000


def write_history(folder):
    """Every skill tried and every mistake made, through the store's own statements."""
    skills, mistakes = list(SKILLS), sorted(DRILLED_MISTAKES)
    with closing(Database(folder)) as database:
        progress, statements = Progress(database), []
        for at in range(ATTEMPTS):
            wrong = (Verdict(WRONG, "", mistakes[at % len(mistakes)]),)
            result = Result(at % 3 > 0, True, () if at % 3 else wrong)
            code, answers = f"{skills[at % len(skills)]}-2-{at}", ["1/16", "0.0625", "1/4", "3/8"]
            statements += progress.attempting("practice", code, result, False, answers)
        for skill in skills:
            standing = reviewed(
                Standing(2, tried=ATTEMPTS // len(skills)), Grade.CLEAN, time.time()
            )
            statements.append(SkillLog(progress).grading(skill, "", standing))
        database.write(*statements)
        log = ForecastLog(progress, weather_deck())
        for at in range(FORECASTS):
            log.lock(at, log.deck.dealt("0", at), Fraction(at % 11, 10))


def kept_in(folder):
    return lambda place: [*TRAINER, place, "--data-dir", folder]


def opened(command, size=(80, 24)):
    terminal = Terminal(command, size)
    first_frame(terminal, PAINTED)
    terminal.settle()
    return terminal


def report_times(what, times, stock):
    report(f"{what}, median of {len(times)}", median(times), stock, "ms", 2)
    report(f"{what}, worst", max(times), stock, "ms", 2)


def deals(command, size, where=""):
    where, (stock, _) = f"{where}{size[0]}x{size[1]}", stock_key_cost(size)
    with opened(command("practice"), size) as terminal:
        # Skipping goes through every skill in turn.
        report_times(f"New drill, {where}", [press(terminal, "n")[0] for _ in SKILLS], stock)
    with opened(command("forecast"), size) as terminal:
        reveals, cards = [], []
        for at in range(20):
            press(terminal, str(at % 10), 0.02)
            reveals.append(press(terminal, "\r", 0.03)[0])
            cards.append(press(terminal, "\r", 0.03)[0])
        report(f"The round's audit, {where}", cards.pop(), stock, "ms", 2)
        report_times(f"New card, {where}", cards, stock)
        report_times(f"Reveal, {where}", reveals, stock)


def mastery_time(folder):
    """The first opening in each launch, which no cache has seen."""
    with opened(kept_in(folder)("practice")) as terminal:
        return key_cost(terminal, "v")[0]


def history(fresh, long):
    write_history(long)
    for place in ("home", "practice", "forecast"):
        times = launch_times(
            {folder: ([*TRAINER, place, "--data-dir", folder], PAINTED) for folder in (fresh, long)}
        )
        report(f"Launch, {place}, {ATTEMPTS:,} attempts", times[long], times[fresh], "ms", 1.2)
    none, many = zip(*((mastery_time(fresh), mastery_time(long)) for _ in range(7)), strict=True)
    report(f"Mastery view, {ATTEMPTS:,} attempts", median(many), median(none), "ms", 1.2)


def main():
    prepare()
    with TemporaryDirectory() as name:
        folder = Path(name)
        for size in SIZES:
            deals(kept_in(folder / str(size[0])), size)
        history(folder / "fresh", folder / "long")


if __name__ == "__main__":
    main()
