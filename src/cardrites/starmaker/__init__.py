"""Star Maker, a solo journaling deck-builder, published as *Starclouds* by Beka Westberg."""

from typing import TYPE_CHECKING

from cardrites.core.lazy import on_first_use
from cardrites.starmaker.engine.api import (
    answer,
    apply,
    depart,
    face,
    legal_actions,
    spend,
    step,
    why_not,
)
from cardrites.starmaker.engine.dealing import new_game
from cardrites.starmaker.model.actions import (
    Action,
    Answer,
    Challenge,
    Depart,
    Face,
    Spend,
    parse_action,
)
from cardrites.starmaker.model.events import (
    Arrived,
    Departed,
    Drew,
    Ended,
    Event,
    Faced,
    FinalReached,
    Lost,
    Reshuffled,
    Won,
)
from cardrites.starmaker.model.payments import Payment, payments
from cardrites.starmaker.model.rules import Rules
from cardrites.starmaker.model.state import SECTIONS, Section, State

if TYPE_CHECKING:
    from cardrites.starmaker import bots
    from cardrites.starmaker.analysis.odds import odds
    from cardrites.starmaker.analysis.solver import Solution, solve
    from cardrites.starmaker.display.play_sheets import play_sheets
    from cardrites.starmaker.display.table import card_face, picture
    from cardrites.starmaker.engine.positions import position
    from cardrites.starmaker.engine.resampling import resample
    from cardrites.starmaker.formats.json_documents import from_json, to_json
    from cardrites.starmaker.game import Game
    from cardrites.starmaker.model.views import View, view
    from cardrites.starmaker.story.journals import Chapter, Journal, journal
    from cardrites.starmaker.story.pack import Pack, load_pack
    from cardrites.starmaker.story.questions import pack_of
    from cardrites.starmaker.story.real_cards import cards_to_name, name_cards, with_real_cards
    from cardrites.starmaker.story.scenes import TABLES, Prompt, Scene, Table, look_up, scene
    from cardrites.starmaker.story.writing import (
        open_questions,
        write_answer,
        write_entry,
        write_fate,
    )
else:
    _HOMES = {
        "bots": "",
        "analysis.odds": "odds",
        "analysis.solver": "Solution solve",
        "display.play_sheets": "play_sheets",
        "display.table": "card_face picture",
        "engine.positions": "position",
        "engine.resampling": "resample",
        "formats.json_documents": "from_json to_json",
        "game": "Game",
        "model.views": "View view",
        "story.journals": "Chapter Journal journal",
        "story.pack": "Pack load_pack",
        "story.questions": "pack_of",
        "story.real_cards": "cards_to_name name_cards with_real_cards",
        "story.scenes": "TABLES Prompt Scene Table look_up scene",
        "story.writing": "open_questions write_answer write_entry write_fate",
    }
    __getattr__, __dir__ = on_first_use(__name__, _HOMES)

__all__ = [
    "SECTIONS",
    "TABLES",
    "Action",
    "Answer",
    "Arrived",
    "Challenge",
    "Chapter",
    "Depart",
    "Departed",
    "Drew",
    "Ended",
    "Event",
    "Face",
    "Faced",
    "FinalReached",
    "Game",
    "Journal",
    "Lost",
    "Pack",
    "Payment",
    "Prompt",
    "Reshuffled",
    "Rules",
    "Scene",
    "Section",
    "Solution",
    "Spend",
    "State",
    "Table",
    "View",
    "Won",
    "answer",
    "apply",
    "bots",
    "card_face",
    "cards_to_name",
    "depart",
    "face",
    "from_json",
    "journal",
    "legal_actions",
    "load_pack",
    "look_up",
    "name_cards",
    "new_game",
    "odds",
    "open_questions",
    "pack_of",
    "parse_action",
    "payments",
    "picture",
    "play_sheets",
    "position",
    "resample",
    "scene",
    "solve",
    "spend",
    "step",
    "to_json",
    "view",
    "why_not",
    "with_real_cards",
    "write_answer",
    "write_entry",
    "write_fate",
]
