"""Events that may give a secret choice away. This is no proof, as a view may forget things."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from cardrites import french, tarot
from cardrites.core.cards import BaseCard
from cardrites.core.fields import contents_of
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, S, V
from cardrites.testing.promises import Moment, authors_events

# Views need not be hashable, so each is compared with this many others at most.
_MOST_VIEWS_KEPT = 32
# Fields may refer to each other in a circle.
_DEEPEST_FIELD = 8

_CARD_WORDS = {
    word
    for card in (*french.DECK, *french.JOKERS, *tarot.DECK)
    for word in (str(card), card.name.removeprefix("The "))
}
_CARD_IN_TEXT = re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(_CARD_WORDS)))})\b")


def told_choices(moment: Moment[S, A, V]) -> Iterator[str]:
    """Find two actions that leave another seat the same view, but tell it of different cards."""
    game, state = moment.game, moment.state
    for action in moment.steps if hasattr(game, "_leaks") else ():
        yield from getattr(game, "_leaks")(state, action)  # noqa: B009
    for seat in range(game.players):
        if seat == state.to_act:
            continue
        kept: list[tuple[V, A, list[Event]]] = []
        for action, (after, events) in moment.steps.items():
            view = game.view(after, seat)
            heard = authors_events(events, seat)
            alike = next((earlier for earlier in kept if earlier[0] == view), None)
            if alike is None:
                if len(kept) < _MOST_VIEWS_KEPT:
                    kept.append((view, action, heard))
                continue
            _, earlier_action, earlier_heard = alike
            if heard != earlier_heard and _cards_named(heard) != _cards_named(earlier_heard):
                yield (
                    f"{game.name} may give away a secret choice of seat {state.to_act}. "
                    f"Two actions leave seat {seat} with the same view, but its events name "
                    "different cards:\n"
                    f"  {earlier_action}: {_telling(earlier_heard)}\n"
                    f"  {action}: {_telling(heard)}\n"
                    "If the cards are secret, hide them in the event's seen_by, from both its "
                    "fields and its sentence. If they are public, the view has forgotten them."
                )


def _telling(events: Sequence[Event]) -> str:
    return " ".join(event.tell() for event in events) or "(no events)"


def _cards_named(events: Sequence[Event]) -> set[str]:
    """List the cards in the events' sentences and in their fields, which a client gets too."""
    return set(_cards_in([_telling(events), *events], _DEEPEST_FIELD))


def _cards_in(value: object, depth: int) -> Iterator[str]:
    if isinstance(value, str):
        yield from _CARD_IN_TEXT.findall(value)
    elif isinstance(value, BaseCard) or _is_own_card(value):
        yield repr(value)
    elif depth > 0:
        for part in _parts(value):
            yield from _cards_in(part, depth - 1)


def _is_own_card(value: object) -> bool:
    """A game's own cards share no base class, so go by the name of theirs."""
    return type(value).__name__.endswith("Card") and not isinstance(value, Event)


def _parts(value: object) -> Iterable[object]:
    if isinstance(value, Mapping):
        return value.items()
    if isinstance(value, tuple | list | set | frozenset):
        return value
    return contents_of(value).values()
