"""The names of the guide's own steps. At a prompt, typing a step's name takes it."""

from cardrites.core.records.papers import TYPED_CARDS
from cardrites.pages.parts import UNDO_STEP
from cardrites.starmaker.engine.naming import SIZES
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.model.state import WORLD_CARDS

ANSWERS = {f"answer {number}": number for number in range(1, QUESTIONS + 1)}
TURNING_UP = tuple(f"turn up {number}" for number in range(1, WORLD_CARDS + 1))
TRAVEL_ON = "travel on"

# With real cards.
NAMING = {batch: f"name the {batch}" for batch in SIZES}
CORRECT = UNDO_STEP
CARDS = TYPED_CARDS
