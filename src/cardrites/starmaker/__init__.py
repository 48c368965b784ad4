"""Star Maker, a solo journaling deck-builder, published as *Starclouds* by Beka Westberg."""

from cardrites.starmaker import bots
from cardrites.starmaker.actions import Action, Answer, Challenge, Depart, Face, Spend, parse_action
from cardrites.starmaker.chances import odds
from cardrites.starmaker.dealing import new_game
from cardrites.starmaker.drawing import picture
from cardrites.starmaker.events import (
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
from cardrites.starmaker.game import Game
from cardrites.starmaker.journals import (
    Chapter,
    Journal,
    journal,
    open_questions,
    write_answer,
    write_fate,
)
from cardrites.starmaker.moves import (
    answer,
    apply,
    depart,
    face,
    legal_actions,
    spend,
    step,
    why_not,
)
from cardrites.starmaker.paying import Payment, payments
from cardrites.starmaker.positions import position
from cardrites.starmaker.resampling import resample
from cardrites.starmaker.solver import Solution, solve
from cardrites.starmaker.state import SECTIONS, Section, State
from cardrites.starmaker.storage import from_json, to_json
from cardrites.starmaker.story import TABLES, Pack, Prompt, Scene, Table, load_pack, look_up, scene
from cardrites.starmaker.variants import Rules
from cardrites.starmaker.views import View, view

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
    "depart",
    "face",
    "from_json",
    "journal",
    "legal_actions",
    "load_pack",
    "look_up",
    "new_game",
    "odds",
    "open_questions",
    "parse_action",
    "payments",
    "picture",
    "position",
    "resample",
    "scene",
    "solve",
    "spend",
    "step",
    "to_json",
    "view",
    "why_not",
    "write_answer",
    "write_fate",
]
