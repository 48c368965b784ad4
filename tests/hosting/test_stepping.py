"""A table that its host steps, and a seat's page after each step."""

import pytest

from cardrites import BotError, IllegalAction, Record, bots, dream, starmaker
from cardrites.hosting import Table
from examples.harbour import Harbour
from examples.whist import Whist


def stepped(table, answer=lambda pending: None):
    while pending := table.pending:
        table = table.advance(answer(pending), at=table.point)
    return table


def elsewhere(pending):
    return pending.bot and str(pending.bot(pending.view, pending.actions, pending.rng))


@pytest.mark.parametrize("answer", [lambda pending: None, elsewhere])
@pytest.mark.parametrize("game", [dream.Game(4), starmaker.Game(), Harbour()], ids=repr)
def test_a_host_that_takes_each_step_gets_the_same_game(game, answer):
    seats = ["Ada", *[bots.random] * (game.players - 1)]
    followed, table = Table(Record(game, 1), seats), Table(Record(game, 1), seats, follow=False)
    while followed.waiting_for:
        followed = followed.move(0, followed.choices(0)[0].action)
    while (table := stepped(table, answer)).waiting_for:
        table = table.move(0, table.choices(0)[0].action)
        table = Table.loads(table.dumps(), type(game), follow=False)
    assert table.record == followed.record


def refusal(call, *arguments, **options):
    with pytest.raises(IllegalAction) as caught:
        call(*arguments, **options)
    return caught.value.code


def test_a_late_or_wrong_answer_is_refused():
    start = Table(Record(dream.Game(3), 7), follow=False)
    table = start.move(0, "show M3")
    assert (start.pending, table.pending.seat, table.pending.view) == (None, 1, table.view(1))
    assert refusal(start.advance) == "nothing_pending"
    assert refusal(table.advance, "show M3") == "not_in_hand"
    for later in (table.advance(), table.undo(0), table.hand_over(1, None)):
        assert refusal(later.advance, "show AC", at=table.point) == "stale"


def test_a_move_stands_though_the_next_bot_fails():
    table = Table(Record(dream.Game(), 7), ["Ada", lambda *_: 1 / 0], follow=False)
    table = table.move(0, "show M3")
    with pytest.raises(BotError):
        table.advance()
    assert table.hand_over(1, bots.random).advance().record.lines[0] == "show M3"


def test_a_seat_gets_its_page_after_each_step():
    start = Table(Record(dream.Game(3), 7))
    table = start.move(0, "show M3")
    pages = table.pages(0, start.point)
    assert [page.step for page in pages] == list(range(1, len(table.record.lines) + 1))
    assert pages[0].news == ("You secretly picked the Empress (M3) for the opening.",)
    assert sum((page.news for page in pages), ()) == table.page(0).news
    assert not any(page.offers or page.fields for page in pages)
    assert pages[-1].cards == table.page(0).cards
    assert table.pages(0, table.point) == ()


def test_a_departure_waits_for_the_player_only_where_the_host_steps():
    record = Record(starmaker.Game(), 1)
    assert Table(record).move(0, "face").record.lines == ("face", "depart")
    table = Table(record, follow=False).move(0, "face")
    assert (table.pending, table.waiting_for) == (None, (0,))
    assert table.choose(0, "travel on").undo(0).record.lines == ("face",)


def test_the_usual_opponent_repeats_and_does_a_fraction_of_a_full_searchs_work():
    class Counted(Whist):
        applied = 0

        def apply(self, state, card):
            Counted.applied += 1
            return super().apply(state, card)

    def one_round():
        table = Table(Record(Counted(), 1))
        return table.move(0, table.choices(0)[0].action).record.lines

    lines = one_round()
    # Each of the full search's 1,000 iterations would take about 50 steps.
    assert 3000 < Counted.applied < 8000 * (len(lines) - 1)
    assert one_round() == lines


def test_a_table_of_bots_does_not_follow_a_game_for_ever(monkeypatch):
    monkeypatch.setattr("cardrites.hosting.table.MOST_ACTIONS", 3)
    with pytest.raises(BotError, match="gone on for 3 actions"):
        Table(Record(dream.Game(), 7), [bots.random] * 2)


def forced_moves_asked(seats, follow):
    """Play whist, which has no guide. Count seat 0's forced moves that waited for its person."""
    table, asked = stepped(Table(Record(Whist(), 1), seats, follow=follow)), 0
    while table.waiting_for:
        (seat,) = table.waiting_for
        choices = table.choices(seat)
        asked += seat == 0 and len(choices) == 1
        table = stepped(table.move(seat, choices[0].action))
    states = [state for state in table.record.replay() if state.to_act == 0]
    return asked, sum(len(Whist().legal_actions(state)) == 1 for state in states)


@pytest.mark.parametrize("follow", [True, False])
def test_a_forced_move_waits_only_if_other_people_would_notice(follow):
    asked, forced = forced_moves_asked(["Ada", "Ben", bots.random, bots.random], follow)
    assert asked == forced > 0
    asked, forced = forced_moves_asked(["Ada", *[bots.random] * 3], follow)
    assert asked == 0 < forced
