"""A card game from its rules alone.

Declare each place for cards as a `Zone`, with who may see it. Keep a `Spread` in your state, and
subclass `Game`. The views, the search, the news, the pages, the saves and the encoding follow.
"""

from cardrites.zones.actions import Action
from cardrites.zones.games import Game
from cardrites.zones.guides import Guide
from cardrites.zones.news import Announced, Moved, Shuffled
from cardrites.zones.places import HIDDEN, Zone
from cardrites.zones.spreads import Spread
from cardrites.zones.views import View

__all__ = [
    "HIDDEN",
    "Action",
    "Announced",
    "Game",
    "Guide",
    "Moved",
    "Shuffled",
    "Spread",
    "View",
    "Zone",
]
