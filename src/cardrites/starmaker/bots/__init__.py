"""Players for Star Maker. Each is given only a view."""

from cardrites.starmaker.bots.advice import heuristic
from cardrites.starmaker.bots.judgement import expert

__all__ = ["expert", "heuristic"]
