"""Whatever moves between zones, a seat knows only what it has seen, and all of that is true."""

import pickle
from collections import Counter

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import InvalidArgument, Rng, french, from_json, to_json, zones
from cardrites.zones import HIDDEN, Spread, Zone

STOCK, PILE, TABLE = Zone("Stock", seen_by="nobody"), Zone("Pile", seen_by="nobody"), Zone("Table")
HANDS = ADA, BEN, CY = [Zone("Hand", seen_by="owner", seat=seat) for seat in range(3)]
ZONES, VIEWERS = [STOCK, PILE, TABLE, *HANDS], [0, 1, 2, None]
ACE, TWO, THREE, FOUR = french.cards("AS 2S 3S 4S")
DECK = (ACE, ACE, ACE, TWO, TWO, THREE, FOUR, *french.cards("5S-9S"))


@attrs.frozen
class State:
    cards: Spread[french.Card]
    to_act = 0
    outcome = None


class Sandbox(zones.Game[State, str]):
    """An action is any function of the spread."""

    name, players = "sandbox", 3

    def new(self, seed):
        return State(Spread(ZONES, DECK, seed))

    def legal_actions(self, state):
        return type("Everything", (), {"__contains__": lambda *_: True})()

    def play(self, state, change):
        return State(change(state.cards))


GAME, START = Sandbox(), Spread(ZONES, DECK, 1)
PLACES = st.sampled_from(ZONES)


def seen(cards, seat):
    return GAME.view(State(cards), seat).state.cards


def visible(cards, seat):
    """What a seat would see by looking at the table now."""
    return {*cards.face_up(TABLE), *(() if seat is None else cards[HANDS[seat]])}


def changes(data, cards):
    """Draw a change, and the cards that it shows, with the viewers who are shown them."""
    source = data.draw(st.sampled_from([zone for zone in ZONES if cards[zone]]))
    some = data.draw(st.permutations(cards[source]))[: data.draw(st.integers(1, 3))]
    target = data.draw(PLACES)
    down = target is TABLE and data.draw(st.booleans())
    to = data.draw(st.none() | st.sets(st.integers(0, 2)))
    ways = {
        "move": lambda now: now.move(some, source, target, face_down=down),
        "draw": lambda now: now.draw(len(some), source, target, face_down=down),
        "deal": lambda now: now.deal(min(1, len(now[STOCK]) // 3), STOCK, HANDS),
        "shuffle": lambda now: now.shuffle(source),
        "show": lambda now: now.show(some, source, to=to),
        "gather": lambda now: now.gather(STOCK),
    }
    way = data.draw(st.sampled_from(["move", "draw"] * 3 + list(ways)))
    shown_to = [] if way != "show" else VIEWERS if to is None else to
    return way, ways[way], some, shown_to


@given(st.data())
def test_a_view_is_true_holds_only_what_was_seen_and_survives_resampling(data):
    state, has_seen = State(START.shuffle(STOCK)), {seat: set() for seat in VIEWERS}
    for turn in range(12):
        way, change, some, shown_to = changes(data, state.cards)
        before, (state, news) = state, GAME.step(state, change)
        cards = state.cards
        assert state == GAME.apply(before, change)
        assert Counter(card for zone in ZONES for card in cards[zone]) == Counter(DECK)
        for seat in VIEWERS:
            earlier = set() if way == "gather" else has_seen[seat]
            has_seen[seat] = earlier | visible(cards, seat) | set(some if seat in shown_to else ())
            view = GAME.view(state, seat)
            check_true(view.state.cards, cards)
            known = {card for zone in ZONES for card in view.state.cards.known(zone)}
            told = {card for event in news for card in getattr(event.seen_by(seat), "cards", ())}
            assert visible(cards, seat) <= known <= has_seen[seat] >= told
            assert has_seen[seat] <= earlier or GAME.reveals(before, state)
            guess = GAME.resample(view, Rng(turn))
            assert GAME.view(guess, seat) == view
            assert Counter(card for zone in ZONES for card in guess.cards[zone]) == Counter(DECK)
    for value in (state, view, *news):
        assert from_json(GAME, type(value), to_json(GAME, value)) == value
        assert pickle.loads(pickle.dumps(value)) == value


def check_true(view, cards):
    for zone in ZONES:
        assert len(view[zone]) == len(cards[zone])
        if zone in HANDS:
            assert Counter(view.known(zone)) <= Counter(cards[zone])
        else:
            assert all(a in (HIDDEN, b) for a, b in zip(view[zone], cards[zone], strict=True))


@given(st.data())
def test_nobody_who_misses_a_card_leave_a_hand_can_tell_which_it_was(data):
    cards = START.shuffle(STOCK).deal(3, STOCK, HANDS)
    for _ in range(6):
        cards = changes(data, cards)[1](cards)
    target = data.draw(st.sampled_from([STOCK, TABLE, BEN]))
    for seat in (2, None):
        views = set()
        for card in cards[ADA]:
            after, news = GAME.step(
                State(cards),
                lambda now, c=card: now.move([c], ADA, target, face_down=target is TABLE),
            )
            views.add((GAME.view(after, seat), tuple(event.seen_by(seat) for event in news)))
        assert len(views) <= 1


@given(st.data())
def test_nobody_who_misses_a_card_be_picked_from_a_stock_can_tell_which_it_was(data):
    cards = START.shuffle(STOCK)
    cards = cards.show(cards[STOCK][-data.draw(st.integers(1, 12)) :], STOCK, to=[2])
    target = data.draw(st.sampled_from([STOCK, PILE, TABLE, BEN]))
    told = set()
    for card in cards[STOCK]:
        after, news = GAME.step(
            State(cards),
            lambda now, c=card: now.move([c], STOCK, target, face_down=target is TABLE),
        )
        told.add((GAME.view(after, 2), tuple(event.seen_by(2) for event in news)))
    assert len(told) == 1


def test_a_seat_that_peeked_at_the_top_card_follows_it_when_it_is_drawn():
    cards = START.shuffle(STOCK)
    top = cards[STOCK][-1]
    assert seen(cards.show([top], STOCK, to=[2]).draw(1, STOCK, BEN), 2)[BEN] == (top,)


def test_a_card_that_was_taken_from_the_table_stays_known_until_one_leaves_unseen():
    cards = START.move([FOUR], STOCK, TABLE).move([FOUR], TABLE, ADA).move([TWO, THREE], STOCK, ADA)
    assert seen(cards, 1)[ADA] == (FOUR, HIDDEN, HIDDEN)
    assert seen(cards.move([TWO], ADA, TABLE), 1)[ADA] == (FOUR, HIDDEN)
    passed = cards.move([TWO], ADA, BEN)
    assert (seen(passed, 1)[ADA], seen(passed, 2)[ADA]) == ((FOUR, HIDDEN), (HIDDEN, HIDDEN))
    assert (seen(passed, 0)[BEN], seen(passed, 2)[BEN]) == ((TWO,), (HIDDEN,))


def test_a_twin_that_is_played_may_be_the_one_that_was_known():
    cards = START.move([ACE], STOCK, ADA).move([ACE], STOCK, TABLE).move([ACE], TABLE, ADA)
    assert seen(cards, 1)[ADA] == (ACE, HIDDEN)
    assert seen(cards.move([ACE], ADA, TABLE), 1)[ADA] == (HIDDEN,)


def test_a_view_does_not_tell_what_a_third_seat_was_shown():
    cards = START.move([THREE, FOUR], STOCK, ADA).show([THREE], ADA, to=[1])
    assert seen(cards.show([THREE], ADA, to=[2]), 1) == seen(cards.show([FOUR], ADA, to=[2]), 1)


def test_a_shuffle_hides_places_but_not_what_the_zone_holds():
    cards = START.move([THREE, FOUR], STOCK, TABLE).draw(2, TABLE, PILE)
    assert seen(cards, 0)[PILE] == (FOUR, THREE)
    view = seen(cards.shuffle(PILE), 0)
    assert (view[PILE], view.unseen(PILE)) == ((HIDDEN, HIDDEN), (THREE, FOUR))


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: START.move([ACE], ADA, TABLE), "AS is not in the hand 0"),
        (lambda: START.move(ACE, STOCK, TABLE), r"write \[card\]"),
        (lambda: START.draw(13, STOCK, ADA), "the stock has 12 cards"),
        (lambda: START.deal(5, STOCK, HANDS), "15 cards can't be dealt"),
        (lambda: START[Zone("Attic")], "not among the zones"),
        (lambda: START.draw(1, STOCK, ADA, face_down=True), "which is a hand"),
        (lambda: seen(START, 0).shuffle(STOCK), "resample it first"),
        (lambda: Spread([STOCK, Zone("stock")], DECK, 1), "no two with the same label"),
        (lambda: Spread([STOCK], ["AS"], 1), "all French"),
        (lambda: Zone(" "), "a zone needs a label"),
        (lambda: GAME.view(State(START), 3), "seat must be"),
        (lambda: GAME.view(State(DECK), 0), "with its Spread in a field named cards"),
        (lambda: Zone("Hand", seen_by="owner"), "give it a seat"),
        (lambda: Zone("Hand", seen_by="me"), "choose from all, owner or nobody"),
        (lambda: GAME.step(State(START), lambda now: START), "see Spread.gather"),
    ],
)
def test_a_slip_is_named(slip, cause):
    with pytest.raises(InvalidArgument, match=cause):
        slip()
