"""Each piece of a journey's writing has a key, such as `world 3 question 2`, that never changes."""

import re

import attrs

from cardrites.starmaker.engine.transitions import HOMECOMING
from cardrites.starmaker.model.rules import Rules
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View

TITLE_PAGE = ("title", "author", "dates")
FATE = "fate"

_KEY = re.compile(
    r"(?:world ([1-9]|10)|final) "
    r"(?:(fate|name|companion)|(question) ([1-5])|(note) ([1-9]\d{0,5}))",
    re.ASCII,
)


@attrs.frozen
class Slot:
    """Where in a visit a piece of writing belongs.

    Attributes:
        visit: The visit, counted from 0. The Final comes after the last.
        kind: `question`, `note`, `fate`, `name` or `companion`.
        number: Which question or note it is, counted from 1.
    """

    visit: int
    kind: str
    number: int = 0

    def key(self, rules: Rules) -> str:
        """Write the key of its piece."""
        place = "final" if self.visit == rules.visits else f"world {self.visit + 1}"
        return f"{place} {self.kind} {self.number}" if self.number else f"{place} {self.kind}"

    def place(self, rules: Rules) -> str:
        """Return the words that go before its question, once the page has gone on from it."""
        return f"World {self.visit + 1}: " if self.visit < rules.visits else "The end: "


def slot_named(key: str, rules: Rules) -> Slot | None:
    """Read a key. The title page belongs to no visit, so its keys give `None` too."""
    parts = _KEY.fullmatch(key)
    if parts is None:
        return None
    visit = int(parts[1]) - 1 if parts[1] else rules.visits
    slot = Slot(visit, parts[2] or parts[3] or parts[5], int(parts[4] or parts[6] or 0))
    return slot if slot.key(rules) == key else None


def has_won_companion(table: State | View) -> bool:
    """Say whether this visit has a Companion to name. One that is won leaves the table."""
    return table.phase == "facing" and table.companion is None


def fated_visit(state: State) -> int:
    """Return the visit whose fate would be told in this state: the last one that was faced."""
    if state.phase == "answering" or state.outcome == HOMECOMING:
        return state.visit - 1
    return state.visit
