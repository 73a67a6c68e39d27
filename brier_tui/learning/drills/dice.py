"""Seeded draws that come out the same in every Python, which is promised of random() alone."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

Thing = TypeVar("Thing")


class Dice:
    def __init__(self, seed: str) -> None:
        self._draw = Random(seed).random

    def between(self, low: int, high: int) -> int:
        """Either end can come up."""
        return low + int(self._draw() * (high - low + 1))

    def pick(self, things: Sequence[Thing]) -> Thing:
        return things[self.between(0, len(things) - 1)]

    def shuffled(self, things: Iterable[Thing]) -> list[Thing]:
        return sorted(things, key=lambda _: self._draw())

    def rising(self, count: int, numbers: Iterable[int]) -> list[int]:
        """So many different ones of these numbers, in rising order."""
        return sorted(self.shuffled(numbers)[:count])
