"""A beginner's usual slips are met with the way to put them right."""

import operator
import random

import pytest

from cardrites import (
    BotError,
    InvalidArgument,
    Record,
    Rng,
    dream,
    french,
    lab,
    piles,
    play_out,
    starmaker,
)

GAMES = pytest.mark.parametrize("module", [dream, starmaker], ids=["dream", "starmaker"])


@pytest.mark.parametrize(
    "use",
    [
        piles.draw,
        lambda pair: piles.deal(pair, hands=2, cards=5),
        lambda pair: piles.take(pair, french.card("AS")),
        lambda pair: piles.draw_reshuffling(pair, [], Rng(1)),
        lambda pair: piles.draw_reshuffling([], pair, Rng(1)),
    ],
)
def test_the_pair_from_shuffle_is_not_a_pile(use):
    with pytest.raises(InvalidArgument, match="the cards and the next Rng"):
        use(Rng(7).shuffle(french.DECK))


def test_an_estimate_as_a_number_is_its_mean():
    estimate = lab.estimate([1, 2, 2])
    assert float(estimate) == pytest.approx(5 / 3)
    assert (round(estimate), round(estimate, 2)) == (2, 1.67)


@pytest.mark.parametrize("compare", [operator.lt, operator.le, operator.gt, operator.ge])
def test_comparing_an_estimate_names_its_parts(compare):
    estimate = lab.estimate([1, 2, 2])
    for pair in [(estimate, 0.5), (0.5, estimate), (estimate, estimate)]:
        with pytest.raises(TypeError, match=r"\.mean .* \.low"):
            compare(*pair)


@GAMES
def test_a_record_in_place_of_a_state_points_to_its_state(module):
    record = Record(module.Game(), 7)
    action = module.legal_actions(record.state)[0]
    for use in (
        module.legal_actions,
        lambda r: module.view(r, 0),
        lambda r: module.apply(r, action),
    ):
        with pytest.raises(InvalidArgument, match=r"use record\.state$"):
            use(record)


def test_a_record_of_the_other_game_is_given_no_false_advice():
    with pytest.raises(InvalidArgument, match=r"not Record$"):
        dream.view(Record(starmaker.Game(), 7), 0)


@GAMES
def test_a_bots_generator_in_place_of_an_rng_is_explained(module):
    view, rng = module.view(module.Game().new(7), 0), random.Random(0)
    with pytest.raises(InvalidArgument, match=r"Rng\(rng.getrandbits\(128\)\)"):
        module.resample(view, rng)
    assert module.view(module.resample(view, Rng(rng.getrandbits(128))), 0) == view


def test_a_bot_that_calls_a_method_of_rng_is_told_what_it_holds():
    with pytest.raises(BotError, match=r"no attribute 'below': a bot's rng is a random\.Random"):
        play_out(dream.Game(), lambda view, actions, rng: rng.below(2), seed=1)
    with pytest.raises(BotError, match=r"no attribute 'pick'$"):
        play_out(dream.Game(), lambda view, actions, rng: rng.pick(actions), seed=1)


def test_comparing_an_estimate_advises_with_the_number_that_was_given():
    with pytest.raises(TypeError, match=r"\.low > 0 says that the whole interval is above 0$"):
        _ = lab.estimate([1, 2, 3]) > 0
