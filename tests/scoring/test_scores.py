from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from brier_tui.scoring import brier, decisions, isotonic, sampling
from brier_tui.scoring.groups import ExactGroups


def table(*rows):
    return ExactGroups.of((F(p), n, k) for p, n, k in rows)


def records(forecasts, outcomes):
    return table(*((p, 1, int(y)) for p, y in zip(forecasts.split(), outcomes, strict=True)))


INFORMATIVE = table(("1/4", 4, 1), ("3/4", 4, 3))
REVERSED = table(("3/4", 4, 1), ("1/4", 4, 3))
CASES = st.lists(
    st.tuples(st.integers(0, 10).map(lambda tenths: F(tenths, 10)), st.integers(0, 1)), min_size=1
)


def test_uneven_groups_are_weighted():
    uneven = table((0, 2, 1), ("3/4", 6, 5))
    assert brier.split(uneven) == (F(13, 192), F(1, 48), F(3, 16), F(15, 64))


def test_equal_forecasts_are_one_group():
    assert brier.split(table(("1/4", 4, 1), ("1/4", 4, 3))) == (F(1, 16), 0, F(1, 4), F(5, 16))


@given(CASES)
def test_both_splits_add_up_to_the_direct_losses(cases):
    groups = table(*((p, 1, y) for p, y in cases))
    direct = sum((p - y) ** 2 for p, y in cases) / len(cases)
    rel, res, unc, score = brier.split(groups)
    mcb, dsc, _, _ = isotonic.isotonic_split(groups)
    assert rel - res + unc == mcb - dsc + unc == score == direct
    assert 0 <= mcb <= rel and 0 <= dsc <= res <= unc


@given(CASES)
def test_roc_area_counts_ordered_pairs(cases):
    pairs = [(p, q) for p, y in cases for q, z in cases if y > z]
    wins = sum(F(1, 2) if p == q else F(p > q) for p, q in pairs)
    area = decisions.roc_area(table(*((p, 1, y) for p, y in cases)))
    assert area == (wins / len(pairs) if pairs else None)


def test_isotonic_split():
    assert isotonic.isotonic_split(records(".2 .4 .7 .9", "0101"))[:2] == (F(1, 10), F(1, 8))
    assert isotonic.isotonic_split(records(".2 .2 .2 .6", "1100"))[:2] == (F(17, 100), 0)
    assert isotonic.isotonic_split(REVERSED).dsc == 0


def test_value():
    assert decisions.expense(INFORMATIVE, F(2, 5)) == F(13, 40)
    assert decisions.value(INFORMATIVE, F(2, 5)) == F(3, 8)
    assert decisions.value(REVERSED, F(2, 5)) == F(-7, 8)
    assert decisions.value(INFORMATIVE, F(0)) is None


def test_skill_is_undefined_against_a_flawless_reference():
    assert brier.skill(F(8, 100), F(5, 100)) == F(-3, 5)
    assert brier.skill(F(1, 2), F(0)) is None


@pytest.mark.parametrize(
    ("cases", "chance", "band"),
    [(10, 0.3, (0, 0.6)), (100, 0.5, (0.4, 0.6)), (4, 1, (1, 1)), (10**6, 0.5, (0.49902, 0.50098))],
)
def test_consistency_band(cases, chance, band):
    assert sampling.consistency_band(cases, chance) == pytest.approx(band, abs=1e-6)


def test_margins():
    # Six losses of 1/16 and two of 9/16 have a standard error of 0.081832.
    assert sampling.score_margin(INFORMATIVE) == pytest.approx(0.160387, abs=1e-6)
    assert sampling.skill_margin(INFORMATIVE, F(1, 2)) == pytest.approx(0.641549, abs=1e-6)
    assert sampling.score_margin(table((1, 1, 1))) is None
