"""JSON for a user's game, from nothing but its annotations."""

import dataclasses
import enum
import json
from collections.abc import Mapping
from typing import Literal, NamedTuple, NewType

import attrs
import pytest
from hypothesis import given

from cardrites import FormatError, InvalidArgument, Record, Rng, dream, french, from_json, to_json
from cardrites.testing import strategies
from examples.no_curses import NoCurses
from tests.support.bare import harbour, whist
from tests.support.helpers import edited, fewer, played


@pytest.mark.parametrize(
    "game", [harbour.Harbour(), whist.Whist(), NoCurses(), dream.Game()], ids=repr
)
def test_every_document_of_a_game_comes_back_and_plays_on(game):
    record = played(game, 1)
    state = next(record.replay())
    for action in record.actions:
        _, events = Record(game, position=state).step(action)
        for value in (action, game.view(state, 0), *events):
            assert from_json(game, type(value), to_json(game, value)) == value
        state = from_json(game, type(state), json.loads(to_json(game, game.apply(state, action))))
    assert state == record.state


@pytest.mark.slow
@fewer(4)
@given(strategies.states(harbour.Harbour(3)))
def test_a_generator_in_mid_game_is_stored(state):
    loaded = from_json(harbour.Harbour(3), harbour.State, to_json(harbour.Harbour(3), state))
    assert loaded.rng.shuffle(range(9)) == state.rng.shuffle(range(9))


class Suit(enum.Enum):
    SUN = object()


class Point(NamedTuple):
    x: int
    y: float = 0.5


@dataclasses.dataclass(frozen=True)
class Tree:
    kind: str
    branches: "tuple[Tree, ...]" = ()


Coins = NewType("Coins", int)


def game_of(annotation):
    @attrs.frozen
    class Holder:
        type: annotation

    class Holding:
        name, players, apply = "holding", 1, None

        def new(self, seed) -> Holder: ...
        def view(self, state, seat) -> Holder: ...
        def legal_actions(self, state) -> list[int]: ...

    return Holding(), Holder


@pytest.mark.parametrize(
    ("annotation", "value", "stored"),
    [
        (Suit, Suit.SUN, "SUN"),
        (Literal[1, "Two"], "Two", "Two"),
        (Coins, 3, 3),
        (tuple[int, str], (1, "a"), [1, "a"]),
        (frozenset[french.Card], frozenset(french.cards("KS AS")), ["AS", "KS"]),
        (Mapping[int, bool], {1: True}, [[1, True]]),
        (int | french.Card | None, french.JOKERS[0], "BJ"),
        (Point | Tree, Point(1), {"kind": "point", "x": 1, "y": 0.5}),
        (int | Tree, Tree("oak"), {"kind": "tree", "value": {"kind": "oak", "branches": []}}),
        (Tree, Tree("a", (Tree("b"),)), {"kind": "a", "branches": [{"kind": "b", "branches": []}]}),
        (tuple[int, ...], tuple(range(300)), list(range(300))),
    ],
)
def test_each_kind_of_annotation(annotation, value, stored):
    game, holder = game_of(annotation)
    text = to_json(game, holder(value))
    assert json.loads(text)["value"] == {"type": stored}
    assert from_json(game, holder, text) == holder(value)
    with pytest.raises(FormatError, match="type: "):
        from_json(game, holder, edited(text, {"value.type": 2.5}))


@pytest.mark.parametrize(
    ("annotation", "value", "cause"),
    [
        (complex, 1j, "the type complex can't be stored"),
        (tuple, (), "the type tuple can't be stored"),
        ("Missing", 1, "can't be read: name 'Missing'"),
        (int, "one", "would not be read back: type: expected a whole number"),
        (int, None, "None is not a whole number"),
        (float, float("nan"), "NaN is not a number that JSON allows"),
        (tuple[int, ...], [1], "read back as another value"),
        (str | french.Card, french.DECK[0], "read back as another value"),
    ],
)
def test_what_would_not_come_back_is_refused_when_it_is_written(annotation, value, cause):
    game, holder = game_of(annotation)
    with pytest.raises(InvalidArgument, match=cause):
        to_json(game, holder(value))


def test_a_field_with_a_default_may_be_added_to_a_users_class():
    game, holder = game_of(Point)
    assert from_json(
        game, holder, edited(to_json(game, holder(Point(1, 2))), {"value.type": {"x": 1}})
    ) == holder(Point(1))


def test_a_game_with_no_annotations_is_told_what_to_add():
    class Bare(whist.Whist):
        def new(self, seed):
            return whist.Whist().new(seed)

    with pytest.raises(InvalidArgument, match=r"annotate what Bare\.new returns"):
        to_json(Bare(), Bare().new(1))
    with pytest.raises(InvalidArgument, match="Rng is not whist's State"):
        to_json(whist.Whist(), Rng(1))
