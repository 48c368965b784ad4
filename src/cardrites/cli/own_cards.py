"""The cards of a user's game, for `images` and `print`."""

from collections import Counter
from collections.abc import Iterable

from cardrites import decks, zones
from cardrites.catalog import AnyGame
from cardrites.cli.console import Console
from cardrites.core.cards import BaseCard
from cardrites.core.errors import InvalidArgument
from cardrites.display.escaping import visible


def every_copy(game: AnyGame) -> list[BaseCard]:
    """List the cards of a deal, in order, with any that this deal leaves in the box."""
    spread = getattr(game.new(0), "cards", None)
    if not isinstance(spread, zones.Spread):
        advice = "its state must keep them in a zones.Spread that is called cards"
        raise InvalidArgument(f"the cards of {game.name} can't be listed: {advice}")
    copies = Counter(card for zone in spread.zones for card in spread[zone])
    if isinstance(first := next(iter(copies)), decks.Card):
        copies |= Counter(first._every_copy())
    return sorted(copies.elements())


def report_cut_short(names: Iterable[str], console: Console) -> None:
    """Name each card whose words did not all fit, once."""
    for name in dict.fromkeys(names):
        console.complain(f"{visible(name)} has more words than its card holds, and is cut short.")
