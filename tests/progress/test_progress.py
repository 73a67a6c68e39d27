import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from brier_tui.errors import UserError
from brier_tui.progress.database import Database
from brier_tui.progress.store import Progress
from tests.playing import LESSON, RIGHT_AUDIT, press, run, screen, session

UNEVEN_AUDIT = "13/192 enter 1/48 enter 3/16 enter 15/64 enter"


def stored(folder, read, profile=""):
    with closing(Database(folder)) as database:
        return read(Progress(database, profile))


def test_each_check_is_saved_at_once_with_its_mistake_and_its_help(tmp_path):
    with session(tmp_path, "lab") as shell:
        press(shell, "1/16 tab 1/16 tab 1/4 tab 3/8 enter enter v 1/4 enter")
        facts = [attempt[3:] for attempt in stored(tmp_path, Progress.attempts)]
    assert facts == [
        ("wrong", False, "res-added", ["1/16", "1/16", "1/4", "3/8"]),
        ("passed", True, "", ["1/16", "1/16", "1/4", "1/4"]),
    ]


def test_work_is_kept_on_leaving_a_step_and_the_theme_is_remembered(tmp_path):
    with session(tmp_path, "honest-odds/valley") as shell:
        press(shell, "right right t n")
        with session(tmp_path, "honest-odds/valley") as other:
            assert "[0.6]" in screen(other)
            assert other.theme == "light"


def test_an_edit_after_a_pass_does_not_come_back_as_passed(tmp_path):
    with session(tmp_path, "lab") as shell:
        press(shell, f"{RIGHT_AUDIT} a")
    with session(tmp_path, "lab") as shell:
        assert "Audit passed" not in screen(shell)
        assert "passed before" in screen(shell)


def test_an_idle_copy_does_not_undo_anothers_work(tmp_path):
    with session(tmp_path, "lab"), session(tmp_path, "lab") as busy:
        press(busy, RIGHT_AUDIT)
    with session(tmp_path, "lab") as shell:
        assert "Audit passed" in screen(shell)


def test_copies_started_together_lose_no_answer(tmp_path):
    def answer(copy):
        with session(tmp_path, "lab") as shell:
            press(shell, f"1 tab 1 tab 1 tab {copy} " + "enter 2 enter 3 " * 10)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(answer, range(4)))
    assert len(stored(tmp_path, Progress.attempts)) == 80


@pytest.mark.parametrize(
    ("choice", "left"),
    [
        ("esc", {"first-audit", "skill", "lab"}),
        ("enter", {"first-audit", "skill", "lab"}),
        ("down enter", {"skill", "lab"}),
        ("down down enter", {"lab"}),
        ("down down down enter", set()),
    ],
)
def test_a_reset_asks_first_and_touches_one_profile(tmp_path, choice, left):
    work = {"lab": RIGHT_AUDIT, "skill/lazy": "3 enter", "first-audit/uneven": UNEVEN_AUDIT}
    for profile in ("ada", "bo"):
        for place, keys in work.items():
            with session(tmp_path, place, profile) as shell:
                press(shell, keys)
    with session(tmp_path, "home", "ada") as shell:
        press(shell, f"r {choice}")
    assert {lesson for lesson, _ in stored(tmp_path, Progress.passes, "ada")} == left
    assert len(stored(tmp_path, Progress.passes, "bo")) == 3


def test_reordering_and_adding_lessons_and_steps_keeps_progress(tmp_path):
    (lessons := tmp_path / "lessons").mkdir()
    (lessons / "1.md").write_text(LESSON)
    with session(tmp_path, "tiny/audit", lessons=lessons) as shell:
        press(shell, UNEVEN_AUDIT)
    (lessons / "1.md").write_text(LESSON.replace('"tiny"', '"new"').replace("Tiny", "New"))
    (lessons / "2.md").write_text(LESSON.replace("## Read", "## More {#more}\nText.\n## Read"))
    with session(tmp_path, "home", lessons=lessons) as shell:
        assert "○  1 New" in screen(shell)
        assert "✓  2 Tiny" in screen(shell)


def set_version(path, version):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {version}")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:6000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 40960), "is damaged"),
        (lambda path: set_version(path, 99), "newer brier-tui"),
        (lambda path: (path.unlink(), set_version(path, 1)), "another program"),
    ],
)
def test_a_database_that_cannot_be_used_is_explained_and_left_alone(tmp_path, spoil, message):
    Database(tmp_path).close()
    spoil(path := tmp_path / "progress.db")
    before = path.read_bytes()
    with pytest.raises(UserError, match=message):
        Database(tmp_path)
    assert path.read_bytes() == before


def test_an_unwritable_folder_is_explained(tmp_path):
    (tmp_path / "file").touch()
    ended = run("plain", "--data-dir", tmp_path / "file" / "data")
    assert ended.returncode == 1
    assert ended.stderr.startswith("brier-tui: cannot keep progress in")
