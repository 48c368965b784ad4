"""A journal, as a booklet that is made from the parts of pages."""

from collections.abc import Iterable, Iterator
from typing import Protocol, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_bool, as_tuple
from cardrites.core.wording import quoted
from cardrites.display.book import Block, as_html, as_markdown
from cardrites.pages.parts import Field, Prose


class Journal(Protocol):
    """What `Guide.journal` returns: a `Book`, or anything else with these two methods."""

    def html(self) -> str:
        """Write the journal as one self-contained page."""

    def markdown(self, *, keep_markdown: bool = False) -> str:
        """Write the journal as Markdown.

        Args:
            keep_markdown: Treat what the player wrote as Markdown. By default a `*` or a `#` that
                the player wrote is shown as typed.
        """


def _parts(parts: Iterable[Prose | Field]) -> tuple[Prose | Field, ...]:
    given = as_tuple(parts, "the parts of a book")
    for part in given:
        if not isinstance(part, Prose | Field):
            raise InvalidArgument(f"a part of a book is Prose or a Field, not {quoted(part)}")
    return given


@final
@attrs.frozen
class Book:
    """A journal for a game of your own.

    Attributes:
        title: What stands on the title page.
        parts: What the book holds, in reading order. A `Prose` that has a heading and no card
            begins a chapter. A `Field` is printed as its question and then its text. A field with
            no text is left out.
    """

    title: str
    parts: tuple[Prose | Field, ...] = attrs.field(converter=_parts)

    def html(self) -> str:
        """Write the book as one self-contained page, which prints as an A5 booklet."""
        return as_html(list(self._blocks()))

    def markdown(self, *, keep_markdown: bool = False) -> str:
        """Write the book as Markdown.

        Args:
            keep_markdown: Treat what the player wrote as Markdown. By default a `*` or a `#` that
                the player wrote is shown as typed.
        """
        return as_markdown(self._blocks(), as_bool(keep_markdown, "keep_markdown"))

    def _blocks(self) -> Iterator[Block]:
        yield Block("title", self.title)
        for part in self.parts:
            if isinstance(part, Field):
                if part.text.strip():
                    yield Block("question", part.question)
                    yield Block("answer", part.text)
            elif part.card is not None:
                yield Block("prompt", " ".join(part.paragraphs), part.card.face, part.heading)
            else:
                if part.heading:
                    yield Block("heading", part.heading)
                yield from (Block("prose", paragraph) for paragraph in part.paragraphs)

    def _repr_markdown_(self) -> str:
        return self.markdown()
