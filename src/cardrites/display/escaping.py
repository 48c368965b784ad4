"""Keeping a user's text as text, wherever it is shown."""

import html
import re

from cardrites.core.files import split_lines

_CONTROLS = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
# Inline marks, whatever would become a link, and a line's start that would open a block.
_MARKDOWN = re.compile(r"[\\`*_\[\]<>&#|~$@{}^]|:(?=//|\w+:)|(?<=www)\.|\A[-+=:]", re.IGNORECASE)
_NOT_FOR_A_BOX = re.compile("[\0\ud800-\udfff]")
_NUMBERED = re.compile(r"\A(\d+)([.)])")


def visible(text: str) -> str:
    """Spell out the characters that a terminal would act on, or that UTF-8 can't hold."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], "\n".join(split_lines(text)))


def as_in_a_box(text: str) -> str:
    """Return text as a browser's text box would hold it."""
    return _NOT_FOR_A_BOX.sub("\ufffd", "\n".join(split_lines(text)))


def in_html(text: str) -> str:
    """Escape text for HTML or SVG."""
    return html.escape(visible(text))


def in_markdown(line: str) -> str:
    """Escape one line for Markdown."""
    words = visible(line).strip()
    expanded = line.expandtabs(4)
    indent = "&nbsp;" * (len(expanded) - len(expanded.lstrip()))
    return indent + _NUMBERED.sub(r"\1\\\2", _MARKDOWN.sub(r"\\\g<0>", words))


def in_csv(value: object) -> object:
    """Keep a spreadsheet from running text as a formula."""
    if not isinstance(value, str):
        return value
    text = visible(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
