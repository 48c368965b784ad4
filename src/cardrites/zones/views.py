"""What a seat knows of a game on zones."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import GameState
from cardrites.core.rng import Rng
from cardrites.zones.masking import guessed, masked
from cardrites.zones.showing import plain_page
from cardrites.zones.spreads import Spread


class State(GameState, Protocol):
    """What the state of a game on zones must have."""

    # A bound can't be generic in the class of card.
    @property
    def cards(self) -> Spread[Any]: ...


S = TypeVar("S", bound=State)


@final
@attrs.frozen
class View(Generic[S]):
    """What one seat knows. It prints and draws itself.

    Attributes:
        seat: Whose view it is, or `None` for a spectator's.
        state: A value of the game's own class of state. Each card that the seat does not know is
            `HIDDEN`, and any `Rng` is `None`, as are the other seats' secrets.
        sealed: For each of those secrets, the name of its field and its seat.
    """

    seat: int | None
    state: S
    sealed: tuple[tuple[str, int], ...] = ()

    def __str__(self) -> str:
        return str(plain_page(self.seat, self.state.cards, fields_of(self.state)))

    def _repr_svg_(self) -> str:
        return plain_page(self.seat, self.state.cards, fields_of(self.state))._repr_svg_()


def view_of(state: S, seat: int | None, secrets: Mapping[str, object]) -> View[S]:
    """Mask a state."""
    fields = fields_of(state)
    if not isinstance(fields.get("cards"), Spread):
        wanted = "a frozen attrs class or dataclass, with its Spread in a field named cards"
        raise InvalidArgument(f"the state of a game on zones must be {wanted}")
    for name, value in fields.items():
        if type(value) is Rng:
            fields[name] = None
        elif type(value) is Spread and name != "cards":
            raise InvalidArgument(f"a view would show all of {name}: keep one Spread, in cards")
    fields["cards"] = masked(state.cards, seat)
    sealed: list[tuple[str, int]] = []
    for name in secrets:
        values = list(_by_seat(fields, name))
        sealed += [
            (name, at) for at, value in enumerate(values) if at != seat and value is not None
        ]
        fields[name] = tuple([value if at == seat else None for at, value in enumerate(values)])
    return View(seat, type(state)(**fields), tuple(sealed))


def state_like(view: View[S], rng: Rng, secrets: Mapping[str, Sequence[object]], dealt: S) -> S:
    """Guess all that a view hides. `dealt` is any state, which shows where generators go."""
    fields = fields_of(view.state)
    for name, value in fields_of(dealt).items():
        if type(value) is Rng:
            fields[name] = rng.split(name)
    fields["cards"] = guessed(view.state.cards, view.seat, rng)
    for name, seat in view.sealed:
        values = list(_by_seat(fields, name))
        values[seat], _ = rng.split(f"{name} {seat}").choice(secrets[name])
        fields[name] = tuple(values)
    return type(view.state)(**fields)


def _by_seat(fields: Mapping[str, object], name: str) -> Iterator[object]:
    values = fields.get(name)
    if not isinstance(values, tuple):
        raise InvalidArgument(
            f"the secret {name} must be a field with a tuple of each seat's value"
        )
    return iter(values)
