"""A learner's part in the room's forecasting round."""

from fractions import Fraction

from brier_tui.classroom.messages import Ballot, Event
from brier_tui.classroom.rounds import card_at, forecast_in, revealed_count
from brier_tui.classroom.seat.account import Account
from brier_tui.learning.game.audit_view import audit_page
from brier_tui.learning.game.card_view import asking_page, reveal_page
from brier_tui.learning.game.deck import Play
from brier_tui.learning.game.entry import ChanceEntry, percent
from brier_tui.learning.game.weather import weather_deck
from brier_tui.pages.model import Action, Form, Hint, Note, Page
from brier_tui.progress.forecasts import ForecastLog
from brier_tui.trainer.activity import Activity
from brier_tui.trainer.learner import Learner


class Round(Activity):
    def __init__(self, learner: Learner, account: Account, event: Event) -> None:
        self.account, self.event, self.deck = account, event, weather_deck()
        self.log = ForecastLog(learner.progress, self.deck._replace(id=f"room {event['serial']}"))
        self.entry = ChanceEntry()
        self._plays: dict[int, Play] = {}
        self._audit: Page | None = None
        self.keep_up(event)

    def _said(self, stage: int) -> Fraction | None:
        ballot = self.account.direction["ballots"][stage]
        return forecast_in(ballot) if ballot else None

    def keep_up(self, event: Event) -> None:
        """A forecast is logged only once revealed, since the log is exported with its outcome."""
        if event["stage"] != self.event["stage"]:
            self.entry = ChanceEntry()
        self.event = event
        for stage in range(revealed_count(event)):
            if stage not in self._plays and (said := self._said(stage)) is not None:
                self._plays[stage] = self.log.lock(stage, card_at(event, stage), said)

    def _body(self) -> Page:
        event, plays = self.event, list(self._plays.values())
        card, said = card_at(event, event["stage"]), self._said(event["stage"])
        standing = self.account.direction["standing"]
        if event["phase"] == "over" and plays:
            self._audit = self._audit or audit_page(self.deck, plays)
            return self._audit._replace(prose=(standing, *self._audit.prose))
        if event["phase"] != "open":
            page = reveal_page(self.deck, card, said, plays)
            notes = (*page.form.notes, Note(standing, "accent")) if page.form else ()
            return page._replace(form=page.form and page.form._replace(notes=notes))
        if said is None:
            return asking_page(self.deck, card.face, self.entry, plays)
        locked = Note(f"Locked at {percent(said)}. The facilitator reveals the day.", "accent")
        shown = ChanceEntry().after(Action("type", percent(said)))
        page = asking_page(self.deck, card.face, shown, plays)
        return page._replace(form=Form("Your forecast", notes=(locked,), room=3), hints=())

    def page(self) -> Page:
        page, event = self._body(), self.event
        card = f"card {event['stage'] + 1} of {len(event['cards'])}"
        return page._replace(
            title=f"Room round · {'your audit' if self._audit else card}",
            status=f"you are {self.account.direction['alias']}",
            hints=(*page.hints, Hint("back"), Hint("help")),
        )

    def handle(self, action: Action) -> None:
        event = self.event
        if event["phase"] == "open" and self._said(event["stage"]) is None:
            self.entry = self.entry.after(action)
            if action.name == "enter" and (chance := self.entry.chance) is not None:
                ballot = Ballot(answers=[str(chance)], marks=[], mistakes=[])
                self.account.link.ask("cast", event["serial"], event["stage"], ballot)
