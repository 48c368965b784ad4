"""Players for Dream. Each is given only a view."""

from cardrites.dream.bots.expert_bot import expert
from cardrites.dream.bots.heuristic_bot import heuristic

__all__ = ["expert", "heuristic"]
