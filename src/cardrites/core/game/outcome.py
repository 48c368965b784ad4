"""How a game ended."""

import sys
from collections.abc import Iterable
from typing import Self

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_int, as_tuple
from cardrites.core.wording import quoted

MOST_SEATS = 1000


def _seats(seats: Iterable[int]) -> tuple[int, ...]:
    given = tuple(seats) if isinstance(seats, set | frozenset) else as_tuple(seats, "the winners")
    return tuple(sorted({as_int(seat, "a winner", 0) for seat in given}))


def _numbers(numbers: Iterable[float]) -> tuple[float, ...]:
    given = as_tuple(numbers, "the payoffs")
    for number in given:
        if not (hasattr(number, "__float__") and abs(number) <= sys.float_info.max):
            raise InvalidArgument(f"a payoff must be a finite number, not {quoted(number)}")
    return tuple(map(float, given))


@attrs.frozen
class Outcome:
    """How a game ended. A state's `outcome` is `None` until then.

    Attributes:
        ending: The game's name for this kind of ending, such as `"vision"`.
        winners: The seats that won, from the lowest number up. There may be none.
        payoffs: A number for each seat, such as its points or its share of the win. Search bots
            try to make their own payoff high.

    Raises:
        InvalidArgument: If there are no payoffs, a payoff is not a finite number, or a winner is
            not one of the seats.
    """

    ending: str
    winners: tuple[int, ...] = attrs.field(converter=_seats)
    payoffs: tuple[float, ...] = attrs.field(converter=_numbers)

    def __attrs_post_init__(self) -> None:
        as_instance(self.ending, str, "the ending")
        if not self.payoffs:
            raise InvalidArgument("an outcome needs a payoff for each seat, and has none")
        if self.winners:
            as_int(max(self.winners), "a winner", 0, len(self.payoffs) - 1)

    @classmethod
    def shared(cls, ending: str, winners: Iterable[int], players: int) -> Self:
        """Make an outcome in which the winners share a payoff of 1, and the other seats get 0.

        Args:
            ending: The game's name for this kind of ending.
            winners: The seats that won. There may be none.
            players: How many seats the game has.

        Examples:
            >>> from cardrites import Outcome
            >>> Outcome.shared("tie", winners=[0, 2], players=3).payoffs
            (0.5, 0.0, 0.5)
        """
        won = _seats(winners)
        seats = range(as_int(players, "players", 1, MOST_SEATS))
        return cls(ending, won, [1 / len(won) if seat in won else 0 for seat in seats])
