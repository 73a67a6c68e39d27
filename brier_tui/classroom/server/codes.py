"""Join codes and resume codes: making them, reading them as typed, and slowing guesses."""

import asyncio
import hashlib
import secrets
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from brier_tui.classroom import limits

# Crockford's base 32: five bits a character, and none that look alike.
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_AS_MEANT = str.maketrans("OIL", "011")
JOIN_BITS, RESUME_BITS = 40, 80

Found = TypeVar("Found")


def new_code(bits: int) -> str:
    groups = ("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(bits // 20))
    return "-".join(groups)


def digest(typed: str) -> str:
    """The same whatever the case, spaces and dashes. A random code needs no salt or stretching."""
    bare = "".join(filter(str.isalnum, typed.upper().translate(_AS_MEANT)))
    return hashlib.sha256(bare.encode()).hexdigest()


class Throttle:
    """After a wrong guess, the next from that address waits its turn. Nobody is locked out.

    A right guess waits too, or a guesser could take a moment's silence for a no.
    """

    def __init__(self) -> None:
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def guess(self, address: str, check: Callable[[], Found | None]) -> Found | None:
        turn = self._turns.setdefault(address, asyncio.Lock())
        await turn.acquire()
        found = None
        try:
            found = check()
            return found
        finally:
            # A timer holds the turn, so that hanging up does not shorten the wait.
            delay = 0 if found else limits.WRONG_CODE_SECONDS
            asyncio.get_running_loop().call_later(delay, turn.release)
