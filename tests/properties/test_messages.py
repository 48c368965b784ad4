"""What is printed is short and plain, and a slip is named."""

import numpy as np
import pytest

import cardrites
from cardrites import InvalidArgument, Record, Rng, bots, dream, starmaker
from tests.support.helpers import BOTH, played, texts


@BOTH
def test_what_is_printed_is_ascii_and_reprs_are_short(game):
    record = Record(game, 4)
    for action in played(game, 4).actions:
        record, events = record.step(action)
        shown = [game, record, record.state, game.view(record.state, 0), action]
        assert all(len(repr(thing)) < 110 for thing in shown)
        assert "".join(texts([*shown, *events, game.why_not(record.state, "face")])).isascii()


def test_the_other_games_state_or_a_wrong_seat_is_named():
    state = starmaker.new_game(seed=1)
    for call in (dream.legal_actions, lambda s: dream.apply(s, "x"), lambda s: dream.view(s, 0)):
        with pytest.raises(InvalidArgument, match=r"dream\.State, not starmaker\.State"):
            call(state)
    with pytest.raises(InvalidArgument, match=r"the view must be of type starmaker\.View"):
        starmaker.resample(state, Rng(1))
    with pytest.raises(InvalidArgument, match="rng must be of type Rng, not int"):
        starmaker.resample(starmaker.view(state), 1)
    with pytest.raises(InvalidArgument, match="seat must be 0, not 1"):
        starmaker.view(state, 1)
    with pytest.raises(InvalidArgument, match="seat must be from 0 to 1, not -1"):
        dream.view(dream.new_game(), -1)
    with pytest.raises(InvalidArgument, match="seat must be a whole number"):
        starmaker.apply(state, "face", seat="0")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dream.Drew(0, None).tell("Ada"), "not the one text 'Ada'"),
        (lambda: dream.Drew(0, None).tell(True), "names must be a sequence"),
        (lambda: dream.Drew(0, None).tell({0: "Ada"}), "names must be a sequence"),
        (lambda: dream.Drew(0, None).tell([0]), "a name must be of type str"),
        (lambda: cardrites.Outcome("won", [0], {0: 1, 1: -1}), "the payoffs must be a sequence"),
        (lambda: dream.Drew(0, None).seen_by(False), "seat must be a whole number"),
        (lambda: starmaker.FinalReached().seen_by("0"), "seat must be a whole number"),
        (lambda: cardrites.piles.draw("AS KD"), "not the one text 'AS KD'"),
        (lambda: Rng(1).shuffle("AS KD"), "not the one text 'AS KD'"),
        (lambda: cardrites.Outcome("won", None, [1]), "the winners must be a sequence"),
        (lambda: cardrites.Outcome("won", [1], [1]), "a winner must be 0, not 1"),
        (lambda: cardrites.Outcome("won", [], ["1"]), "a payoff must be a finite number"),
        (lambda: cardrites.Outcome("won", [], [float("nan")]), "a payoff must be a finite number"),
        (lambda: cardrites.Outcome(None, [], [1]), "the ending must be of type str"),
        (lambda: cardrites.Outcome.shared("won", [], 10**12), "players must be from 1 to 1000"),
        (lambda: bots.random(None, (), None), "the game is over"),
        (lambda: dream.Game().with_setting("target", None), "target must be of type str"),
    ],
)
def test_a_slip_in_an_argument_is_named(call, cause):
    with pytest.raises(InvalidArgument, match=cause):
        call()


def test_numpys_bools_are_flags():
    assert dream.Rules(chain=np.True_).chain is True
    assert dream.Play("7W", np.False_).down is False


@pytest.mark.parametrize("choice", [np.array([0.2, 0.8]), np.array([]), np.array([0])], ids=len)
def test_a_bot_that_returns_an_array_is_blamed(choice):
    with pytest.raises(cardrites.BotError, match="which is not a legal action"):
        cardrites.play_out(dream.Game(), lambda view, actions, rng: choice, seed=1)


@pytest.mark.parametrize("number", ["9" * 5000, "9" * 4000, "0x" + "f" * 5000], ids=len)
def test_a_pack_with_a_huge_format_is_refused_briefly(number, tmp_path):
    (tmp_path / "pack.toml").write_text(f"format = {number}")
    with pytest.raises(cardrites.FormatError) as caught:
        dream.load_pack(tmp_path / "pack.toml")
    assert len(caught.value.reason) < 250
