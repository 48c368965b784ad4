"""Players for Dream. Each is given only a view."""

from cardrites.dream.bots.expert_bot import expert, expert_values
from cardrites.dream.bots.heuristic_bot import heuristic, heuristic_values

__all__ = ["expert", "expert_values", "heuristic", "heuristic_values"]
