"""A short book, as Markdown or as one page of HTML."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

import attrs

from cardrites import french
from cardrites.display import svg
from cardrites.display.escaping import in_html, in_markdown, visible
from cardrites.display.paper import html_page, read_style
from cardrites.display.pictures import CardFace, face_and_size, title_of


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
    contents = "\n".join(f"- {_one_line(each.text)}" for each in book if each.kind == "heading")
    parts = (
        f"**{_one_line(block.text)}**\n\n{contents}"
        if block.kind == "contents"
        else _markdown(block, keep_markdown)
        for block in book
    )
    return "\n\n".join(parts) + "\n"


def as_html(blocks: Sequence[Block]) -> str:
    """Write a book, whose first block is its title, as a page."""
    links = "".join(
        f'<li dir="auto"><a href="#part-{at}">{in_html(block.text)}</a></li>'
        for at, block in enumerate(blocks)
        if block.kind == "heading"
    )
    parts = (
        f'<nav><h2 dir="auto">{in_html(block.text)}</h2><ol>{links}</ol></nav>'
        if block.kind == "contents"
        else _html(block, at)
        for at, block in enumerate(blocks)
    )
    return html_page(blocks[0].text, read_style("cardrites.display", "book.css"), "\n".join(parts))


def _paragraphs(text: str) -> list[str]:
    lines = (line.rstrip() for line in visible(text).split("\n"))
    return re.split(r"\n{2,}", "\n".join(lines).strip("\n"))


def _one_line(text: str) -> str:
    return in_markdown(" ".join(text.split()))


def _markdown(block: Block, keep_markdown: bool) -> str:
    one_line = _one_line(block.text)
    if block.kind in ("title", "heading"):
        return f"{'#' if block.kind == 'title' else '##'} {one_line}"
    if block.card is not None:
        caption = f"*{_one_line(block.caption)}*  \n" if block.caption else ""
        return f"**{_one_line(_short_name(block.card))}** {caption}{one_line}"
    if block.kind in ("byline", "question", "aside", "colophon"):
        return f"*{one_line}*"
    paragraphs = ("  \n".join(map(in_markdown, p.split("\n"))) for p in _paragraphs(block.text))
    text = "\n\n".join(paragraphs)
    if block.kind == "answer":
        text = visible(block.text).strip("\n") if keep_markdown else text
        return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))
    return text


def _html(block: Block, number: int) -> str:
    text = in_html(block.text)
    if block.card is not None:
        caption = f'<span class="caption">{in_html(block.caption)}</span>' * bool(block.caption)
        return f'<div class="prompt">{_card(block.card)}<p dir="auto">{caption}{text}</p></div>'
    if block.kind == "prose":
        return "\n".join(
            f'<p dir="auto">{in_html(paragraph)}</p>' for paragraph in _paragraphs(block.text)
        )
    if tag := {"title": "h1", "heading": "h2", "answer": "blockquote"}.get(block.kind):
        return f'<{tag} id="part-{number}" dir="auto">{text}</{tag}>'
    return f'<p class="{block.kind}" dir="auto">{text}</p>'


def _short_name(card: CardFace) -> str:
    return title_of(card) if card.lying == "face down" else str(card.name)


def _card(card: CardFace) -> str:
    face, (width, height) = face_and_size(card)
    scale = 5 / 6 if isinstance(card.name, french.Card) else 1.2
    size = f'width="{(width + 2) * scale:.0f}" height="{(height + 2) * scale:.0f}"'
    frame = f'{size} viewBox="-1 -1 {width + 2} {height + 2}"'
    label = in_html(title_of(card))
    return f'<svg {frame} role="img" aria-label="{label}" font-family="{svg.SANS}">{face}</svg>'
