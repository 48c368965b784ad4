"""Star Maker's chance. Each card is named as it is turned up, as in a game with real decks."""

from collections.abc import Sequence

from cardrites import french
from cardrites.core.game.dealers import Dealer
from cardrites.core.wording import spaced
from cardrites.starmaker.engine.naming import SIZES, intervene, may_come, turned_up_by
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View


class StarMakerDealer(Dealer[State, Action, View]):
    outcomes = french.DECK

    def options(
        self, state: State | None, action: Action | None, drawn: tuple[int, ...]
    ) -> Sequence[int]:
        state = self.game.new(0) if state is None else state
        batch = turned_up_by(state, action)
        if batch is None or len(drawn) == SIZES[batch]:
            return ()
        return sorted(card.index for card in may_come(state, batch) if card.index not in drawn)

    def arranged(self, state: State | None, action: Action | None, drawn: tuple[int, ...]) -> State:
        state = self.game.new(0) if state is None else state
        if not drawn:
            return state
        cards = spaced(french.DECK[number] for number in drawn)
        state, _, _ = intervene(state, f"{turned_up_by(state, action)} {cards}")
        return state
