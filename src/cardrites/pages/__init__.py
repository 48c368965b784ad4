"""What a player sees, as a value. A game's guide describes its pages, and front ends draw them."""

from cardrites.pages.books import Book, Journal
from cardrites.pages.guides import Guide, Hint, Situation
from cardrites.pages.page import Page, json_schema
from cardrites.pages.parts import Card, Field, Offer, Prose, Tally, Zone
from cardrites.pages.stewards import Steward

__all__ = [
    "Book",
    "Card",
    "Field",
    "Guide",
    "Hint",
    "Journal",
    "Offer",
    "Page",
    "Prose",
    "Situation",
    "Steward",
    "Tally",
    "Zone",
    "json_schema",
]
