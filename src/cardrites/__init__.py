"""Two card games, Star Maker and Dream into the Void, on one core of decks and randomness."""

from cardrites import bots, dream, french, interop, lab, piles, starmaker, tarot, testing
from cardrites.core.encoding import Encoding
from cardrites.core.errors import (
    CardritesError,
    FormatError,
    IllegalAction,
    ImpossiblePosition,
    InvalidArgument,
    MissingExtra,
    UnknownCard,
)
from cardrites.core.events import Event
from cardrites.core.game import Bot, Game, Outcome, ResamplingGame
from cardrites.core.notes import Note
from cardrites.core.playing import BotError, play_out
from cardrites.core.record import Record
from cardrites.core.rng import Rng

__version__ = "0.1.0"

__all__ = [
    "Bot",
    "BotError",
    "CardritesError",
    "Encoding",
    "Event",
    "FormatError",
    "Game",
    "IllegalAction",
    "ImpossiblePosition",
    "InvalidArgument",
    "MissingExtra",
    "Note",
    "Outcome",
    "Record",
    "ResamplingGame",
    "Rng",
    "UnknownCard",
    "bots",
    "dream",
    "french",
    "interop",
    "lab",
    "piles",
    "play_out",
    "starmaker",
    "tarot",
    "testing",
]
