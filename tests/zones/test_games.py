"""What a game on zones gets for its rules."""

import dataclasses
import json
from enum import Enum
from typing import Literal

import attrs
import pytest

from cardrites import (
    Event,
    FormatError,
    IllegalAction,
    ImpossiblePosition,
    InvalidArgument,
    Outcome,
    Record,
    Rng,
    bots,
    french,
    from_json,
    json_schema,
    play_out,
    to_json,
    zones,
)
from cardrites.hosting import Table
from cardrites.interop.pettingzoo import env as pettingzoo_env
from cardrites.testing import check_game
from cardrites.zones import Spread, Zone
from examples import harbour, klondike
from examples.hearts import Hearts
from examples.whist import HANDS, Whist
from tests.support.helpers import edited

STOCK, POT = Zone("Stock", seen_by="nobody"), Zone("The pot")


class Mood(Enum):
    BOLD = 1


@dataclasses.dataclass(frozen=True)
class Bid(zones.Action):
    amount: int


@attrs.frozen
class LayDown(zones.Action):
    cards: frozenset[french.Card]
    to: Zone | None = None
    way: Literal["up", "down"] | Mood = "up"
    knock: bool = False


@attrs.frozen
class Rolled(Event):
    pips: int

    def tell(self, names=None):
        return f"a {self.pips} was rolled."


@dataclasses.dataclass(frozen=True)
class Bidding:
    cards: Spread[french.Card]
    dice: Rng
    bids: tuple[int | None, ...] = (None, None)

    @property
    def to_act(self):
        return self.bids.index(None) if None in self.bids else None

    @property
    def outcome(self):
        return None if None in self.bids else Outcome("sold", [], self.bids)


@dataclasses.dataclass(frozen=True)
class Auction(zones.Game[Bidding, Bid | LayDown]):
    """A sealed bid, in a game that is made of dataclasses."""

    name, players = "auction", 2
    secrets = {"bids": range(3)}  # noqa: RUF012

    def new(self, seed):
        cards = Spread([STOCK, POT, *HANDS[:2]], french.DECK, seed).shuffle(STOCK)
        return Bidding(cards.deal(1, STOCK, HANDS[:2]), Rng(seed).split("dice"))

    def legal_actions(self, state):
        return [] if state.outcome else [Bid(amount) for amount in range(3)]

    def play(self, state, action):
        bids = list(state.bids)
        bids[state.to_act] = action.amount
        return Bidding(state.cards.announce(Rolled(6)), state.dice, tuple(bids))


GAMES = [Whist(), harbour.Harbour(rounds=3), Hearts(target=1), klondike.Klondike(3)]


@pytest.mark.filterwarnings("ignore:not checked")
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_the_examples_keep_every_promise(game):
    check_game(game, games=1, max_actions=60)


def test_a_secret_is_seen_only_by_its_seat_and_is_guessed_by_the_others():
    game = Auction()
    states = [game.apply(game.new(1), Bid(amount)) for amount in range(3)]
    (view,) = {game.view(state, 1) for state in states}
    assert (view.state.bids, view.state.dice, view.state.to_act) == ((zones.HIDDEN, None), None, 1)
    assert not game.reveals(game.new(1), states[0])
    assert game.view(states[2], 0).state.bids == (2, None)
    assert {game.resample(view, Rng(seed)).bids[0] for seed in range(30)} == {0, 1, 2}
    assert from_json(game, zones.View, to_json(game, view)) == view
    check_game(game, games=2)


def test_a_secret_that_is_not_a_field_of_the_state_is_refused_and_not_shown():
    class Misspelt(Auction):
        secrets = {"bid": range(3)}  # noqa: RUF012

    with pytest.raises(InvalidArgument, match="the secret bid must be a field with a tuple"):
        Misspelt().view(Misspelt().new(1), 0)


def test_a_stored_view_whose_secret_is_not_the_states_is_refused():
    game = Auction()
    text = to_json(game, game.view(game.apply(game.new(1), Bid(1)), 1))
    head, sealed, rest = text.partition('"sealed"')
    with pytest.raises(FormatError, match="the state has no secret 'dice'"):
        from_json(game, zones.View, head + sealed + rest.replace("bids", "dice", 1))


def test_a_secrets_values_may_follow_from_the_state_and_must_hold_the_true_one():
    class Poor(Auction):
        secrets = {"bids": lambda state, seat: range(len(state.cards[HANDS[seat]]) + 1)}  # noqa: RUF012

    view = Poor().view(Poor().apply(Poor().new(1), Bid(1)), 1)
    assert {Poor().resample(view, Rng(seed)).bids[0] for seed in range(20)} == {0, 1}
    with pytest.raises(InvalidArgument, match="secrets does not list 2 among the bids"):
        Poor().step(Poor().new(1), Bid(2))


@attrs.frozen
class Drawing:
    cards: Spread[french.Card]
    taken: french.Card | None = None
    turns: int = 0

    @property
    def to_act(self):
        return 0 if self.turns < 2 else None

    @property
    def outcome(self):
        return None if self.turns < 2 else Outcome("drawn", [], [0, 0])


@attrs.frozen
class Rummy(zones.Game[Drawing, french.Card]):
    """Discard, and then either deal again, or draw and note the card."""

    name, players = "rummy", 2
    notes: bool = False

    def new(self, seed):
        cards = Spread([STOCK, POT, *HANDS[:2]], french.DECK, seed).shuffle(STOCK)
        return Drawing(cards.deal(4, STOCK, HANDS[:2]))

    def legal_actions(self, state):
        return () if state.outcome else state.cards[HANDS[0]]

    def play(self, state, card):
        cards = state.cards.move([card], HANDS[0], POT)
        if self.notes:
            return Drawing(cards.draw(1, STOCK, HANDS[0]), cards[STOCK][-1], state.turns + 1)
        cards = cards.show(cards[HANDS[1]], HANDS[1]).gather(STOCK).deal(4, STOCK, HANDS[:2])
        return Drawing(cards, card, state.turns + 1)


def test_a_hidden_card_in_a_public_field_is_warned_of_and_a_showdown_is_not():
    with pytest.warns(UserWarning, match="the public field taken holds .* seat 1 has not seen"):
        check_game(Rummy(notes=True), games=1)
    check_game(Rummy(), games=1)
    state = Rummy().new(1)
    _, (_, shown, *_) = Rummy().step(state, state.cards[HANDS[0]][0])
    assert " ".join(map(str, state.cards[HANDS[1]])) in str(shown.seen_by(0))


def test_an_event_of_the_games_own_is_told_and_stored():
    game = Auction()
    _, (sealed, event) = game.step(game.new(1), Bid(0))
    assert sealed.tell(["Ada", "Ben"]) == "Ada made a secret choice."
    assert (str(event), from_json(game, Rolled, to_json(game, event))) == ("A 6 was rolled.", event)
    assert "rolled" in json.dumps(json_schema(game))


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("BID 2", "bid 2"),
        ("lay down seven of clubs, 2h up", "lay down 7C 2H up"),
        ("Lay Down 2♥ 7c to the pot down knock", "lay down 7C 2H the pot down knock"),
        ("lay down AS hand 1 bold", "lay down AS hand 1 bold"),
    ],
)
def test_notation_is_written_and_read(typed, notation):
    action = Auction().parse_action(typed)
    assert (str(action), Auction().parse_action(notation)) == (notation, action)


@pytest.mark.parametrize(
    ("game", "typed", "cause"),
    [
        (Auction(), "bid high", "write bid AMOUNT"),
        (Auction(), "bod 2", "did you mean 'bid'"),
        (Auction(), "bid 7", "'bid 7' can't be done now"),
        (Auction(), "lay down" + " 2C" * 50_000, "can't be read"),
        (Whist(), "queen of spaids", "did you mean"),
        (Hearts(), "play 2C", "choose three different cards"),
    ],
    ids=range(6),
)
def test_a_refusal_names_its_cause(game, typed, cause):
    with pytest.raises(IllegalAction, match=cause):
        Record(game, 1).apply(typed)


def test_each_seat_is_told_a_move_as_it_saw_it():
    record = Record(Hearts(), 1)
    _, (event,) = record.step(record.game.legal_actions(record.state)[0])
    names = ["Ada", "you", "Cy", "Di"]
    assert event.seen_by(1).tell(names) == "Ada moved 3 cards to their pass."
    assert "of Clubs" in event.seen_by(0).tell(names)


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_record_starts_from_any_position(game):
    state = play_out(game, bots.random, seed=1, max_actions=5).state
    record = play_out(Record(game, position=state), bots.random, seed=1, max_actions=3)
    assert Record.loads(record.dumps(), game) == record


def test_a_position_that_hides_a_card_or_has_other_zones_is_refused():
    game = Whist()
    document = json.loads(to_json(game, game.new(1)))
    document["cards"]["zones"][1]["cards"][0] = None
    with pytest.raises(FormatError, match="hides none"):
        from_json(game, type(game.new(1)), document)
    del document["cards"]["zones"][1]
    with pytest.raises(FormatError, match="not the game's zones"):
        from_json(game, type(game.new(1)), document)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"cards.zones.6.cards": ["AS"]}, "the game has 1 of AS, but this has 2"),
        ({"cards.zones.1.cards": []}, "the game has 1 of .*, but this has 0"),
        ({"to_act": 4}, "to_act must be a seat from 0 to 3, not 4"),
        ({"to_act": -1}, "to_act must be a seat from 0 to 3, not -1"),
    ],
)
def test_a_state_or_view_with_the_wrong_cards_or_seat_is_refused(changes, cause):
    game = Whist()
    state = game.new(1)
    for value, prefix in (state, ""), (game.view(state, 0), "value.state."):
        document = edited(to_json(game, value), {prefix + at: new for at, new in changes.items()})
        with pytest.raises(ImpossiblePosition, match=cause):
            from_json(game, type(value), document)


def test_a_page_has_every_zone_and_offers_on_cards_and_places():
    page = Table(Record(klondike.Klondike(), 2), follow=False).page(0)
    places = {part.key: part for part in page.parts if hasattr(part, "shape")}
    assert [bool(card.name) for card in places["column 3"].cards] == [False, False, True]
    *moves, turn = page.offers
    assert (turn.label, turn.cards, turn.to) == ("Turn", (), "stock")
    assert moves
    assert all(offer.action == f"move {offer.cards[0]} {offer.to}" for offer in moves)


def test_either_twin_can_be_picked_and_only_in_the_zone_that_the_card_leaves():
    page = Table(Record(harbour.Harbour(), 1)).page(0)
    by_zone = {
        part.label: part.cards
        for part in page.parts
        if getattr(part, "seat", 1) != 1 and hasattr(part, "cards")
    }
    for label, offers in (("Market", ["buy shed"]), ("Hand", [])):
        sheds = [card.key for card in by_zone[label] if card.name == "Shed"]
        assert sheds
        for key in sheds:
            assert [offer.action for offer in page.offers_for([key])] == offers
            assert page.pick([], key) == ((key,) if offers else ())


def test_a_forced_move_waits_when_other_people_would_see_that_it_was_forced():
    record = play_out(Whist(), bots.random, seed=1).undo(4)
    assert Table(record, ["Ada", "Ben", "Cy", "Di"]).record == record


def test_an_environment_needs_a_list_of_actions_only_where_none_can_be_made():
    from pettingzoo.test import api_test

    api_test(pettingzoo_env(Whist()), num_cycles=60)
    assert harbour.Harbour().encoding.action_count == 6
    with pytest.raises(InvalidArgument, match="list every possible action in a method all_actions"):
        pettingzoo_env(Auction())

    class Listed(Auction):
        def all_actions(self):
            return [Bid(amount) for amount in range(3)]

    assert Listed().encoding.action_count == 3


def test_a_second_spread_is_refused_since_a_view_would_show_it():
    state = Whist().new(1)
    with pytest.raises(InvalidArgument, match="would show all of trumps"):
        Whist().view(attrs.evolve(state, trumps=state.cards), 0)


def test_a_subclass_cannot_seem_to_change_a_setting():
    with pytest.raises(InvalidArgument, match=r"rounds is a setting.* with rounds=\.\.\."):
        type("Short", (harbour.Harbour,), {"rounds": 3})

    @attrs.frozen
    class Short(harbour.Harbour):
        rounds: int = 3

    assert Short().new(1).turns_left == 6


def test_a_play_that_returns_nothing_is_named():
    class Forgetful(Whist):
        def play(self, state, action):
            super().play(state, action)

    with pytest.raises(InvalidArgument, match=r"Forgetful\.play must return the new state"):
        play_out(Forgetful(), bots.random, seed=1)


def test_a_state_that_would_not_open_again_is_not_written():
    class Picky(Whist):
        def new(self, seed):
            state = super().new(seed)
            cards, _ = Rng(seed).shuffle(french.DECK)
            return attrs.evolve(state, cards=Spread(state.cards.zones, cards[:40], seed))

    with pytest.raises(ImpossiblePosition, match="every card must lie in a zone"):
        to_json(Picky(), Picky().new(1))
