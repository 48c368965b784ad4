"""What the player can do, and its notation."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, final, get_args

import attrs

from cardrites.core.errors import IllegalAction
from cardrites.core.game.notation import Notated, reading_action, split_verb
from cardrites.core.validation import one_of
from cardrites.core.wording import spaced
from cardrites.french import Card
from cardrites.starmaker.model.bases import Stored
from cardrites.starmaker.model.rules import distinct_cards

Challenge: TypeAlias = Literal["crisis", "companion", "final"]
"""The name of a challenge, which is a face-up card that the player can win by paying its cost."""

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
    """The action of answering a question, and so drawing a card, written `answer`."""

    def __str__(self) -> str:
        return "answer"


@final
@attrs.frozen(repr=False)
class Face(Stored, Notated):
    """The action of ending the answers and turning up the challenges, written `face`."""

    def __str__(self) -> str:
        return "face"


@final
@attrs.frozen(repr=False)
class Spend(Stored, Notated):
    """The action of paying for a challenge, written `spend crisis 2D 8H`.

    Attributes:
        challenge: `"crisis"`, `"companion"` or `"final"`.
        cards: The hand cards to pay with. You may give them in any sequence, or as text.
    """

    challenge: Challenge = attrs.field(converter=_challenge)
    cards: tuple[Card, ...] = attrs.field(converter=_cards)

    def __str__(self) -> str:
        return f"spend {self.challenge} {spaced(self.cards)}"


@final
@attrs.frozen(repr=False)
class Depart(Stored, Notated):
    """The action of leaving a world, and losing any challenge not yet won, written `depart`."""

    def __str__(self) -> str:
        return "depart"


Action: TypeAlias = Answer | Face | Spend | Depart
"""Any action of Star Maker. `str(action)` is its notation."""

ANSWER, FACE, DEPART = Answer(), Face(), Depart()
_ONE_WORD_ACTIONS: dict[str, Action] = {"answer": ANSWER, "face": FACE, "depart": DEPART}


def parse_action(text: str) -> Action:
    """Read an action from its notation, or from the looser text that people type.

    This does not check that the action is legal in any state.

    Raises:
        IllegalAction: With the code `bad_notation` if the text is not an action, or
            `unknown_card` if it names no card of the ordinary deck.

    Examples:
        >>> from cardrites import starmaker
        >>> starmaker.parse_action("Spend Crisis 8h, 2d")
        <spend crisis 2D 8H>
    """
    verb, words = split_verb(text, (*_ONE_WORD_ACTIONS, "spend"))
    if verb != "spend":
        if words:
            raise IllegalAction("bad_notation", f"{verb} is written alone, with nothing after it")
        return _ONE_WORD_ACTIONS[verb]
    if len(words) < 2:
        raise IllegalAction("bad_notation", "spend is written like 'spend crisis 2D 8H'")
    return Spend(words[0], " ".join(words[1:]))
