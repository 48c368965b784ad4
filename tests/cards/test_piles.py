import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import InvalidArgument, Rng, french, piles


def test_drawing_takes_from_the_top():
    assert piles.draw("abc") == (("a",), ("b", "c"))
    assert piles.draw([1, 2], 2) == ((1, 2), ())
    assert piles.draw((), 0) == ((), ())


def test_dealing_goes_round_the_table():
    assert piles.deal(range(7), 3, 2) == (((0, 3), (1, 4), (2, 5)), (6,))


def test_taking_one_twin_leaves_the_other():
    ace = french.card("AS")
    two_decks = french.DECK * 2
    assert piles.take(two_decks, ace).count(ace) == 1
    assert ace not in piles.take(two_decks, ace, ace)
    assert piles.take("abab", "a") == tuple("bab")


@given(st.lists(st.integers(0, 5), min_size=12), st.integers(1, 4), st.integers(0, 3))
def test_dealing_conserves_cards(pile, hands, cards):
    dealt, rest = piles.deal(pile, hands, cards)
    assert [len(hand) for hand in dealt] == [cards] * hands
    assert sorted(sum(dealt, rest)) == sorted(pile)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: piles.draw(()), "a pile of 0 cards can't give 1"),
        (lambda: piles.draw("ab", -1), "at least 0"),
        (lambda: piles.deal("abc", 2, 2), "a pile of 3 cards can't give 4"),
        (lambda: piles.deal("abc", 0, 1), "number of hands must be at least 1"),
        (lambda: piles.take("ab", "a", "a"), "'a' is not in the pile"),
    ],
)
def test_what_a_pile_cannot_give_is_refused(call, message):
    with pytest.raises(InvalidArgument, match=message):
        call()


@pytest.mark.parametrize(
    ("cards", "drawn", "left", "discarded"), [(2, 2, 0, 3), (3, 3, 2, 0), (9, 5, 0, 0)]
)
def test_discards_are_shuffled_only_when_the_pile_runs_out(cards, drawn, left, discarded):
    hand, pile, discards, rng = piles.draw_reshuffling("ab", "ccd", Rng(1), cards)
    assert (len(hand), len(pile), len(discards)) == (drawn, left, discarded)
    assert (hand[:2], sorted(hand + pile + discards)) == (("a", "b"), [*"abccd"])
    assert (rng == Rng(1)) == bool(discards)
