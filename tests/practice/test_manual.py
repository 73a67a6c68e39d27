"""The manual's page on practice and the game."""

import os
import re
import subprocess
import sys
from pathlib import Path

from brier_tui.commands.snapshot import fresh_shell
from brier_tui.learning.drills.catalogue import SKILLS

PAGE = (Path(__file__).parents[2] / "docs" / "practice.md").read_text("utf-8")


def test_its_commands_run(tmp_path):
    script = "".join(re.findall(r"^```sh\n(.*?)^```", PAGE, re.M | re.S))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    printed = subprocess.check_output(
        ["sh", "-ec", script], cwd=tmp_path, env=os.environ | {"PATH": path}, encoding="utf-8"
    )
    assert "mine.csv" in printed
    assert "professional: BS" in printed


def test_it_lists_every_skill_and_its_examples_open():
    assert set(SKILLS) <= set(re.findall(r"`([\w-]+)`", PAGE))
    examples = re.findall(r"`brier-tui practice (\S+)`", PAGE)
    titles = [fresh_shell(f"practice/{example}").page().title for example in examples]
    assert titles == ["Practice · Reliability only", "Practice · The full audit"]
