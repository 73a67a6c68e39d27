import pytest

from tests.archives.samples import CLEAN, FOUR, LABELLED


@pytest.mark.parametrize(
    "foot",
    [
        "Total,2.4,2",
        "Total,0.5,1",
        "\nGrand total:,,2",
        "Average,0.6,0.5",
        "All,0.6,1",
        "Mean forecast,0.6,1",
        "Sum of all,2.4,2",
        "Ergebnis,2.4,2",
        "Brier score,,0.125",
        "Min,0.2,0\nMax,0.9,1",
        "Average,0.6,0.5\nSpread,0.29,0.57",
        ",2.4,2\n,0.6,0.5",
        ",0.6,1",
    ],
)
def test_totals_at_the_foot_are_left_out(audit, foot):
    assert audit.tally(f"{LABELLED}{foot}\n") == CLEAN


@pytest.mark.parametrize("foot", ["2.4,2", "Total,1", "\nSource: my diary"])
def test_the_foot_of_a_file_with_no_labels(audit, foot):
    assert audit.tally(f"{FOUR}{foot}\n") == CLEAN


def test_a_total_on_top_is_left_out_and_its_line_is_given(audit):
    words = audit.words(LABELLED.replace("\n", "\nTotal,0.6,1\n", 1))
    assert "4 cases scored" in words
    assert "Left out 1 row of totals or notes: line 2." in words


@pytest.mark.parametrize("label", ["Total", "Subtotal", "{} Total"])
def test_subtotals_that_could_pass_for_cases(audit, label):
    rows = (f"{it},0.1,1\n{it},0.2,0\n{label.format(it)},0.3,1\n" for it in ("A", "B", "C"))
    assert audit.tally("site,forecast,outcome\n" + "".join(rows)) == (6, 0, 3, 0.425)


def test_a_label_in_a_later_column(audit):
    text = "forecast,outcome,note\n0.1,0,dry\n0.2,1,\n0.3,1,total\n"
    assert audit.tally(text) == (2, 0, 1, 0.325)


def test_a_total_is_not_a_label_for_no_event(audit):
    text = "team,forecast,outcome\na,0.9,W\nb,0.2,L\nc,0.6,L\nd,0.7,W\nSeason,0.6,2\n"
    assert audit.tally(text, "--event W") == CLEAN


@pytest.mark.parametrize("foot", ["Average,0.3,0.5", "Season,18000,30000"])
def test_totals_below_a_long_file(audit, foot):
    text = "site,forecast,outcome\n" + "a,0.1,0\nb,0.5,1\n" * 30_000 + foot
    assert audit.tally(text) == (60_000, 0, 30_000, 0.13)


@pytest.mark.parametrize(
    "labels",
    [
        ("spread", "total", "spread", "total"),
        ("hard", "average", "easy", "hard"),
        ("Rain?", "Heat above average", "Max wins", "Total goals over 2?"),
        ("a", "b", "c", ""),
    ],
)
def test_cases_that_only_sound_like_totals_are_scored(audit, labels):
    text = "question,forecast,outcome\n{},0.9,1\n{},0.2,0\n{},0.6,0\n{},0.7,1\n".format(*labels)
    assert audit.tally(text) == CLEAN


def test_a_last_case_may_equal_the_means(audit):
    assert audit.tally("forecast,outcome\n.9,1\n.7,1\n.8,1\n")[0] == 3
    assert audit.score("forecast,outcome\n.8,1\n.2,0\n.5,.5\n")["skips"] == {"tied": 1}


def test_a_last_row_that_may_be_a_sum_or_a_case_is_refused(audit):
    message = audit.error("forecast,outcome\n.1,0\n.2,0\n.3,1\n.6,1\n")
    assert "Line 5: this last row holds the sum of each column" in message
