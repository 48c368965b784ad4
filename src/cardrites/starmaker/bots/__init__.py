"""Players for Star Maker. Each is given only a view."""

from cardrites.starmaker.bots.expert_bot import expert
from cardrites.starmaker.bots.heuristic_bot import heuristic

__all__ = ["expert", "heuristic"]
