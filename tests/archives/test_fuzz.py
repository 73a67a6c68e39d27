"""Whatever the file, the audit ends in a sound result or in a UserError."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from brier_tui.archives.analysis import analyse
from brier_tui.archives.reading.archive import read_archive
from brier_tui.archives.report.as_json import as_json
from brier_tui.archives.report.terminal import report_lines
from brier_tui.archives.report.web import as_html
from brier_tui.archives.request import Request
from brier_tui.errors import UserError
from tests.archives.samples import FOUR, LABELLED, LOG, workbook

SOUND = (LABELLED.encode(), FOUR.encode("utf-16"), b'{"p": 0.9, "y": 1}\n' * 3, workbook(Log=LOG))
ODD = st.sampled_from(
    [
        *("", " ", "NA", "-", "Total", "All of it", "forecast", "outcome", "tie", "inf", "nan"),
        *("1e999", "-1e308", "1e-320", "-0", "0,5", "7", "2", "50%", "٠.٥", "²", "0000-00-00"),
        *('"', '""', "'", "\n", "\r", "\0", "\x1b[2J", "[/]", "<script>", "=1+1", "\ufeff"),
    ]
) | st.text(max_size=5)
USUAL_ROW = st.tuples(
    st.sampled_from(["2024-01-01", "2024-01-02", "31/1/2024"]),
    st.sampled_from(["a", "b"]),
    st.sampled_from(["0", "1", "0.3", ".75", "0.000001"]),
    st.sampled_from(["0", "1", "yes"]),
)
REQUESTS = st.builds(
    Request,
    forecasts=st.sampled_from([(), ("forecast",)]),
    events=st.sampled_from([(), (), ("yes",)]),
    missing=st.sampled_from([(), ("7",)]),
    reference=st.sampled_from([None, "0", "0.3"]),
    block=st.sampled_from([None, "site"]),
    by=st.sampled_from([None, "site"]),
    holdout=st.sampled_from([None, None, 0.3]),
)


@st.composite
def tables(draw):
    rows = [["date", "site", "forecast", "outcome"], *map(list, draw(st.lists(USUAL_ROW)))]
    for _ in range(draw(st.integers(0, 3))):
        draw(st.sampled_from(rows[::-1]))[draw(st.integers(0, 3))] = draw(ODD)
    separator = draw(st.sampled_from(",;\t{"))
    if separator == "{":
        return "\n".join(json.dumps(dict(zip(rows[0], row, strict=True))) for row in rows[1:])
    return "\n".join(map(separator.join, rows))


@st.composite
def damaged_files(draw):
    data = bytearray(SOUND[draw(st.integers(0, len(SOUND) - 1))])
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, 999)) * len(data) // 1000
        data[at : at + draw(st.integers(0, 4))] = draw(st.binary(max_size=4))
    return bytes(data)


def audited(content, request):
    with TemporaryDirectory() as folder:
        path = Path(folder) / "file"
        path.write_bytes(content)
        return analyse(read_archive(str(path), request), "file")


def check(content, request):
    try:
        result = audited(content, request)
    except UserError as error:
        assert len(str(error)) > 15
        assert "brier-tui-" not in str(error)
        return
    for score in json.loads(as_json(result))["forecasts"]:
        assert 0 <= score["bs"] <= 1
        assert score["rel"] - score["res"] + score["unc"] == approx(score["bs"], abs=1e-12)
        assert score["mcb"] - score["dsc"] + score["unc"] == approx(score["bs"], abs=1e-12)
    printed = "".join(span.text for line in report_lines(result, 80, False) for span in line)
    assert "\x1b" not in printed
    assert "<script" not in as_html(result)


@given(tables(), REQUESTS)
def test_tables_with_odd_cells(text, request_):
    check(text.encode(), request_)


@given(damaged_files() | st.binary(max_size=60))
def test_damaged_files(content):
    check(content, Request())


@given(st.lists(st.tuples(st.integers(0, 100), st.booleans()), min_size=1), st.sampled_from(",;\t"))
def test_every_case_of_a_clean_file_is_scored(cases, separator):
    rows = [("id", "chance", "happened")]
    rows += [(f"q{at}", f"{percent}%", str(int(y))) for at, (percent, y) in enumerate(cases)]
    (score,) = audited("\n".join(map(separator.join, rows)).encode(), Request()).whole.forecasts
    assert (score.n, score.skipped) == (len(cases), 0)
    assert score.bs * score.n == approx(sum((percent / 100 - y) ** 2 for percent, y in cases))
