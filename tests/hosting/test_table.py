"""A table of people and bots."""

import itertools
import pickle
import random

import attrs
import pytest
from hypothesis import given

from cardrites import (
    FormatError,
    IllegalAction,
    InvalidArgument,
    Outcome,
    Record,
    Rng,
    bots,
    dream,
    starmaker,
)
from cardrites.hosting import Table
from examples.harbour import Harbour
from examples.whist import Whist
from tests.support import dream_tables
from tests.support.helpers import dream_games, fewer, records, seeds, texts

THREE = Table(Record(dream.Game(3), 3), ["Ada", "Ben", "Cleo"])


def first(table, seat):
    return table.choices(seat)[0].action


def opened(table):
    for seat in table.waiting_for:
        table = table.move(seat, first(table, seat))
    return table


def refusal(call, *arguments, **options):
    with pytest.raises(IllegalAction) as caught:
        call(*arguments, **options)
    return caught.value.code


@pytest.mark.parametrize("game", [dream.Game(4), starmaker.Game(), Whist(), Harbour()], ids=repr)
def test_a_person_is_asked_only_real_choices_and_hears_each_event_once(game):
    table = Table(Record(game, 1), ["Ada", *[bots.random] * (game.players - 1)])
    news = table.news(0)
    heard = list(news.events)
    while table.waiting_for:
        assert len(table.choices(0)) > 1
        table = table.move(0, str(first(table, 0)), at=news.point)
        assert Table.loads(table.dumps(), type(game)) == table
        news = table.news(0, news.point)
        heard += news.events
    assert table.record.state.outcome is not None
    assert tuple(heard) == table.news(0).events
    assert pickle.loads(pickle.dumps(table)) == table


def test_picks_are_taken_in_any_order_stay_secret_and_give_one_record():
    found = set()
    for order in itertools.permutations(range(3)):
        table = THREE
        for seat in order:
            assert seat in table.waiting_for
            table = Table.loads(
                table.move(seat, first(THREE, seat), at=THREE.point).dumps(), dream.Game
            )
        found.add(table.record)
    assert len(found) == 1
    one, other = (THREE.move(2, choice.action) for choice in THREE.choices(2)[:2])
    assert (one.view(0), one.news(0), one.waiting_for) == (other.view(0), other.news(0), (0, 1))
    assert one.undo(2).waiting_for == (0, 1, 2)
    with pytest.raises(FormatError, match="seat 1 can't have picked"):
        Table.loads(one.dumps().replace("early 2", "early 1"), dream.Game)


def test_a_repeated_or_stale_request_is_refused():
    early = THREE.move(2, first(THREE, 2))
    assert refusal(early.move, 2, first(THREE, 2), at=THREE.point) == "already_picked"
    assert refusal(THREE.move, 2, first(THREE, 1)) == "not_legal"
    assert (
        refusal(THREE.move(0, first(THREE, 0)).move, 0, first(THREE, 0), at=THREE.point) == "stale"
    )
    start = Table(starmaker.Game())
    answered = start.move(0, "answer", at=start.point)
    assert refusal(answered.move, 0, "answer", at=start.point) == "stale"
    undone = answered.undo(0, at=answered.point)
    assert refusal(undone.move, 0, "answer", at=start.point) == "stale"
    assert refusal(undone.move(0, "face").undo, 0, at=answered.point) == "stale"
    assert undone.news(0, answered.point).from_start


def test_a_seat_resigns_and_the_record_agrees():
    table = THREE.move(2, first(THREE, 2)).resign(0).resign(1)
    assert table.record.state.outcome.winners == table.view(None).outcome.winners == (2,)
    assert Record.loads(table.dumps(), dream.Game).state.outcome.winners == (2,)
    assert table.news(2).events[0].tell(table.names(2)) == "Ada resigned."
    assert refusal(Table(Whist(), ["a", "b", "c", "d"]).resign, 0) == "not_legal"


def mine(view, actions, rng):
    return actions[-1]


def test_a_seat_is_handed_to_a_bot_and_back():
    away = THREE.hand_over(0, mine)
    assert (away.record.actions, away.names()[0]) == ((THREE.choices(0)[-1].action,), "Ada")
    assert refusal(away.move, 0, "show M0") == "not_your_turn"
    with pytest.raises(FormatError, match="a bot of its own, 'mine'"):
        Table.loads(away.dumps(), dream.Game)
    back = opened(Table.loads(away.dumps(), dream.Game, bots=[mine]).hand_over(0, None))
    assert len(back.record.actions) == 3
    assert Table(dream.Game(3)).names(0) == ["you", "Nyx", "Iris"]


def test_between_people_an_undo_takes_back_only_ones_own_unseen_move_unless_the_host_allows():
    def table(**options):
        state = dream_tables.table({"hand": dream_tables.HAND, "bridge": "[AW] 2W 3W"}, {})
        return Table(Record(dream.Game(2, state.rules), position=state), ["Ada", "Ben"], **options)

    hidden, shown = table().move(0, "play 7W down"), table().move(0, "play 7W")
    assert hidden.undo(0).record == table().record
    assert refusal(hidden.undo, 1) == refusal(shown.undo, 0) == "undo_not_allowed"
    assert refusal(table().resign(0).undo, 0) == "undo_not_allowed"
    assert refusal(table().undo, 0) == "nothing_to_undo"
    allowed = Table.loads(table(allow_undo=True).move(0, "play 7W down").dumps(), dream.Game)
    assert allowed.undo(1).record == table().record


def alone(**seat):
    state = dream_tables.table(seat)
    return Table(Record(dream.Game(1, state.rules), position=state))


def test_a_choice_that_must_implode_is_marked_and_one_that_may_not_is_not():
    table = alone(hand="KW 2C 9C 4C", bridge="10W 9W")
    assert texts(c.action for c in table.choices(0) if c.warning) == [
        "play KW",
        "play 4C",
        "play 9C",
    ]
    assert str(table.hint(0)) == "play 2C: It can give you a vision of 21 this turn."
    # The Fool may lie under a dealt card, unless it has been seen.
    for hand, warning in [("KW 2C 9C 4C", ""), ("M0 2C 9C 4C", "You would implode.")]:
        choices = alone(hand=hand, bridge="[?] 10W PW").choices(0)
        assert [c.warning for c in choices if str(c.action) == "reveal 0"] == [warning]


@fewer(3)
@given(records(dream_games), seeds)
def test_a_marked_choice_implodes_whatever_is_hidden_and_marks_depend_on_the_view_alone(
    record, seed
):
    game, rng = record.game, random.Random(seed)
    for state in list(record.replay())[-5:-1]:
        seat = state.to_act
        twin = game.resample(game.view(state, seat), Rng(seed))
        if len(game.legal_actions(state)) == 1 or state.phase == "opening":
            continue
        one, other = (Table(Record(game, position=s), [""] * game.players) for s in (state, twin))
        assert one.choices(seat) == other.choices(seat)
        for choice, start in itertools.product(one.choices(seat), (state, twin)):
            after = game.apply(start, choice.action)
            fatal = choice.warning == "You would implode."
            while choice.warning and after.phase not in ("move", "over"):
                after = game.apply(after, rng.choice(game.legal_actions(after)))
            assert not fatal or after.seats[seat].imploded
            assert fatal or not choice.warning or after.phase == "over"


@pytest.mark.parametrize("game", [dream.Game(1), starmaker.Game(), Harbour(rounds=1)], ids=repr)
def test_every_hint_is_legal_and_gives_a_sentence(game):
    table = Table(Record(game, 2), ["Ada", *[bots.random] * (game.players - 1)])
    while table.waiting_for:
        hint = table.hint(0)
        assert hint.reason.endswith(".")
        table = table.move(0, hint.action)
    assert refusal(table.hint, 0) == "not_your_turn"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Table(dream.Game(), ["Ada"]), "needs 2 seats"),
        (lambda: Table(dream.Game(), "AB"), "needs 2 seats"),
        (lambda: Table(dream.Game(), ["Ada", 3]), "a person's name or a bot, not 3"),
        (lambda: Table(dream.Game(1), ["a" * 101]), "at most 100 characters"),
        (lambda: THREE.view(3), "seat must be from 0 to 2"),
        (lambda: THREE.news(0, "then"), "not a point"),
        (lambda: THREE.with_record(Record(dream.Game())), "this table plays"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(InvalidArgument, match=cause):
        call()


def heuristic(view, actions, rng):
    return actions[-1]


@pytest.mark.parametrize("bot", [heuristic, bots.ISMCTS(dream.Game(), iterations=3)])
def test_a_bot_of_your_own_is_never_taken_for_our_namesake(bot):
    start = Record(dream.Game(), 7)
    for table in Table(start, ["Ada", bot]), Table(start, ["Ada", "Ben"]).hand_over(1, bot):
        with pytest.raises(FormatError, match=r"a bot of its own, '\w+2': give it .* in bots="):
            Table.loads(table.dumps(), dream.Game)
        for mine in bot, [bot], {"mine": bot}:
            loaded = Table.loads(table.dumps(), dream.Game, bots=mine)
            assert loaded.move(0, "show M3") == table.move(0, "show M3")


def test_a_table_made_from_a_saved_record_keeps_its_people():
    table = Table(Record(dream.Game(3), 7), ["Ada", "Ben", bots.random]).move(1, "show AC")
    record = Record.loads(table.dumps(), dream.Game)
    assert Table(record) == table
    assert Table(record, ["Cy", "Di", "Ed"]).names() == ["Cy", "Di", "Ed"]


def test_a_table_refuses_a_record_of_another_deal():
    with pytest.raises(InvalidArgument, match="another deal"):
        Table(Record(dream.Game(), 7)).with_record(Record(dream.Game(), 8))


def test_nobody_resigns_from_star_maker():
    with pytest.raises(IllegalAction, match="nobody can resign") as refusal:
        Table(starmaker.Game()).resign(0)
    assert refusal.value.code == "not_legal"


@pytest.mark.parametrize(
    "name", ["<@123456789012345678>", "Lee, Jr.", "iPhoneGuy", 'a "b", c:d', '"Q"', "é" * 100]
)
def test_a_name_is_kept_as_it_was_given(name):
    table = Table(Record(dream.Game(), 7), [name, "Ben"]).move(0, "show M3").resign(1)
    names = Table.loads(table.dumps(), dream.Game).names(1)
    assert names == [name, "you"]
    picked, *_, ended = table.news(1).events
    assert picked.tell(names).startswith(f"{name} secretly picked")
    assert f". {name} won" in ended.tell(names)


def test_a_seat_that_a_person_has_held_still_counts_as_a_persons():
    table = Table(Record(dream.Game(), 7), ["Ada", "Ben"])
    for _ in range(8):
        table = table.move(seat := table.waiting_for[0], first(table, seat))
    assert table.waiting_for
    away = Table.loads(table.hand_over(1, bots.random).dumps(), dream.Game)
    assert refusal(away.undo, 0) == "undo_not_allowed"
    assert (away.people, away.is_alone(0)) == ((0,), False)


def test_withdrawing_a_pick_makes_no_other_seats_pick_stale():
    for withdrawer in (0, 2):
        picked = THREE.move(withdrawer, first(THREE, withdrawer))
        table = Table.loads(picked.undo(withdrawer, at=picked.point).dumps(), dream.Game)
        for seen in (THREE.point, picked.point):
            assert table.move(1, first(THREE, 1), at=seen).waiting_for == (0, 2)
            assert refusal(table.move, withdrawer, first(THREE, withdrawer), at=seen) == "stale"
        assert refusal(table.undo, withdrawer, at=picked.point) == "stale"


def test_a_pick_from_an_earlier_round_is_stale():
    table = start = Table(Record(Bids(), 1), ["Ada", "Ben"])
    for seat in (1, 0):
        table = table.move(seat, "1", at=start.point)
    assert table.waiting_for == (0, 1)
    for seat in (1, 0):
        assert refusal(table.move, seat, "1", at=start.point) == "stale"
    assert table.move(0, "2").move(1, "1", at=table.point).record.lines == ("1", "1", "2", "1")


@attrs.frozen
class Bidding:
    bids: tuple = ()

    @property
    def to_act(self):
        return None if self.outcome else len(self.bids) % 2

    @property
    def outcome(self):
        return Outcome.shared("over", [], 2) if len(self.bids) == 6 else None


@attrs.frozen
class Bids:
    """Three rounds of secret bids, with nothing between them."""

    name, players = "bids", 2

    def new(self, seed):
        return Bidding()

    def legal_actions(self, state):
        return () if state.outcome else (1, 2)

    def early_actions(self, state, seat):
        return self.legal_actions(state) if seat >= len(state.bids) % 2 else ()

    def apply(self, state, bid):
        return Bidding((*state.bids, bid))

    def view(self, state, seat):
        return state.bids[: len(state.bids) // 2 * 2]


@pytest.mark.parametrize("game", [dream.Game(3), starmaker.Game()], ids=repr)
def test_a_save_of_either_game_opens_without_its_name(game):
    table = Table(Record(game, 1))
    assert Table.restore(table.dumps().encode("utf-16")) == table
    with pytest.raises(FormatError, match=r"line 2: .* use Table\.loads"):
        Table.restore(Record(Whist()).dumps())


def test_none_seats_the_games_usual_bot():
    start = Record(dream.Game(3), 7)
    assert Table(start, [None, "Ada", "Ben"]) == Table(start, [dream.bots.heuristic, "Ada", "Ben"])
