import csv
import os
from pathlib import Path

import pytest
from pytest import approx

from tests.archives.samples import pairs

DATA = Path(os.environ.get("BRIER_DATA", Path(__file__).parents[3] / "shared" / "data"))
FIGURES = ("n", "skipped", "events", "bs", "rel", "res", "unc", "skill", "mcb", "dsc")
needs_data = pytest.mark.skipif(
    not (DATA / "expected.csv").exists(), reason="BRIER_DATA names no folder of public files"
)


def expected_rows():
    path = DATA / "expected.csv"
    return list(csv.DictReader(path.read_text().splitlines())) if path.exists() else []


@needs_data
@pytest.mark.parametrize("row", expected_rows(), ids=lambda row: row["forecast"])
def test_public_files_give_their_known_results(audit, row):
    options = f"--forecast {row['forecast']} --outcome {row['outcome']}"
    score = audit.score((DATA / row["file"]).read_bytes(), options)
    assert [score[name] for name in FIGURES] == approx(
        [float(row[name]) for name in FIGURES], abs=1e-9, rel=0
    )


@needs_data
def test_senate_results_in_words_agree_with_the_flag(audit):
    content = (DATA / "538_senate_2008_2012.csv").read_bytes()
    assert audit.tally(content, "--outcome result --event win") == (207, 0, 103, 0.031683)


@needs_data
def test_a_negative_marker_in_the_flare_file_must_be_named(audit):
    content = (DATA / "solar_flares_C1_full.csv").read_bytes()
    options = "--forecast MCEVOL --outcome rlz.C1"
    assert "--missing=-0.01" in audit.error(content, options)
    score = audit.score(content, f"{options} --missing -0.01")
    assert score["skipped"] > 0
    assert score["n"] + score["skipped"] == 731


@pytest.mark.parametrize(
    ("forecasts", "outcomes", "expected"),
    [
        (".9 .8 .7", "1 1 1", {"bs": 0.14 / 3, "unc": 0, "skill": None, "roc_area": None}),
        (".9 .2 .6", "right wrong wrong", {"bs": 0.41 / 3}),
        (".35 .35 .45 .85", "1 0 0 1", {"bs": 0.1925, "rel": 0.0675, "res": 0.125}),
        ("0 0 .5 .5", "0 0 1 0", {"bs": 0.125, "rel": 0, "res": 0.0625}),
        (".2 .2 .2 .6", "1 1 0 0", {"bs": 0.42, "mcb": 0.17, "dsc": 0}),
        (".8 _ .3 .9", "1 1 0 _", {"n": 2, "skipped": 2, "bs": 0.065, "unc": 0.25}),
        ("1 50 90", "0 1 1", {"bs": 0.0867}),
        (".3 0.30 0.30000000000000004", "0 1 0", {"distinct": 1, "res": 0}),
    ],
)
def test_small_inputs(audit, forecasts, outcomes, expected):
    score = audit.score(pairs(forecasts, outcomes))
    assert {name: score[name] for name in expected} == approx(expected, abs=1e-12)
    assert sum(row["cases"] for row in score["reliability"]) == score["n"]


def test_a_forecast_on_a_bins_edge_is_counted_once(audit):
    hundredths = " ".join(f"{at / 100}" for at in range(101))
    score = audit.score(pairs(hundredths, "0 1 " * 50 + "1"))
    assert score["histogram"] == [row["cases"] for row in score["reliability"]] == [10] * 9 + [11]


FATEBOOK = """\
Question title,Forecast created by,Forecast (scale = 0-1),Forecast created at,Resolution,\
Your Brier score for this question,Question shared publicly
"Will I finish,
on time?",Ann,0.6,2024-01-01T10:00:00.000Z,YES,0.17,false
"Will I finish,
on time?",Ann,0.9,2024-01-05T10:00:00.000Z,YES,0.17,false
All tests pass?,Bo,0.2,2024-01-06T10:00:00.000Z,NO,0.08,true
Max wins?,Ann,0.3,2024-01-07T10:00:00.000Z,AMBIGUOUS,,false
Total over 5?,Bo,0.5,2024-01-08T10:00:00.000Z,,,false
"""


def test_a_fatebook_export_needs_no_options(audit):
    document = audit.json(FATEBOOK)
    (score,) = document["forecasts"]
    assert (score["name"], score["n"], score["bs"]) == ("Forecast (scale = 0-1)", 3, approx(0.07))
    assert score["skips"] == {"no outcome": 1, "ambiguous": 1}
    assert any("consider --block" in note for note in document["notes"])


def test_one_person_in_a_fatebook_export(audit):
    assert audit.tally(FATEBOOK, "--where 'forecast created by=ann'") == (2, 1, 2, 0.085)


def test_a_predictionbook_export_needs_no_options(audit):
    text = (
        "id,description,withdrawn,mean_confidence,outcome,wager_count\n"
        "71,a,false,90,true,2\n85,b,false,20,false,1\n90,c,false,1,false,1\n93,d,true,55,,3\n"
    )
    assert audit.tally(text) == (3, 1, 1, 0.0167)


@pytest.mark.parametrize(
    ("forecasts", "outcomes"),
    [
        ("70% 20% 50%", "yes no _"),
        ("0,7 0,2 0,5", "TRUE FALSE UNRESOLVED"),
        (".7 .2 .5", "1.0 0.0 NA"),
    ],
)
def test_personal_logs(audit, forecasts, outcomes):
    assert audit.tally(pairs(forecasts, outcomes)) == (2, 1, 1, 0.065)


def test_the_games_export_needs_no_options(audit):
    text = (
        "time,deck,round,card,forecast,outcome,climatology,persistence,cue_model\n"
        "2025-01-01T10:00:00+00:00,rain,1,17,0.9,1,0.4,,0.8\n"
        "2025-01-01T10:00:09+00:00,rain,1,4,0.2,0,0.4,1.0,\n"
    )
    assert audit.tally(text) == (2, 0, 1, 0.025)
