"""The one route for every action: a stack of activities, and the keys that work in all of them."""

import os
from collections.abc import Callable
from typing import Protocol

from brier_tui.errors import UserError
from brier_tui.pages.keys import KEYS, action_for
from brier_tui.pages.model import Action, Page
from brier_tui.trainer.activity import Activity, Leave
from brier_tui.trainer.reference import Glossary, Help

THEMES = {"dark": "dark", "light": "light", "mono": "no colour", "ascii": "ASCII only"}
_ARROW_OF_FINAL = {"A": "up", "B": "down", "C": "right", "D": "left"}
_OVERLAYS: dict[str, type[Activity]] = {"help": Help, "glossary": Glossary}


class Settings(Protocol):
    def setting(self, name: str) -> str | None: ...

    def remember(self, name: str, value: str) -> None: ...

    def unsaved(self) -> str:
        """Why the latest changes are not on disk, or nothing if they are."""


class Shell:
    # Whether Ctrl+Z has a shell to return to.
    may_suspend = True

    def __init__(self, *activities: Activity, settings: Settings | None = None) -> None:
        self.stack = list(activities)
        self.settings = settings
        self.finished = False
        self.notice = ""
        saved = settings.setting("theme") if settings else None
        self.theme = saved if saved in THEMES else "mono" if os.environ.get("NO_COLOR") else "dark"
        self._last_keys = ("", "")
        self._before_escape = list(activities)

    def attach(self, redraw: Callable[[], None]) -> None:
        """Called inside the front end's event loop, for shells that also hear from elsewhere."""

    def page(self) -> Page:
        page = self.stack[-1].page()
        notice = self.notice or (self.settings and self.settings.unsaved()) or page.notice
        return page._replace(notice=notice, typing=self.stack[-1].typing)

    def press(self, key: str) -> None:
        """Take a key, given as its character or by name."""
        if self._last_keys == ("escape", "[") and key in _ARROW_OF_FINAL:
            # Lag split an arrow key in three, and its first byte was taken for Esc.
            self.stack, key = self._before_escape, _ARROW_OF_FINAL[key]
        elif key == "escape":
            self._before_escape = list(self.stack)
        self._last_keys = (self._last_keys[1], key)
        if action := action_for(key, self.stack[-1].typing):
            self.act(action)

    def act(self, action: Action) -> None:
        if self.finished:
            return
        self.notice = ""
        try:
            self.go(self._outcome(action))
        except UserError as error:
            self.notice = str(error)

    def _outcome(self, action: Action) -> Activity | Leave | None:
        if action.name == "quit":
            return Leave.QUIT
        if action.name == "back":
            return Leave.BACK
        if action.name == "theme":
            self._next_theme()
            return None
        if overlay := _OVERLAYS.get(action.name):
            if isinstance(self.stack[-1], overlay):
                return Leave.BACK
            if isinstance(self.stack[-1], tuple(_OVERLAYS.values())):
                self.stack.pop()
            keys = next((below.keys for below in reversed(self.stack) if below.keys), KEYS)
            return Help(keys) if overlay is Help else Glossary()
        return self.stack[-1].handle(action)

    def go(self, outcome: Activity | Leave | None) -> None:
        if outcome is None:
            return
        self.stack[-1].save()
        if outcome is Leave.QUIT:
            self.finished = True
        elif isinstance(outcome, Activity):
            self.stack.append(outcome)
        elif len(self.stack) > 1:
            self.stack.pop()
            self.stack[-1].resume()

    def _next_theme(self) -> None:
        names = list(THEMES)
        self.theme = names[(names.index(self.theme) + 1) % len(names)]
        self.notice = f"Theme: {THEMES[self.theme]}. Press t for the next."
        if self.settings:
            self.settings.remember("theme", self.theme)

    def close(self) -> None:
        """Keep the user's work, however the session ends."""
        if not self.finished:
            self.go(Leave.QUIT)
