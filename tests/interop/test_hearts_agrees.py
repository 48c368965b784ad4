"""Our example of Hearts plays as OpenSpiel's C++ game does."""

from random import Random

import attrs
import pyspiel
import pytest

from examples.hearts import HANDS, Hearts, Pass, dealt, strength

pytestmark = pytest.mark.slow

SUITS = ("clubs", "diamonds", "hearts", "spades")
OUR_RULES = {
    "pass_cards": True,
    "no_pts_on_first_trick": True,
    "can_lead_any_club": False,
    "avoid_all_tricks_bonus": False,
    "qs_breaks_hearts": False,
    "must_break_hearts": True,
    "can_lead_hearts_instead_of_qs": False,
}


def cards_of(action):
    return action.cards if isinstance(action, Pass) else [action.card]


def number(card):
    return 4 * (strength(card) - 2) + SUITS.index(card.suit)


@pytest.mark.parametrize("jack", [False, True])
def test_legal_moves_and_scores_agree(jack):
    game, moons = Hearts(target=1, jack_of_diamonds=jack), 0
    other = pyspiel.load_game("hearts", OUR_RULES | {"jd_bonus": jack})
    for seed in range(250 * jack, 250 * jack + 250):
        ours, rng = dealt(attrs.evolve(game.new(seed), hand_number=1 + seed % 4)), Random(seed)
        theirs = other.new_initial_state()
        theirs.apply_action(ours.passing[1])
        for cards in zip(*(ours.cards[hand] for hand in HANDS), strict=True):
            for card in cards:
                theirs.apply_action(number(card))
        while actions := game.legal_actions(ours):
            assert ours.to_act == theirs.current_player()
            legal = {card for action in actions for card in cards_of(action)}
            assert set(map(number, legal)) == set(theirs.legal_actions())
            action = rng.choice(actions)
            ours = game.apply(ours, action)
            for card in cards_of(action):
                theirs.apply_action(number(card))
        assert theirs.is_terminal()
        assert [26 - points for points in ours.score] == theirs.returns()
        moons += sum(ours.score) > 26
    assert moons
