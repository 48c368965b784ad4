"""What a seat knows of a game on zones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeAlias, TypeVar, final

import attrs

from cardrites.core.cards import BaseCard
from cardrites.core.errors import InvalidArgument
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import GameState
from cardrites.core.rng import Rng
from cardrites.zones.masking import guessed, masked
from cardrites.zones.places import HIDDEN
from cardrites.zones.showing import plain_page
from cardrites.zones.spreads import Spread


class State(GameState, Protocol):
    """What the state of a game on zones must have."""

    # A bound can't be generic in the class of card.
    @property
    def cards(self) -> Spread[Any]: ...


S = TypeVar("S", bound=State)
Secrets: TypeAlias = Mapping[str, Sequence[object] | Callable[..., Sequence[object]]]


@final
@attrs.frozen
class View(Generic[S]):
    """What one seat knows. It prints and draws itself.

    Attributes:
        seat: Whose view it is, or `None` for a spectator's.
        state: A value of the game's own class of state. Each card that the seat does not know is
            `HIDDEN`, as are the other seats' secrets, and any `Rng` is `None`.
    """

    seat: int | None
    state: S

    def __str__(self) -> str:
        return str(plain_page(self.seat, self.state.cards, fields_of(self.state)))

    def _repr_svg_(self) -> str:
        return plain_page(self.seat, self.state.cards, fields_of(self.state))._repr_svg_()


def view_of(state: S, seat: int | None, secrets: Secrets) -> View[S]:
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
    for name in secrets:
        values = enumerate(_by_seat(fields, name))
        fields[name] = tuple([v if at == seat or v is None else HIDDEN for at, v in values])
    return View(seat, type(state)(**fields))


def state_like(view: View[S], rng: Rng, secrets: Secrets, dealt: S) -> S:
    """Guess all that a view hides. `dealt` is any state, which shows where generators go."""
    fields = fields_of(view.state)
    for name, value in fields_of(dealt).items():
        if type(value) is Rng:
            fields[name] = rng.split(name)
    fields["cards"] = guessed(view.state.cards, view.seat, rng)
    for name in secrets:
        values = list(_by_seat(fields, name))
        for seat in (seat for seat, value in enumerate(values) if value is HIDDEN):
            options = _options(secrets, name, view.state, seat)
            values[seat], _ = rng.split(f"{name} {seat}").choice(options)
        fields[name] = tuple(values)
    return type(view.state)(**fields)


def sealed_between(before: S, after: S, secrets: Secrets) -> Iterator[int]:
    """Yield each seat that has made a secret choice. One that could not be guessed is refused."""
    for name in secrets:
        old, new = (_by_seat(fields_of(state), name) for state in (before, after))
        for seat, value in enumerate(new):
            if value is not None and old[seat : seat + 1] != (value,):
                if value not in _options(secrets, name, view_of(after, None, secrets).state, seat):
                    raise InvalidArgument(f"secrets does not list {value!r} among the {name}")
                yield seat


def cards_in_fields(state: S, secrets: Secrets) -> dict[BaseCard, str]:
    """Find the cards that a state's public fields hold, each with its field's name."""
    waiting = [pair for pair in fields_of(state).items() if pair[0] not in ("cards", *secrets)]
    found = {}
    for name, value in waiting:
        if isinstance(value, BaseCard):
            found[value] = name
        else:
            parts = value if isinstance(value, tuple | frozenset) else fields_of(value).values()
            waiting += [(name, part) for part in parts]
    return found


def _options(secrets: Secrets, name: str, masked_state: S, seat: int) -> Sequence[object]:
    options = secrets[name]
    return options(masked_state, seat) if callable(options) else options


def _by_seat(fields: Mapping[str, object], name: str) -> tuple[object, ...]:
    values = fields.get(name)
    if not isinstance(values, tuple):
        wanted = "a field with a tuple of each seat's value"
        raise InvalidArgument(f"the secret {name} must be {wanted}")
    return values
