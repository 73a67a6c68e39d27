"""The manual's page on practice and the game."""

import re

from brier_tui.commands.snapshot import fresh_shell
from brier_tui.learning.drills.catalogue import SKILLS
from tests.manual import page, run_commands

PAGE = page("practice")


def test_its_commands_run(tmp_path):
    printed = run_commands(PAGE, tmp_path)
    assert "mine.csv" in printed
    assert "professional: BS" in printed


def test_it_lists_every_skill_and_its_examples_open():
    assert set(SKILLS) <= set(re.findall(r"`([\w-]+)`", PAGE))
    examples = re.findall(r"`brier-tui practice (\S+)`", PAGE)
    titles = [fresh_shell(f"practice/{example}").page().title for example in examples]
    assert titles == ["Practice · Reliability only", "Practice · The full audit"]
