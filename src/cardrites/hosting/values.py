"""What a table hands to its host."""

from random import Random
from typing import TYPE_CHECKING, Generic, TypeVar, final

import attrs

from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Bot, V

if TYPE_CHECKING:
    import typing_extensions

    # The default lets a program go on writing just `News`.
    E = typing_extensions.TypeVar("E", bound=Event, default=Event, covariant=True)
else:
    E = TypeVar("E", bound=Event, covariant=True)


@final
@attrs.frozen
class Choice(Generic[A]):
    """Something that a seat may do.

    Attributes:
        action: The action. Its `str` is its notation.
        label: What the action does, in words for a button or a menu.
        warning: What the player would be sorry not to have known, such as "You would implode."
            It is usually empty.
    """

    action: A
    label: str
    warning: str = ""


@final
@attrs.frozen
class News(Generic[E]):
    """What a seat has yet to be told.

    Attributes:
        events: What happened, as that seat saw it.
        point: Names the moment after the last of the events. Pass it as `since` next time.
        from_start: Whether the events begin at the deal, as they do after an undo.
    """

    events: tuple[E, ...]
    point: str
    from_start: bool


@final
@attrs.frozen
class Pending(Generic[A, V]):
    """A step that needs no person: a bot's move, a forced move, or a pick that was made early.

    It holds that seat's own view, so never send it to a player.

    Attributes:
        seat: Whose step it is.
        view: What that seat may know.
        actions: What the seat may do. A forced move or an early pick has just one action.
        bot: The bot that is to choose, or `None` if there is no choice.
        rng: The bot's generator. `bot(view, actions, rng)` is the answer that the table would take.
    """

    seat: int
    view: V
    actions: tuple[A, ...]
    bot: Bot[V, A] | None
    rng: Random = attrs.field(eq=False, repr=False)
