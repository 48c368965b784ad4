"""What a player can do, and its notation. Wherever a card is expected, its text will do."""

from typing import TypeAlias, final

import attrs

from cardrites import tarot
from cardrites.core.errors import IllegalAction
from cardrites.core.game.notation import Notated, reading_action, split_verb
from cardrites.core.validation import as_bool, as_int, parse_int
from cardrites.dream.model.forms import Stored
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
    return f"bridge {target}" if isinstance(target, int) else f"curse {target}"


@final
@attrs.frozen(repr=False)
class Show(Stored, Notated):
    """Pick a hand card for the opening: `show 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"show {self.card}"


@final
@attrs.frozen(repr=False)
class Play(Stored, Notated):
    """Put a hand card on the bridge: `play 7W`, or `play 7W down`."""

    card: Card = attrs.field(converter=_card)
    down: bool = attrs.field(default=False, converter=_flag)

    def __str__(self) -> str:
        return f"play {self.card} down" if self.down else f"play {self.card}"


@final
@attrs.frozen(repr=False)
class Reveal(Stored, Notated):
    """Turn up a bridge card, as a move or for an order: `reveal 1`."""

    position: int = attrs.field(converter=_number)

    def __str__(self) -> str:
        return f"reveal {self.position}"


@final
@attrs.frozen(repr=False)
class Curse(Stored, Notated):
    """Lay a hand card on the seat `target`: `curse 2 7W`."""

    target: int = attrs.field(converter=_number)
    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"curse {self.target} {self.card}"


@final
@attrs.frozen(repr=False)
class Ascend(Stored, Notated):
    """Give up a hand card to lower one's size by 1: `ascend 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"ascend {self.card}"


@final
@attrs.frozen(repr=False)
class Discard(Stored, Notated):
    """Discard a hand card, for an order or in clean-up: `discard 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"discard {self.card}"


@final
@attrs.frozen(repr=False)
class TakeBack(Stored, Notated):
    """Perform a return order: `return bridge 0` if `target` is an int, else `return curse KS`."""

    target: int | Card = attrs.field(converter=_target)

    @classmethod
    def _verb(cls) -> str:
        return "return"

    def __str__(self) -> str:
        return f"return {_target_text(self.target)}"


@final
@attrs.frozen(repr=False)
class Sacrifice(Stored, Notated):
    """Discard from the table: `sacrifice bridge 0` for an int, else `sacrifice curse KS`."""

    target: int | Card = attrs.field(converter=_target)

    def __str__(self) -> str:
        return f"sacrifice {_target_text(self.target)}"


@final
@attrs.frozen(repr=False)
class Exhume(Stored, Notated):
    """Move a discarded card to the bridge, for an order: `exhume 7W`."""

    card: Card = attrs.field(converter=_card)

    def __str__(self) -> str:
        return f"exhume {self.card}"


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
    """Read an action as people type it, such as `Play the Fool face down`.

    Raises:
        IllegalAction: With the code `bad_notation` or `unknown_card`.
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
            return (TakeBack if verb == "return" else Sacrifice)(" ".join(words))
        case _, [_, *_] if verb in _OF_ONE_CARD:
            return _OF_ONE_CARD[verb](" ".join(words))
    example = repr(_EXAMPLES[verb])
    if verb in ("return", "sacrifice"):
        example += f" or '{verb} curse KS'"
    raise IllegalAction("bad_notation", f"{verb} is written like {example}")
