"""What the player can do, and its notation."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, final, get_args

import attrs

from cardrites.core.errors import IllegalAction
from cardrites.core.game.notation import Notated, reading_action, split_verb
from cardrites.core.validation import one_of
from cardrites.core.wording import spaced
from cardrites.french import Card
from cardrites.starmaker.model.forms import Stored
from cardrites.starmaker.model.rules import distinct_cards

Challenge: TypeAlias = Literal["crisis", "companion", "final"]
"""What cards can be spent on."""

CHALLENGES: tuple[Challenge, ...] = get_args(Challenge)


def _challenge(challenge: str) -> Challenge:
    with reading_action():
        return one_of(challenge, CHALLENGES, "a challenge")


def _cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    with reading_action():
        spent = distinct_cards(cards, "the payment")
    if not spent:
        raise IllegalAction("bad_notation", "a payment needs at least one card")
    return spent


@final
@attrs.frozen(repr=False)
class Answer(Stored, Notated):
    """Answer a question and draw a card: `answer`."""

    def __str__(self) -> str:
        return "answer"


@final
@attrs.frozen(repr=False)
class Face(Stored, Notated):
    """Stop answering, and turn up the challenges: `face`."""

    def __str__(self) -> str:
        return "face"


@final
@attrs.frozen(repr=False)
class Spend(Stored, Notated):
    """Pay for a challenge: `spend crisis 2D 8H`. The cards may come in any order, or as text."""

    challenge: Challenge = attrs.field(converter=_challenge)
    cards: tuple[Card, ...] = attrs.field(converter=_cards)

    def __str__(self) -> str:
        return f"spend {self.challenge} {spaced(self.cards)}"


@final
@attrs.frozen(repr=False)
class Depart(Stored, Notated):
    """Leave, giving up any challenge not won: `depart`."""

    def __str__(self) -> str:
        return "depart"


Action: TypeAlias = Answer | Face | Spend | Depart
"""Any action of Star Maker. `str(action)` is its notation."""

ANSWER, FACE, DEPART = Answer(), Face(), Depart()
_BARE: dict[str, Action] = {"answer": ANSWER, "face": FACE, "depart": DEPART}


def parse_action(text: str) -> Action:
    """Read an action as people type it, such as `Spend Crisis 8♥, 2♦`.

    Raises:
        IllegalAction: With the code `bad_notation` or `unknown_card`.
    """
    verb, words = split_verb(text, (*_BARE, "spend"))
    if verb != "spend":
        if words:
            raise IllegalAction("bad_notation", f"{verb} is written alone, with nothing after it")
        return _BARE[verb]
    if len(words) < 2:
        raise IllegalAction("bad_notation", "spend is written like 'spend crisis 2D 8H'")
    return Spend(words[0], " ".join(words[1:]))
