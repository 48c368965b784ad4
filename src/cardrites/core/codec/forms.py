"""From a type's annotations to its shape, and what a format adds to those annotations."""

from collections.abc import Callable, Iterator, Mapping
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import attrs

from cardrites.core.codec import shapes
from cardrites.core.codec.shapes import Entry, Fields, Shape
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.values import Values
from cardrites.core.rng import KEY_BYTES, Rng, resume, seed_text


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
    return resume(seed_text(seed), key)


class Shapes:
    """Finds the shape of any type. A class in `given` has that form, or that very shape."""

    def __init__(self, given: Mapping[type, Form | Shape]) -> None:
        self._given: dict[object, Form | Shape] = {
            Rng: Form(renamed={"_key": "rng"}, make=_rng),
            bytes: shapes.Hexadecimal(),
            **{kind: shapes.Plain(kind) for kind in shapes.PLAIN},
            **dict(given.items()),
        }
        self._classes: dict[type, Fields] = {}

    def of(self, kind: object) -> Shape:
        """Return the shape for an annotation."""
        origin, parts = get_origin(kind), get_args(kind)
        if isinstance(given := self._given.get(kind), Shape):
            return given
        if origin in (Union, UnionType):
            (other,) = (part for part in parts if part is not NoneType)
            return shapes.Nullable(self.of(other))
        if origin is tuple:
            return shapes.Items(self.of(parts[0]))
        if origin is Literal:
            return shapes.Choice(parts)
        assert isinstance(kind, type)
        return shapes.ChangedValues(kind.given) if issubclass(kind, Values) else self.fields(kind)

    def fields(self, kind: type) -> Fields:
        """Return the shape of a class that is stored as an object."""
        if kind not in self._classes:
            form = self._given.get(kind)
            form = form if isinstance(form, Form) else Form()
            found = {entry.key: entry for entry in self._entries(kind, form)}
            first = [
                attrs.evolve(found.pop(k), optional=False, unwritten=()) for k in form.first.split()
            ]
            self._classes[kind] = Fields(form.make or kind, [*first, *found.values()])
        return self._classes[kind]

    def _entries(self, kind: type, form: Form) -> Iterator[Entry]:
        hints = get_type_hints(kind)
        for field in attrs.fields(kind):
            if not field.init or field.name == form.derived:
                continue
            shape, optional = self.of(hints[field.name]), field.default is not attrs.NOTHING
            default = (
                field.converter(field.default) if field.converter and optional else field.default
            )
            yield Entry(
                key=form.renamed.get(field.name, field.name),
                attribute=field.name,
                argument=field.alias,
                shape=shape,
                optional=optional,
                unwritten=(default,) if optional else (),
                inline=shape.entries
                if isinstance(shape, Fields) and field.name == form.inline
                else (),
            )
