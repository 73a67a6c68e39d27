"""The forecasting round for the whole room."""

import re
from fractions import Fraction

import pytest

from brier_tui.classroom.records import ClassRecords
from brier_tui.classroom.rounds import card_at, standings
from brier_tui.classroom.server.agenda import Agenda
from brier_tui.errors import UserError
from brier_tui.learning.course import Course
from brier_tui.learning.game.weather import weather_deck
from tests.classroom.harness import LESSONS, eventually, new_key


def said(**forecasts):
    return {name: {"answers": [p], "marks": [], "mistakes": []} for name, p in forecasts.items()}


def test_people_are_ranked_only_on_the_same_cards():
    outcomes = [card.outcome for card in weather_deck().cards]
    wet, dry = outcomes.index(1), outcomes.index(0)
    event = {"cards": [wet, wet, dry, wet], "stage": 3, "phase": "open"}
    ballots = [
        said(ada="1", bob="1/2", cy="1/2"),
        said(),
        said(ada="0", bob="1/2", cy="1/2", late="1/5"),
        said(ada="0"),
    ]
    table = {standing.player: standing for standing in standings(event, ballots)}
    assert (table["ada"].rank, table["ada"].score, table["ada"].cards) == (1, 0, 2)
    assert table["bob"].score == Fraction(1, 4)
    assert table["bob"].rank == table["cy"].rank
    # The room said 2/3 on the wet day and 3/10 on the dry one.
    assert table["the room's mean"].score == Fraction(181, 1800)
    assert table["late"][1:5] == (None, Fraction(1, 25), 1, Fraction(9, 100))
    assert {table[rival].cards for rival in ("climatology", "persistence", "cue model")} == {2}
    assert list(table)[-1] == "late"


def test_a_forecast_is_locked_a_late_one_is_refused_and_cards_do_not_repeat():
    records = ClassRecords()
    agenda = Agenda(records, Course(LESSONS))
    dealt = []
    for _ in range(len(weather_deck().cards) // 20):
        agenda.start_round(20)
        dealt += agenda.plan["event"]["cards"]
    assert len(set(dealt)) == len(dealt) > 300
    event, ballot = agenda.plan["event"], said(ada="1/2")["ada"]
    agenda.cast("ada", event["serial"], 0, ballot)
    with pytest.raises(UserError, match="locked"):
        agenda.cast("ada", event["serial"], 0, ballot)
    for _ in ("revealed", "on the next card"):
        agenda.advance(event)
        with pytest.raises(UserError, match="too late"):
            agenda.cast("bob", event["serial"], 0, ballot)
    agenda.save()
    assert Agenda(records, Course(LESSONS)).ballots == [said(ada="1/2"), {}]


async def test_a_round_with_a_dropped_link_and_a_late_joiner(server, room, key_file, teacher_key):
    keys = {"ada": new_key(), "bob": new_key()}
    ada, bob = [await server.join(name, key=key) for name, key in keys.items()]
    room.choose("Start a forecasting round")
    room.choose("5 cards")
    event = room.console.plan["event"]
    truth = [card_at(event, stage) for stage in range(5)]
    for stage, card in enumerate(truth):
        for seat, typed in ((ada, "100" if card.outcome else "0"), (bob, "5")):
            await seat.sees(f"card {stage + 1} of 5")
            await seat.sees("Locked at", after=typed + "\r")
        if stage == 1:
            bob.connection.abort()
            bob = await server.join("bob", key=keys["bob"])
            await bob.sees("Locked at 50%", after="9\r")
        if stage == 4:
            assert "Locked at 30%" in server.run("cy", typed="3\n", key=key_file).stdout
            assert "room" not in server.run("cy", "export forecasts", key=key_file).stdout
            assert card.name not in server.run("x", "room export", key=teacher_key).stdout
        assert card.story not in room.text
        assert card.story not in ada.output.decode()
        assert card.story in room.press("enter")
        await ada.sees(card.story)
        await ada.sees("You rank 1 of 6")
        text = room.press("enter")
    assert re.search(rf"1 +{room.person('ada')['alias']} +0\.000", text)
    assert re.search(rf"{room.person('bob')['alias']} +0\.250", text)
    for player in ("the room's mean", "climatology", "persistence", "cue model"):
        assert player in text
    assert "1 missed a card: unranked" in text
    assert room.person("cy")["alias"] not in text
    await bob.sees("your audit")
    assert "Unranked, as you missed a card" in server.run("cy", key=key_file).stdout
    assert truth[4].name in server.run("cy", "export forecasts", key=key_file).stdout
    room.press("enter")
    await bob.sees("Course")


async def test_a_half_typed_plain_line_is_not_locked_on_the_next_card(server, room):
    seat = await server.join("cy", "plain", new_key())
    await seat.sees("Commands:")
    room.do("start_round", 5)
    await eventually(lambda: b"card 1 of 5" in seat.output)
    seat.send("9")
    await eventually(lambda: seat.output.endswith(b"9"))
    for _ in ("reveal", "deal"):
        room.do("advance", room.console.plan["event"])
    await eventually(lambda: b"card 2 of 5" in seat.output)
    await seat.sees("Locked at 30%", after="3\r")
