"""A table of people and bots, for any game and any front end. It does no input or output."""

from cardrites.hosting.clicks import respond, script
from cardrites.hosting.screens.parts import Choice
from cardrites.hosting.table import News, Table
from cardrites.pages import Hint

__all__ = ["Choice", "Hint", "News", "Table", "respond", "script"]
