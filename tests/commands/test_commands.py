import os
import subprocess
import sys
from pathlib import Path

import pytest

from brier_tui.cli import COMMANDS, main
from tests.playing import LESSON, RIGHT_AUDIT, run
from tests.terminal import TRAINER, Terminal

HOSTILE = "[/] E[s] <script> \x1b]0;owned\x07 =1+1"


@pytest.fixture
def lessons(tmp_path):
    (folder := tmp_path / "lessons").mkdir()
    (folder / "tiny.md").write_text(LESSON)
    return folder


def test_a_snapshot_is_the_same_on_every_run_and_touches_no_progress(tmp_path):
    pictures = [tmp_path / "one.svg", tmp_path / "two.svg"]
    texts = [
        run("snapshot", "lab", "--keys", RIGHT_AUDIT, "--svg", svg, env=os.environ | look).stdout
        for svg, look in zip(pictures, [{"TERM": "dumb"}, {"NO_COLOR": "1"}], strict=True)
    ]
    assert "Audit passed" in texts[0]
    assert texts[0] == texts[1]
    assert pictures[0].read_bytes() == pictures[1].read_bytes()
    assert not Path(os.environ["XDG_DATA_HOME"]).exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["snapshot", "nowhere"], "there is no lesson 'nowhere'; choose from one-forecast"),
        (["snapshot", "bins/nowhere"], "nowhere"),
        (["snapshot", "lab", "--keys", "spacebar"], "'spacebar' is not a key"),
        (["snapshot", "lab", "--keys", "q"], "those keys quit"),
        (["snapshot", "lab", "--svg", "no/such/folder.svg"], "cannot write"),
        (["check", "no-such-folder"], "must be a folder of 1 to 200 lessons"),
    ],
)
def test_a_mistake_on_the_command_line_gets_one_message(words, message, capfd):
    assert main(words) == 1
    assert message in capfd.readouterr().err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capfd):
    with pytest.raises(SystemExit) as ended:
        main([command, "--help"])
    assert ended.value.code == 0
    assert f"usage: brier-tui {command}" in capfd.readouterr().out


def test_the_answer_key(lessons, capfd):
    assert main(["check", str(lessons), "--answers"]) == 0
    key = capfd.readouterr().out
    assert "= **13/192**" in key
    assert "Look out for 53/192: added RES." in key


def test_a_teachers_folder_runs_and_a_broken_one_gets_the_checkers_message(lessons):
    assert "1. Tiny" in run("--lessons", lessons, "plain").stdout
    (lessons / "tiny.md").write_text(LESSON.replace("edit =", "edits ="))
    ended = run("--lessons", lessons, "plain")
    assert ended.returncode == 1
    assert ended.stderr.startswith("brier-tui: tiny.md: step audit: the step has an unknown key")


def test_profiles_keep_their_records_apart():
    run("plain", "lab", "--profile", "Ada", stdin="1;1;1;1\n")
    assert "lab,lab,wrong" in run("export", "--profile", "ada").stdout
    assert len(run("export").stdout.splitlines()) == 1


def test_lesson_text_stays_text_on_the_screen_in_a_picture_and_in_plain_mode(lessons, tmp_path):
    title = HOSTILE.replace("\x1b", "\\u001b").replace("\x07", "\\u0007")
    (lessons / "tiny.md").write_text(LESSON.replace("Some prose.", HOSTILE).replace("Tiny", title))
    with Terminal([*TRAINER, "lesson", "tiny", "--lessons", lessons]) as terminal:
        terminal.wait_for("[/] E[s] <script>")
        assert b"\x1b]0;owned" not in terminal.output
    svg = tmp_path / "screen.svg"
    for words in (["snapshot", "tiny", "--svg", svg], ["plain", "tiny"]):
        printed = run(*words, "--lessons", lessons).stdout
        assert "[/] E[s] <script>" in printed
        assert "\x1b" not in printed
    answers = run("check", "--answers", "--lessons", lessons).stdout
    assert "[/] E[s] &lt;script>" in answers
    assert "\x1b" not in answers
    assert "<script>" not in svg.read_text("utf-8")


def test_lesson_text_is_no_tag_and_no_link_in_markdown(lessons):
    line = 'report = { heading = "<img src=x>", text = "![a](b) <script>, p < 1" }\ncatches ='
    (lessons / "tiny.md").write_text(LESSON.replace("catches =", line).replace("Tiny", "<b>"))
    assert "## 1 &lt;b> (tiny)" in run("check", lessons, "--answers").stdout
    run("plain", "tiny/audit", "--lessons", lessons, stdin="13/192;1/48;3/16;15/64\n")
    report = run("export", "report", "--lessons", lessons).stdout
    assert "## &lt;img src=x>\n\n![a]\\(b) &lt;script>, p < 1\n" in report


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("words", ["export", "plain", "snapshot lab", "audit -"])
def test_output_to_a_full_disk_ends_in_one_sentence(words):
    with open("/dev/full", "w") as full:
        command, file = [*TRAINER, *words.split()], "forecast,outcome\n0.2,0\n0.7,1\n"
        ended = subprocess.run(command, input=file, stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 1
    assert ended.stderr == "brier-tui: No space left on device. Any output is incomplete.\n"


def test_an_answer_stays_text_in_the_export():
    run("plain", "lab", stdin="+1+1;2;3;\x1b[2J\n")
    exported = run("export").stdout
    assert ",'+1+1" in exported
    assert "\x1b" not in exported


def test_starting_the_trainer_imports_no_ssh_array_or_scheduling_library():
    script = "import sys, brier_tui.commands.train; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "textual" in loaded
    assert {"asyncssh", "numpy", "duckdb", "python_calamine", "fsrs"}.isdisjoint(loaded)
