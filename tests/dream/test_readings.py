import re

import pytest
from hypothesis import given

from cardrites import InvalidArgument, Record, bots, dream, play_out, tarot
from tests.support.helpers import dream_games, records


def test_every_card_has_a_meaning_of_its_own():
    assert len({dream.meaning(card) for card in tarot.DECK}) == 78
    assert dream.meaning("the fool") == dream.meaning(tarot.DECK[0])


def test_a_bridge_is_past_present_and_future_and_curses_weigh():
    me = dream.Layout(hand="M5 ? ? ?", bridge="10W 9C [6S]", curses="4C")
    state = dream.reveal(dream.position([me, dream.Layout()], seed=1), 2)
    state = dream.discard(state, "M5")
    assert state.outcome.ending == "vision"
    reading = dream.reading(dream.view(state, None), 0)
    places = [omen.place.lower() for omen in reading.bridge]
    assert all(
        word in place for word, place in zip(["past", "present", "future"], places, strict=True)
    )
    assert [str(omen.card) for omen in reading.bridge + reading.curses] == ["10W", "9C", "6S", "4C"]
    assert dream.meaning("4C") in str(reading)


@given(records(dream_games))
def test_any_final_bridge_is_read_whole(record):
    for number, seat in enumerate(record.state.seats):
        reading = dream.reading(dream.view(record.state, None), number)
        read = [(omen.card, not omen.remark) for omen in reading.bridge]
        assert read == [(entry.card, entry.face_up) for entry in seat.bridge]
        assert tuple(omen.card for omen in reading.curses) == seat.curses
        assert reading.opening


def test_a_game_in_progress_has_no_reading():
    with pytest.raises(InvalidArgument, match="when the game is over"):
        dream.reading(dream.view(dream.new_game(), 0), 0)


def test_the_reading_names_mind_body_and_spirit_and_closes_on_the_whole_game():
    me = dream.Layout(hand="M5 ? ?", bridge="KC [QC]", curses="4C", discard="2C 3C 5C", size=2)
    record = Record(dream.Game(), position=dream.position([me, dream.Layout()], seed=1))
    with pytest.raises(InvalidArgument, match="when the game is over"):
        dream.write_entry(record, "response", "Too soon.")
    record = (
        dream.write_entry(record, "question", "<Shall> I go?").apply("reveal 1").apply("discard M5")
    )
    record = dream.write_entry(record, "response", "I will.")
    view = dream.view(record.state, None)
    closing = dream.reading(view, 0).closing
    assert all(
        part in closing for part in ("one bridge to carry", "You climbed", "Cups", "one weight")
    )
    places = [omen.place for omen in dream.reading(view, 1).bridge]
    assert [place.split()[-1] for place in places] == ["mind", "body", "spirit"]
    page = dream.journal(record, names={0: "Ada"}).html()
    assert (
        page.index("&lt;Shall&gt; I go?")
        < page.index('aria-label="King of Cups"')
        < page.index("I will.")
    )
    assert dream.journal(record).markdown().count("## The reading for seat") == 2


def test_backs_lie_behind_their_cards():
    sheets = dream.deck_sheets(backs=True).split('<svg class="sheet"')[1:]
    assert len(sheets) == 18
    # The last sheet has seven cards, so its last row's one back is on the right.
    assert "translate(504 704)" in sheets[-1]
    assert "translate(0 704)" not in sheets[-1]


def test_a_journal_takes_a_name_for_each_seat():
    book = dream.journal(play_out(dream.Game(), bots.random, seed=3), names=["Ada", "Ben"])
    assert re.findall(r"## The reading for (\w+)", book.markdown()) == ["Ada", "Ben"]
