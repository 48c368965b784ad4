"""One game's states, views, actions and events as JSON documents."""

from collections.abc import Callable, Container, Mapping

import attrs

from cardrites.core.codec import envelope
from cardrites.core.codec.annotations import classes_of
from cardrites.core.codec.forms import Shapes
from cardrites.core.codec.shapes import (
    Entry,
    Fields,
    Json,
    Plain,
    Shape,
    Tagged,
    flattened,
    unflattened,
)
from cardrites.core.errors import FormatError, IllegalAction, ImpossiblePosition, InvalidArgument
from cardrites.core.validation import instance, type_name
from cardrites.core.wording import quoted


@attrs.frozen(kw_only=True)
class Codec:
    """Writes and reads one game's documents.

    Attributes:
        game: The game's name.
        version: The version of its rules.
        shapes: How each type is stored.
        types: The annotation for each type of document: `state`, `view`, `action` and `event`.
        parse_action: Reads an action's notation. Without it, an action's data is stored too.
        check: Takes each value that is read, and returns it, or refuses what can't occur.
    """

    game: str
    version: int
    shapes: Shapes
    types: Mapping[str, object]
    parse_action: Callable[[str], object] | None
    check: Callable[[object], object] = lambda value: value

    def write(self, value: object) -> str:
        """Write a value as a document."""
        return envelope.as_json(self.write_data(value))

    def write_data(self, value: object) -> dict[str, Json]:
        """Write a value as a document, in plain dicts and lists."""
        kind = self.types_of(type(value))[0]
        return envelope.wrap(self.game, self.version, kind, self.write_body(kind, value))

    def write_body(self, kind: str, value: object) -> dict[str, Json]:
        """Write what a document has besides its envelope."""
        if kind == "action" and self.parse_action:
            return {"action": str(value)}
        shape = self.shape_of(kind)
        if kind == "action":
            return {"action": str(value), "data": shape.write(value)}
        if kind == "event":
            return instance(shape, Tagged, "the events").write(value)
        return flattened(shape, shape.write(value), envelope.KEYS)

    def read(self, wanted: object, document: envelope.Document) -> object:
        """Read a document as `wanted`: a class, or a union of actions or of events."""
        classes = classes_of(wanted)
        kinds = self.types_of(classes[0] if classes else wanted)
        kind, body = envelope.unwrap(document, self.game, self.version, kinds)
        try:
            value = self.check(self.read_body(kind, body))
        except (IllegalAction, InvalidArgument) as error:
            raise FormatError(str(error)) from error
        if not isinstance(value, classes):
            raise FormatError(f"this holds another kind of {kind}: {type_name(type(value))}")
        return value

    def read_body(self, kind: str, body: dict[str, Json]) -> object:
        """Read what `write_body` wrote."""
        if kind == "action":
            return self.action_shape().read(body, "")
        shape = self.shape_of(kind)
        return shape.read(
            body if kind == "event" else unflattened(shape, body, envelope.KEYS, ""), ""
        )

    def action_shape(self) -> Fields:
        """Return the shape that reads an action's document."""
        notation = Entry("action", "action", "action", Plain(str))
        if parse := self.parse_action:
            return Fields(lambda action: parse(action), [notation])
        data = Entry("data", "data", "data", self.shape_of("action"))
        return Fields(lambda action, data: data, [notation, data])

    def shape_of(self, kind: str) -> Shape:
        """Return the shape of a state, a view, an action's data or an event."""
        if kind == "event":
            events = {event: self.shapes.of(event) for event in classes_of(self.types[kind])}
            return Tagged("event", events, envelope.KEYS)
        return self.shapes.of(self.types[kind])

    def types_of(self, kind: object) -> list[str]:
        """Name the types of document that a class may be. A view may be the state itself."""
        classes = {name: classes_of(annotation) for name, annotation in self.types.items()}
        found = [
            name for name in classes if isinstance(kind, type) and issubclass(kind, classes[name])
        ]
        if not found:
            given = type_name(kind) if isinstance(kind, type) else quoted(kind)
            raise InvalidArgument(f"{given} is not {self.game}'s State, View, Action or Event")
        return sorted(found, key=lambda name: kind not in classes[name])


REGISTERED: dict[object, Codec] = {}
"""The codecs that have a format of their own, by the class of their states."""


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
