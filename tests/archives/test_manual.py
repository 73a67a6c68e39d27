"""The manual's examples run, and its tables agree with the command."""

import argparse
import json
import re

from brier_tui.archives import request
from brier_tui.archives.command import add_arguments
from tests.archives.samples import FOUR
from tests.manual import blocks, page, run_commands

PAGE = page("auditing")


def test_its_commands_run(tmp_path):
    printed = run_commands(PAGE, tmp_path)
    assert "4 cases scored; 1 skipped: 1 no outcome" in printed
    assert "mine by city" in (tmp_path / "rain.html").read_text("utf-8")
    assert round(json.loads(printed.splitlines()[-1])["forecasts"][0]["bs"], 9) == 0.025


def test_its_python_prints_what_it_says(capsys):
    exec(blocks(PAGE, "python"), {})
    assert capsys.readouterr().out == "4 1 0.125\n"
    assert "# 4 1 0.125" in PAGE


def test_every_option_is_listed():
    parser = argparse.ArgumentParser(add_help=False)
    add_arguments(parser)
    options = re.findall(r"^  (--[\w-]+)", parser.format_help(), re.M)
    assert sorted(re.findall(r"^\| `(--[\w-]+)", PAGE, re.M)) == sorted(options)


def test_every_json_key_is_listed(audit):
    document = audit.json(FOUR)
    assert {*document, *document["forecasts"][0]} <= set(re.findall(r"`(\w+)`", PAGE))


def test_the_limits_are_those_enforced():
    counts = (request.MOST_ROWS, request.MOST_COLUMNS, request.LONGEST_LINE)
    sizes = (request.MOST_BYTES, request.MOST_WORKBOOK_BYTES)
    assert re.findall(r"\| ([\d,]+(?: GiB)?) \|$", PAGE, re.M) == [
        *(f"{count:,}" for count in counts),
        *(f"{size >> 30} GiB" for size in sizes),
        *(f"{count:,}" for count in (request.MOST_FORECASTERS, request.MOST_PARTS)),
    ]
