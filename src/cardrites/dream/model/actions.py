"""What a player can do, and its notation. Wherever a card is expected, its text will do.

The lab writes out every action of every game, so `__str__` reads a card's `_text` directly.
Formatting the card would slow a simulation by a few per cent.
"""

from typing import TypeAlias, final

import attrs

from cardrites import tarot
from cardrites.core.errors import IllegalAction
from cardrites.core.game.notation import Notated, reading_action, split_verb
from cardrites.core.validation import as_bool, as_int, parse_int
from cardrites.dream.model.bases import Stored
from cardrites.tarot import Card


def _card(card: Card | str) -> Card:
    with reading_action():
        return tarot.card(card)


def _number(number: int) -> int:
    with reading_action():
        return as_int(number, "a seat or a position", -999, 999)


def _flag(down: bool) -> bool:
    with reading_action():
        return as_bool(down, "down")


def _target(target: int | Card | str) -> int | Card:
    """Read a bridge position or a curse: `0`, `"bridge 0"`, `"KS"` or `"curse KS"`."""
    if not isinstance(target, str):
        return target if isinstance(target, Card) else _number(target)
    place, *rest = target.split() or [""]
    if place.casefold() == "bridge":
        return _parse_number(" ".join(rest), "a bridge position")
    return _card(" ".join(rest) if place.casefold() == "curse" else target)


def _parse_number(text: str, name: str) -> int:
    with reading_action():
        return _number(parse_int(text, name))


def _target_text(target: int | Card) -> str:
    return f"bridge {target}" if isinstance(target, int) else f"curse {target._text}"


@final
@attrs.frozen(repr=False)
class Show(Stored, Notated):
    """The action of secretly picking a hand card for the opening, written `show 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"show {self.card._text}"


@final
@attrs.frozen(repr=False)
class Play(Stored, Notated):
    """The action of putting a hand card at the right end of the bridge, written `play 7W`.

    Attributes:
        card: The card to play. You may give it as text.
        down: Whether the card is played face down, which is written `play 7W down`.
    """

    card: Card = attrs.field(converter=_card)
    down: bool = attrs.field(default=False, converter=_flag)

    def __str__(self) -> str:
        return f"play {self.card._text} down" if self.down else f"play {self.card._text}"


@final
@attrs.frozen(repr=False)
class Reveal(Stored, Notated):
    """The action of turning up a face-down bridge card, written `reveal 1`.

    A seat may do this as its move, and must do it for the reveal order.

    Attributes:
        position: The card's place on the bridge, counted from 0 at the left.
    """

    position: int = attrs.field(converter=_number)

    def __str__(self) -> str:
        return f"reveal {self.position}"


@final
@attrs.frozen(repr=False)
class Curse(Stored, Notated):
    """The action of laying a hand card on another seat as a curse, written `curse 2 7W`.

    Attributes:
        target: The seat to curse. That seat performs the card's order.
        card: The card to lay. You may give it as text.
    """

    target: int = attrs.field(converter=_number)
    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"curse {self.target} {self.card._text}"


@final
@attrs.frozen(repr=False)
class Ascend(Stored, Notated):
    """The action of giving up a hand card to lower the seat's size by 1, written `ascend 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"ascend {self.card._text}"


@final
@attrs.frozen(repr=False)
class Discard(Stored, Notated):
    """The action of discarding a hand card, for an order or to clean up, written `discard 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"discard {self.card._text}"


@final
@attrs.frozen(repr=False)
class TakeBack(Stored, Notated):
    """The action of taking a bridge card or a curse into the hand, for the return order.

    It is written `return bridge 0` or `return curse KS`.

    Attributes:
        target: A bridge position, counted from 0 at the left, or the card of a curse.
    """

    target: int | Card = attrs.field(converter=_target)

    @classmethod
    def _verb(cls) -> str:
        return "return"

    def __str__(self) -> str:
        return f"return {_target_text(self.target)}"


@final
@attrs.frozen(repr=False)
class Sacrifice(Stored, Notated):
    """The action of discarding a bridge card or a curse, for an order or to clean up.

    It is written `sacrifice bridge 0` or `sacrifice curse KS`. A curse can't be cleaned away.

    Attributes:
        target: A bridge position, counted from 0 at the left, or the card of a curse.
    """

    target: int | Card = attrs.field(converter=_target)

    def __str__(self) -> str:
        return f"sacrifice {_target_text(self.target)}"


@final
@attrs.frozen(repr=False)
class Exhume(Stored, Notated):
    """The action of moving a discarded card to the bridge, for an order, written `exhume 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"exhume {self.card._text}"


Action: TypeAlias = Show | Play | Reveal | Curse | Ascend | Discard | TakeBack | Sacrifice | Exhume
"""Any action of Dream. `str(action)` is its notation."""

_EXAMPLES = {
    "show": "show 7W",
    "play": "play 7W",
    "reveal": "reveal 1",
    "curse": "curse 2 7W",
    "ascend": "ascend 7W",
    "discard": "discard 7W",
    "return": "return bridge 0",
    "sacrifice": "sacrifice bridge 0",
    "exhume": "exhume 7W",
}
_OF_ONE_CARD: dict[str, type[Show | Ascend | Discard | Exhume]] = {
    "show": Show,
    "ascend": Ascend,
    "discard": Discard,
    "exhume": Exhume,
}


def parse_action(text: str) -> Action:
    """Read an action from its notation, or from the looser text that people type.

    This does not check that the action is legal in any state.

    Raises:
        IllegalAction: With the code `bad_notation` if the text is not an action, or
            `unknown_card` if it names no tarot card.

    Examples:
        >>> from cardrites import dream
        >>> dream.parse_action("Play the Fool face down")
        <play M0 down>
    """
    verb, words = split_verb(text, tuple(_EXAMPLES))
    match verb, [word.casefold() for word in words]:
        case "play", [_, *_, "face", ("up" | "down") as way]:
            return Play(" ".join(words[:-2]), way == "down")
        case "play", [_, *_, ("up" | "down") as way]:
            return Play(" ".join(words[:-1]), way == "down")
        case "play", [_, *_]:
            return Play(" ".join(words))
        case "reveal", [_] | ["bridge", _]:
            return Reveal(_parse_number(words[-1], "a bridge position"))
        case "curse", [_, _, *_]:
            return Curse(_parse_number(words[0], "the seat to curse"), " ".join(words[1:]))
        case "return" | "sacrifice", ["bridge" | "curse", _, *_]:
            target = " ".join(words)
            return TakeBack(target) if verb == "return" else Sacrifice(target)
        case _, [_, *_] if verb in _OF_ONE_CARD:
            return _OF_ONE_CARD[verb](" ".join(words))
    example = repr(_EXAMPLES[verb])
    if verb in ("return", "sacrifice"):
        example += f" or '{verb} curse KS'"
    raise IllegalAction("bad_notation", f"{verb} is written like {example}")
