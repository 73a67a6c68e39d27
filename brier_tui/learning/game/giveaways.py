"""Finding the columns of a table that would give its outcomes away."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import combinations, groupby
from typing import NamedTuple

# A column with a few typing errors in it gives just as much away.
_STRAY_SHARE = 0.02
# Yes, no and not recorded.
_MOST_FLAG_VALUES = 3
_BEYOND_LUCK = 1e-4


class Cue(NamedTuple):
    """A column's cells, and their values if it holds numbers."""

    name: str
    texts: Sequence[str]
    numbers: Sequence[float | None] = ()


def _rarer(outcomes: Sequence[int]) -> int:
    return min(sum(outcomes), len(outcomes) - sum(outcomes))


def settles(labels: Iterable[Hashable], outcomes: Sequence[int]) -> bool:
    """Whether each label goes with one outcome. A label that comes only once proves nothing."""
    tally = Counter(zip(labels, outcomes, strict=True))
    pairs = [(tally[label, 0], tally[label, 1]) for label in {label for label, _ in tally}]
    repeated = [pair for pair in pairs if sum(pair) > 1]
    strays = sum(map(min, repeated))
    return 2 * sum(map(sum, repeated)) > len(outcomes) and strays <= _STRAY_SHARE * _rarer(outcomes)


def _flag_settles(labels: Sequence[str], outcomes: Sequence[int]) -> bool:
    """Whether one side of a flag is always right, as "heavy rain" is of rain."""
    tally, totals = Counter(zip(labels, outcomes, strict=True)), Counter(outcomes)
    return len(set(labels)) <= _MOST_FLAG_VALUES and any(
        not tally[label, 1 - outcome] and (totals[outcome] / len(outcomes)) ** rows < _BEYOND_LUCK
        for (label, outcome), rows in tally.items()
    )


def _threshold_settles(numbers: Sequence[float | None], outcomes: Sequence[int]) -> bool:
    """Whether events lie on one side of some value, as rainy days do of an amount of rain."""
    known = sorted((x, y) for x, y in zip(numbers, outcomes, strict=True) if x is not None)
    ordered = [outcome for _, outcome in known]
    wrong, allowed = len(known) - sum(ordered), _STRAY_SHARE * _rarer(ordered)
    for _, alike in groupby(known, lambda pair: pair[0]):
        wrong += sum(2 * outcome - 1 for _, outcome in alike)
        if allowed and min(wrong, len(known) - wrong) <= allowed:
            return True
    return False


def _order(first: float | None, second: float | None) -> int | None:
    return None if first is None or second is None else (first > second) - (first < second)


def giveaways(cues: Sequence[Cue], outcomes: Sequence[int]) -> set[str]:
    """Alone, or in a pair: two scores of a match, or a winner's name beside a team's."""
    found = {
        cue.name
        for cue in cues
        if settles(cue.texts, outcomes)
        or _flag_settles(cue.texts, outcomes)
        or (cue.numbers and _threshold_settles(cue.numbers, outcomes))
    }
    for first, second in combinations([cue for cue in cues if cue.name not in found], 2):
        if first.numbers and second.numbers:
            if settles(map(_order, first.numbers, second.numbers), outcomes):
                found |= {first.name, second.name}
        elif settles(map(str.__eq__, first.texts, second.texts), outcomes):
            found.add(second.name)
    return found
