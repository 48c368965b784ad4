"""Dream's chance, a card at a time. There is no shuffle after the deal."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from cardrites import tarot
from cardrites.core.game.dealers import Dealer
from cardrites.dream.formats.memory import DreamMemory, TensorLayout
from cardrites.dream.game import Game
from cardrites.dream.model.actions import Action
from cardrites.dream.model.rules import cards_per_seat
from cardrites.dream.model.state import State
from cardrites.dream.model.views import View


class DreamDealer(Dealer[State, Action, View]):
    outcomes = tarot.DECK
    game: Game

    def options(
        self, state: State | None, action: Action | None, drawn: tuple[int, ...]
    ) -> Sequence[int]:
        dealt = self.game.players * cards_per_seat(self.game.rules)
        return self._left(drawn) if state is None and len(drawn) < dealt else ()

    def arranged(self, state: State | None, action: Action | None, drawn: tuple[int, ...]) -> State:
        if state is not None:
            return state
        return self.game.deal([tarot.DECK[number] for number in (*drawn, *self._left(drawn))])

    def memory(self, deal: State, seat: int) -> DreamMemory:
        return DreamMemory.of_deal(self._layout, deal, seat)

    def memory_shapes(self) -> Mapping[str, tuple[int, ...]]:
        return self._layout.shapes

    @cached_property
    def _layout(self) -> TensorLayout:
        return TensorLayout(self.game.players, self.game.rules)

    def _left(self, drawn: tuple[int, ...]) -> list[int]:
        return [card.index for card in self.game.rules.cards if card.index not in drawn]
