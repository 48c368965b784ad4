"""Players for Star Maker. Each is given only a view."""

from cardrites.starmaker.bots.expert_bot import expert, expert_values
from cardrites.starmaker.bots.heuristic_bot import heuristic, heuristic_values

__all__ = ["expert", "expert_values", "heuristic", "heuristic_values"]
