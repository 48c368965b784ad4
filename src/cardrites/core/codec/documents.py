"""One game's states, views, actions and events as JSON documents."""

import re
from collections.abc import Callable, Container, Mapping
from typing import get_args

import attrs

from cardrites.core.codec import envelope
from cardrites.core.codec.forms import Shapes
from cardrites.core.codec.shapes import Json, Shape
from cardrites.core.errors import FormatError, IllegalAction, ImpossiblePosition, InvalidArgument
from cardrites.core.validation import one_of, type_name
from cardrites.core.wording import quoted


@attrs.frozen
class _StoredAction:
    action: str


@attrs.frozen(kw_only=True)
class Codec:
    """Writes and reads one game's documents.

    Attributes:
        game: The game's name.
        version: The version of its rules.
        shapes: How each type is stored.
        state: The class of its states.
        view: The class of its views.
        actions: The classes of its actions.
        events: The classes of its events.
        parse_action: Reads an action's notation.
        check: Takes each value that is read, and returns it, or refuses what can't occur.
    """

    game: str
    version: int
    shapes: Shapes
    state: type
    view: type
    actions: tuple[type, ...]
    events: tuple[type, ...]
    parse_action: Callable[[str], object]
    check: Callable[[object], object]

    def write(self, value: object) -> str:
        """Write a value as a document."""
        kind = self._document_type(type(value))
        body: Mapping[str, Json] = {"action": str(value)}
        if kind != "action":
            body = self.shapes.fields(type(value)).write(value)
        if kind == "event":
            body = {"event": tag_of(type(value)), **body}
        return envelope.write(self.game, self.version, kind, body)

    def read(self, wanted: object, text: str | bytes) -> object:
        """Read a document as `wanted`: a class, or a union of actions or of events."""
        classes = get_args(wanted) or (wanted,)
        kind = self._document_type(classes[0])
        body = envelope.read(text, self.game, self.version, kind)
        try:
            value = self.check(self._read_body(kind, body))
        except (IllegalAction, InvalidArgument) as error:
            raise FormatError(str(error)) from error
        if type(value) not in classes:
            raise FormatError(f"this holds another kind of {kind}: {type_name(type(value))}")
        return value

    def _read_body(self, kind: str, body: dict[str, Json]) -> object:
        if kind == "action":
            stored = self.shapes.of(_StoredAction).read(body, "")
            assert isinstance(stored, _StoredAction)
            return self.parse_action(stored.action)
        if kind == "event":
            events = {tag_of(event): event for event in self.events}
            name = one_of(body.pop("event", None), events, "an event")
            return self.shapes.of(events[name]).read(body, "")
        return self.shapes.of(self.state if kind == "state" else self.view).read(body, "")

    def _document_type(self, kind: object) -> str:
        if kind is self.state:
            return "state"
        if kind is self.view:
            return "view"
        if kind in self.actions:
            return "action"
        if kind in self.events:
            return "event"
        given = type_name(kind) if isinstance(kind, type) else quoted(kind)
        raise InvalidArgument(f"{given} is not {self.game}'s State, View, Action or Event")


def tag_of(kind: type) -> str:
    """Name a class as JSON does: `TurnBegan` is `turn_began`."""
    return re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()


def check_ranges(fields: Mapping[str, object], allowed: Mapping[str, Container[int]]) -> None:
    """Refuse a number, or the length of a list, that no game has."""
    for name, value in fields.items():
        if name in allowed and type(value) is int and value not in allowed[name]:
            raise FormatError(f"{name}: no game has the {name} {quoted(value)}")
        if name in allowed and isinstance(value, tuple) and len(value) not in allowed[name]:
            raise FormatError(f"{name}: no game has a list of {len(value)} here")


def check_view(shape: Shape, stored: object, derived: object) -> None:
    """Refuse a stored view that differs from the view of a state that was made to fit it."""
    if stored != derived:
        path = _difference(shape.write(stored), shape.write(derived))
        raise ImpossiblePosition(f"{path.lstrip('.')} does not agree with the rest of the view")


def _difference(one: Json, other: Json) -> str:
    if isinstance(one, dict) and isinstance(other, dict):
        key = next(key for key in one | other if one.get(key) != other.get(key))
        return f".{key}{_difference(one.get(key), other.get(key))}"
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return next(f"[{i}]{_difference(x, other[i])}" for i, x in enumerate(one) if x != other[i])
    return ""
