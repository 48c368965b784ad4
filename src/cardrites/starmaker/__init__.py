"""Star Maker, a solo journaling deck-builder, published as *Starclouds* by Beka Westberg."""

from cardrites.starmaker.actions import Action, Answer, Challenge, Depart, Face, Spend, parse_action
from cardrites.starmaker.dealing import new_game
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
from cardrites.starmaker.state import SECTIONS, Section, State
from cardrites.starmaker.storage import from_json, to_json
from cardrites.starmaker.variants import Rules
from cardrites.starmaker.views import View, view

__all__ = [
    "SECTIONS",
    "Action",
    "Answer",
    "Arrived",
    "Challenge",
    "Depart",
    "Departed",
    "Drew",
    "Ended",
    "Event",
    "Face",
    "Faced",
    "FinalReached",
    "Game",
    "Lost",
    "Payment",
    "Reshuffled",
    "Rules",
    "Section",
    "Spend",
    "State",
    "View",
    "Won",
    "answer",
    "apply",
    "depart",
    "face",
    "from_json",
    "legal_actions",
    "new_game",
    "parse_action",
    "payments",
    "position",
    "resample",
    "spend",
    "step",
    "to_json",
    "view",
    "why_not",
]
