"""Strategies and helpers that the tests share."""

import json
import random
import re
import sys
from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st

from cardrites import (
    bots,
    dream,
    french,
    play_out,
    starmaker,
    tarot,
)

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
MODULES = {"dream": dream, "starmaker": starmaker}


def random_orders(seed):
    rng = random.Random(seed)
    # Some assignments lean on a few orders, which makes for long chains and empty decks.
    orders = rng.sample(dream.ORDERS, rng.randint(1, 6))
    return {card: rng.choice(orders) for card in tarot.DECK}


@st.composite
def dream_variants(draw):
    players, size = draw(st.integers(1, 6)), draw(st.just(3) | st.integers(1, 5))
    longest = min(20, 78 // players - 2 * size)
    deck_size = draw(st.just(min(7, longest)) | st.integers(1, longest))
    in_play = draw(st.just(78) | st.integers(players * (2 * size + deck_size), 78))
    rules = st.builds(
        dream.Rules,
        chain=st.booleans(),
        implode_hidden=st.booleans(),
        ascend_to_bridge=st.booleans(),
        call_caps=st.booleans(),
        target=st.just(21) | st.integers(0, 40),
        orders=st.just(dream.Rules().orders) | st.integers(0, 999).map(random_orders),
        clear_to_ascend=st.booleans(),
        values=st.dictionaries(
            st.sampled_from(["courts", "aces", *tarot.DECK]), st.integers(0, 99)
        ),
        size=st.just(size),
        deck_size=st.just(deck_size),
        most_curses=st.just(2) | st.integers(0, 4),
        cards=st.integers(0, 999).map(lambda n: random.Random(n).sample(tarot.DECK, in_play)),
    )
    return dream.Game(players, draw(rules))


@st.composite
def starmaker_variants(draw):
    visits = draw(st.just(10) | st.integers(1, 10))
    rules = st.builds(
        starmaker.Rules,
        starter=st.just(starmaker.Rules().starter)
        | st.lists(st.sampled_from(french.DECK), min_size=10, max_size=31, unique=True),
        needed=st.integers(0, min(3, visits)) | st.integers(0, visits),
        visits=st.just(visits),
        questions=st.just(5) | st.integers(1, 5),
        values=st.dictionaries(st.integers(1, 13), st.integers(1, 30)),
    )
    return starmaker.Game(rules=draw(rules))


dream_games = st.builds(dream.Game, st.integers(1, 6)) | dream_variants()
starmaker_games = st.just(starmaker.Game()) | starmaker_variants()
games = dream_games | starmaker_games
seeds = st.integers(0, 10**6)


def fewer(times):
    """For a slow property: fewer examples than the profile asks for."""
    return settings(max_examples=max(1, settings().max_examples // times))


def eager(view, actions, rng):
    """Play at random, but mostly answer and spend, so that journeys reach every ending."""
    keen = [a for a in actions if isinstance(a, starmaker.Answer | starmaker.Spend)]
    return bots.random(view, keen if keen and rng.random() < 0.93 else actions, rng)


def played(game, seed):
    return play_out(game, eager, seed=seed)


def records(of=games):
    return st.builds(played, of, seeds)


def candidates(state):
    """A wide net of actions: all the legal ones, and near misses of every kind."""
    if isinstance(state, starmaker.State):
        cards = sorted({*state.hand, state.draw[0]})
        sets = [s for size in range(1, len(cards) + 1) for s in combinations(cards, size)]
        spends = [starmaker.Spend(c, s) for c in ("crisis", "companion", "final") for s in sets]
        return [starmaker.Answer(), starmaker.Face(), starmaker.Depart(), *spends]
    seat = state.seats[state.to_act or 0]
    cards = sorted({*seat.hand, *seat.curses, *seat.discard, *seat.deck[:1], tarot.DECK[0]})
    kinds = [dream.Show, dream.Play, dream.Ascend, dream.Discard, dream.Exhume]
    kinds += [dream.TakeBack, dream.Sacrifice, lambda card: dream.Play(card, down=True)]
    found = [kind(card) for kind in kinds for card in cards]
    found += [dream.Curse(n, card) for n in range(-1, len(state.seats) + 1) for card in seat.hand]
    places = range(-1, len(seat.bridge) + 1)
    return found + [k(at) for k in (dream.Reveal, dream.TakeBack, dream.Sacrifice) for at in places]


def viewers(game):
    return [*range(game.players), None]


def after(module, state, *actions):
    for action in actions:
        state = module.apply(state, action)
    return state


def short_id(value):
    """Name a test's parameter, which may be a whole file."""
    return re.sub(r"\W+", " ", ascii(value)[-30:]).strip()


def text(items):
    return " ".join(map(str, items))


def texts(items):
    return [str(item) for item in items]


def edited(document, changes):
    """Change a JSON document at dotted paths."""
    data = json.loads(document)
    for path, value in changes.items():
        *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
        place = data
        for step in steps:
            place = place[step]
        place[last] = value
    return json.dumps(data)


HOSTILE = (
    "<script>alert(1)</script> & <b>\n"
    "# **bold** [link](http://example.com) ![x](y) `code`\n"
    "\n"
    "\x1b[31mred\x1b[0m 🌊 étoile\n"
    "spend crisis 2D 8H\n"
    "    indented\n"
    "1. item\n"
    "---\n"
    "> quoted\n"
    "end"
)


def calls_in(work):
    """Count the calls and returns, of Python's functions and C's, that some work takes."""
    count = []
    sys.setprofile(lambda *_: count.append(1))
    try:
        work()
    finally:
        sys.setprofile(None)
    return len(count)


BOTH = pytest.mark.parametrize("game", [dream.Game(3), starmaker.Game()], ids=repr)

untraced = pytest.mark.no_cover  # Measuring coverage makes a search several times slower.
