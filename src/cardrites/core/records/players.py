"""Who sits at a table. As text, a seat is `human`, `human:Ada`, or a kind of bot."""

import csv
from collections.abc import Collection, Iterable, Sequence

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import one_of

HUMAN = "human"
_LONGEST_NAME = 100
_BOT_NAMES = ("Hypnos", "Nyx", "Iris", "Orpheus", "Selene", "Morpheus")


def _on_one_line(name: str) -> str:
    return " ".join(name.split())


@attrs.frozen
class Player:
    """A person or a bot, and the name that they were given, if any."""

    kind: str
    name: str = attrs.field(default="", converter=_on_one_line)

    def __attrs_post_init__(self) -> None:
        if len(self.name) > _LONGEST_NAME:
            raise InvalidArgument(f"a name may have at most {_LONGEST_NAME} characters")

    def __str__(self) -> str:
        return f"{self.kind}:{self.name}" if self.name else self.kind


def parse_seats(text: str, kinds: Collection[str] | None) -> tuple[Player, ...]:
    """Read a list such as "human:Ada, heuristic". With no `kinds` of bot, any will do."""
    players = []
    for part in _between_commas(text):
        typed, _, name = part.partition(":")
        players.append(Player(_kind_typed(typed.strip(), kinds), name))
    return tuple(players)


def _kind_typed(typed: str, kinds: Collection[str] | None) -> str:
    if kinds is None:
        return typed.casefold()
    try:
        return one_of(typed, [HUMAN, *kinds], "a kind of player")
    except InvalidArgument as error:
        raise InvalidArgument(f"{error} (a person with a name is human:Ada)") from None


def seats_as_text(players: Iterable[Player]) -> str:
    """Write what `parse_seats` reads. A seat whose name has a comma is quoted, as in CSV."""
    parts = []
    for player in players:
        part = str(player)
        if "," in part:
            part = '"' + part.replace('"', '""') + '"'
        parts.append(part)
    return ", ".join(parts)


def _between_commas(text: str) -> list[str]:
    try:
        return next(csv.reader([_on_one_line(text)], skipinitialspace=True)) or [""]
    except csv.Error as error:
        raise InvalidArgument(f"the seats can't be read: {error}") from None


def default_name(seat: int) -> str:
    """Name a seat whose person gave no name."""
    return f"seat {seat}"


def names_for(players: Sequence[Player], reader: int | None) -> list[str]:
    """Name each seat, for the person who is reading."""
    free_names = set(_BOT_NAMES) - {player.name for player in players}
    names = []
    for seat, player in enumerate(players):
        if seat == reader:
            names.append("you")
        elif player.name:
            names.append(player.name)
        elif player.kind != HUMAN and seat < len(_BOT_NAMES) and _BOT_NAMES[seat] in free_names:
            names.append(_BOT_NAMES[seat])
        else:
            names.append(default_name(seat))
    return names
