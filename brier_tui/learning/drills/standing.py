"""Where a learner stands. Home reads this at every launch, so it imports no drill or scheduler."""

from typing import NamedTuple

from brier_tui.learning.mistakes import MISTAKES

LEVELS = (1, 2, 3)
# After a mistake, this many drills that expose it must be passed cleanly.
COMEBACKS = 2

TOOK_SAMPLE_FOR_TRUTH, TRUSTED_POOLED_REL, SCORED_ON_FITTED_CASES = _OF_JUDGEMENT = (
    "took-sample-for-truth",
    "trusted-pooled-rel",
    "scored-on-fitted-cases",
)
DRILLED_MISTAKES = frozenset((*MISTAKES, *_OF_JUDGEMENT))


class Standing(NamedTuple):
    """One skill. `memory` is the scheduler's card, and `clean` counts passes with no help or slip.

    It is `mastered` from a clean pass at the top level until the next miss.
    """

    level: int = LEVELS[0]
    mastered: bool = False
    due: float = 0
    memory: str = ""
    tried: int = 0
    clean: int = 0

    def is_due(self, now: float) -> bool:
        return bool(self.tried) and self.due <= now

    def is_solid(self, now: float) -> bool:
        return self.mastered and not self.is_due(now)


class Habit(NamedTuple):
    """A named mistake: how often it was made, and how many of its comebacks are still `owed`."""

    mistake: str
    made: int
    owed: int


def mistake_label(mistake: str) -> str:
    """Words that follow "you". A lesson's own mistake has only its id to go by."""
    return MISTAKES[mistake].label if mistake in MISTAKES else mistake.replace("-", " ")
