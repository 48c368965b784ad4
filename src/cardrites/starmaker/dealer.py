"""Star Maker's chance. Each card is named as it is turned up, as in a game with real decks."""

from collections.abc import Sequence
from functools import cached_property

from cardrites import french
from cardrites.core.game.dealers import Dealer
from cardrites.starmaker.engine.naming import SIZES, arranged, may_come, turned_up_by
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View


class StarMakerDealer(Dealer[State, Action, View]):
    outcomes = french.DECK
    puts_back = False

    def draw(self, state: State | None, action: Action | None) -> tuple[Sequence[int], int]:
        state = state or self._any_deal
        batch = turned_up_by(state, action)
        if batch is None:
            return (), 0
        return [card.index for card in may_come(state, batch)], SIZES[batch]

    def arranged(self, state: State | None, action: Action | None, drawn: tuple[int, ...]) -> State:
        state = state or self._any_deal
        batch = turned_up_by(state, action)
        assert batch is not None
        return arranged(state, batch, tuple(french.DECK[number] for number in drawn))

    @cached_property
    def _any_deal(self) -> State:
        return self.game.new(0)
