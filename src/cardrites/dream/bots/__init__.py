"""Players for Dream. Each is given only its seat's view, so it never sees a hidden card.

Pass `heuristic` or `expert` wherever a bot is wanted. `heuristic_values` and `expert_values` take
the same arguments, and show what the bot thinks of every action.
"""

from cardrites.dream.bots.expert_bot import expert, expert_values
from cardrites.dream.bots.heuristic_bot import heuristic, heuristic_values

__all__ = ["expert", "expert_values", "heuristic", "heuristic_values"]
