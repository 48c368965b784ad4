"""A game as a tree in which chance is explicit: one card at a time, each as likely as another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, Self

import attrs

from cardrites import dream, french, starmaker, tarot
from cardrites.core.game.protocols import A, Game, S, SupportsDeal, SupportsInterventions, V
from cardrites.core.records.recall import first_key, next_key
from cardrites.core.wording import spaced
from cardrites.dream.model.rules import cards_per_seat
from cardrites.starmaker.engine.naming import SIZES, may_come, turned_up_by
from cardrites.starmaker.model.actions import Action


class Dealer(Generic[S, A, V]):
    """Chance for a game that we know nothing about: it draws a seed, a byte at a time."""

    outcomes: Sequence[object] = range(256)

    def __init__(self, game: Game[S, A, V]) -> None:
        self.game = game

    def options(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> Sequence[int]:
        """List what may be drawn next for the deal, or for an action. It is empty when done."""
        return range(256 if state is None and len(drawn) < 8 else 0)

    def arranged(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> S:
        """Return the deal, or the state in which the action will turn up what was drawn."""
        return self.game.new(bytes(drawn).hex()) if state is None else state


class _DreamDealer(Dealer[S, A, V]):
    """Dream has no shuffle after the deal."""

    outcomes = tarot.DECK

    def options(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> Sequence[int]:
        assert isinstance(self.game, dream.Game)
        dealt = self.game.players * cards_per_seat(self.game.rules)
        return self._left(drawn) if state is None and len(drawn) < dealt else ()

    def arranged(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> S:
        if state is not None:
            return state
        deck = [tarot.DECK[number] for number in (*drawn, *self._left(drawn))]
        assert isinstance(self.game, SupportsDeal)
        first: S = self.game.deal(deck)
        return first

    def _left(self, drawn: tuple[int, ...]) -> list[int]:
        assert isinstance(self.game, dream.Game)
        in_play = {*self.game.rules.cards}
        return [n for n, card in enumerate(tarot.DECK) if card in in_play and n not in drawn]


class _StarMakerDealer(Dealer[S, A, V]):
    """Each card is named as it is turned up, as in a game with real decks."""

    outcomes = french.DECK

    def options(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> Sequence[int]:
        table = self.game.new(0) if state is None else state
        assert isinstance(table, starmaker.State)
        assert action is None or isinstance(action, Action)
        if (batch := turned_up_by(table, action)) is None or len(drawn) == SIZES[batch]:
            return ()
        possible = {*may_come(table, batch)}
        return [n for n, card in enumerate(french.DECK) if card in possible and n not in drawn]

    def arranged(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> S:
        table = self.game.new(0) if state is None else state
        if drawn:
            assert isinstance(self.game, SupportsInterventions)
            assert isinstance(table, starmaker.State)
            assert action is None or isinstance(action, Action)
            cards = spaced(french.DECK[number] for number in drawn)
            named: S = self.game.intervene(table, f"{turned_up_by(table, action)} {cards}")[0]
            return named
        return table


def dealer_for(game: Game[S, A, V]) -> Dealer[S, A, V]:
    """Choose how chance works in a game."""
    if isinstance(game, dream.Game):
        return _DreamDealer(game)
    return _StarMakerDealer(game) if isinstance(game, starmaker.Game) else Dealer(game)


@attrs.frozen(eq=False)
class Node(Generic[S, A, V]):
    """A point in the tree. While cards are being drawn, `state` is the last that was complete."""

    dealer: Dealer[S, A, V]
    state: S | None = None
    options: Sequence[int] = ()
    _action: A | None = None
    _drawn: tuple[int, ...] = ()
    _came_from: tuple[Node[S, A, V], A] | None = None
    _keys: dict[int, str] = attrs.Factory(dict)

    @classmethod
    def root(cls, dealer: Dealer[S, A, V]) -> Node[S, A, V]:
        """Return the node before the deal."""
        return Node(dealer)._toward(None, ())

    def after_action(self, action: A) -> Node[S, A, V]:
        """Take a seat's action."""
        return self._toward(action, ())

    def after_outcome(self, outcome: int) -> Node[S, A, V]:
        """Take one of chance's `options`."""
        return self._toward(self._action, (*self._drawn, outcome))

    def key(self, seat: int) -> str:
        """Return a seat's information state, which is empty before the deal."""
        if self.state is None:
            return ""
        game, unknown = self.dealer.game, [self]
        while seat not in unknown[-1]._keys and (step := unknown[-1]._came_from):
            unknown.append(step[0])
        for node in reversed(unknown):
            assert node.state is not None
            if seat in node._keys:
                continue
            if node._came_from is None:
                node._keys[seat] = first_key(game, node.state, seat)
                continue
            last, action = node._came_from
            assert last.state is not None
            node._keys[seat] = next_key(
                last._keys[seat], game, last.state, action, node.state, seat
            )
        return self._keys[seat]

    def _toward(self, action: A | None, drawn: tuple[int, ...]) -> Node[S, A, V]:
        if options := self.dealer.options(self.state, action, drawn):
            return attrs.evolve(self, options=options, action=action, drawn=drawn)
        state = self.dealer.arranged(self.state, action, drawn)
        if action is None:
            return Node(self.dealer, state)
        before = attrs.evolve(self, state=state) if drawn else self
        return Node(self.dealer, self.dealer.game.apply(state, action), came_from=(before, action))

    def __deepcopy__(self, memo: object) -> Self:
        # OpenSpiel clones a state by deep copy, and a node never changes.
        return self
