"""What forecasts are worth to someone who acts on them.

Protecting costs C, an unprotected event costs 1, and the user protects when p > C.
"""

from brier_tui.scoring.groups import Groups, Number, case_count, event_count, event_rate, mean


def expense(groups: Groups[Number], cost: Number) -> Number:
    """The mean spent by a user who takes the forecasts at face value."""
    return mean(groups, lambda p, n, k: k + (p > cost) * (n * cost - k))


def climate_expense(rate: Number, cost: Number) -> Number:
    """The cheaper of always and never protecting."""
    return min(cost, rate)


def perfect_expense(rate: Number, cost: Number) -> Number:
    """Protecting on the event days alone."""
    return rate * cost


def value(groups: Groups[Number], cost: Number) -> Number | None:
    """The share of the possible saving that is won; undefined when there is nothing to save."""
    rate = event_rate(groups)
    baseline = climate_expense(rate, cost)
    possible = baseline - perfect_expense(rate, cost)
    return (baseline - expense(groups, cost)) / possible if possible else None


def roc_area(groups: Groups[Number]) -> Number | None:
    """The chance that an event got a higher forecast than a non-event, a tie counting half."""
    events = event_count(groups)
    pairs = events * (case_count(groups) - events)
    if not pairs:
        return None
    return groups.ranked_total(lambda below, n, k: k * (below + (n - k) / 2)) / pairs
