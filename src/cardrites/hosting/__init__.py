"""A table of people and bots, for any game and any front end. Only a keeper uses files."""

from cardrites.hosting.clicks import respond, script
from cardrites.hosting.keeping import Keeper
from cardrites.hosting.table import Table
from cardrites.hosting.values import Choice, News, Pending

__all__ = ["Choice", "Keeper", "News", "Pending", "Table", "respond", "script"]
