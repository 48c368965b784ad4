"""The settings that change the rules."""

import attrs

from cardrites.core.game.variants import Variant, between
from cardrites.core.validation import instance, whole
from cardrites.dream.model.orders import STANDARD, Orders, as_orders

MOST_PLAYERS = 6


@attrs.frozen(kw_only=True, repr=False)
class Rules(Variant):
    """A variant of Dream. `Rules()` is the standard game.

    Attributes:
        chain: A card that is revealed or exhumed also has its order performed.
        implode_hidden: If false, only a bridge that is all face up can implode.
        ascend_to_bridge: The ascending card goes face up to the bridge, not to the discard pile.
        call_caps: A score over the target can't win a called game.
        target: The score of a vision, from 0 to 999.
        orders: A mapping from each of the 78 cards, or its text, to an order.
    """

    chain: bool = False
    implode_hidden: bool = True
    ascend_to_bridge: bool = False
    call_caps: bool = False
    target: int = attrs.field(default=21, metadata=between(0, 999))
    orders: Orders = attrs.field(default=STANDARD, converter=as_orders)


STANDARD_RULES = Rules()


def as_rules(rules: Rules | None) -> Rules:
    """Check a `rules` argument."""
    return STANDARD_RULES if rules is None else instance(rules, Rules, "rules")


def as_players(players: int) -> int:
    """Check a `players` argument."""
    return whole(players, "players", 1, MOST_PLAYERS)
