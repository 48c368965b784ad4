import functools

import pytest

from cardrites import BotError, InvalidArgument, Outcome, bots, dream, play_out, starmaker


def first(view, actions, rng):
    return actions[0]


@pytest.mark.parametrize("game", [dream.Game(2), starmaker.Game()], ids=repr)
def test_a_seed_decides_the_game_and_no_bot_changes_the_deal(game):
    record = play_out(game, bots.random, seed=7)
    assert record == play_out(game, [bots.random] * game.players, seed="7")
    assert record.state.outcome is not None
    other = play_out(game, first, seed=7)
    assert other.actions != record.actions
    assert next(other.replay()) == next(record.replay()) == game.new(7)


@pytest.mark.parametrize("game", [dream.Game(3), starmaker.Game()], ids=repr)
def test_the_random_bot_plays_the_same_game_without_a_view(game, monkeypatch):
    @functools.wraps(bots.random)
    def wrapped(view, actions, rng):
        assert view is not None
        return bots.random(view, actions, rng)

    expected = play_out(game, wrapped, seed=1)
    monkeypatch.setattr(type(game), "view", lambda *_: pytest.fail("a view was made"))
    assert play_out(game, bots.random, seed=1) == expected


def test_a_bot_gets_its_own_view_and_its_own_generator():
    rolls = {0: [], 1: []}

    def spy(view, actions, rng):
        assert type(view) is dream.View
        assert view.seat == view.to_act
        rolls[view.seat].append(rng.random())
        return str(actions[0])

    def wasteful(view, actions, rng):
        rng.getrandbits(999)
        return actions[0]

    play_out(dream.Game(2), spy, seed=1)
    both, rolls[0] = rolls[0], []
    play_out(dream.Game(2), [spy, wasteful], seed=1)
    assert rolls[0] == both
    assert not set(both) & set(rolls[1])


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (lambda *_: 1 / 0, "<lambda> in seat 1, after 1 action, raised ZeroDivisionError"),
        (lambda *_: dream.Reveal(0), "chose <reveal 0>, which is not a legal action"),
        (lambda *_: None, "chose None"),
    ],
)
def test_a_bots_fault_carries_the_record_so_far(bot, message):
    with pytest.raises(BotError, match=message) as caught:
        play_out(dream.Game(2), [first, bot], seed=1)
    assert len(caught.value.record.actions) == 1


def test_the_bots_must_fit_the_seats():
    with pytest.raises(InvalidArgument, match="has 3 seats, but was given 2 bots"):
        play_out(dream.Game(3), [first, first])
    with pytest.raises(InvalidArgument, match="'random' is not a bot"):
        play_out(starmaker.Game(), ["random"])


def test_an_outcome_can_hold_points_or_a_partnerships_win():
    assert Outcome("scored", [2, 0], [30, -30, 30, -30]).winners == (0, 2)
    assert Outcome.shared("won", [1, 3], 4).payoffs == (0, 0.5, 0, 0.5)
    with pytest.raises(InvalidArgument, match="a winner must be from 0 to 3"):
        Outcome.shared("won", [4], 4)


def test_events_are_told_with_the_hosts_names():
    event = dream.Cursed(0, dream.LADDER[0], 1)
    assert str(event) == "Seat 0 cursed seat 1 with the Fool (M0)."
    assert event.tell(["you", "Ada"]) == "You cursed Ada with the Fool (M0)."
    assert starmaker.Departed(()).tell(["Ada"]) == "Ada departed."
    with pytest.raises(InvalidArgument, match="seat 1 is not among 1 name"):
        event.tell(["Ada"])


def test_a_faulty_bot_is_named_by_its_function_or_its_class():
    def idle(view, actions, rng):
        pass

    class Sleeper:
        __call__ = staticmethod(idle)

    for bot, name in ((idle, "idle"), (Sleeper(), "Sleeper")):
        with pytest.raises(BotError) as caught:
            play_out(dream.Game(), {"a": bots.random, "b": bot})
        fault = "chose None, which is not a legal action"
        assert str(caught.value) == f"the bot {name} in seat 1, after 1 action, {fault}"


def test_winners_are_seats_and_may_be_given_as_a_set():
    assert Outcome("tied", {1, 0}, [0.5, 0.5]).winners == (0, 1)
    with pytest.raises(InvalidArgument, match=r"^a winner must be at least 0, not -1"):
        Outcome("won", [-1], [1])
