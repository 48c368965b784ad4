"""What every bot must do."""

import hashlib
import pickle
import random
from functools import partial

import attrs
import pytest
from hypothesis import assume, given

from cardrites import (
    InvalidArgument,
    Outcome,
    Record,
    Rng,
    bots,
    dream,
    hosting,
    lab,
    play_out,
    starmaker,
    tarot,
)
from tests.support.helpers import (
    MODULES,
    dream_games,
    fewer,
    records,
    seeds,
    starmaker_games,
    untraced,
)


def every_bot(game):
    own = MODULES[game.name].bots
    return [bots.random, bots.ISMCTS(game, iterations=10), own.heuristic, own.expert]


def choice_of(bot, game, state):
    return bot(game.view(state, state.to_act), game.legal_actions(state), random.Random(1))


def with_unseen_cards_swapped(state, rng):
    """Move the hidden cards by the rules' own account of them, with no help from `view`."""

    def shuffled(cards):
        return tuple(rng.sample(cards, len(cards)))

    if isinstance(state, starmaker.State):
        challenges, ahead = (
            shuffled(state.crisis_stack + state.companion_stack),
            len(state.crisis_stack),
        )
        return attrs.evolve(
            state,
            rng=Rng(rng.getrandbits(64)),
            crisis_stack=challenges[:ahead],
            companion_stack=challenges[ahead:],
            world_stack=shuffled(state.world_stack),
            draw_layers=tuple(map(shuffled, state.draw_layers)),
        )
    unseen = list(state.out_of_play)
    for number, seat in enumerate(state.seats):
        own = number == state.to_act
        unseen += [*seat.deck, *(e.card for e in seat.bridge if e.dealt)]
        secret = [*seat.hand, *(e.card for e in seat.bridge if not e.face_up and not e.dealt)]
        unseen += [card for card in secret if not own and card not in seat.known]
    swap = {card: card for card in tarot.DECK} | dict(zip(unseen, shuffled(unseen), strict=True))
    seats = [
        attrs.evolve(
            seat,
            hand=tuple(sorted(map(swap.get, seat.hand))),
            deck=tuple(map(swap.get, seat.deck)),
            bridge=tuple(attrs.evolve(entry, card=swap[entry.card]) for entry in seat.bridge),
            pick=swap.get(seat.pick),
        )
        for seat in state.seats
    ]
    aside = tuple(sorted(map(swap.get, state.out_of_play)))
    return attrs.evolve(state, seats=tuple(seats), out_of_play=aside)


@pytest.mark.slow
@untraced
@pytest.mark.parametrize("games", [starmaker_games, dream_games], ids=["starmaker", "dream"])
def test_no_bots_choice_changes_when_unseen_cards_are_swapped(games):
    @fewer(3)
    @given(records(games), seeds)
    def check(record, seed):
        game = record.game
        *states, _ = record.replay()
        state = random.Random(seed).choice(states)
        twin = with_unseen_cards_swapped(state, random.Random(seed))
        assume(twin != state)
        for bot in every_bot(game):
            choice = choice_of(bot, game, state)
            assert choice in game.legal_actions(state)
            assert choice_of(bot, game, twin) == choice

    check()


def test_a_bot_makes_the_same_moves_in_two_deals_that_differ_only_in_unseen_cards():
    deck = list(Rng(5).shuffle(tarot.DECK)[0])
    # The dealt bridge, the bottom of the seat's own deck, and all the cards out of play.
    unseen = [0, 1, 2, 12, *range(26, 78)]
    swapped = deck.copy()
    for here, there in zip(unseen, reversed(unseen), strict=True):
        swapped[here] = deck[there]
    game, opening = dream.Game(), [f"show {deck[3]}", f"show {deck[16]}"]
    one, other = (Record(game, deck=d).apply(opening[0]).apply(opening[1]) for d in (deck, swapped))
    assert one.state != other.state
    for bot in every_bot(game):
        assert choice_of(bot, game, one.state) == choice_of(bot, game, other.state)


@pytest.mark.slow
@untraced
@fewer(2)
@given(dream_games | starmaker_games, seeds)
def test_the_bots_finish_any_variant(game, seed):
    own = MODULES[game.name].bots
    for bot in own.heuristic, partial(own.expert, budget=8):
        assert play_out(game, bot, seed=seed).state.outcome is not None


@pytest.mark.parametrize(
    ("game", "digest"),
    [
        (dream.Game(1), "e77af0b24b33"),
        (dream.Game(2), "181bce643896"),
        (dream.Game(4), "e3863bfcc9ea"),
        (dream.Game(2, dream.Rules(chain=True, target=35)), "c4fb5e462ea2"),
        (starmaker.Game(), "124df469a26d"),
    ],
    ids=repr,
)
def test_the_heuristic_chooses_as_it_did_in_the_first_release(game, digest):
    """It is the yardstick that other bots are measured by."""
    games = [play_out(game, MODULES[game.name].bots.heuristic, seed=seed) for seed in range(12)]
    actions = " ".join(str(action) for record in games for action in record.actions)
    assert hashlib.sha256(actions.encode()).hexdigest()[:12] == digest


@pytest.mark.parametrize("game", [dream.Game(), starmaker.Game()], ids=repr)
def test_bots_survive_pickle(game):
    assert pickle.loads(pickle.dumps(every_bot(game))) == every_bot(game)


@pytest.mark.parametrize("game", [dream.Game(), starmaker.Game()], ids=repr)
def test_a_bot_refuses_a_state_and_a_finished_game(game):
    state = game.new(1)
    over = play_out(game, bots.random, seed=1).state
    for bot in every_bot(game)[1:]:
        with pytest.raises(InvalidArgument, match="the view must be of type"):
            bot(state, game.legal_actions(state), random.Random(1))
    for bot in every_bot(game):
        with pytest.raises(InvalidArgument, match="no action to choose"):
            choice_of(bot, game, over)


@pytest.mark.parametrize(
    "bot", [dream.bots.heuristic, dream.bots.expert, bots.ISMCTS(dream.Game(), iterations=400)]
)
def test_a_vision_in_hand_is_taken(bot):
    me = dream.Layout(hand="3W KW KC KS", bridge="10W 8C")
    rival = dream.Layout(hand="10S 9S AW", bridge="7C 5C", known="10S 9S AW")
    state = dream.position([me, rival], seed=1)
    while state.to_act == 0:
        state = dream.apply(state, choice_of(bot, dream.Game(), state))
    assert (state.outcome.ending, state.outcome.winners) == ("vision", (0,))


@attrs.frozen
class Heap:
    stones: int
    to_act: int | None = 0
    outcome: Outcome | None = None


class Nim:
    """Take one or two stones. Whoever takes the last scores 100."""

    name, players = "nim", 2

    def new(self, seed):
        return Heap(int(seed))

    def legal_actions(self, state):
        return (1, 2)[: state.stones]

    def apply(self, state, taken):
        if taken < state.stones:
            return Heap(state.stones - taken, 1 - state.to_act)
        points = [100 * (seat == state.to_act) for seat in (0, 1)]
        return Heap(0, None, Outcome("taken", [state.to_act], points))

    def view(self, state, seat):
        return state

    def resample(self, view, rng):
        return view


@pytest.mark.parametrize("stones", [4, 5, 7, 8, 10, 11])
def test_a_search_finds_perfect_play_with_each_seat_playing_for_its_own_points(stones):
    assert choice_of(bots.ISMCTS(Nim(), iterations=1500), Nim(), Heap(stones)) == stones % 3


@attrs.frozen
class EitherNim(Nim):
    """A view does not say whether the last stone wins or loses."""

    last_loses: bool = False

    def new(self, seed):
        return Heap(2)

    def apply(self, state, taken):
        after = Nim.apply(self, state, taken)
        if after.outcome is None or not self.last_loses:
            return after
        return Heap(0, None, Outcome.shared("taken", [1 - state.to_act], 2))


def test_a_search_made_for_one_variant_searches_the_variant_in_play():
    search = bots.ISMCTS(EitherNim(), iterations=100)
    variants = {"wins": EitherNim(), "loses": EitherNim(last_loses=True)}
    found = lab.compare(variants, [search, bots.random], games=6, seed=1)
    assert [results.wins["ISMCTS"].mean for results in found.results.values()] == [1, 1]
    table = hosting.Table(Record(variants["loses"], 1), [search, search], follow=False)
    step = table.pending
    assert step.bot(step.view, step.actions, step.rng) == 1


def test_a_search_made_for_other_rules_is_refused():
    with pytest.raises(InvalidArgument, match="make an ISMCTS for each game"):
        play_out(EitherNim(last_loses=True), bots.ISMCTS(Nim()), seed=1)


def test_the_journey_bots_decline_a_card_that_clogs_the_deck_unless_it_is_needed():
    def choice(bot, crises_won):
        hand, tally = "8H 2H AH", {"crises_won": crises_won, "companions_won": 6}
        state = starmaker.position(visit=6, hand=hand, crisis="JS", companion="KS", seed=1, **tally)
        return str(choice_of(bot, starmaker.Game(), state))

    for bot in (starmaker.bots.heuristic, starmaker.bots.expert):
        assert choice(bot, crises_won=6) == "depart"
        assert choice(bot, crises_won=2) == "spend crisis AH 2H 8H"


def test_a_search_needs_a_game_that_resamples_and_a_budget():
    class Blind:
        name, players = "blind", 2
        new, legal_actions, apply, view = Nim.new, Nim.legal_actions, Nim.apply, Nim.view

    with pytest.raises(InvalidArgument, match="blind can't be searched"):
        bots.ISMCTS(Blind())
    with pytest.raises(InvalidArgument, match="iterations must be"):
        bots.ISMCTS(dream.Game(), iterations=0)


def test_a_bot_says_what_is_wrong_with_its_generator_or_its_seat():
    game = dream.Game()
    state = game.new(1)
    actions, waiting = game.legal_actions(state), game.view(state, 1)
    for bot in every_bot(game):
        with pytest.raises(InvalidArgument, match=r"takes a random\.Random, and not an Rng"):
            bot(game.view(state, 0), actions, Rng(1))
        with pytest.raises(InvalidArgument, match="this seat is waiting for seat 0"):
            bot(waiting, game.legal_actions(state, seat=1), random.Random(1))
    for bot in every_bot(game)[1:]:
        with pytest.raises(InvalidArgument, match="seat 0 is to act"):
            bot(waiting, actions, random.Random(1))
