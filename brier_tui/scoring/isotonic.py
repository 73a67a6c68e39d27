"""The isotonic (CORP) split of Dimitriadis, Gneiting and Jordan (2021)."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Generic, NamedTuple

from brier_tui.scoring.brier import brier_score, uncertainty
from brier_tui.scoring.groups import Groups, Number, case_count


def pool_violators(counts: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """Pool neighbouring (cases, events) until the frequency rises from each block to the next."""
    blocks: list[tuple[int, int]] = []
    for cases, events in counts:
        while blocks and blocks[-1][1] * cases >= events * blocks[-1][0]:
            cases_before, events_before = blocks.pop()
            cases += cases_before
            events += events_before
        blocks.append((cases, events))
    return blocks


class IsotonicSplit(NamedTuple, Generic[Number]):
    """BS = MCB - DSC + UNC."""

    mcb: Number
    dsc: Number
    unc: Number
    bs: Number


def isotonic_split(groups: Groups[Number]) -> IsotonicSplit[Number]:
    """MCB = BS - BS_fit and DSC = UNC - BS_fit, the fit giving each block its own frequency."""
    blocks = pool_violators(groups.counts())
    fitted_loss = sum((Fraction(k * (n - k), n) for n, k in blocks), Fraction(0))
    fitted_score = fitted_loss / case_count(groups)
    score, unc = brier_score(groups), uncertainty(groups)
    return IsotonicSplit(score - fitted_score, unc - fitted_score, unc, score)
