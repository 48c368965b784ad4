"""Two card games, Star Maker and Dream into the Void, on one core of decks and randomness."""

from typing import TYPE_CHECKING

from cardrites.core.errors import (
    CardritesError,
    FormatError,
    IllegalAction,
    ImpossiblePosition,
    InvalidArgument,
    MissingExtra,
    UnknownCard,
)
from cardrites.core.game.events import Event, Names
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import (
    Bot,
    Game,
    ResamplingGame,
    SupportsDeal,
    SupportsEarlyActions,
    SupportsEstimate,
    SupportsInterventions,
    SupportsParseAction,
    SupportsPositions,
    SupportsReveals,
    SupportsSettings,
    SupportsStep,
)
from cardrites.core.lazy import on_first_use
from cardrites.core.release import __version__ as __version__
from cardrites.core.rng import Rng

if TYPE_CHECKING:
    from cardrites import (
        bots,
        decks,
        display,
        dream,
        french,
        hosting,
        interop,
        lab,
        pages,
        piles,
        starmaker,
        tarot,
        testing,
        zones,
    )
    from cardrites import notebook as notebook
    from cardrites.core.codec.games import from_json, json_schema, to_dict, to_json
    from cardrites.core.game.rl_encoding import Encoding
    from cardrites.core.records.history import Moment
    from cardrites.core.records.notes import Note, Piece
    from cardrites.core.records.playing import BotError, play_out
    from cardrites.core.records.recall import information_state
    from cardrites.core.records.record import Record
    from cardrites.wrapping import Wrapper
else:
    _PARTS = (
        "bots decks display dream french hosting interop lab notebook pages piles starmaker tarot "
        "testing zones"
    )
    _HOMES = dict.fromkeys(_PARTS.split(), "") | {
        "core.codec.games": "from_json json_schema to_dict to_json",
        "core.game.rl_encoding": "Encoding",
        "core.records.history": "Moment",
        "core.records.notes": "Note Piece",
        "core.records.playing": "BotError play_out",
        "core.records.recall": "information_state",
        "core.records.record": "Record",
        "wrapping": "Wrapper",
    }
    __getattr__, __dir__ = on_first_use(__name__, _HOMES)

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
    "Moment",
    "Names",
    "Note",
    "Outcome",
    "Piece",
    "Record",
    "ResamplingGame",
    "Rng",
    "SupportsDeal",
    "SupportsEarlyActions",
    "SupportsEstimate",
    "SupportsInterventions",
    "SupportsParseAction",
    "SupportsPositions",
    "SupportsReveals",
    "SupportsSettings",
    "SupportsStep",
    "UnknownCard",
    "Wrapper",
    "bots",
    "decks",
    "display",
    "dream",
    "french",
    "from_json",
    "hosting",
    "information_state",
    "interop",
    "json_schema",
    "lab",
    "pages",
    "piles",
    "play_out",
    "starmaker",
    "tarot",
    "testing",
    "to_dict",
    "to_json",
    "zones",
]
