import time

import pytest


class Clock:
    now = 1_800_000_000.0

    def wait(self, minutes=0, days=0):
        self.now += 60 * minutes + 86_400 * days


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = Clock()
    monkeypatch.setattr(time, "time", lambda: clock.now)
    return clock
