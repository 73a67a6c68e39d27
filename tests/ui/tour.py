"""A scripted visit to the screens that `brier-tui snapshot` cannot open: a class and an audit."""

from random import Random

from brier_tui.archives.analysis import analyse
from brier_tui.archives.reading.archive import read_archive
from brier_tui.archives.report.explore import Explorer
from brier_tui.archives.request import Request
from brier_tui.trainer.shell import Shell
from tests.classroom.local import local_class
from tests.playing import RES_ADDED_AUDIT, RIGHT_AUDIT, press

NAMES = ("ada", "bob", "cy", "dee", "eli", "fay", "gus")
LEDGER = {"ledger": {"groups": ["0 0 0 1 at 0", "0 1 1 1 at 1"], "merged": False}}
CHOICE = {"lesson": "calibration", "step": "diagram"}


def explorer(folder):
    """On a file that has every view: two forecasters, three sites and a held-out stretch."""
    random, rows = Random(0), ["day,site,model,expert,rain"]
    for day in range(600):
        chance, site = random.random() ** 2, ("Coast", "Hills", "Town")[day % 3]
        model = min(max(chance + random.gauss(0.05, 0.15), 0), 1)
        rows.append(f"{day},{site},{model:.1f},{chance:.2f},{int(random.random() < chance)}")
    (folder / "rain.csv").write_text("\n".join(rows))
    request = Request(("model", "expert"), outcome="rain", by="site", holdout=0.3, time="day")
    return Shell(Explorer(analyse(read_archive(str(folder / "rain.csv"), request), "rain.csv")))


def explorer_screens(folder):
    shell = explorer(folder)
    for view in shell.stack[0].choices["view"]:
        yield f"explore {view}", shell.page()
        press(shell, "n")
    yield "explore merged", press(shell, "m").page()
    yield "explore help", press(shell, "?").page()


def _answer(school, scripts):
    for name, script in zip(NAMES, scripts, strict=False):
        press(school.seats[name][1], script)
    school.settle()


def _event(school, name, seat):
    school.settle()
    event = school.console.plan["event"]
    yield f"seat {name} {event['phase']}", seat.page()
    yield f"wall {name} {event['phase']}", school.room.page()
    school.do("advance", event)


def _self_paced(school):
    room = school.room
    yield "room empty", room.page()
    newcomer = school.join("hal", "lab", keyless=True)
    yield "seat welcome", newcomer.page()
    yield "seat resume", press(newcomer, "down enter 7").page()
    yield "seat home", press(newcomer, "esc esc esc").page()
    yield "seat new code", press(newcomer, "end enter").page()
    school.leave("hal")
    for name in NAMES:
        school.join(name, "first-audit/example")
    twice_wrong = f"{RES_ADDED_AUDIT} 0.375 enter"
    _answer(school, [RIGHT_AUDIT, RES_ADDED_AUDIT, twice_wrong, f"{RIGHT_AUDIT} n", "p"])
    yield "room", room.page()
    for name, script in {
        "help": "?",
        "steps": "esc enter",
        "sending": "enter",
        "ledger": "esc esc down enter",
        "rounds": "esc down enter",
        "person": "esc left enter",
        "rename": "enter",
        "remove": "esc end enter",
        "projector": "esc esc right down enter",
    }.items():
        yield f"room {name}", press(room, script).page()


def class_screens(folder):
    with local_class(folder) as school:
        yield from _self_paced(school)
        seat = school.seats["bob"][1]
        school.do("pause", True)
        yield "seat paused", seat.page()
        school.do("bring", CHOICE, True)
        yield "seat led", seat.page()
        school.do("bring", LEDGER, False)
        yield "seat ledger", seat.page()
        votes = {
            "ledger": (LEDGER, [RIGHT_AUDIT, RES_ADDED_AUDIT] * 3),
            "choice": (CHOICE, ["1 enter", "2 enter", "3 enter", "1 enter", "2 enter"]),
        }
        for name, (topic, scripts) in votes.items():
            school.do("put", topic)
            _answer(school, scripts)
            for _ in range(3):
                yield from _event(school, f"{name} vote", seat)
        school.do("start_round", 5)
        yield "seat round asking", press(seat, "3").page()
        press(seat, "backspace")
        for card in range(5):
            _answer(school, [f"{(3 * card + 2 * at) % 10} enter" for at in range(6)])
            screens = [*_event(school, "round", seat), *_event(school, "round", seat)]
            yield from screens if card == 2 else ()
        yield from _event(school, "round", seat)
