"""REL − RES + UNC against losses summed record by record, with none of the product's scoring."""

from fractions import Fraction as F
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from brier_tui.learning.ledger import Group, Ledger
from brier_tui.scoring.brier import split

QUARTERS = [F(quarter, 4) for quarter in range(5)]


def assert_identity(groups, merged):
    cases = [(p, y) for p, outcomes in groups for y in outcomes]
    if merged:
        pooled = sum(p for p, _ in cases) / len(cases)
        cases = [(pooled, y) for _, y in cases]
    direct = sum((p - y) ** 2 for p, y in cases) / len(cases)
    ledger = Ledger(tuple(Group.of(n, *g) for n, g in zip("ABCD", groups, strict=False)), merged)
    rel, res, unc, score = split(ledger.table)
    assert rel - res + unc == score == direct
    assert rel >= 0 and 0 <= res <= unc


def test_every_two_group_ledger():
    ledgers = list(product(product((0, 1), repeat=8), QUARTERS, QUARTERS, (False, True)))
    assert len(ledgers) == 256 * 25 * 2
    for outcomes, a, b, merged in ledgers:
        assert_identity([(a, outcomes[:4]), (b, outcomes[4:])], merged)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(QUARTERS) | st.fractions(0, 1, max_denominator=100),
            st.lists(st.integers(0, 1), min_size=1, max_size=12),
        ),
        min_size=1,
        max_size=4,
    ),
    st.booleans(),
)
def test_uneven_ledgers(groups, merged):
    assert_identity(groups, merged)
