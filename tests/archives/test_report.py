import os
import re
import subprocess
import sys
from decimal import Decimal
from html.parser import HTMLParser

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from brier_tui.archives.analysis import analyse
from brier_tui.archives.reading.archive import read_archive
from brier_tui.archives.report.explore import Explorer
from brier_tui.archives.report.figures import adding_up
from brier_tui.archives.report.terminal import report_lines
from brier_tui.archives.request import Request
from brier_tui.pages.model import Action
from brier_tui.trainer.shell import Shell
from brier_tui.ui.run import capture
from tests.archives.samples import FOUR, groups
from tests.playing import screen as drawn
from tests.terminal import TRAINER, Terminal
from tests.ui.walk import KEYS

THICK = groups((0.2, 50, 10), (0.8, 50, 40))
HOSTILE = "[/]<script>\x1b[2J=1+1"
RICH = f"day,site,{HOSTILE},bo,outcome\n" + "".join(
    f"{day},{HOSTILE if day % 2 else 'x' * 90},{day % 3 / 4},0.5,{int(day % 4 == 0)}\n"
    for day in range(40)
)
EVERYTHING = Request((HOSTILE, "bo"), by="site", holdout=0.3, time="day")


@pytest.fixture
def result(tmp_path):
    (tmp_path / "rich.csv").write_text(RICH)
    return analyse(read_archive(str(tmp_path / "rich.csv"), EVERYTHING), "rich.csv")


def test_the_report_has_every_part(audit):
    words = audit.words(THICK + ",1\n0.5,tie\n")
    parts = (
        "100 cases scored; 2 skipped: 1 no forecast, 1 tied.",
        "event rate 0.500",
        "ROC area 0.800",
        "− RES 0.0900",
        "− DSC 0.0900",
        "treat rows as independent",
        "against the sample frequency",
        "Forecasts issued",
        "0.2 50 10 0.200 0.100 to 0.320",
        "Cost-loss value",
        "remove 36.0% of the reference's loss",
        "(Lesson: skill)",
    )
    assert [part for part in parts if part not in words] == []
    assert words.index("Exact split") < words.index("Isotonic split")


def test_the_isotonic_split_leads_where_groups_are_thin(audit):
    words = audit.words(FOUR + "0.7,0\n")
    assert words.index("Isotonic split") < words.index("Exact split")
    assert "With 5 cases in 4 groups, chance pushes both REL and RES up" in words
    assert "Exact split" not in audit.words(FOUR)


@given(st.floats(0, 0.25), st.floats(0, 1), st.floats(0, 0.75))
def test_the_written_terms_add_up(unc, share, penalty):
    terms = (penalty, share * unc, unc, penalty - share * unc + unc)
    written = [Decimal(text) for text in adding_up(*terms)]
    assert written[0] - written[1] + written[2] == written[3]
    assert [float(term) for term in written] == pytest.approx(terms, abs=1.1e-4)
    assert min(written) >= 0


@pytest.mark.parametrize("width", [40, 80, 100])
@pytest.mark.parametrize("ascii_only", [False, True])
def test_the_report_fits_and_keeps_names_as_text(result, width, ascii_only):
    lines = ["".join(it.text for it in line) for line in report_lines(result, width, ascii_only)]
    text = "\n".join(lines)
    assert max(map(cell_len, lines)) == width
    assert "[/]<script> [2J=1+1" in text
    assert "\x1b" not in text
    assert text.isascii() == ascii_only


class Tags(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.names, self.attributes, self.text = [], set(), ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.names.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def test_the_page_has_charts_and_neither_runs_nor_fetches_anything(audit, tmp_path):
    audit.printed(RICH, f"--forecast '{HOSTILE}' --by site --html {tmp_path / 'page.html'}")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    tags = Tags(page)
    assert {"svg", "polyline", "circle", "rect", "table", "details"} <= set(tags.names)
    assert "script" not in tags.names
    assert not tags.attributes & {"src", "href"}
    assert not re.search(r"url\(|@import|\x1b", page)
    assert "[/]<script> [2J=1+1" in tags.text


def test_the_page_replaces_only_a_page(audit, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "the file being audited" in audit.error(FOUR, f"--html {audit.path}")
    assert "not a web page" in audit.error(FOUR, f"--html {tmp_path / 'notes.txt'}")
    assert "Cannot write" in audit.error(FOUR, f"--html {tmp_path / 'absent' / 'page.html'}")
    assert (audit.path.read_text(), (tmp_path / "notes.txt").read_text()) == (FOUR, "mine")


async def screen(result, keys):
    return (await capture(Shell(Explorer(result)), keys.split(), (80, 24)))[0]


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        ("", "[/]<script>"),
        ("down right", r"= BS +0\.2500"),
        ("down down right", r"cases +20\b"),
        ("down down down left", "− DSC"),
        ("down down down right", "− RES"),
        ("m down down down right", r"− RES 0\.0000"),
    ],
)
async def test_the_explorer_switches_forecaster_group_split_and_merge(result, keys, shown):
    assert re.search(shown if keys else re.escape(shown), await screen(result, keys))


async def test_help_lists_the_explorers_keys(result):
    assert "Previous view" in await screen(result, "?")


async def test_every_view_of_the_explorer_fits_the_smallest_window(result):
    for presses in range(11):
        *_, last_row, hints = (await screen(result, "n " * presses)).rstrip().splitlines()
        assert last_row.rstrip()[0] + last_row.rstrip()[-1] == "╰╯", presses
        assert "q quit" in hints


def test_a_click_on_the_list_of_views_opens_one(result):
    explorer = Explorer(result)
    explorer.handle(Action("pick", at=(2,)))
    assert explorer.page().outline.items[2].label == "table"
    assert explorer.page().bench[1].title == "Reliability table"


def test_the_explorer_takes_keys_when_the_file_came_down_a_pipe():
    script = 'printf %s "$1" | "$0" -m brier_tui audit - --explore'
    with Terminal(["sh", "-c", script, sys.executable, FOUR]) as terminal:
        terminal.wait_for("0.1250")
        terminal.send("m")
        terminal.wait_for("0.2600")
        terminal.send("q")
        assert terminal.wait_for_exit() == 0
        assert terminal.restored


def test_long_work_shows_progress_on_a_terminal(tmp_path):
    pipe = tmp_path / "slow"
    os.mkfifo(pipe)
    with Terminal([*TRAINER, "audit", pipe, "--json"]) as terminal:
        terminal.wait_for("reading the file...")
        pipe.write_text(FOUR)
        assert terminal.wait_for_exit() == 0
        assert b'"n": 4' in terminal.output


def test_help_loads_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", *TRAINER[1:], "audit", "--help"],
        capture_output=True,
        text=True,
    )
    assert "--holdout" in done.stdout
    assert not re.search(r"\b(duckdb|numpy|python_calamine|textual)\b", done.stderr)


@given(st.lists(st.sampled_from(KEYS), max_size=25), st.integers(80, 300), st.integers(24, 100))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_keys_in_the_explorer_cut_no_figure_short(result, keys, width, height):
    shell = Shell(Explorer(result))
    for key in keys:
        shell.press(key)
    assert not re.search(r"\d…", drawn(shell, (width, height)))
