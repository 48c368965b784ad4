"""A short book, as Markdown or as one page of HTML."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import Literal

import attrs

from cardrites import french
from cardrites.display import svg
from cardrites.display.escaping import in_html, in_markdown, visible
from cardrites.display.paper import html_page, read_style
from cardrites.display.pictures import CardFace, face_and_size, title_of

_HTML_TAGS = {"title": "h1", "heading": "h2", "answer": "blockquote"}


@attrs.frozen
class Block:
    """A piece of a book. Its text is plain, whoever wrote it."""

    kind: Literal[
        "title",
        "byline",
        "contents",
        "heading",
        "prose",
        "prompt",
        "question",
        "answer",
        "aside",
        "colophon",
    ]
    text: str
    card: CardFace | None = None
    caption: str = ""


def as_markdown(blocks: Iterable[Block], keep_markdown: bool) -> str:
    """Write a book as Markdown. With `keep_markdown`, its answers are Markdown already."""
    book = list(blocks)
    headings = [block.text for block in book if block.kind == "heading"]
    parts = []
    for block in book:
        if block.kind == "contents":
            items = "\n".join(f"- {_one_line(heading)}" for heading in headings)
            parts.append(f"**{_one_line(block.text)}**\n\n{items}")
        else:
            parts.append(_markdown(block, keep_markdown))
    return "\n\n".join(parts) + "\n"


def as_html(blocks: Sequence[Block]) -> str:
    """Write a book, whose first block is its title, as a page."""
    links = "".join(
        f'<li dir="auto"><a href="#part-{at}">{in_html(block.text)}</a></li>'
        for at, block in enumerate(blocks)
        if block.kind == "heading"
    )
    parts = []
    for at, block in enumerate(blocks):
        if block.kind == "contents":
            parts.append(f'<nav><h2 dir="auto">{in_html(block.text)}</h2><ol>{links}</ol></nav>')
        else:
            parts.append(_html(block, at))
    return html_page(blocks[0].text, read_style("cardrites.display", "book.css"), "\n".join(parts))


def in_frame(page: str, attributes: str) -> str:
    """Set a book's page inside another page, whose styles and scripts then leave it alone."""
    # Without a base of its own, a link in the frame would lead to the page around it.
    source = html.escape(page.replace("<head>", '<head><base href="about:srcdoc">', 1))
    return f'<iframe {attributes} title="Your journal" sandbox="" srcdoc="{source}"></iframe>'


def _paragraphs(text: str) -> list[str]:
    lines = (line.rstrip() for line in visible(text).split("\n"))
    return re.split(r"\n{2,}", "\n".join(lines).strip("\n"))


def _one_line(text: str) -> str:
    return in_markdown(" ".join(text.split()))


def _markdown(block: Block, keep_markdown: bool) -> str:
    one_line = _one_line(block.text)
    if block.kind == "title":
        return f"# {one_line}"
    if block.kind == "heading":
        return f"## {one_line}"
    if block.card is not None:
        caption = f"*{_one_line(block.caption)}*  \n" if block.caption else ""
        return f"**{_one_line(_short_name(block.card))}** {caption}{one_line}"
    if block.kind in ("byline", "question", "aside", "colophon"):
        return f"*{one_line}*"
    if block.kind != "answer":
        return _escaped_paragraphs(block.text)
    text = visible(block.text).strip("\n") if keep_markdown else _escaped_paragraphs(block.text)
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _escaped_paragraphs(text: str) -> str:
    """Write plain text as Markdown, in which two spaces at a line's end keep the line break."""
    paragraphs = [map(in_markdown, paragraph.split("\n")) for paragraph in _paragraphs(text)]
    return "\n\n".join("  \n".join(lines) for lines in paragraphs)


def _html(block: Block, number: int) -> str:
    text = in_html(block.text)
    if block.card is not None:
        if block.caption:
            text = f'<span class="caption">{in_html(block.caption)}</span>{text}'
        return f'<div class="prompt">{_card(block.card)}<p dir="auto">{text}</p></div>'
    if block.kind == "prose":
        return "\n".join(
            f'<p dir="auto">{in_html(paragraph)}</p>' for paragraph in _paragraphs(block.text)
        )
    if block.kind in _HTML_TAGS:
        tag = _HTML_TAGS[block.kind]
        return f'<{tag} id="part-{number}" dir="auto">{text}</{tag}>'
    return f'<p class="{block.kind}" dir="auto">{text}</p>'


def _short_name(card: CardFace) -> str:
    return title_of(card) if card.title or card.lying == "face down" else str(card.name)


def _card(card: CardFace) -> str:
    face, (width, height) = face_and_size(card)
    scale = 5 / 6 if isinstance(card.name, french.Card) else 1.2
    size = f'width="{(width + 2) * scale:.0f}" height="{(height + 2) * scale:.0f}"'
    frame = f'{size} viewBox="-1 -1 {width + 2} {height + 2}"'
    label = in_html(title_of(card))
    return f'<svg {frame} role="img" aria-label="{label}" font-family="{svg.SANS}">{face}</svg>'
