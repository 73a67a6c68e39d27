"""The real program on a real pty."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.playing import run
from tests.terminal import TRAINER, Terminal

AUDIT = "1/17\x7f6\t1/16\r1/4\t1/4\r"
STATUSES = {"ctrl+c": 0, "SIGTERM": 143, "SIGQUIT": 131}
LAB = [*TRAINER, "lab"]


def lab(**options):
    terminal = Terminal(LAB, **options)
    terminal.wait_for("Groups as scored")
    return terminal


def cpu_ticks(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return int(fields[11]) + int(fields[12])


def test_an_audit_sent_in_one_write_ends_as_one_typed_slowly(tmp_path):
    keys = ["\x1b[C", " ", " ", "M", "m", *AUDIT]
    screens = []
    for writes in (["".join(keys)], keys):
        with lab(XDG_DATA_HOME=str(tmp_path / str(len(writes)))) as terminal:
            for write in writes:
                terminal.send(write)
                terminal.settle(0.02)
            terminal.wait_for("Audit passed")
            terminal.settle()
            screens.append(terminal.text)
    assert screens[0] == screens[1]


def test_patches_add_up_to_the_screen_of_a_snapshot_and_idling_sends_nothing():
    with lab() as terminal:
        terminal.send(" a>mv1/3\t?")
        terminal.wait_for("Letters act")
        terminal.send("?mb")
        terminal.wait_for("merge: off")
        terminal.settle()
        expected = run("snapshot", "lab", "--keys", "space a > m v 1/3 tab m b").stdout
        assert [line.rstrip() for line in terminal.text.split("\n")] == expected.splitlines()
        assert terminal.read(1) == 0


def test_the_whole_screen_is_sent_once_at_launch_and_again_on_ctrl_l():
    with lab() as terminal:
        terminal.settle()
        assert terminal.output.count(b"Groups as scored") == 1
        terminal.send("\x0c")
        assert terminal.read(20)
        terminal.settle()
        assert terminal.output.count(b"Groups as scored") == 2


@pytest.mark.parametrize(
    "environment",
    [
        {"TERM": "xterm"},
        {"TERM": "tmux-256color"},
        {"TERM": "linux"},
        {"NO_COLOR": "1"},
        {"LC_ALL": "C"},
        {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"},
        {"COLUMNS": "20", "LINES": "5"},
    ],
    ids=lambda environment: " ".join(map("=".join, environment.items())),
)
def test_it_works_and_restores_the_terminal_in_any_environment(environment):
    with lab(**environment) as terminal:
        terminal.send(AUDIT)
        terminal.wait_for("Audit passed")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored
        if "NO_COLOR" in environment or environment.get("TERM") in ("xterm", "linux"):
            assert b"38;5;" not in terminal.output
        if "LC_ALL" in environment:
            assert terminal.output.isascii()
            assert b"\\u" not in terminal.output


def test_a_dumb_terminal_is_sent_to_plain_mode():
    with Terminal(LAB, TERM="dumb") as terminal:
        assert terminal.wait_for_exit() == 1
        assert "brier-tui plain" in terminal.text
        assert b"\x1b" not in terminal.output


@pytest.mark.skipif(not shutil.which("tmux"), reason="needs tmux")
def test_inside_tmux(tmp_path):
    tmux = ["tmux", "-u", "-f", os.devnull, "-S", tmp_path / "s", "new", shlex.join(LAB)]
    with Terminal(tmux, (80, 25), TMUX="") as terminal:
        try:
            terminal.wait_for("Groups as scored")
            terminal.send(AUDIT)
            terminal.wait_for("Audit passed")
        finally:
            terminal.send("\x03")
        assert terminal.wait_for_exit() == 0


def test_junk_a_split_arrow_and_a_pasted_megabyte_do_no_harm():
    with lab() as terminal:
        terminal.send(b"\xff\xfe\xc3(\x7f")
        for paste in (b"\x1b[200~" + b"1q" * 500_000 + b"\x1b[201~", b"r1" * 500_000):
            terminal.send(paste)
            terminal.wait_for("too much input")
            time.sleep(0.7)
            terminal.send("r")
            terminal.wait_for("space flip")
        terminal.send("\x1b")
        terminal.wait_for("lessons done")
        terminal.send("[B ")
        assert "B [1]" in terminal.wait_for("5 events")


def test_a_click_flips_an_outcome_and_a_paste_answers():
    with lab() as terminal:
        terminal.send("\x1b[<0;9;3M\x1b[<0;9;3m")
        terminal.wait_for("5 events")
        terminal.send("\x1b[200~ ¼\n\x1b[201~")
        assert "REL [¼" in terminal.wait_for("reads as 1/4")


def test_a_small_window_gets_a_notice_and_recovers():
    with lab() as terminal:
        terminal.send(" ")
        for size in [(20, 5), (300, 100), (79, 24), (80, 24)]:
            terminal.resize(*size)
            terminal.wait_for("{}x{}".format(*size) if size[0] < 80 else "5 events")
            terminal.settle(0.1)
        assert "Enlarge" not in terminal.text


@pytest.mark.parametrize(
    "ending", ["ctrl+c", "SIGTERM", "SIGQUIT", "SIGHUP", "hang-up", "ignored hang-up"]
)
def test_unfinished_work_is_kept_however_the_session_ends(ending):
    prefix = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"] if ending == "ignored hang-up" else []
    with Terminal([*prefix, *LAB]) as terminal:
        terminal.wait_for("Groups as scored")
        terminal.send(" 3/7")
        terminal.wait_for("reads as 3/7")
        if ending == "ctrl+c":
            terminal.send("\x03")
        elif ending.startswith("SIG"):
            terminal.process.send_signal(getattr(signal, ending))
        else:
            terminal.hang_up()
        assert terminal.wait_for_exit() == STATUSES.get(ending, 129)
        assert "hang-up" in ending or terminal.restored
    again = run("plain", "lab").stdout
    assert "A: outcomes 1 0 0 1" in again
    assert "REL [3/7]" in again


def test_after_kill_9_the_checked_answer_and_the_step_are_there():
    with Terminal([*TRAINER, "lesson", "first-audit"]) as terminal:
        terminal.wait_for("Three terms")
        terminal.send("n1/2\r1/2\r")
        terminal.wait_for("That is the event rate itself")
        terminal.process.send_signal(signal.SIGKILL)
    assert "first-audit,unc,wrong" in (exported := run("export").stdout)
    assert "unc-is-rate" in exported
    with Terminal(TRAINER) as terminal:
        terminal.wait_for("Enter continues")
        terminal.send("\r")
        assert "Uncertainty" in terminal.wait_for("That is the event rate itself")


@pytest.mark.skipif(not shutil.which("bash"), reason="needs a shell with job control")
def test_ctrl_z_gives_the_terminal_back_and_fg_resumes():
    with Terminal(["bash", "--norc", "--noediting", "-i"], PS1="ready$ ") as terminal:
        terminal.send(shlex.join(LAB) + "\n")
        terminal.wait_for("Groups as scored")
        terminal.send(" \x1a")
        terminal.wait_for("Stopped")
        assert terminal.restored
        terminal.send("clear; fg\n")
        terminal.wait_for("5 events")
        terminal.settle()
        terminal.send("m")
        terminal.wait_for("merge: on")
        terminal.send("q")
        terminal.settle(0.5)
        terminal.send("exit\n")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


@pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit and /proc")
def test_a_full_disk_is_reported_and_the_answer_is_saved_once_there_is_room():
    import resource

    with lab() as terminal:
        limit = (terminal.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(*limit, (0, resource.RLIM_INFINITY))
        terminal.send(AUDIT)
        assert "Audit passed" in terminal.wait_for("Not saved yet")
        terminal.settle()
        before = cpu_ticks(terminal.process)
        assert terminal.read(0.5) == 0
        assert cpu_ticks(terminal.process) - before < 10
        resource.prlimit(*limit, (resource.RLIM_INFINITY,) * 2)
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
    assert "lab,lab,passed" in run("export").stdout


def test_without_a_terminal_it_exits_with_one_sentence():
    ended = subprocess.run(LAB, stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stdout) == (1, b"")
    assert (
        ended.stderr == b"brier-tui: this needs a terminal; `brier-tui plain` works without one.\n"
    )
