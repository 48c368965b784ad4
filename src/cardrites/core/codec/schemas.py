"""JSON Schema 2020-12 for a game's documents, from the shapes that write and read them."""

from collections.abc import Callable

from cardrites.core.codec import envelope
from cardrites.core.codec.documents import Codec
from cardrites.core.codec.objects import Tagged, object_schema
from cardrites.core.codec.shapes import Json, JsonSchema, Named, Shape


def whole_schema(codec: Codec) -> JsonSchema:
    """Describe every document of a game. Each type has a definition, such as `ViewDocument`."""
    definitions: JsonSchema = {}
    shapes: dict[str, Shape] = {}

    def named(wanted: str, shape: Shape, describe: Callable[[], JsonSchema]) -> JsonSchema:
        # Two classes may share a name, and then the later ones are numbered.
        name, number = wanted, 1
        while shapes.setdefault(name, shape) != shape:
            number += 1
            name = f"{wanted}{number}"
        if name not in definitions:
            definitions[name] = {}  # A class may hold others of its own kind.
            definitions[name] = describe()
        return {"$ref": f"#/$defs/{name}"}

    documents: list[Json] = []
    for kind, classes in codec.classes.items():
        shape, title = codec.shape_of(kind), f"{kind.title()}Document"
        if kind == "event":
            events: list[Json] = []
            for event in classes:
                definitions[f"{event.__name__}Event"] = document_schema(codec, kind, event, named)
                events.append({"$ref": f"#/$defs/{event.__name__}Event"})
            definitions[title] = {"oneOf": events}
        else:
            definitions[title] = object_schema(_envelope(codec, kind), shape, named)
        documents.append({"$ref": f"#/$defs/{title}"})
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"{codec.game} document",
        "oneOf": documents,
        "$defs": definitions,
    }


def document_schema(codec: Codec, kind: str, held: type, named: Named) -> JsonSchema:
    """Describe the document that holds an instance of one class."""
    shape = codec.shape_of(kind)
    if kind == "event" and isinstance(shape, Tagged):
        return shape.schema_of(held, _envelope(codec, kind), named)
    return object_schema(_envelope(codec, kind), shape, named)


def in_place(name: str, shape: Shape, describe: Callable[[], JsonSchema]) -> JsonSchema:
    """Describe a shape where it stands, with no reference."""
    return {"title": name, **describe()}


def _envelope(codec: Codec, kind: str) -> JsonSchema:
    fixed = envelope.wrap(codec.game, codec.version, kind, {})
    return {key: {"const": value} for key, value in fixed.items()}
