import gzip
import subprocess

import duckdb
import pytest

from tests.archives.samples import CLEAN, DAY, FOUR, LABELLED, LOG, workbook
from tests.terminal import TRAINER

ROWS = FOUR.partition("\n")[2]
UNUSUAL_NAMES = "pop,rain\n" + ROWS
SAVED_AS = {
    "tabs": FOUR.replace(",", "\t"),
    "semicolons and decimal commas": FOUR.replace(",", ";").replace(".", ","),
    "Windows line ends": FOUR.replace("\n", "\r\n"),
    "old Mac line ends": FOUR.replace("\n", "\r"),
    "byte order mark": FOUR.encode("utf-8-sig"),
    "UTF-16": FOUR.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": FOUR.encode("utf-16-le"),
    "blank lines": "\n\n" + FOUR.replace("\n", "\n\n") + ",\n,\n",
    "spaces": FOUR.replace(",", " , "),
    "no last line end": FOUR.rstrip(),
    "capitals": FOUR.upper(),
    "separator hint": "sep=;\n" + FOUR.replace(",", ";"),
    "title": "Rain in 2024\n\n" + UNUSUAL_NAMES,
    "title with separators": "Rain, snow, and hail; 2024\n" + UNUSUAL_NAMES.replace(",", ";"),
    "export details": "Exported,2024-01-01\nThreshold,0.5\nRows,4\n\n" + UNUSUAL_NAMES,
    "units": "forecast,outcome\n(0-1),(yes/no)\n" + ROWS,
    "dashes for units": LABELLED.replace("\n", "\n,-,-\n", 1),
    "a dash for one unit": LABELLED.replace("\n", "\n,-,\n", 1),
    "code fence": f"```csv\n{LABELLED}```\n",
    "no header": ROWS,
    "no header, in percent": "rain,90,1\nsnow,20.0,0\nfog,60,0\nhail,70,1\n",
    "pandas' own header": "0,1\n0.9,1.0\n0.2,0.0\n0.6,0.0\n0.7,1.0\n",
    "R's row names": '"forecast","outcome"\n"1",.9,1\n"2",.2,0\n"3",.6,0\n"4",.7,1\n',
    "inch marks": LABELLED.replace("a,", 'snow > 5",').replace("c,", 'snow > 6",'),
    "two files joined": "\ufeffforecast,outcome\n.9,1\n.2,0\n\ufeffForecast,Outcome\n.6,0\n.7,1\n",
    "JSON Lines": '{"forecast": 0.9, "outcome": true}\n{"outcome": 0, "forecast": "20%"}\n\n'
    '{"Forecast": 0.6, "outcome": "no"}\n{"forecast": 0.7, "outcome": 1, "note": []}\n',
    "JSON array": '[{"p":0.9, "y":1}, {"p":0.2, "y":0}, {"p":0.6, "y":0}, {"p":0.7, "y":1}]',
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_file_as_people_save_it_gives_the_clean_result(audit, form):
    assert audit.tally(SAVED_AS[form]) == CLEAN


def test_accents_saved_by_windows_match_those_typed(audit):
    content = "ville;prévision;pluie\nZürich;0,9;oui\nGenève;0,2;non\n".encode("cp1252")
    assert audit.tally(content, "--forecast PRÉVISION --where ville=zürich") == (1, 0, 1, 0.01)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_is_read(audit, encoding):
    text = "city,forecast,outcome\n" + "Oslo,0.1,0\n" * 1_000_000 + "Zürich,0.8,1\n"
    assert audit.tally(text.encode(encoding), "--where city=Zürich") == (1, 0, 1, 0.04)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("forecast,outcome\n", "no rows below it"),
        ("forecast,outcome\nTotal,2\n", "no cases below it"),
        ("forecast outcome\n0.9 1\n", "set apart by commas"),
        ("forecast,outcome\n0,9,1\n0,2,0\n", "Line 2 has 3 cells, but the header has 2"),
        ('forecast,outcome,note\n.1,0,\n.9,1,"a\n.2,0,b\n', "Line 3 opens a quote"),
        ('note,forecast,outcome\n"Up" wins,.9,1\n', "Line 2 opens a quote"),
        ('{"p": 0.9, "y": 1}\n{"p": 0.2, "y"\n', "Line 2 is not one whole JSON object"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR,\0\0", "not text"),
        (gzip.compress(FOUR.encode(), mtime=0), "compressed"),
        (b"PK\x03\x04 cut short", "cannot be read as a workbook"),
        (b"PAR1 cut short", "Cannot read"),
        ("forecast,outcome\n" + "1" * 3_000_000, "characters in one line"),
        ("forecast,outcome" + ",x" * 2_000 + "\n.1,0\n", "more than 2,000 columns"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_what_cannot_be_read_gets_its_cause(audit, content, cause):
    assert cause in audit.error(content)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("Title\n\nforecast,outcome\n.1,0\n\n7,1\n", "Line 6"),
        ('note,forecast,outcome\n"two\nlines",.1,0\n\nb,7,1\n', "Line 5"),
        ('{"forecast": 0.1, "outcome": 0}\n\n{"forecast": 7, "outcome": 1}\n', "Line 3"),
        ("forecast,outcome\n" + ".1,0\n" * 50_000 + "\n7,1\n.1,0\n", "Line 50003"),
    ],
    ids=["title", "quoted line end", "JSON Lines", "long"],
)
def test_an_error_names_the_line_as_an_editor_counts_it(audit, text, place):
    assert f"{place}: 7 in 'forecast'" in audit.error(text)


def test_a_workbook_with_a_cover_a_title_and_a_total(audit):
    content = workbook(Cover=[["Made by", "Ann"]], Log=[["Rain"], [], *LOG, ["Total", 2.4, 2]])
    assert audit.tally(content) == CLEAN


def test_rival_sheets_are_listed_and_then_chosen(audit):
    content = workbook(May=LOG[:2], June=LOG)
    assert "'May', 'June'. Name one with --sheet" in audit.error(content)
    assert audit.tally(content, "--sheet june") == CLEAN
    assert "no sheet 'July'" in audit.error(content, "--sheet July")


def test_an_error_in_a_workbook_names_the_row(audit):
    assert "Row 8: 7 in 'pop'" in audit.error(workbook(Log=[[], [], *LOG, [DAY, 7, 1]]))


@pytest.mark.parametrize(
    ("forecast", "outcome"), [("DOUBLE", "DOUBLE"), ("FLOAT", "BOOLEAN"), ("DECIMAL(3, 2)", "INT")]
)
def test_parquet_of_any_number_type(audit, tmp_path, forecast, outcome):
    rows = "VALUES (0.9, 1), (0.2, 0), (NULL, 1), (0.6, 0), (0.7, 1)"
    table = duckdb.connect().sql(f"SELECT a::{forecast} p, b::{outcome} y FROM ({rows}) t(a, b)")
    table.write_parquet(str(tmp_path / "saved"))
    score = audit.score((tmp_path / "saved").read_bytes())
    assert (score["n"], score["skipped"], score["bs"]) == (4, 1, pytest.approx(0.125, abs=1e-12))


def test_a_files_name_is_only_a_name(audit):
    audit.path.with_name("other.csv").write_text("forecast,outcome\n0,1\n")
    audit.path = audit.path.with_name("*'); --.csv")
    assert audit.tally(FOUR) == CLEAN


def test_standard_input_leaves_no_copy_behind(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    done = subprocess.run([*TRAINER, "audit", "-"], input=FOUR.encode(), capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"4 cases scored" in done.stdout
    assert not list(tmp_path.iterdir())


def test_a_missing_file_is_named(tmp_path):
    done = subprocess.run([*TRAINER, "audit", "absent.csv"], cwd=tmp_path, capture_output=True)
    assert done.stderr == b"brier-tui: Cannot read absent.csv: No such file or directory.\n"


def test_a_mistyped_number_does_not_hide_the_header(audit):
    content = "what,confidence,correct\na,70%,yes\nb,20%,no\nc,9O%,yes\nd,40%,no\n"
    assert "Line 4: '9O%'" in audit.error(content)
