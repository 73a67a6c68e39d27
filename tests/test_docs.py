"""The manual's pictures come from the product, its tables agree with it, and its commands run."""

import re

import pytest

from brier_tui import __version__
from brier_tui.learning.benches import KINDS
from brier_tui.learning.course import Course
from brier_tui.learning.quantities import QUANTITIES
from brier_tui.learning.transforms import TRANSFORMS
from brier_tui.pages.keys import KEYS
from tests.capturing import captured
from tests.manual import ROOT, listed_lessons, page, picture, run_commands

PICTURES = {
    "lab": ("lab", "v 1/16 tab 0.0625 tab 1/4 tab 3/8 enter"),
    "home": ("home", ""),
    "lesson": ("honest-odds/valley", ""),
}


@pytest.mark.parametrize("name", PICTURES)
async def test_a_picture_is_the_products_screen(name, pytestconfig):
    _, svg = await captured(*PICTURES[name])
    assert picture(name, svg, pytestconfig) == svg


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ("learning", "Audit passed"),
        ("snapshots", "Value curves"),
        ("writing-lessons", "3 of these 6"),
    ],
)
def test_a_pages_commands_run(name, output, tmp_path):
    for lesson in re.findall(r"^````markdown\n(.*?)^````", page(name), re.M | re.S):
        (tmp_path / "my-lessons").mkdir()
        (tmp_path / "my-lessons" / "01-frost.md").write_text(lesson, "utf-8")
    assert output in run_commands(page(name), tmp_path)


def test_the_key_table_and_the_course_are_listed():
    for key in KEYS:
        assert f"| `{key.shown}` | {key.help} |" in page("learning")
    assert len(listed_lessons()) >= 17
    for number, lesson in enumerate(map(Course().find, listed_lessons()), 1):
        row = f"| {number} | `{lesson.id}` | {lesson.title}{' ★' * lesson.short} |"
        assert row in page("learning")


def test_everything_that_a_lesson_can_name_is_listed():
    listed = set(re.findall(r"`(\w+)", page("writing-lessons")))
    assert {*KINDS, *QUANTITIES, *TRANSFORMS} - listed == set()


def test_links_lead_somewhere():
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\(([\w./-]+)[#)]", path.read_text("utf-8")):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


def test_ci_runs_the_readmes_test_command():
    commands = re.findall(r"^python3 .*pytest.*$", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert f"\n{commands[0]} || exit\n" in (ROOT / ".ci" / "run").read_text("utf-8")


def test_the_changelog_runs_from_this_release_back_to_the_first():
    releases = re.findall(r"^## (.*)", (ROOT / "CHANGELOG.md").read_text("utf-8"), re.M)
    assert (releases[0], releases[-1]) == (__version__, "0.1.0")
