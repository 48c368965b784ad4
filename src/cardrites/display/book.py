"""A short book, as Markdown or as one page of HTML."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

import attrs

from cardrites import french
from cardrites.display import svg
from cardrites.display.escaping import in_html, in_markdown, visible
from cardrites.display.pictures import CardFace, face_and_size, title_of

_STYLE = """
:root { color-scheme: light dark;
  --paper: #fbf8f0; --ink: #26232b; --soft: #655f70; --mark: #8a5a14 }
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: #16172b; --ink: #e9e5da; --soft: #aeb0cc; --mark: #f0c75e }
}
body { background: var(--paper); color: var(--ink); max-width: 35em; margin: 0 auto;
  padding: 3em 1.2em; font: 1.15rem/1.6 Georgia, "Times New Roman", serif; overflow-wrap: anywhere }
h1, h2 { font-weight: normal; text-align: center; line-height: 1.2 }
h1 { font-size: 2.8em; letter-spacing: .08em; margin: 1.2em 0 }
h2 { font-size: 1.5em; margin: 3em 0 1.2em; break-after: avoid }
h2::before { content: ""; display: block; width: 3em; margin: 0 auto 1.4em;
  border-top: 1px solid var(--mark) }
.prompt { display: flex; gap: 1em; align-items: flex-start; margin: 1em 0; break-inside: avoid }
.prompt svg { flex: none; margin-top: .3em }
.prompt p { margin: 0 }
.question { font-style: italic; color: var(--soft); margin: 1.6em 0 .5em; break-after: avoid }
blockquote { margin: .5em 0 1.4em; padding-inline-start: 1em; white-space: pre-wrap;
  border-inline-start: 3px solid var(--mark); unicode-bidi: plaintext }
.aside, .colophon { color: var(--soft); font-size: .82em; text-align: center; margin: 2em 0 }
.colophon { margin-top: 6em }
.byline { text-align: center; font-style: italic; color: var(--soft); margin: .3em 0 }
nav ol { list-style: none; padding: 0; text-align: center; line-height: 1.9 }
nav a { color: inherit; text-decoration: none }
.caption { display: block; color: var(--mark); font-size: .82em; letter-spacing: .04em }
@page { size: A5; margin: 18mm 17mm 20mm;
  @bottom-center { content: counter(page); font: 9pt Georgia, serif; color: #655f70 } }
@page :first { @bottom-center { content: none } }
@media print {
  body { font-size: 10pt; line-height: 1.45; background: none; padding: 0; max-width: none }
  h1 { margin: 52mm 0 8mm; padding: 8mm 0; border-block: 3px double var(--mark) }
  h2 { break-before: page; margin: 0 0 1em; padding-top: 6mm }
  .prompt { margin: .7em 0 }
  .colophon { margin-top: 3em }
  p, blockquote { orphans: 3; widows: 3 }
}
"""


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
    return page(blocks[0].text, _STYLE, "\n".join(parts))


def page(title: str, style: str, body: str) -> str:
    """Wrap HTML as a page that loads nothing and runs nothing."""
    return (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        f"<title>{in_html(title)}</title>\n<style>{style}</style>\n</head>\n"
        f"<body>\n{body}\n</body>\n</html>\n"
    )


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
