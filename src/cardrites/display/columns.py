"""Text in a terminal's columns. `wcwidth` is slow to load, so each function imports it."""

import re

WIDTH = 80

# Chinese and Japanese, which have no spaces between words.
_UNSPACED = re.compile("[\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")


def columns(line: str) -> int:
    """Count the columns that a terminal gives a line."""
    import wcwidth

    return wcwidth.width(line)


def padded(line: str, width: int) -> str:
    """Add spaces after a line, to fill so many columns."""
    return line + " " * (width - columns(line))


def right_aligned(line: str, width: int) -> str:
    """Add spaces before a line, to fill so many columns."""
    return " " * (width - columns(line)) + line


def clipped(line: str, width: int) -> str:
    """Return as much of a line's start as fits."""
    import wcwidth

    return wcwidth.clip(line, 0, width)


def wrap(text: str, width: int = WIDTH, lead: str = "", *, whole_words: bool = False) -> list[str]:
    """Break a paragraph into lines. `lead` begins the first, and the rest are indented as far.

    A word may break after a hyphen, or where it overflows a line, unless `whole_words` is true.
    """
    import wcwidth

    return wcwidth.wrap(
        text,
        width,
        initial_indent=lead,
        subsequent_indent=" " * columns(lead),
        # Unicode's rules would also break a path or an address, which people copy.
        line_break="unicode" if _UNSPACED.search(text) else "ascii",
        break_long_words=not whole_words,
        break_on_hyphens=not whole_words,
    )
