"""How states and views show themselves."""

from typing import Protocol

from cardrites.core.game.protocols import GameState
from cardrites.core.wording import spaced
from cardrites.french import Card
from cardrites.starmaker.model.actions import CHALLENGES, Challenge


class Journey(GameState, Protocol):
    """What a state and a view both show."""

    @property
    def visit(self) -> int: ...
    @property
    def section(self) -> str: ...
    @property
    def hand(self) -> tuple[Card, ...]: ...
    @property
    def crisis(self) -> Card | None: ...
    @property
    def companion(self) -> Card | None: ...
    @property
    def final(self) -> Card | None: ...
    @property
    def crises_won(self) -> int: ...
    @property
    def companions_won(self) -> int: ...


def open_challenges(journey: Journey) -> dict[Challenge, Card]:
    """Return the challenges that are face up and not yet won."""
    cards = (journey.crisis, journey.companion, journey.final)
    return {name: card for name, card in zip(CHALLENGES, cards, strict=True) if card is not None}


def journey_repr(journey: Journey) -> str:
    """Say where the traveller is, with what, and what has been won."""
    won = f"won {journey.crises_won}+{journey.companions_won}"
    if journey.outcome is not None:
        return f"{journey.outcome.ending}, {won}"
    facing = "".join(f", {name} {card}" for name, card in open_challenges(journey).items())
    hand = spaced(journey.hand) or "-"
    return f"visit {journey.visit}, {journey.section}, hand {hand}{facing}, {won}"
