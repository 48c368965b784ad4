"""What a bot makes of each action."""

from collections.abc import Mapping
from typing import final

import attrs

from cardrites.core.game.protocols import A


@final
@attrs.frozen
class ActionValue:
    """How good a bot thinks that an action is, as `ISMCTS.values` and `expert_values` report it.

    Attributes:
        value: Higher is better. Each bot has its own scale, so don't compare two bots' values.
        visits: How often a search tried the action, or `None` from a bot that does not search.
    """

    value: float
    visits: int | None = None


def favourite(values: Mapping[A, ActionValue]) -> A:
    """Return the action that was tried most and, among those, the best."""
    return max(values, key=lambda action: (values[action].visits or 0, values[action].value))
