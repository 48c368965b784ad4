from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import InvalidArgument, french, starmaker
from cardrites.starmaker.model.payments import leftovers, makes
from tests.support.helpers import records, starmaker_games, text, texts


@pytest.mark.parametrize(
    ("card", "values"),
    [
        ("8H", [2, 4, 8]),
        ("QS", [-12, -6, -4, -3, -2]),
        ("7D", [7]),
        ("AH", [1]),
        ("AC", [-1]),
        ("JD", [11]),
        ("KC", [-13]),
    ],
)
def test_a_card_stands_for_a_divisor_with_the_sign_of_its_colour(card, values):
    assert [target for target in range(-20, 20) if starmaker.payments(card, target)] == values


def test_a_challenge_is_positive_whatever_its_colour():
    assert texts(starmaker.payments("8H 8S", "4S")) == ["8H as 4", "8H as 8 + 8S as -4"]


def test_wasteful_sets_pay_and_two_readings_are_one_payment():
    paid = starmaker.payments("8H 8D AH AS", 6)
    assert [text(payment.cards) for payment in paid] == ["8D 8H", "8D AH 8H AS"]


def values(card, worth=None):
    value = worth[card.rank] if worth else card.rank
    divisors = [d for d in range(2, 31) if value % d == 0] if value > 1 else [1]
    return [d if card.suit in ("hearts", "diamonds") else -d for d in divisors]


def brute_force(hand, target, worth=None):
    return [
        cards
        for size in range(1, len(hand) + 1)
        for cards in combinations(sorted(hand), size)
        if any(sum(way) == target for way in product(*(values(card, worth) for card in cards)))
    ]


@given(st.lists(st.sampled_from(french.DECK), max_size=7, unique=True))
def test_payments_equal_a_brute_force_search(hand):
    for target in (-5, 0, *range(1, 14), 30):
        paid = starmaker.payments(hand, target)
        assert [payment.cards for payment in paid] == brute_force(hand, target)
        for payment in paid:
            assert sum(payment.values) == target
            assert all(v in values(c) for c, v in zip(payment.cards, payment.values, strict=True))


@given(st.lists(st.sampled_from(french.DECK), max_size=5, unique=True))
def test_the_leftovers_are_what_can_still_be_paid_after_each_payment(hand):
    left = leftovers(tuple(sorted(hand)), starmaker.Rules().values)
    assert set(left) == {cost for cost in range(1, 14) if brute_force(hand, cost)}
    for cost, sums in left.items():
        rests = [set(hand) - set(paid) for paid in brute_force(hand, cost)]
        for then in range(1, 14):
            assert bool(makes(sums, then)) == any(brute_force(rest, then) for rest in rests)


@given(records(starmaker_games))
def test_the_legal_spends_are_the_brute_force_ones(record):
    worth = record.game.rules.values
    for state in record.replay():
        expected = [
            starmaker.Spend(name, cards)
            for name in ("crisis", "companion", "final")
            if (challenge := getattr(state, name))
            for cards in brute_force(state.hand, worth[challenge.rank], worth)
        ]
        listed = starmaker.legal_actions(state)
        assert [action for action in listed if isinstance(action, starmaker.Spend)] == expected


def test_the_largest_hand_and_the_extreme_sums_work():
    hand = [card for card in french.DECK if card.rank > 7 and not card.is_red]
    (payment,) = starmaker.payments(hand, -126)
    assert len(payment.cards) == 12
    assert starmaker.payments(hand, 10**30) == starmaker.payments(hand, -(10**30)) == ()


@pytest.mark.parametrize(
    ("hand", "target", "message"),
    [
        (french.DECK[:13], 5, "at most 12 cards, not 13"),
        ("8H 8H", 5, "the hand has 8H twice"),
        ("RJ", 5, "has a joker"),
        ("8H", "BJ", "has a joker"),
        ("8H", 2.0, "the target must be a whole number"),
    ],
)
def test_bad_arguments_are_named(hand, target, message):
    with pytest.raises(InvalidArgument, match=message):
        starmaker.payments(hand, target)
