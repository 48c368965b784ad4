"""What happens during an action. Nothing in these is hidden from the player or a spectator."""

from collections.abc import Sequence
from typing import TypeAlias, final

import attrs

from cardrites.core.cards import in_sentence
from cardrites.core.game import events
from cardrites.core.game.events import Names
from cardrites.core.game.outcome import Outcome
from cardrites.core.wording import counted, spaced
from cardrites.french import Card
from cardrites.starmaker.model.actions import Challenge
from cardrites.starmaker.model.bases import Stored
from cardrites.starmaker.model.payments import Payment
from cardrites.starmaker.model.rules import MOST_VISITS
from cardrites.starmaker.model.state import Section


def _player(names: Sequence[str] | None) -> str:
    return "you" if names is None else Names(names)[0]


@final
@attrs.frozen
class Drew(Stored, events.Event):
    """The player answered a question, and drew a card."""

    card: Card

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{_player(names)} answered a question and drew {in_sentence(self.card)}."


@final
@attrs.frozen
class Reshuffled(Stored, events.Event):
    """The Draw stack ran low, so the Discard stack was shuffled and put underneath it.

    `cards` has the cards that were shuffled. They are sorted, and so give nothing away.
    """

    cards: tuple[Card, ...]

    def tell(self, names: Sequence[str] | None = None) -> str:
        discards = counted(len(self.cards), "discarded card")
        return f"the Draw stack ran low, so a shuffle put {discards} underneath it."


@final
@attrs.frozen
class Faced(Stored, events.Event):
    """A challenge was turned up.

    Attributes:
        challenge: `"crisis"`, `"companion"` or `"final"`.
        card: The challenge's card.
        cost: The cost, if a house rule has changed it. It is `None` if the cost is `card.rank`.
    """

    challenge: Challenge
    card: Card
    cost: int | None = None

    def tell(self, names: Sequence[str] | None = None) -> str:
        cost = self.cost or self.card.rank
        return f"the {self.challenge.title()} is {in_sentence(self.card)}: it costs {cost}."


@final
@attrs.frozen
class Won(Stored, events.Event):
    """The player paid for a challenge, and took its card into the hand."""

    challenge: Challenge
    card: Card
    payment: Payment

    def tell(self, names: Sequence[str] | None = None) -> str:
        won = f"won the {self.challenge.title()}, taking {self.card} into hand"
        return f"{_player(names)} paid {sum(self.payment.values)} with {self.payment}, and {won}."


@final
@attrs.frozen
class Lost(Stored, events.Event):
    """The player left without winning a challenge, so its card is lost for good."""

    challenge: Challenge
    card: Card

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"the {self.challenge.title()}, {self.card}, was lost."


@final
@attrs.frozen
class Departed(Stored, events.Event):
    """The player left a world or the Final. `cards` is the hand, which was discarded."""

    cards: tuple[Card, ...]

    def tell(self, names: Sequence[str] | None = None) -> str:
        discarding = f", discarding {spaced(self.cards)}" if self.cards else ""
        return f"{_player(names)} departed{discarding}."


@final
@attrs.frozen
class Arrived(Stored, events.Event):
    """The player arrived at a world, and its cards were turned up.

    Attributes:
        visit: The number of this visit, counted from 0.
        section: The section of the journey that the world is in.
        world: The five cards that describe the world.
        visits: How many visits the whole journey has.
    """

    visit: int
    section: Section
    world: tuple[Card, ...]
    visits: int = MOST_VISITS

    def tell(self, names: Sequence[str] | None = None) -> str:
        where = f"world {self.visit + 1} of {self.visits}, among the {self.section}"
        return f"{_player(names)} reached {where}. Its cards are {spaced(self.world)}."


@final
@attrs.frozen
class FinalReached(Stored, events.Event):
    """The player won enough to reach the Final, and all their cards were shuffled together."""

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{_player(names)} reached the Final, and every card went into one shuffle."


_ENDINGS = {
    "epiphany": "epiphany, a win",
    "faded": "a vision that faded, as the Final was not won",
    "homecoming": "homecoming, with too few cards won to reach the Final",
}


@final
@attrs.frozen
class Ended(Stored, events.Event):
    """The journey ended."""

    outcome: Outcome

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"the journey ended in {_ENDINGS.get(self.outcome.ending, self.outcome.ending)}."


Event: TypeAlias = (
    Drew | Reshuffled | Faced | Won | Lost | Departed | Arrived | FinalReached | Ended
)
"""Any event of Star Maker. `str(event)` tells it in a sentence."""

Log: TypeAlias = list[Event] | None
"""Where the rules put an action's events, or `None` if nobody wants them."""
