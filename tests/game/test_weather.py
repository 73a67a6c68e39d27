"""The shipped deck and its rivals."""

from datetime import date, timedelta
from fractions import Fraction

from brier_tui.learning.game.weather import deck_of, recorded_days, weather_deck

DECK = weather_deck()
CARDS = {card.name: card for card in DECK.cards}


def test_the_record_has_every_day_of_four_years_in_both_cities():
    dates = [str(date(2012, 1, 1) + timedelta(days)) for days in range(1461)]
    expected = [(place, day) for place in ("Seattle", "New York") for day in dates]
    assert [(day.place, day.date) for day in recorded_days()] == expected


def test_a_card_shows_the_three_days_before_it():
    card = CARDS["Seattle 2014-01-08"]
    assert card.face.cues.rows == (
        ("3 days ago", "0.0", "8.3", "-0.5"),
        ("2 days ago", "0.3", "7.8", "-0.5"),
        ("yesterday", "12.2", "8.3", "5.0"),
    )
    assert (card.outcome, card.story) == (1, "9.7 mm fell on 8 January 2014.")


def test_the_rivals_are_frequencies_of_2012_and_2013():
    # Counted with awk: in Seattle it rained on 37 of 59 January days, on 225 of 327 days after a
    # wet one, and on 163 of the 221 of those that fell from November to April.
    assert CARDS["Seattle 2014-01-08"].rivals == tuple(Fraction(p, 100) for p in (63, 69, 74))


def test_later_years_change_neither_a_rival_nor_any_face_through_an_outcome():
    def turned(day):
        played = f"{day.place} {day.date}" in CARDS
        return day._replace(rain="0.0" if day.wet else "5.0") if played else day

    other = deck_of(map(turned, recorded_days()))
    assert len(DECK.cards) == 364
    assert {card.name[-10:-6] for card in DECK.cards} == {"2014", "2015"}
    for card, twin in zip(DECK.cards, other.cards, strict=True):
        assert (twin.face, twin.rivals, twin.outcome) == (card.face, card.rivals, 1 - card.outcome)


def test_no_card_repeats_until_the_deck_is_used_up():
    laps = [[DECK.dealt("7", lap * 364 + at).name for at in range(364)] for lap in (0, 1)]
    assert sorted(laps[0]) == sorted(laps[1]) == sorted(CARDS)
    assert laps[0] != laps[1]
