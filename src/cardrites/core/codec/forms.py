"""From a type's annotations to its shape, and what a format adds to those annotations."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Literal, TypeVar, Union, get_args, get_origin

import attrs

from cardrites.core.cards import BaseCard
from cardrites.core.codec import shapes
from cardrites.core.codec.annotations import classes_of, hints_of, members_of, unaliased
from cardrites.core.codec.objects import ObjectShape, StoredField, Tagged
from cardrites.core.codec.shapes import Shape
from cardrites.core.errors import InvalidArgument
from cardrites.core.fields import declared_fields
from cardrites.core.game.values import Values
from cardrites.core.rng import KEY_BYTES, Rng, rng_from_key, seed_text

Kind = TypeVar("Kind")

_COLLECTIONS: Mapping[object, Callable[[Iterable[object]], object]] = {
    tuple: tuple,
    Sequence: tuple,
    list: list,
    frozenset: frozenset,
}


@attrs.frozen
class Form:
    """What is fixed about how a class is stored, whatever becomes of the class.

    A field that `first` does not name was added later, and must have a default. The reader fills
    the default in and the writer leaves it out, so that older documents keep their bytes.

    Attributes:
        first: The keys that the format began with, in their order. They are always there.
        renamed: For an attribute whose name is not its key, the key.
        inline: An attribute whose own fields stand among this object's.
        derived: An attribute that is not stored, since it follows from the others.
        make: What to call in place of the class.
    """

    first: str = ""
    renamed: Mapping[str, str] = attrs.Factory(dict)
    inline: str | None = None
    derived: str | None = None
    make: Callable[..., object] | None = None


def _rng(seed: str, key: bytes) -> Rng:
    if len(key) != KEY_BYTES:
        raise InvalidArgument(f"rng: expected {2 * KEY_BYTES} hexadecimal digits")
    return rng_from_key(seed_text(seed), key)


class Shapes:
    """Finds the shape of any type. A class in `given` has that form, or that very shape.

    Any other class has all its fields written. The reader fills in those that have a default.
    """

    def __init__(self, given: Mapping[Kind, Form | Shape], longest_list: int) -> None:
        self._given: dict[object, Form | Shape] = {
            Rng: Form(renamed={"_key": "rng"}, make=_rng),
            bytes: shapes.Hexadecimal(),
            **{kind: shapes.Plain(kind) for kind in shapes.PLAIN},
            **dict(given.items()),
        }
        self._longest = longest_list
        self._classes: dict[type, ObjectShape] = {}

    def of(self, kind: object) -> Shape:
        """Return the shape for an annotation, or refuse one that can't be stored."""
        kind = unaliased(kind)
        # A generic class of fields is stored as its plain self, with `given` for its variables.
        generic = get_origin(kind)
        if generic in self._given or (isinstance(generic, type) and declared_fields(generic)):
            kind = generic
        given = self._given.get(kind)
        if isinstance(given, Shape):
            return given
        if isinstance(kind, type) and get_origin(kind) is None:
            return self._of_class(kind)
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return self._union(list(members_of(kind)))
        if origin is tuple and parts[1:] != (...,):
            return shapes.Row([self.of(part) for part in parts])
        if origin in _COLLECTIONS:
            return shapes.Items(self.of(parts[0]), self._longest, _COLLECTIONS[origin])
        if origin in (dict, Mapping):
            return shapes.Pairs(shapes.Row([self.of(part) for part in parts]), self._longest, _dict)
        if origin is Literal:
            return shapes.Choice({part: part for part in parts})
        raise _unstorable(kind)

    def _of_class(self, kind: type) -> Shape:
        if issubclass(kind, Enum):
            return shapes.Choice({member.name: member for member in kind})
        if issubclass(kind, BaseCard):
            return shapes.Notation(kind._deck())
        if issubclass(kind, Values):
            return shapes.ChangedValues(kind.given)
        return self.fields(kind)

    def fields(self, kind: type) -> ObjectShape:
        """Return the shape of a class that is stored as an object."""
        if declared_fields(kind) is None:
            raise _unstorable(kind)
        if kind in self._classes:
            return self._classes[kind]
        given = self._given.get(kind)
        form = given if isinstance(given, Form) else None
        make = form.make if form and form.make else kind
        # It is listed before it is filled, since a class may hold others of its own kind.
        shape = self._classes[kind] = ObjectShape(make, name=kind.__name__)
        try:
            shape.fields = self._stored_fields(kind, form)
        except BaseException:
            del self._classes[kind]
            raise
        return shape

    def _union(self, kinds: list[object]) -> Shape:
        if NoneType in kinds:
            return shapes.Nullable(self._union([kind for kind in kinds if kind is not NoneType]))
        if len(kinds) == 1:
            return self.of(kinds[0])
        # Objects need a tag to tell them apart, and JSON tells the other types apart by itself.
        objects: dict[type, Shape] = {}
        options: list[tuple[tuple[type, ...], Shape]] = []
        for kind in kinds:
            shape = self.of(kind)
            if not isinstance(shape, ObjectShape):
                options.append((classes_of(kind), shape))
            elif isinstance(kind, type):
                objects[kind] = shape
        if not options:
            return Tagged("kind", objects)
        if objects:
            options.append((tuple(objects), Tagged("kind", objects)))
        return shapes.Either(options)

    def _stored_fields(self, kind: type, given: Form | None) -> list[StoredField]:
        form = given or Form()
        hints, first_keys = hints_of(kind), form.first.split()
        by_key = {}
        for field in declared_fields(kind) or ():
            if field.argument is None or field.name == form.derived:
                continue
            if field.name not in hints:
                raise InvalidArgument(f"{kind.__name__}.{field.name} needs an annotation, for JSON")
            key = form.renamed.get(field.name, field.name)
            shape = self.of(hints[field.name])
            optional = field.optional and key not in first_keys
            is_inline = field.name == form.inline
            by_key[key] = StoredField(
                key=key,
                attribute=field.name,
                argument=field.argument,
                shape=shape,
                optional=optional,
                unwritten=(_default(kind, field.name),) if optional and given else (),
                inline=shape.fields if is_inline and isinstance(shape, ObjectShape) else (),
            )
        first_fields = [by_key.pop(key) for key in first_keys]
        return [*first_fields, *by_key.values()]


def _default(kind: type, name: str) -> object:
    field = attrs.fields_dict(kind)[name]
    return field.converter(field.default) if callable(field.converter) else field.default


def _unstorable(kind: object) -> InvalidArgument:
    name = kind.__name__ if isinstance(kind, type) else kind
    advice = "use attrs classes, dataclasses, enums, cards, plain values and typed tuples"
    return InvalidArgument(f"the type {name} can't be stored as JSON: {advice}")


def _dict(pairs: Iterable[object]) -> object:
    return {pair[0]: pair[1] for pair in pairs if isinstance(pair, tuple)}
