"""One game's `to_json` and `from_json`, given how its states and views are stored."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar, get_args

import attrs

from cardrites.core.codec import envelope
from cardrites.core.codec.values import Decoder, Json, encode, encode_fields, field_names
from cardrites.core.errors import FormatError, IllegalAction, ImpossiblePosition, InvalidArgument
from cardrites.core.validation import one_of, type_name
from cardrites.core.wording import quoted

T = TypeVar("T")
Stored = TypeVar("Stored")


@attrs.frozen
class Form(Generic[T, Stored]):
    """How a type is stored: as an attrs class of its own, so that the type's layout may change."""

    kind: type[T]
    stored: type[Stored]
    store: Callable[[T], Stored]
    restore: Callable[[Stored], T]

    def write(self, value: object) -> Mapping[str, Json]:
        assert isinstance(value, self.kind)
        return encode_fields(self.store(value))

    def read(self, decoder: Decoder, body: Json) -> T:
        return self.restore(decoder.decode(self.stored, body))


@attrs.frozen
class _StoredAction:
    action: str


S = TypeVar("S")
StoredS = TypeVar("StoredS")
V = TypeVar("V")
StoredV = TypeVar("StoredV")


@attrs.frozen
class Codec(Generic[S, StoredS, V, StoredV]):
    """Writes and reads one game's states, views, actions and events."""

    game: str
    version: int
    decoder: Decoder
    state: Form[S, StoredS]
    view: Form[V, StoredV]
    actions: tuple[type, ...]
    parse_action: Callable[[str], object]
    events: Mapping[str, type[object]]

    def write(self, value: object) -> str:
        """Write a value as a document."""
        kind = self._document_type(type(value))
        body: Mapping[str, Json]
        if kind == "action":
            body = {"action": str(value)}
        elif kind == "event":
            name = next(name for name, event in self.events.items() if type(value) is event)
            body = {"event": name, **encode_fields(value)}
        else:
            body = (self.state if kind == "state" else self.view).write(value)
        return envelope.write(self.game, self.version, kind, body)

    def read(self, wanted: object, text: str | bytes) -> object:
        """Read a document as `wanted`: a class, or a union of actions or of events."""
        classes = get_args(wanted) or (wanted,)
        kind = self._document_type(classes[0])
        body = envelope.read(text, self.game, self.version, kind)
        try:
            value = self._read_body(kind, body)
        except (IllegalAction, InvalidArgument) as error:
            raise FormatError(str(error)) from error
        if type(value) not in classes:
            raise FormatError(f"this holds another kind of {kind}: {type_name(type(value))}")
        return value

    def _read_body(self, kind: str, body: dict[str, Json]) -> object:
        if kind == "action":
            return self.parse_action(self.decoder.decode(_StoredAction, body).action)
        if kind == "event":
            name = one_of(body.pop("event", None), self.events, "an event")
            return self.decoder.decode(self.events[name], body)
        return (self.state if kind == "state" else self.view).read(self.decoder, body)

    def _document_type(self, kind: object) -> str:
        if kind is self.state.kind:
            return "state"
        if kind is self.view.kind:
            return "view"
        if kind in self.actions:
            return "action"
        if kind in self.events.values():
            return "event"
        given = type_name(kind) if isinstance(kind, type) else quoted(kind)
        raise InvalidArgument(f"{given} is not {self.game}'s State, View, Action or Event")


def carry(source: object, kind: type[T], **given: object) -> T:
    """Make an attrs class from the like-named attributes of `source`, except for those given."""
    names = (name for name in field_names(kind) if name not in given)
    return kind(**{name: getattr(source, name) for name in names}, **given)


def event_names(events: Iterable[type[object]]) -> dict[str, type[object]]:
    """Name each public event class as JSON does: `TurnBegan` is `turn_began`."""
    return {re.sub(r"\B([A-Z])", r"_\1", event.__name__).lower(): event for event in events}


def same_view(stored: T, derived: T) -> T:
    """Refuse a stored view that differs from the view of a state that was made to fit it."""
    if stored != derived:
        path = _difference(encode(stored), encode(derived))
        raise ImpossiblePosition(f"{path.lstrip('.')} does not agree with the rest of the view")
    return derived


def _difference(one: Json, other: Json) -> str:
    if isinstance(one, dict) and isinstance(other, dict):
        return next(f".{k}{_difference(one[k], other[k])}" for k in one if one[k] != other[k])
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return next(f"[{i}]{_difference(x, other[i])}" for i, x in enumerate(one) if x != other[i])
    return ""
