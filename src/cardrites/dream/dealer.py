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
    puts_back = False
    game: Game

    def draw(self, state: State | None, action: Action | None) -> tuple[Sequence[int], int]:
        if state is not None:
            return (), 0
        rules = self.game.rules
        return [card.index for card in rules.cards], self.game.players * cards_per_seat(rules)

    def arranged(self, state: State | None, action: Action | None, drawn: tuple[int, ...]) -> State:
        left = [card for card in self.game.rules.cards if card.index not in drawn]
        return self.game.deal([tarot.DECK[number] for number in drawn] + left)

    def memory(self, deal: State, seat: int) -> DreamMemory:
        return DreamMemory.of_deal(self._layout, deal, seat)

    def memory_shapes(self) -> Mapping[str, tuple[int, ...]]:
        return self._layout.shapes

    @cached_property
    def _layout(self) -> TensorLayout:
        return TensorLayout(self.game.players, self.game.rules)
