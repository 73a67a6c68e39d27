import pytest

from tests.archives.samples import CLEAN, FOUR, pairs


@pytest.mark.parametrize(
    ("forecasts", "bs", "scale"),
    [
        ("0.9 .2 0,6 7e-1", 0.125, "0 to 1."),
        ("90 20 60 70", 0.125, "percent, 0 to 100."),
        ("90% 20% 60% 70%", 0.125, "percent, 0 to 100."),
        ("90% 0.2 0.6 70%", 0.125, "0 to 1, or percent where marked %."),
        ("90 1 0.5 100", 0.002531, "percent, 0 to 100, so 1 is 1%."),
        ("1 0 0 1.0000000000000002", 0, "0 to 1."),
    ],
)
def test_the_scale_is_decided_for_the_column_and_stated(audit, forecasts, bs, scale):
    document = audit.json(pairs(forecasts, "1 0 0 1"))
    assert round(document["forecasts"][0]["bs"], 6) == bs
    assert f"Scale of 'forecast': {scale}" in document["notes"]


@pytest.mark.parametrize(
    ("forecasts", "parts"),
    [
        (".9 .2 7 .7", ("Line 4: 7 in", "--scale percent", "--missing=7")),
        ("50 50 50 50", ("Line 2: 50 in", "--scale percent")),
        (".9 .2 70 80", ("Line 4: 70 in", "--scale percent")),
        ("90 20 160 70", ("Line 4: 160 in", "outside 0 to 100", "--missing=160")),
        (".9 -999 .6 .7", ("Line 3: -999 in", "--missing=-999")),
        (".9 likely .6 .7", ("Line 3: 'likely' in", "not a probability")),
        ("90% 1 60% 70%", ("Line 3: 1 in", "1% or certainty")),
    ],
)
def test_a_doubtful_forecast_stops_the_audit(audit, forecasts, parts):
    message = audit.error(pairs(forecasts, "1 0 0 1"))
    assert [part for part in parts if part not in message] == []


def test_the_scale_can_be_given(audit):
    assert audit.tally(pairs("50 50", "1 0"), "--scale percent") == (2, 0, 1, 0.25)
    assert "Line 2: 90" in audit.error(pairs("90 20", "1 0"), "--scale fraction")


def test_a_filter_does_not_change_the_scale(audit):
    text = "site,forecast,outcome\ndry,1,0\ndry,0,0\nwet,60,1\nwet,90,1\n"
    assert audit.tally(text, "--where site=dry") == (2, 0, 0, 0.00005)


def test_named_markers_are_skipped(audit):
    text = pairs(".9 -999.0 .2 .5 0", "1 1 0 -999 0")
    assert audit.tally(text, "--missing -999 --missing 0") == (2, 3, 1, 0.025)


def test_undecided_cases_are_counted_by_reason(audit):
    text = pairs("NA .5 .5 .5 .5 .5 .5 .5 .9", "1 _ #N/A Pending ambiguous void 0.5 Draw 1")
    score = audit.score(text)
    reasons = {"no forecast": 1, "no outcome": 2, "unresolved": 1, "ambiguous": 2, "tied": 2}
    assert (score["n"], score["skipped"], score["skips"]) == (1, 8, reasons)


@pytest.mark.parametrize(
    ("outcomes", "options"),
    [
        ("Y n FALSE True", ""),
        ("Win Loss Lose win", "--event WIN"),
        ("rain dry dry snow", "--event rain --event snow"),
        ("2 1 1 2", "--event 2"),
        ("1 -1 -1 1", "--event 1"),
        ("1 -1 -1 1", "--non-event -1"),
        ("no yes 1 0", "--event no"),
        ("yes no 0 1", "--event yes"),
        ("H T T H", "--event H --non-event T"),
        ("rain none none rain", "--event rain --non-event none"),
        ("x _ _ x", "--event x --non-event ''"),
    ],
)
def test_outcome_labels(audit, outcomes, options):
    assert audit.tally(pairs(".9 .2 .6 .7", outcomes), options) == CLEAN


@pytest.mark.parametrize(
    ("outcomes", "options", "cause"),
    [
        ("a b b a", "", "Line 2: 'a' in 'outcome' is not a known outcome"),
        ("1 2 2 1", "", "Line 3: '2'"),
        ("won lost 0 1", "--event won", "Line 5: '1'"),
        ("rain none none rain", "--event rain", "Line 3: 'none'"),
        ("W L X W", "--event W --non-event L", "Line 4: 'X'"),
        ("W L L W", "--event won", "No outcome in 'outcome' is 'won'"),
        ("_ _ tie _", "", "No case has both"),
    ],
)
def test_the_event_is_never_guessed(audit, outcomes, options, cause):
    assert cause in audit.error(pairs(".9 .2 .6 .7", outcomes), options)


@pytest.mark.parametrize(
    ("text", "forecast", "outcome"),
    [
        ("id,score,label\n1,.9,1\n2,.2,0\n3,.6,0\n", "score", "label"),
        ("forecast,pop,rain\nsunny,.1,0\ncloudy,.6,1\n", "pop", "rain"),
        ("age,Confidence,public,Correct\n31,90,no,yes\n45,60,no,no\n", "Confidence", "Correct"),
    ],
)
def test_the_only_plausible_columns_are_taken_and_named(audit, text, forecast, outcome):
    note = f"Took forecasts from '{forecast}' and outcomes from '{outcome}'."
    assert note in audit.json(text)["notes"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b,rain\n.1,.2,0\n.3,.4,1\n", "forecasts could be 'a', 'b'. Choose with --forecast"),
        ("p,rain,snow\n.1,0,1\n.3,1,1\n", "outcomes could be 'rain', 'snow'"),
        ("p,home,result\n.9,true,Win\n.2,true,Loss\n", "outcomes could be 'home', 'result'"),
        ("temp,rain\n12,1\n15,0\n", "No column looks like forecasts"),
        ("prediction,confidence,outcome\nno,.9,no\nyes,.8,yes\n", "confidence in the call"),
    ],
)
def test_doubtful_columns_are_listed(audit, text, cause):
    assert cause in audit.error(text)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--forecast chance", "no column 'chance'. The file has 'forecast', 'outcome'."),
        ("--forecast outcome --outcome OUTCOME", "cannot be both"),
        ("--reference 30", "such as 0.3 or 30%"),
        ("--where outcome", "no equals sign"),
        ("--where outcome=3", "It can be '0', '1'"),
        ("--where outcome=1 --where outcome=3", "no row where 'outcome' is '3'. It can be"),
        ("--sheet May", "this file is not one"),
        ("--time forecast", "only order the cases for --holdout"),
    ],
)
def test_a_wrong_option_gets_its_cause(audit, options, cause):
    assert cause in audit.error(FOUR, options)


def test_filters_combine(audit):
    text = "site,lead,forecast,outcome\nA,0.50,.9,1\nb,0.50,.2,0\nc,0.50,.6,0\na,1.00,.7,1\n"
    options = "--forecast forecast --where site=a --where site=B --where lead=.5"
    assert audit.tally(text, options) == (2, 0, 1, 0.025)


def test_a_flag_is_no_rival_forecast_when_the_event_is_named(audit):
    content = "chance,result,home\n.9,Win,1\n.2,Loss,1\n.6,Lose,0\n.7,Win,0\n"
    assert audit.tally(content, "--outcome result --event win") == (4, 0, 2, 0.125)


@pytest.mark.parametrize(
    ("outcomes", "event", "doubtful"),
    [("Loss Win Lose", "loss", "Lose"), ("Win Loss Won", "win", "Won"), ("2 1 -999", "2", "-999")],
)
def test_what_may_be_the_event_or_no_record_is_not_scored_as_0(audit, outcomes, event, doubtful):
    error = audit.error(pairs(".9 .2 .6", outcomes), f"--event {event}")
    assert f"Line 4: '{doubtful}' in 'outcome' is not a known outcome" in error


@pytest.mark.parametrize(
    ("outcomes", "options"),
    [
        ("team1 team2 team2 team1", "--event team1"),
        ("Loss Win Win Lose", "--event loss --event lose"),
        ("rain pain dry rain", "--event rain --non-event pain --non-event dry"),
    ],
)
def test_labels_that_look_alike_can_be_told_apart(audit, outcomes, options):
    assert audit.tally(pairs(".9 .2 .6 .7", outcomes), options) == (4, 0, 2, 0.125)


@pytest.mark.parametrize(
    ("options", "said"), [("", True), ("--by forecaster", False), ("--where forecaster=Ann", False)]
)
def test_pooling_several_people_is_stated(audit, options, said):
    notes = audit.json("forecaster,forecast,outcome\nAnn,.9,1\nBo,.2,0\n", options)["notes"]
    assert any("scored as one forecaster" in note for note in notes) == said
