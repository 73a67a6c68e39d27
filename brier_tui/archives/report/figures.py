"""Numbers as the report writes them."""

from math import ceil, floor, log10

from brier_tui.archives.results import Interval

UNDEFINED = "undefined"


def places_for(score: float, usual: int = 4) -> int:
    """Enough decimals for three figures, since rare events make every score small."""
    return usual if score <= 0 else min(max(usual, 2 - floor(log10(score))), 9)


def fixed(value: float | None, places: int = 3) -> str:
    if value is None:
        return UNDEFINED
    return f"{value:z.{places}f}" if abs(value) < 1000 else f"{value:.2g}"


def span(interval: Interval | None, places: int = 3) -> str:
    if interval is None:
        return UNDEFINED
    return f"{fixed(interval[0], places)} to {fixed(interval[1], places)}"


def adding_up(penalty: float, credit: float, unc: float, score: float) -> tuple[str, ...]:
    """The four terms, rounded so that penalty - credit + UNC = BS holds as they are written.

    BS and UNC are rounded as usual. The other two take up the slack, by less than a last digit.
    """
    places = places_for(score)
    unit: int = 10**places
    written_unc, written_score = (round(round(term, places) * unit) for term in (unc, score))
    gap = written_score - written_unc

    def error(written: int) -> float:
        return max(abs(written - credit * unit), abs(written + gap - penalty * unit))

    choices = (max(rounded(credit * unit), -gap, 0) for rounded in (floor, ceil))
    written_credit = min(choices, key=error)
    terms = (written_credit + gap, written_credit, written_unc, written_score)
    return tuple(fixed(term / unit, places) for term in terms)
