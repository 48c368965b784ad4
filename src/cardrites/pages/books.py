"""A journal, as a booklet that is made from the parts of pages."""

from collections.abc import Iterable, Iterator

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_bool, as_tuple
from cardrites.core.wording import quoted
from cardrites.display.book import Block, as_html, as_markdown, in_frame
from cardrites.pages.parts import Field, Prose


def _parts(parts: Iterable[Prose | Field | Block]) -> tuple[Prose | Field | Block, ...]:
    given = as_tuple(parts, "the parts of a book")
    for part in given:
        if not isinstance(part, Prose | Field | Block):
            raise InvalidArgument(f"a part of a book is Prose or a Field, not {quoted(part)}")
    return given


@attrs.frozen
class Book:
    """A journal, which can be written as HTML or Markdown, and shows itself in a notebook.

    Attributes:
        title: What stands on the title page.
        parts: What the book holds, in reading order. A `Prose` that has a heading and no card
            begins a chapter. A `Field` is printed as its question and then its text. A field with
            no text is left out.
    """

    title: str
    parts: tuple[Prose | Field | Block, ...] = attrs.field(converter=_parts, repr=False)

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
            if isinstance(part, Block):
                yield part
            elif isinstance(part, Field):
                if part.text.strip():
                    yield Block("question", part.question)
                    yield Block("answer", part.text)
            elif part.card is not None:
                yield Block("prompt", " ".join(part.paragraphs), part.card.face, part.heading)
            else:
                if part.heading:
                    yield Block("heading", part.heading)
                yield from (Block("prose", paragraph) for paragraph in part.paragraphs)

    def _repr_html_(self) -> str:
        return in_frame(self.html(), 'style="width: 100%; height: 36rem; border: 0"')


Journal = Book
"""Another name for `Book`."""
