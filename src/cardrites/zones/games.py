"""A game whose cards lie in declared zones."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import lru_cache
from inspect import get_annotations
from types import MappingProxyType
from typing import ClassVar, Generic, cast, get_args, get_origin

from cardrites import decks, french, tarot
from cardrites.core.codec.annotations import members_of
from cardrites.core.codec.documents import Codec
from cardrites.core.codec.games import from_json, to_json
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.fields import contents_of, declared_fields, fields_of
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A
from cardrites.core.game.rl_encoding import Encoding
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_int
from cardrites.core.wording import hint, quoted
from cardrites.zones.actions import Grammar
from cardrites.zones.documents import codec_for
from cardrites.zones.encodings import ZoneEncoding
from cardrites.zones.guides import Guide
from cardrites.zones.news import Announced, Moved
from cardrites.zones.views import (
    S,
    Secrets,
    View,
    cards_in_fields,
    sealed_between,
    state_like,
    view_of,
)


class Game(ABC, Generic[S, A]):
    """A base for a game whose cards lie in zones. It makes a `cardrites.Game` of your rules.

    Subclass `zones.Game[State, Action]`, give it a `name` and `players`, and write `new`,
    `legal_actions` and `play`. The state is a frozen attrs class or dataclass. It has its `Spread`
    in a field named `cards`, and it has `to_act` and `outcome`. Its other fields are public. You
    may override any other member.

    Attributes:
        secrets: The state's fields that are not public, each with the values that it may take, as
            in `{"bids": range(14)}`. Such a field is a tuple with a value or `None` for each seat.
            In place of the values, you may give a function of a masked state and a seat.
    """

    __slots__ = ()

    name: str
    players: int
    secrets: ClassVar[Secrets] = MappingProxyType({})

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        settings = {field.name for base in cls.__bases__ for field in declared_fields(base) or ()}
        for name in settings & vars(cls).keys() - get_annotations(cls).keys():
            cure = f"make the game with {name}=..., and not a subclass"
            raise InvalidArgument(f"{name} is a setting, so this value would be ignored: {cure}")

    @abstractmethod
    def new(self, seed: Seed, /) -> S:
        """Deal a game, and return its first state."""

    @abstractmethod
    def legal_actions(self, state: S, /) -> Sequence[A]:
        """List the actions that the seat to act may take. There are none once the game is over."""

    @abstractmethod
    def play(self, state: S, action: A, /) -> S:
        """Return the state after an action, which is known to be legal."""

    def why_not(self, state: S, action: A, /) -> str | None:
        """Explain an action that is not legal. The state is masked, so a reason can't leak."""
        return None

    def all_actions(self) -> Sequence[A] | None:
        """List every action that could ever be legal, for the `encoding`.

        By default the list is made from the actions' annotations. It is `None` if an action has a
        number, a word or several cards.
        """
        return cast("list[A] | None", _grammar(self).every_action())

    def apply(self, state: S, action: A, /) -> S:
        """Take an action, and return the new state.

        Raises:
            IllegalAction: If `legal_actions` does not list the action.
        """
        if state.to_act is None or action not in self.legal_actions(state):
            raise self._refusal(state, action)
        after = self.play(state, action)
        if after is None:
            raise InvalidArgument(f"{type(self).__name__}.play must return the new state, not None")
        return after

    def step(self, state: S, action: A, /) -> tuple[S, tuple[Event, ...]]:
        """Take an action. Return the new state, and the news of what its cards did."""
        after = self.apply(_with_news(state, ()), action)
        news = after.cards._news
        if news is None:
            raise InvalidArgument("play must go on with the state's own cards: see Spread.gather")
        sealers = sealed_between(state, after, self.secrets)
        choices = [Announced("{} made a secret choice.", (seat,)) for seat in sealers]
        return _with_news(after, None), (*choices, *news)

    def view(self, state: S, seat: int | None, /) -> View[S]:
        """Return what a seat may know. The seat `None` is a spectator."""
        if seat is not None and not (type(seat) is int and 0 <= seat < self.players):
            seat = as_int(seat, "seat", 0, self.players - 1)
        return view_of(state, seat, self.secrets)

    def resample(self, view: View[S], rng: Rng, /) -> S:
        """Make a whole state that gives this same view, with the hidden cards dealt afresh."""
        return state_like(view, rng, self.secrets, _dealt(self))

    def reveals(self, before: S, after: S, /) -> bool:
        """Say whether an action showed anyone a card, or may have shown a secret."""
        pairs = (
            pair
            for name in self.secrets
            for pair in zip(getattr(before, name), getattr(after, name), strict=False)
        )
        is_opened = any(old is not None and old != new for old, new in pairs)
        return is_opened or after.cards._glimpses != before.cards._glimpses

    def parse_action(self, text: str, /) -> A:
        """Read an action, whose cards may be written in any way, as in `discard seven of clubs`."""
        return cast("A", _grammar(self).read(text))

    def write_position(self, state: S, /) -> str:
        """Write a state as JSON, so that a record can start from it."""
        return to_json(self, state)

    def read_position(self, text: str, /) -> S:
        """Read what `write_position` wrote."""
        dealt: S = _dealt(self)
        return from_json(self, type(dealt), text)

    @property
    def guide(self) -> Guide[S, A]:
        """The game's pages. Override this to return a subclass of `zones.Guide`."""
        return Guide(self)

    @property
    def encoding(self) -> Encoding[View[S], A]:
        """The game as numbers, for reinforcement learning. It needs `all_actions`."""
        return _encoding(self)

    @property
    def _codec(self) -> Codec:
        return _codec(self)

    def _refusal(self, state: S, action: A) -> IllegalAction:
        if state.to_act is None:
            return IllegalAction("game_over", "the game is over")
        reason = self.why_not(self.view(state, state.to_act).state, action)
        legal = hint(str(action), map(str, self.legal_actions(state)))
        return IllegalAction(
            "not_legal", reason or f"{quoted(str(action))} can't be done now: {legal}"
        )

    def _leaks(self, before: S, action: A) -> Iterator[str]:
        """For `check_game`: find a card that an action puts in a field, unseen by some seat."""
        after, news = self.step(before, action)
        old, new = (cards_in_fields(state, self.secrets) for state in (before, after))
        for seat in range(self.players) if new.keys() - old.keys() else ():
            spreads = [self.view(state, seat).state.cards for state in (before, after)]
            known = {card for spread in spreads for zone in spread.zones for card in spread[zone]}
            known.update(*(event.seen_by(seat).cards for event in news if isinstance(event, Moved)))
            for card in sorted(new.keys() - old.keys() - known):
                yield (
                    f"{self.name} gives away a card: after {action}, the public field {new[card]} "
                    f"holds {card}, which seat {seat} has not seen. Keep that card in a zone, or "
                    "show it."
                )

    # A game with no settings needs no decorator to equal its own copy.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and contents_of(other) == contents_of(self)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


def _with_news(state: S, news: tuple[Event, ...] | None) -> S:
    cards = state.cards._copy()
    cards._news = news
    return type(state)(**fields_of(state) | {"cards": cards})


@lru_cache(maxsize=64)
def _dealt(game: Game[S, A]) -> S:
    return game.new(0)


def _action_type(game: Game[S, A]) -> object:
    for kind in type(game).__mro__:
        for base in vars(kind).get("__orig_bases__", ()):
            if get_origin(base) is Game:
                return get_args(base)[1]
    raise InvalidArgument(f"{type(game).__name__} must subclass zones.Game[State, Action]")


@lru_cache(maxsize=64)
def _grammar(game: Game[S, A]) -> Grammar:
    spread = _dealt(game).cards
    cards = sorted({card for zone in spread.zones for card in spread[zone]})
    kind = type(cards[0])
    own = issubclass(kind, decks.Card)
    lexicon = kind._lexicon() if own else french.LEXICON if kind is french.Card else tarot.LEXICON
    return Grammar(tuple(members_of(_action_type(game))), cards, lexicon, spread.zones)


@lru_cache(maxsize=64)
def _codec(game: Game[S, A]) -> Codec:
    return codec_for(game, _dealt(game), _action_type(game), game.parse_action)


@lru_cache(maxsize=64)
def _encoding(game: Game[S, A]) -> ZoneEncoding[S, A]:
    actions = game.all_actions()
    if actions is None:
        raise AttributeError("list every possible action in a method all_actions")
    return ZoneEncoding(_dealt(game), game.players, actions)
