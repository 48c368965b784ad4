"""The shapes that are stored as JSON objects: a class's fields, and a choice of classes."""

import re
from collections.abc import Callable, Mapping, Sequence, Set

import attrs

from cardrites.core.codec.shapes import Json, JsonSchema, Named, Shape, fault, misfit
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import one_of
from cardrites.core.wording import hint, quoted


@attrs.frozen
class StoredField:
    """One field of an object.

    Attributes:
        key: Its name in the document.
        attribute: Its name in the class, or `None` if it is written from the whole value.
        argument: Its name in the class's constructor.
        shape: How its value is stored.
        optional: Whether the reader takes the default if the field is not there.
        unwritten: The value that the writer leaves out, as a tuple of one, or an empty tuple.
        inline: The value's own fields, if they stand among this object's, in place of the key.
    """

    key: str
    attribute: str | None
    argument: str
    shape: Shape
    optional: bool = False
    unwritten: tuple[object, ...] = ()
    inline: Sequence["StoredField"] = ()


@attrs.define(eq=False)
class ObjectShape(Shape):
    """An instance of a class, as an object."""

    make: Callable[..., object]
    fields: Sequence[StoredField] = ()
    name: str = ""

    @property
    def by_key(self) -> dict[str, StoredField]:
        """The field for each key of the object, in the order of writing."""
        found = {}
        for field in self.fields:
            for part in field.inline or [field]:
                found[part.key] = part
        return found

    def write(self, value: object) -> dict[str, Json]:
        data: dict[str, Json] = {}
        for field in self.fields:
            held = value if field.attribute is None else getattr(value, field.attribute)
            if held in field.unwritten:
                continue
            written = field.shape.write(held)
            if field.inline and isinstance(written, dict):
                data.update(written)
            else:
                data[field.key] = written
        return data

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, dict):
            raise misfit(path, "an object", data)
        self._check_keys(data, path)
        arguments = {}
        for field in self.fields:
            if field.inline:
                parts = {part.key: data[part.key] for part in field.inline}
                arguments[field.argument] = field.shape.read(parts, path)
            elif field.key in data:
                inner = f"{path}.{field.key}".lstrip(".")
                arguments[field.argument] = field.shape.read(data[field.key], inner)
        try:
            return self.make(**arguments)
        except ValueError as error:
            raise fault(path, str(error)) from None

    def schema(self, named: Named) -> JsonSchema:
        return named(self.name, self, lambda: object_schema({}, self, named))

    def _check_keys(self, data: dict[str, Json], path: str) -> None:
        fields = self.by_key
        for key in data:
            if key not in fields:
                raise fault(path, f"there is no field {quoted(key)}: {hint(key, fields)}")
        for key, field in fields.items():
            if key not in data and not field.optional:
                raise fault(path, f"the field {key!r} is missing")


@attrs.frozen
class Tagged(Shape):
    """An instance of one of several classes, as an object.

    Attributes:
        tag: The key whose value names the class.
        classes: The shape of each class.
        beside: Other keys that share the object, such as those of a document's envelope.
    """

    tag: str
    classes: Mapping[type, Shape]
    beside: Set[str] = frozenset()

    def write(self, value: object) -> dict[str, Json]:
        if type(value) not in self.classes:
            raise InvalidArgument(f"{quoted(value)} is of none of the types in its annotation")
        shape = self.classes[type(value)]
        return {
            self.tag: tag_of(type(value)),
            **flattened(shape, shape.write(value), {self.tag, *self.beside}),
        }

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, dict):
            raise misfit(path, "an object", data)
        shapes = {tag_of(kind): shape for kind, shape in self.classes.items()}
        rest = dict(data)
        try:
            shape = shapes[one_of(rest.pop(self.tag, None), shapes, f"a known {self.tag}")]
        except InvalidArgument as error:
            raise fault(path, str(error)) from None
        return shape.read(unflattened(shape, rest, {self.tag, *self.beside}, path), path)

    def schema(self, named: Named) -> JsonSchema:
        return {"oneOf": [self.schema_of(kind, {}, named) for kind in self.classes]}

    def schema_of(self, kind: type, beside: JsonSchema, named: Named) -> JsonSchema:
        """Describe one of the classes, with some more fields beside its own."""
        return object_schema(
            {**beside, self.tag: {"const": tag_of(kind)}}, self.classes[kind], named
        )


def object_schema(beside: JsonSchema, shape: Shape, named: Named) -> JsonSchema:
    """Describe an object that has these fields, and then a value's own, as `flattened` has them."""
    if isinstance(shape, ObjectShape) and is_flat(shape, beside.keys()):
        fields = shape.by_key
    else:
        fields = {"value": StoredField("value", "", "", shape)}
    properties = {key: field.shape.schema(named) for key, field in fields.items()}
    required = [key for key, field in fields.items() if not field.optional]
    return {
        "type": "object",
        "properties": {**beside, **properties},
        "required": [*beside, *required],
        "additionalProperties": False,
    }


def is_flat(shape: Shape, beside: Set[str]) -> bool:
    """Say whether a value's fields can stand beside these keys. If not, it goes under `value`."""
    if isinstance(shape, Tagged):
        return shape.beside == beside
    return isinstance(shape, ObjectShape) and beside.isdisjoint(shape.by_key)


def flattened(shape: Shape, data: Json, beside: Set[str]) -> dict[str, Json]:
    """Return the fields that stand for a value, beside these keys."""
    return data if is_flat(shape, beside) and isinstance(data, dict) else {"value": data}


def unflattened(shape: Shape, fields: dict[str, Json], beside: Set[str], path: str) -> Json:
    """Undo `flattened`."""
    if is_flat(shape, beside):
        return fields
    if fields.keys() != {"value"}:
        raise fault(path, f"expected just the field 'value', found {quoted(list(fields))}")
    return fields["value"]


def tag_of(kind: type) -> str:
    """Name a class as JSON does: `TurnBegan` is `turn_began`."""
    return re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()
