"""Dream into the Void, a tarot game for one to six, published at wurrm.com/div."""

from typing import TYPE_CHECKING

from cardrites.core.lazy import on_first_use
from cardrites.dream.engine.api import (
    apply,
    ascend,
    curse,
    discard,
    exhume,
    legal_actions,
    play,
    reveal,
    sacrifice,
    show,
    step,
    take_back,
    why_not,
)
from cardrites.dream.engine.dealing import new_game
from cardrites.dream.model.actions import (
    Action,
    Ascend,
    Curse,
    Discard,
    Exhume,
    Play,
    Reveal,
    Sacrifice,
    Show,
    TakeBack,
    parse_action,
)
from cardrites.dream.model.events import (
    Ascended,
    Called,
    CleanupBegan,
    Cursed,
    Discarded,
    Drew,
    Ended,
    Event,
    Exhumed,
    Imploded,
    Ordered,
    Picked,
    Played,
    Revealed,
    Sacrificed,
    Shown,
    TookBack,
    TurnBegan,
)
from cardrites.dream.model.orders import LADDER, ORDERS, Order
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.state import BridgeCard, Seat, State

if TYPE_CHECKING:
    from cardrites.dream import bots
    from cardrites.dream.display.print_sheets import deck_sheets, marking_sheet
    from cardrites.dream.display.table import card_face, picture
    from cardrites.dream.engine.positions import Layout, position
    from cardrites.dream.engine.resampling import resample
    from cardrites.dream.formats.json_documents import from_json, to_json
    from cardrites.dream.formats.orders_csv import read_orders
    from cardrites.dream.game import Game
    from cardrites.dream.model.views import BridgeCardView, SeatView, View, view
    from cardrites.dream.story.journals import Journal, journal, write_entry
    from cardrites.dream.story.pack import Pack, load_pack
    from cardrites.dream.story.readings import Omen, Reading, meaning, reading
else:
    _HOMES = {
        "bots": "",
        "display.print_sheets": "deck_sheets marking_sheet",
        "display.table": "card_face picture",
        "engine.positions": "Layout position",
        "engine.resampling": "resample",
        "formats.json_documents": "from_json to_json",
        "formats.orders_csv": "read_orders",
        "game": "Game",
        "model.views": "BridgeCardView SeatView View view",
        "story.journals": "Journal journal write_entry",
        "story.pack": "Pack load_pack",
        "story.readings": "Omen Reading meaning reading",
    }
    __getattr__, __dir__ = on_first_use(__name__, _HOMES)

__all__ = [
    "LADDER",
    "ORDERS",
    "Action",
    "Ascend",
    "Ascended",
    "BridgeCard",
    "BridgeCardView",
    "Called",
    "CleanupBegan",
    "Curse",
    "Cursed",
    "Discard",
    "Discarded",
    "Drew",
    "Ended",
    "Event",
    "Exhume",
    "Exhumed",
    "Game",
    "Imploded",
    "Journal",
    "Layout",
    "Omen",
    "Order",
    "Ordered",
    "Pack",
    "Picked",
    "Play",
    "Played",
    "Reading",
    "Reveal",
    "Revealed",
    "Rules",
    "Sacrifice",
    "Sacrificed",
    "Seat",
    "SeatView",
    "Show",
    "Shown",
    "State",
    "TakeBack",
    "TookBack",
    "TurnBegan",
    "View",
    "apply",
    "ascend",
    "bots",
    "card_face",
    "curse",
    "deck_sheets",
    "discard",
    "exhume",
    "from_json",
    "journal",
    "legal_actions",
    "load_pack",
    "marking_sheet",
    "meaning",
    "new_game",
    "parse_action",
    "picture",
    "play",
    "position",
    "read_orders",
    "reading",
    "resample",
    "reveal",
    "sacrifice",
    "show",
    "step",
    "take_back",
    "to_json",
    "view",
    "why_not",
    "write_entry",
]
