from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brier_tui.learning.notation import written
from brier_tui.learning.reading import Unreadable, read_answer

SIXTEENTHS = ["1/16", "2/32", " 1 / 16 ", "0.5/8", "0.0625", ".0625", "0,0625", "6.25%", "0.25²"]


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *((typed, F(1, 16)) for typed in SIXTEENTHS),
        ("¼", F(1, 4)),
        ("−3/4", F(-3, 4)),
        ("１／８", F(1, 8)),
        ("1/16-1/16+1/4", F(1, 4)),
        ("1/2*(0-1/4)^2", F(1, 32)),
        ("1/2(1/4)^2", F(1, 32)),
        ("1/2 × (1/4)**2", F(1, 32)),
        ("-1/2^2", F(-1, 4)),
        ("2^-2", F(1, 4)),
        ("0,125", F(1, 8)),
        ("Undefined", None),
    ],
)
def test_an_answer_is_read_exactly(typed, value):
    assert read_answer(typed).value == value


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1/0", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("1//2", "missing before /"),
        ("300/1,000", "could be 1000 or 1.000"),
        ("  ", "empty"),
        ("9^9^9", "power of a power"),
        ("((9^12)^12)^12", "too large"),
        ("2^0.5", "whole number"),
        ("1" * 81, "over 80 characters"),
        ("(1/2", "never closed"),
        ("1/2)", "no ("),
        ("1 1/2", "Put a sign"),
        ("__import__('os')", "no meaning"),
    ],
)
def test_an_unreadable_answer_says_why(typed, reason):
    with pytest.raises(Unreadable) as refusal:
        read_answer(typed)
    assert reason in str(refusal.value)


@settings(max_examples=25 * settings().max_examples)
@given(st.text("0123456789.,/-+*^()% ²⁻¼−×９", max_size=90) | st.text(max_size=20))
def test_any_text_gives_a_number_or_a_reason(typed):
    try:
        value = read_answer(typed).value
    except Unreadable as refusal:
        assert str(refusal).endswith(".")
    else:
        assert written(value)


@given(st.fractions(-5, 5, max_denominator=9999))
def test_what_is_written_reads_back(value):
    assert read_answer(written(value)).value == value
