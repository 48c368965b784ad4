"""One game's documents: its states, views, actions and events, and what else a client needs."""

from collections.abc import Callable, Container, Mapping, Sequence

import attrs

from cardrites.core.codec import envelope
from cardrites.core.codec.annotations import classes_of, members_of
from cardrites.core.codec.forms import Shapes
from cardrites.core.codec.objects import ObjectShape, StoredField, Tagged, flattened, unflattened
from cardrites.core.codec.shapes import Items, Json, JsonSchema, Named, Plain, Shape
from cardrites.core.errors import FormatError, IllegalAction, ImpossiblePosition, InvalidArgument
from cardrites.core.validation import type_name
from cardrites.core.wording import quoted

_MOST_ACTIONS = 100_000


class _Text(Plain):
    """A value as its `str`."""

    def write(self, value: object) -> Json:
        return str(value)


class _ListedAction(Tagged):
    """An action in a list of them: its kind, its notation and its parts."""

    def write(self, value: object) -> dict[str, Json]:
        return {**super().write(value), "notation": str(value)}

    def read(self, data: Json, path: str) -> object:
        if isinstance(data, dict):
            data = {key: part for key, part in data.items() if key != "notation"}
        return super().read(data, path)

    def schema_of(self, kind: type, beside: JsonSchema, named: Named) -> JsonSchema:
        return super().schema_of(kind, {**beside, "notation": {"type": "string"}}, named)


def _whole_value(key: str, shape: Shape) -> StoredField:
    """Make a field that is written from the whole value."""
    return StoredField(key, None, key, shape)


_REFUSAL = ObjectShape(
    IllegalAction,
    [StoredField("code", "code", "code", Plain(str)), _whole_value("message", _Text(str))],
)


@attrs.frozen(kw_only=True)
class Codec:
    """Writes and reads one game's documents.

    Attributes:
        game: The game's name.
        version: The version of its rules.
        shapes: How each type is stored.
        types: The annotation for each type of document, such as `state`, `action` or `event`.
        parse_action: Reads an action's notation. Without it, an action's data is stored too.
        check: Takes each value that is read, and returns it, or refuses what can't occur.
    """

    game: str
    version: int
    shapes: Shapes
    types: Mapping[str, object]
    parse_action: Callable[[str], object] | None
    check: Callable[[object], object] = lambda value: value

    @property
    def classes(self) -> dict[str, tuple[type, ...]]:
        """The classes that each type of document can hold."""
        own = {name: classes_of(annotation) for name, annotation in self.types.items()}
        return own | {"actions": (tuple, list), "refusal": (IllegalAction,)}

    def write(self, value: object) -> str:
        """Write a value as a document."""
        return envelope.as_json(self.write_data(value))

    def write_data(self, value: object) -> dict[str, Json]:
        """Write a value as a document, in plain dicts and lists."""
        kind = self.types_of(type(value))[0]
        if kind == "actions" and isinstance(value, Sequence):
            actions = self.classes["action"]
            for item in value:
                if not isinstance(item, actions):
                    reason = f"a list holds only actions, not {quoted(item)}"
                    raise InvalidArgument(f"{reason}: write anything else one at a time")
        shape = self.shape_of(kind)
        data = shape.write(value)
        body = flattened(shape, data, envelope.KEYS)
        return envelope.wrap(self.game, self.version, kind, body)

    def read(self, wanted: object, document: envelope.Document) -> object:
        """Read a document as `wanted`: a class, or a union of actions or of events."""
        classes = classes_of(wanted)
        kinds = self.types_of(classes[0] if classes else wanted)
        kind, body = envelope.unwrap(document, self.game, self.version, kinds)
        shape = self.shape_of(kind)
        try:
            value = self.check(shape.read(unflattened(shape, body, envelope.KEYS, ""), ""))
        except (IllegalAction, InvalidArgument) as error:
            raise FormatError(str(error)) from error
        except RecursionError:  # A user's class may hold others of its own kind.
            raise FormatError(envelope.TOO_DEEP) from None
        if not isinstance(value, classes):
            raise FormatError(f"this holds another kind of {kind}: {type_name(type(value))}")
        return value

    def shape_of(self, kind: str) -> Shape:
        """Return the shape of what a type of document has besides its envelope."""
        if kind == "refusal":
            return _REFUSAL
        if kind == "event":
            return Tagged("event", self._shapes_by_class("event"), envelope.KEYS)
        if kind == "actions":
            actions = Items(
                _ListedAction("kind", self._shapes_by_class("action"), {"notation"}), _MOST_ACTIONS
            )
            return ObjectShape(lambda actions: actions, [_whole_value("actions", actions)])
        if kind != "action":
            return self.shapes.of(self.types[kind])
        notation = _whole_value("action", _Text(str))
        if parse := self.parse_action:
            return ObjectShape(lambda action: parse(action), [notation])
        return ObjectShape(
            lambda action, data: data,
            [notation, _whole_value("data", self.shapes.of(self.types[kind]))],
        )

    def types_of(self, kind: object) -> Sequence[str]:
        """Name the types of document that a class may be. A view may be the state itself."""
        classes = self.classes
        found = []
        if isinstance(kind, type):
            found = [name for name in classes if issubclass(kind, classes[name])]
        if not found:
            given = type_name(kind) if isinstance(kind, type) else quoted(kind)
            raise InvalidArgument(f"{given} is not {self.game}'s State, View, Action or Event")
        # A type that names this very class comes before one that names a base of it.
        return sorted(found, key=lambda name: kind not in classes[name])

    def _shapes_by_class(self, kind: str) -> dict[type, Shape]:
        shapes = {}
        for member in members_of(self.types[kind]):
            for member_class in classes_of(member):
                shapes[member_class] = self.shapes.of(member)
        return shapes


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
    """Return the path to the first place where two documents differ, such as `.seats[1].hand`."""
    if isinstance(one, dict) and isinstance(other, dict):
        key = next(key for key in one | other if one.get(key) != other.get(key))
        return f".{key}{_difference(one.get(key), other.get(key))}"
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        at = next(at for at in range(len(one)) if one[at] != other[at])
        return f"[{at}]{_difference(one[at], other[at])}"
    return ""
