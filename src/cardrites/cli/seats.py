"""Who sits at the table: `human`, `human:Ada`, or the name of a bot."""

from collections.abc import Sequence

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import one_of

HUMAN = "human"
BOTS = ("heuristic", "expert", "ismcts", "random")


class _Default(str):
    """Text that can be told from the same text when it is typed."""


USUAL_BOT = _Default(BOTS[0])
NOTE_LABEL = "cardrites seats"
_LONGEST_NAME = 20


@attrs.frozen
class Player:
    """A person or a bot, and the name that they were given, if any."""

    kind: str
    name: str = ""

    def __str__(self) -> str:
        return f"{self.kind}:{self.name}" if self.name else self.kind


def parse_seats(text: str) -> tuple[Player, ...]:
    """Read a list such as "human:Ada, heuristic"."""
    players = []
    for part in text.split(","):
        kind, _, name = part.partition(":")
        name = " ".join(name.split())
        if len(name) > _LONGEST_NAME:
            raise InvalidArgument(f"a name may have at most {_LONGEST_NAME} characters")
        try:
            players.append(Player(one_of(kind, [HUMAN, *BOTS], "a kind of player"), name))
        except InvalidArgument as error:
            raise InvalidArgument(f"{error} (a person with a name is human:Ada)") from None
    return tuple(players)


def names_for(players: Sequence[Player], reader: int | None) -> list[str]:
    """Name each seat, for the person who is reading."""
    return [
        "you" if seat == reader else player.name or f"seat {seat}"
        for seat, player in enumerate(players)
    ]
