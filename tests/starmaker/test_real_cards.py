"""A journey with real decks, in which each card is named."""

import pickle

import pytest
from hypothesis import given

from cardrites import FormatError, IllegalAction, Record, starmaker
from tests.support.helpers import fewer, records, starmaker_games, text


def turned_up(before, after):
    """Read the cards off a real table, for which another game stands in."""
    if before is None or after.world != before.world:
        return after.world
    drawn = set(after.hand) - set(before.hand)
    return [*drawn] or [card for card in (after.crisis, after.companion, after.final) if card]


@fewer(4)
@given(records(starmaker_games))
def test_naming_the_cards_of_any_journey_plays_that_journey(real):
    first, *states = real.replay()
    record = starmaker.name_cards(Record(real.game, "stand-ins"), first.world)
    for before, action, after in zip(real.replay(), real.actions, states, strict=False):
        record = record.apply(action)
        if count := starmaker.cards_to_name(record):
            cards = turned_up(before, after)
            assert count == len(cards)
            record = starmaker.name_cards(record, cards)
        assert starmaker.view(record.state) == starmaker.view(after)
        assert starmaker.cards_to_name(record) == 0
    assert starmaker.from_json(starmaker.State, starmaker.to_json(record.state)) == record.state
    assert record.actions == real.actions
    assert starmaker.journal(record) == starmaker.journal(real)
    assert Record.loads(record.dumps(), starmaker.Game) == record


START = starmaker.name_cards(Record(starmaker.Game(), 1), "2C 3C 4C 5C 6C")
DRAWN = starmaker.name_cards(starmaker.write_answer(START, 1, "Words."), "eight of hearts")


def test_a_naming_is_a_line_that_is_no_action_is_in_the_checksum_and_can_be_undone():
    assert DRAWN.lines == ("! world 2C 3C 4C 5C 6C", "! draw 8H", "answer")
    assert START.dumps().startswith("cardrites record 2\n")
    assert pickle.loads(pickle.dumps(DRAWN)) == DRAWN
    with pytest.raises(FormatError, match="not as it was saved"):
        Record.loads(DRAWN.dumps().replace("draw 8H", "draw 2H"), starmaker.Game)
    assert Record.loads(DRAWN.dumps().replace("! draw 8H", " !DRAW 8h"), starmaker.Game) == DRAWN
    assert DRAWN.undo(2).lines == START.lines
    assert START.note("Kept.").undo() == Record(starmaker.Game(), 1).note("Kept.")
    assert starmaker.view(DRAWN.undo().state) == starmaker.view(START.state)
    with pytest.raises(IllegalAction, match="'!' is no action"):
        START.apply("! draw 8H")


def test_naming_again_corrects_a_slip_and_keeps_the_writing():
    mended = starmaker.name_cards(DRAWN, "2H")
    assert (mended.lines[1:], mended.notes) == (("! draw 2H", "answer"), DRAWN.notes)


@pytest.mark.parametrize(
    ("actions", "cards", "reason"),
    [
        ("answer", "8H", "8H can't come now: it is in your hand"),
        ("answer", "KS", "it is not one of your cards. The next card is one of AC 8C"),
        ("face", "KS 2D", "2D can't come now: it is in the Draw stack"),
        ("face", "KS KS", "KS is named twice"),
        ("face", "KS", "name two cards for the challenges, not 1"),
        ("face", "KS RJ", "uses no jokers"),
        ("face", "KS 7X", "not a playing card"),
        ("face depart", "AS 2S 3S 4S 6C", "6C can't come now: it has already been seen"),
        ("face depart face", "KS 8H", "it is in the Discard stack"),
    ],
)
def test_a_card_that_cannot_be_there_is_refused_with_the_reason(actions, cards, reason):
    record = DRAWN
    for action in actions.split():
        record = record.apply(action)
    with pytest.raises(IllegalAction, match=reason):
        starmaker.name_cards(record, cards)


def test_only_the_top_layer_can_be_drawn_from():
    state = starmaker.position(visit=1, draw="8H 2H | AH 8D 2D AD", seed=1)
    with pytest.raises(IllegalAction, match=r"later shuffle\. The next card is one of 2H 8H$"):
        starmaker.name_cards(Record(starmaker.Game(), position=state).apply("answer"), "AH")
    with pytest.raises(IllegalAction, match="the world can't be turned up next"):
        DRAWN.intervene(f"world {text(state.world)}")


@pytest.mark.parametrize("mark", [starmaker.with_real_cards, lambda record: record])
def test_a_journal_shows_no_world_that_has_yet_to_be_named(mark):
    record = starmaker.name_cards(mark(Record(starmaker.Game(), 1)), "2C 3C 4C 5C 6C")
    record = starmaker.name_cards(record.apply("face"), "KS KC").apply("depart")
    assert [len(chapter.scene.prompts) for chapter in starmaker.journal(record).chapters] == [5, 0]
    named = starmaker.journal(starmaker.name_cards(record, "AS 2S 3S 4S 5S"))
    assert str(named.chapters[1].scene.prompts[0].card) == "AS"
