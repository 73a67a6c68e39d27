"""Finding out which learner has called. No process is started for them until that is known."""

import secrets
from functools import partial

from brier_tui.classroom import limits
from brier_tui.classroom.server.client import Client
from brier_tui.classroom.server.codes import digest
from brier_tui.classroom.server.room import Room
from brier_tui.classroom.server.roster import Caller, Member
from brier_tui.errors import UserError

NEWCOMER = "newcomer"
_MOST_LISTED = 8


class Lobby:
    """Without `may_join`, as for an export, only a learner who is already known will do."""

    def __init__(self, room: Room, client: Client, caller: Caller, may_join: bool) -> None:
        self.room, self.client, self.caller, self.may_join = room, client, caller, may_join

    async def identify(self) -> str:
        """A learner's id, or NEWCOMER for someone who may be enrolled."""
        roster = self.room.roster
        if known := roster.known_as(self.caller):
            return known
        sharing = roster.sharing(self.caller.key)[:_MOST_LISTED]
        if sharing and (chosen := await self._choose(sharing)):
            return chosen
        if self.may_join and not self.room.join_code:
            return NEWCOMER
        return await self._ask_for_code()

    async def _choose(self, sharing: list[Member]) -> str | None:
        other = f"Start anew as {self.caller.login}" if self.may_join else "Give a resume code"
        choices: dict[str, str | None] = {}
        self.client.say("This machine's key has been used here under another name.")
        for number, member in enumerate([*sharing, None], 1):
            choices[str(number)] = member.id if member else None
            self.client.say(f"  {number}  {f'Continue as {member.name}' if member else other}")
        for _ in range(limits.TRIES):
            if (reply := await self.client.ask("Type a number: ")) in choices:
                return choices[reply]
        raise UserError("That was none of the numbers. Connect again to choose.")

    def _admitted_by(self, typed: str) -> str | None:
        if self.may_join and secrets.compare_digest(digest(typed), digest(self.room.join_code)):
            return NEWCOMER
        return self.room.roster.with_code(typed)

    async def _ask_for_code(self) -> str:
        prompt = "Join code, or your resume code: " if self.may_join else "Your resume code: "
        for _ in range(limits.TRIES):
            check = partial(self._admitted_by, await self.client.ask(prompt))
            if found := await self.room.throttle.guess(self.caller.address, check):
                # Taking records home must not leave a borrowed machine able to open them.
                if found != NEWCOMER and self.may_join:
                    self.room.roster.bind(self.caller, found)
                return found
            self.client.say("That code is not right.")
        raise UserError("Ask the facilitator for the code, and connect again.")
