"""Playing the forecasting game alone, and reading one's own audit."""

from collections.abc import Sequence
from fractions import Fraction

from brier_tui.errors import UserError
from brier_tui.learning.game.audit_view import audit_page
from brier_tui.learning.game.card_view import asking_page, reveal_page
from brier_tui.learning.game.deck import Deck, Play
from brier_tui.learning.game.entry import ChanceEntry
from brier_tui.pages.model import Action, Hint, Note, Page
from brier_tui.pages.text import counted
from brier_tui.progress.forecasts import ForecastLog
from brier_tui.progress.store import Progress
from brier_tui.trainer.activity import Activity, Leave

_ONWARD = ("enter", "next", "choose")
_ELSEWHERE = (Hint("values", "audit"), Hint("hint", "about"), Hint("back"), Hint("help"))


class Game(Activity):
    def __init__(self, progress: Progress, deck: Deck) -> None:
        self.deck, self.log, self.seed = deck, ForecastLog(progress, deck), progress.seed()
        self.plays: list[Play] = []
        self._deal(0)

    def _deal(self, number: int) -> None:
        """Go on from this place in the deal, or from wherever another copy has got to."""
        self.number = max(number, self.log.count())
        self.round, self.place = divmod(self.number, self.deck.round_size)
        if self.number > number or not self.place:
            self.plays = self.log.plays(self.number - self.place, self.number)
        self.card = self.deck.dealt(self.seed, self.number)
        self.entry = ChanceEntry()
        self.locked: Fraction | None = None
        self.remark = ""
        if self.number and not self.number % len(self.deck.cards):
            self.remark = "You have played every card, so the deck is shuffled and starts again."

    @property
    def _ends_round(self) -> bool:
        return self.place + 1 == self.deck.round_size

    def page(self) -> Page:
        extra = [Note(self.remark, "warn")] * bool(self.remark)
        if self.locked is None:
            page = asking_page(self.deck, self.card.face, self.entry, self.plays)
        else:
            then = "audits the round" if self._ends_round else "deals the next card"
            extra = extra or [Note(f"Enter {then}.", "dim")]
            onward = Hint("enter", "audit the round" if self._ends_round else "next card")
            page = reveal_page(self.deck, self.card, self.locked, self.plays)
            page = page._replace(hints=(onward,))
        assert page.form
        return page._replace(
            form=page.form._replace(notes=(*page.form.notes, *extra)),
            status=f"round {self.round + 1} · card {self.place + 1} of {self.deck.round_size}",
            hints=(*page.hints, *_ELSEWHERE),
        )

    def handle(self, action: Action) -> Activity | None:
        if action.name == "values":
            return self._audit(whole=True)
        if action.name == "hint":
            return AboutDeck(self.deck)
        if self.locked is None:
            self.entry = self.entry.after(action)
            if action.name == "enter" and (chance := self.entry.chance) is not None:
                self._lock(chance)
        elif action.name in _ONWARD:
            audit = self._audit(whole=False) if self._ends_round else None
            self._deal(self.number + 1)
            return audit
        return None

    def _lock(self, chance: Fraction) -> None:
        play = self.log.lock(self.number, self.card, chance)
        self.plays.append(play)
        self.locked, self.remark = play.forecast, ""
        if play.forecast != chance:
            self.remark = "You had forecast this card in another window, and that forecast stands."

    def _audit(self, whole: bool) -> "OwnAudit":
        size, latest, number = self.deck.round_size, list(self.plays), self.round
        if not latest and number:
            number -= 1
            latest = self.log.plays(number * size, self.number)
        if not latest:
            raise UserError("There is nothing to audit yet: forecast a card first.")
        return OwnAudit(self.log, number, latest, whole)


class AboutDeck(Activity):
    def __init__(self, deck: Deck) -> None:
        self.deck = deck

    def page(self) -> Page:
        hints = (Hint("enter", "play on"), Hint("back"), Hint("help"))
        status = counted(len(self.deck.cards), "card")
        return Page("About this deck", status, self.deck.about, hints=hints, dialog=True)

    def handle(self, action: Action) -> Leave | None:
        return Leave.BACK if action.name in (*_ONWARD, "hint") else None


class OwnAudit(Activity):
    """One round, or with `whole` all rounds up to it."""

    def __init__(self, log: ForecastLog, round: int, plays: Sequence[Play], whole: bool) -> None:
        self.log, self.round, self.plays = log, round, plays
        self.whole = whole and round > 0
        self._pages: dict[bool, Page] = {}

    def page(self) -> Page:
        if self.whole not in self._pages:
            self._pages[self.whole] = self._built()
        return self._pages[self.whole]

    def _built(self) -> Page:
        deck = self.log.deck
        earlier = self.log.plays(0, self.round * deck.round_size) if self.whole else []
        plays, this_round = [*earlier, *self.plays], f"round {self.round + 1}"
        repeats = len(plays) - len(deck.cards)
        other = [Hint("values", this_round if self.whole else "all rounds")] * (self.round > 0)
        return audit_page(deck, plays)._replace(
            title=f"Your audit · {'all rounds' if self.whole else this_round}",
            status=counted(len(plays), "card") + f", {repeats:,} seen before" * (repeats > 0),
            hints=(Hint("enter", "play on"), *other, Hint("glossary"), Hint("back"), Hint("help")),
        )

    def handle(self, action: Action) -> Leave | None:
        if action.name in ("values", "next_field", "left", "right"):
            self.whole = not self.whole and self.round > 0
        return Leave.BACK if action.name in _ONWARD else None
