"""A wrapper has all that its game has, less what it forbids."""

import attrs
import pytest

import cardrites
from cardrites import IllegalAction, InvalidArgument, Record, Wrapper, bots, dream, starmaker
from cardrites.hosting import Table
from cardrites.testing import check_game
from examples.attic import Attic
from examples.harbour import LIGHTHOUSE, Buy, Harbour
from examples.hearts import QUEEN_OF_SPADES, Hearts, Pass
from examples.no_curses import NoCurses

PROTOCOLS = [getattr(cardrites, name) for name in cardrites.__all__ if name.startswith("Supports")]


@attrs.frozen
class Thrifty(Wrapper):
    name = "thrifty harbour"
    game: Harbour = Harbour(rounds=3)
    most: int = 3

    def forbids(self, view, action):
        return "too dear" if isinstance(action, Buy) and action.card.cost > self.most else None


@attrs.frozen
class KeepTheQueen(Wrapper):
    name = "hearts with the queen kept"
    game: Hearts = Hearts(target=1)

    def forbids(self, view, action):
        return "keep her" if isinstance(action, Pass) and QUEEN_OF_SPADES in action.cards else None


def wrapped(inner):
    @attrs.frozen
    class Same(Wrapper):
        name = "same"
        game: object = inner

    return Same()


@pytest.mark.parametrize(
    "inner", [dream.Game(3), starmaker.Game(), Hearts(1), Harbour(), Attic(), Thrifty()], ids=repr
)
def test_no_feature_is_lost_and_none_is_pretended(inner):
    game = wrapped(inner)
    always = (cardrites.SupportsStep, cardrites.SupportsEarlyActions, cardrites.SupportsSettings)
    for protocol in (*PROTOCOLS, cardrites.ResamplingGame):
        assert isinstance(game, protocol) == (protocol in always or isinstance(inner, protocol))
    assert hasattr(game, "encoding") == hasattr(inner, "encoding")
    ours, theirs = (Table(Record(each, 1)) for each in (game, inner))
    assert ours.page(0).parts == theirs.page(0).parts
    assert ours.page(0).offers == theirs.page(0).offers
    record = cardrites.play_out(game, bots.random, seed=1)
    assert record.actions == cardrites.play_out(inner, bots.random, seed=1).actions
    assert Record.loads(record.dumps(), type(game)) == record
    text = cardrites.to_json(game, record.state)
    assert '"game":"same"' in text
    assert cardrites.from_json(game, type(record.state), text) == record.state


def test_a_wrapper_of_a_game_on_zones_keeps_every_promise():
    check_game(Thrifty(), games=1)


def test_the_settings_of_both_are_saved_with_a_position():
    game = Thrifty(Harbour(players=3), most=2)
    record = Record(game, position=game.new(1))
    assert Record.loads(record.dumps(), Thrifty) == record
    assert NoCurses().with_setting("target", "30").game.rules.target == 30


def test_a_forbidden_action_is_refused_however_it_is_given():
    state = Record(NoCurses(), 7).apply("show M3").apply("show AC").state
    for action in ("curse 0 AC", dream.parse_action("curse 0 AC")):
        for take in (NoCurses().apply, NoCurses().step):
            with pytest.raises(IllegalAction, match="nobody curses"):
                take(state, action)
    with pytest.raises(IllegalAction, match="your hand can pay for"):
        Record(Thrifty(), 1).apply(Buy(LIGHTHOUSE))


def test_a_forbidden_action_can_not_be_chosen_early():
    game = KeepTheQueen()
    counts = [len(game.early_actions(game.new(1), seat)) for seat in range(4)]
    assert sorted(counts) == [220, 286, 286, 286]


def test_json_that_would_not_be_read_back_is_refused():
    for game in (Harbour(), Thrifty()):
        with pytest.raises(InvalidArgument, match="read back"):
            cardrites.to_json(game, attrs.evolve(game.new(1), turns_left="many"))


def test_a_wrapper_needs_a_name_and_a_game():
    with pytest.raises(InvalidArgument, match="give Nameless a name"):
        type("Nameless", (Wrapper,), {"game": dream.Game()})


def test_a_game_with_no_events_or_early_picks_has_none_when_it_is_wrapped():
    game = wrapped(Attic())
    state = game.new(1)
    action = game.legal_actions(state)[0]
    assert game.step(state, action) == (Attic().apply(state, action), ())
    assert game.early_actions(state, 0) == ()
