from fractions import Fraction as F

import pytest

from brier_tui.learning.formulas import Scope
from brier_tui.learning.mistakes import MISTAKES, wrong_values
from brier_tui.learning.notation import parse_ledger

# REL 13/192, RES 1/48, UNC 3/16, BS 15/64, at a rate of 3/4.
UNEVEN = parse_ledger(["1/2 at 0", "5/6 at 3/4"])
NAMES = {
    "ledger": UNEVEN,
    "tied": parse_ledger(["1/4 at 1/4", "3/4 at 1/4"]),
    "gappy": parse_ledger(["0 at 0.1", "0 at 0.2", "1 at 0.9", "? at 0.8"]),
    "raw": parse_ledger(["0 at 0.12", "1 at 0.18", "1 at 0.82", "1 at 0.88"]),
    "informative": parse_ledger(["1/4 at 1/4", "3/4 at 3/4"]),
}
WORKED_ON_PAPER = {
    "loss-not-squared": ("loss(0.2, 1)", "0.8"),
    "loss-other-outcome": ("loss(0.2, 1)", "0.04"),
    "expected-gap-only": ("expected_loss(0.1, 0.4)", "0.09"),
    "expected-own-odds": ("expected_loss(0.2, 0.4)", "0.16"),
    "expected-even-odds": ("expected_loss(0.1, 0.4)", "0.41"),
    "res-added": ("bs", "53/192"),
    "bs-not-averaged": ("bs", "15/8"),
    "bs-absolute-errors": ("bs", "3/8"),
    "bs-signed-errors": ("bs", "-3/16"),
    "bs-doubled": ("bs", "15/32"),
    "bs-accuracy": ("bs", "49/64"),
    "bs-before-merge": ("merged.bs", "15/64"),
    "rel-unweighted": ("rel", "37/288"),
    "rel-summed": ("rel", "37/144"),
    "rel-not-squared": ("rel", "3/16"),
    "rel-from-rate": ("rel", "9/64"),
    "rel-left-apart": ("tied.rel", "1/8"),
    "rel-before-merge": ("merged.rel", "13/192"),
    "rel-is-res": ("rel", "1/48"),
    "res-from-forecasts": ("res", "27/256"),
    "res-forecasts-from-rate": ("res", "9/64"),
    "res-unweighted": ("res", "5/144"),
    "res-summed": ("res", "5/72"),
    "res-from-half": ("res", "1/12"),
    "res-unexpressed": ("tied.res", "1/16"),
    "res-negative": ("res", "-1/48"),
    "res-is-rel": ("res", "13/192"),
    "unc-is-rate": ("unc", "3/4"),
    "unc-quarter": ("unc", "1/4"),
    "unc-within": ("unc", "1/6"),
    "skill-upside-down": ("skill_of(0.08, 0.05)", "3/8"),
    "skill-difference": ("skill_of(0.08, 0.05)", "-0.03"),
    "skill-ratio": ("skill", "5/4"),
    "value-saving-only": ("informative.value(2/5)", "3/40"),
    "value-of-climate": ("informative.value(2/5)", "3/16"),
    "expense-both": ("informative.expense(2/5)", "7/10"),
    "missing-as-zero": ("gappy.bs", "7/40"),
    "bin-not-rescored": ("raw.binned(2).bs", "0.1834"),
    "forecast-is-rate": ("forecast", "3/4"),
    "forecast-unweighted": ("forecast", "3/8"),
}


def slips(formula, **names):
    question = Scope(NAMES | names).question(formula)
    return {mistake.id: value for mistake, value in wrong_values(question)}


@pytest.mark.parametrize("mistake", WORKED_ON_PAPER)
def test_a_mistake_gives_the_value_that_it_would_on_paper(mistake):
    formula, value = WORKED_ON_PAPER[mistake]
    assert slips(formula)[mistake] == F(value)


def test_the_bin_means_score_is_a_mistake_only_beside_the_bins():
    assert slips("raw.bs", ledger="raw.binned(2)")["bin-mean-scored"] == F("0.1975")
    assert "bin-mean-scored" not in slips("raw.bs")


def test_no_mistake_is_left_out_above():
    assert MISTAKES.keys() - WORKED_ON_PAPER.keys() == {"bin-mean-scored", "number-for-undefined"}
