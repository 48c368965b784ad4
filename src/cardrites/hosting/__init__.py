"""A table of people and bots, for any game and any front end. It does no input or output."""

from cardrites.hosting.answers import Choice, News, Pending
from cardrites.hosting.clicks import respond, script
from cardrites.hosting.keeping import Keeper
from cardrites.hosting.table import Table

__all__ = ["Choice", "Keeper", "News", "Pending", "Table", "respond", "script"]
