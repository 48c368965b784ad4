"""Players for Star Maker. Each is given only the player's view, so it never sees a hidden card.

Pass `heuristic` or `expert` wherever a bot is wanted. `heuristic_values` and `expert_values` take
the same arguments, and show what the bot thinks of every action.
"""

from cardrites.starmaker.bots.expert_bot import expert, expert_values
from cardrites.starmaker.bots.heuristic_bot import heuristic, heuristic_values

__all__ = ["expert", "expert_values", "heuristic", "heuristic_values"]
