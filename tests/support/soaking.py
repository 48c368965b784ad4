"""Play random and bot games of every kind, and check the invariants at each step.

The tests run a few. For a long run: `python -m tests.support.soaking GAMES`.
"""

import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from cardrites import Record, Rng, bots, dream, french, from_json, starmaker, tarot, to_json, zones
from examples.harbour import Harbour
from examples.hearts import Hearts
from examples.klondike import Klondike
from examples.whist import Whist
from tests.support.helpers import MODULES, eager, random_orders

BOT_GAMES = 0.005
RESIGNING = 0.002
ZONES_EVERY = 75  # A game on zones takes far longer than one of ours.
MOST_STEPS, KLONDIKE_STEPS = 2000, 300  # Klondike may never end.
DEEP_CHECKS = 0.0005  # Storing, loading and resampling cost as much as a hundred steps.
_ORDERS = [dream.Rules().orders] * 200 + [
    dream.Rules(orders=random_orders(n)).orders for n in range(200)
]
_RANK_VALUES = [None, {"J": 10, "Q": 10, "K": 10}, {"A": 14, 8: 1}, {2: 30, 13: 24}]
_CARD_VALUES = [None, {"courts": 10}, {card: card.index * 7 % 12 for card in tarot.DECK}]


def any_game(rng):
    standard = rng.random() < 0.4
    if rng.random() < 0.25:
        starter = rng.choice(
            [starmaker.Rules().starter, rng.sample(french.DECK, rng.randint(10, 31))]
        )
        visits = rng.choice([10, rng.randint(1, 10)])
        rules = starmaker.Rules(
            starter=starter,
            needed=rng.randint(0, visits),
            visits=visits,
            questions=rng.choice([5, rng.randint(1, 5)]),
            values=rng.choice(_RANK_VALUES),
        )
        return starmaker.Game(rules=starmaker.Rules() if standard else rules)
    flags = ("chain", "implode_hidden", "ascend_to_bridge", "call_caps", "clear_to_ascend")
    players, size = rng.randint(1, 6), rng.choice([3, rng.randint(1, 5)])
    deck_size = rng.randint(1, min(20, 78 // players - 2 * size))
    rules = dream.Rules(
        **{flag: rng.random() < 0.5 for flag in flags},
        target=rng.choice([21, rng.randint(0, 40)]),
        orders=rng.choice(_ORDERS),
        values=rng.choice(_CARD_VALUES),
        size=size,
        deck_size=deck_size,
        most_curses=rng.randint(0, 4),
        cards=rng.sample(tarot.DECK, rng.randint(players * (2 * size + deck_size), 78)),
    )
    return dream.Game(players, dream.Rules() if standard else rules)


def check_dream(state, before):
    """Return the cards, which must never change."""
    cards = list(state.out_of_play)
    for number, (seat, was) in enumerate(zip(state.seats, before.seats, strict=True)):
        cards += [*seat.hand, *seat.deck, *seat.curses, *seat.discard]
        cards += [entry.card for entry in seat.bridge]
        if seat is not was:
            # A seat that resigns in the opening still shows its card with the others.
            assert not was.imploded or seat == was or (was.resigned and before.phase == "opening")
            assert len(seat.curses) <= state.rules.most_curses
            assert max(1, was.size - 1) <= seat.size <= was.size
            assert seat.deck == was.deck[len(was.deck) - len(seat.deck) :]
            assert not (seat.imploded and state.to_act == number)
        if state.phase == "move" and not seat.imploded and len(seat.bridge) == seat.size:
            hidden = not all(entry.face_up for entry in seat.bridge)
            assert seat.score <= state.rules.target or (hidden and not state.rules.implode_hidden)
    assert len(cards) == len(state.rules.cards)
    return set(cards)


def check_starmaker(state, before):
    owned = state.hand + state.draw + state.discard
    won = state.crises_won + state.companions_won + bool(state.outcome and state.outcome.winners)
    assert len(owned) == len(state.rules.starter) + won
    assert len(state.hand) <= state.answers <= state.rules.questions <= 5 <= len(state.draw)
    assert before.visit <= state.visit <= min(state.rules.visits, before.visit + 1)
    cards = [*owned, *state.lost, *state.crisis_stack, *state.companion_stack, *state.final_stack]
    cards += [card for card in (state.crisis, state.companion, state.final) if card]
    assert len(cards) == len(state.rules.starter) + 2 * state.rules.visits + 1
    return set(cards)


def check_deeply(game, state, rng):
    module, seat = MODULES[game.name], rng.choice([None, *range(game.players)])
    assert module.from_json(module.State, module.to_json(state)) == state
    view = game.view(state, seat)
    assert module.from_json(module.View, module.to_json(view)) == view
    assert game.view(game.resample(view, Rng(rng.getrandbits(64))), seat) == view
    assert len(game.encoding.observe(view)) == game.encoding.observation_size


def too_large_for_bots(game):
    """The manual gives this limit: chains of exhumed cards can cost a bot minutes for each move."""
    if game.name != "dream" or not game.rules.chain:
        return False
    return all(order == "exhume" for order in game.rules.orders.values())


def game_on_zones(turn, rng):
    hearts = Hearts(rng.randint(1, 40), jack_of_diamonds=rng.random() < 0.5)
    harbour = Harbour(rng.randint(1, 5), rng.randint(1, 20))
    return [Whist(), hearts, harbour, Klondike(rng.randint(1, 4))][turn % 4]


def cards_in(spread):
    return Counter(card for zone in spread.zones for card in spread[zone])


def check_zones_deeply(record, view, rng):
    game, state = record.game, record.state
    guess = game.resample(view, Rng(rng.getrandbits(64)))
    assert game.view(guess, view.seat) == view
    assert cards_in(guess.cards) == cards_in(state.cards)
    for value in state, view:
        assert from_json(game, type(value), to_json(game, value)) == value
    for saved in record, Record(game, position=state):
        assert Record.loads(saved.dumps(), type(game)).state == state


def soak_zones(record, rng):
    game, counts = record.game, Counter({record.game.name: 1})
    cards, seat = cards_in(record.state.cards), rng.choice([None, *range(game.players)])
    cap = KLONDIKE_STEPS if game.name == "klondike" else MOST_STEPS
    # A seat can know only the cards that it began with, and those that its news has named.
    seen = set(cards_in(game.view(record.state, seat).state.cards))
    while (actions := game.legal_actions(record.state)) and counts["zone steps"] < cap:
        record, news = record.step(rng.choice(actions))
        seen.update(*(each.seen_by(seat).cards for each in news if isinstance(each, zones.Moved)))
        view, spread = game.view(record.state, seat), record.state.cards
        assert cards_in(spread) == cards
        for zone in spread.zones:
            known = view.state.cards.known(zone)
            assert len(view.state.cards[zone]) == len(spread[zone])
            assert set(known) <= seen.intersection(spread[zone])
        counts["zone steps"] += 1
        if rng.random() < 20 * DEEP_CHECKS:
            check_zones_deeply(record, view, rng)
            counts["deep checks on zones"] += 1
    assert (record.state.outcome is None) == bool(actions) == (record.state.to_act is not None)
    assert game.name == "klondike" or not actions
    return counts + Counter(capped=bool(actions))


def soak_ours(seed, rng):
    counts = Counter()
    game = any_game(rng)
    check, blind = (check_dream, bots.random) if game.name == "dream" else (check_starmaker, eager)
    own = MODULES[game.name].bots
    ready = rng.choice([own.heuristic, partial(own.expert, budget=8)])
    bot = ready if rng.random() < BOT_GAMES and not too_large_for_bots(game) else None
    state = game.new(seed)
    cards, steps = check(state, state), 0
    while actions := game.legal_actions(state):
        assert state.outcome is None
        view = bot and game.view(state, state.to_act)
        before = state
        if game.name == "dream" and rng.random() < RESIGNING:
            left = [at for at, seat in enumerate(state.seats) if not seat.imploded]
            state = game.intervene(state, f"resign {rng.choice(left)}")[0]
            counts["resignations"] += 1
        else:
            state = game.apply(state, (bot or blind)(view, actions, rng))
        assert check(state, before) == cards
        steps += 1
        assert steps < MOST_STEPS
        if rng.random() < DEEP_CHECKS:
            check_deeply(game, state, rng)
            counts["deep checks"] += 1
    assert state.to_act is None
    assert round(sum(state.outcome.payoffs), 9) == bool(state.outcome.winners)
    counts.update({state.outcome.ending: 1, "steps": steps, "bot games": bot is not None})
    return counts


def soak(numbers):
    counts = Counter()
    for number in numbers:
        rng, seed = random.Random(number), f"soak/{number}"
        try:
            if number % ZONES_EVERY:
                counts += soak_ours(seed, rng)
            else:
                counts += soak_zones(Record(game_on_zones(number // ZONES_EVERY, rng), seed), rng)
        except Exception as error:
            error.add_note(f"in game {number}")
            raise
    return counts


if __name__ == "__main__":
    games, total = range(int(sys.argv[1])), Counter()
    with ProcessPoolExecutor() as pool:
        for counts in pool.map(soak, [games[at : at + 2000] for at in games[::2000]]):
            total += counts
    print(dict(total))
