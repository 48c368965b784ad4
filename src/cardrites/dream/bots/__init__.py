"""Players for Dream. Each is given only a view."""

from cardrites.dream.bots.planning import heuristic
from cardrites.dream.bots.rollouts import expert

__all__ = ["expert", "heuristic"]
