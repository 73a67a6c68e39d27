"""The hosting page's commands run, and its tables agree with the product."""

import re
import shlex

from brier_tui.classroom import limits
from brier_tui.learning.course import Course
from brier_tui.trainer.shell import Shell
from brier_tui.ui.run import capture
from tests.classroom.harness import RES_ADDED, RIGHT, Facilitator, Server, new_key
from tests.manual import PATH, blocks, page, picture
from tests.terminal import Terminal

PAGE = page("hosting")
SERVE, *COMMANDS = blocks(PAGE, "sh").splitlines()
# What each command after the first shows, and the keys that then end it.
SIGNS = [
    ("ada, alias", "q"),
    ("Ledger", "q"),
    ("Commands:", "q\r"),
    ("", ""),
    ("○ ada", "q"),
    ("To join", "q"),
    ("1. Steps", "q\r"),
    ("", ""),
    ("○ ada", "q"),
]


def test_the_commands_run_against_the_units_server(tmp_path, teacher_key, key_file):
    [unit] = re.findall(r"^ExecStart=\S+/(.*)", PAGE, re.M)
    assert unit.startswith(SERVE)
    here = {
        "0.0.0.0": "127.0.0.1",
        "/var/lib/brier-tui": tmp_path / "brier-tui",
        "/etc/brier-tui/teacher.pub": teacher_key.with_suffix(".pub"),
    }
    options = [here.get(word, word) for word in unit.split()[2:]]
    with Server(tmp_path / "brier-tui", *options) as server:
        for line, (sign, leaving) in zip(COMMANDS, SIGNS, strict=True):
            if login := re.search(r"(\w+)@HOST", line):
                key = teacher_key if login[1] == "teacher" else key_file
                client = shlex.join(server.ssh(login[1], key=key))
                line = line.replace("ssh -p 2222", client).replace(login[0], "")
            command = ["sh", "-c", f"cd {shlex.quote(str(tmp_path))} && exec {line}"]
            with Terminal(command, PATH=PATH, XDG_DATA_HOME=str(tmp_path)) as terminal:
                terminal.wait_for(sign)
                terminal.send(leaving)
                assert terminal.wait_for_exit() == 0, line
    assert (tmp_path / "ada.csv").read_text().startswith("time,lesson,step,")
    assert "\nada," in (tmp_path / "results.csv").read_text()


async def test_the_picture_is_the_rooms_screen(tmp_path, pytestconfig):
    work = {
        **dict.fromkeys(("ada", "eli", "gus"), RIGHT),
        **dict.fromkeys(("bob", "fay"), RES_ADDED),
        "cy": RIGHT + "n",
        "dee": RES_ADDED + "0.375\r",
    }
    with Server(tmp_path / "data", lessons=None) as server, Facilitator(server) as room:
        for name, keys in work.items():
            (await server.join(name, "first-audit", new_key())).send("nnn" + keys)
        for sign in ("4 of 7 passed", "3 of 7 added RES", "6 here now, 1 stuck", "7.5"):
            await room.sees(sign)
        room.console.overview["invitation"] = "ssh -p 2222 YOURNAME@HOST"
        _, svg = await capture(Shell(*room.shell.stack), [], (80, 24))
    assert picture("room", svg, pytestconfig) == svg


def test_the_run_sheet_names_real_steps_of_the_whole_short_course():
    lessons = list(Course().lessons.values())
    rows = re.findall(r"^\| \d+ \| (.*?) \| (\d+)\.(\d+) (.*?) \|", PAGE, re.M)
    for doing, lesson, step, title in rows:
        heading = lessons[int(lesson) - 1].headings[int(step) - 1]
        assert heading.title == title
        assert heading.has_task or doing != "Vote"
    assert {lessons[int(row[1]) - 1].id for row in rows} == {x.id for x in lessons if x.short}


def test_the_stated_limits_are_the_servers():
    for stated in (
        f"| `--seats` | {limits.SEATS} |",
        f"| `--idle-minutes` | {limits.IDLE_MINUTES:g} |",
        f"| {limits.LEARNERS:,} |",
        f"{limits.INPUT_BURST_BYTES:,} bytes at once, then {limits.INPUT_BYTES_A_SECOND} a second",
        f"{limits.LOGIN_SECONDS:g} s, then {limits.QUESTION_SECONDS:g} s",
        f"in {limits.TRIES} tries",
        f"at least {limits.FEWEST_WAITING};",
        f"Dropped after {limits.STALL_SECONDS:g} s",
        f"{limits.KEEPALIVES_MISSED} missed keepalives, {limits.KEEPALIVE_SECONDS:g} s apart",
        f"| Exports at once | {limits.EXPORTS_AT_ONCE} |",
        "Up to {}x{}".format(*limits.LARGEST_WINDOW),
        f"| {limits.LONGEST_NAME} characters",
    ):
        assert stated in PAGE
