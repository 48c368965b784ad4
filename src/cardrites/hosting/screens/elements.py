"""Small pieces of HTML. Whatever is not said to be HTML already is escaped."""

import hashlib

from cardrites.display.escaping import in_html


def element(tag: str, *inside: str, kind: str = "", **attributes: object) -> str:
    """Wrap HTML in an element.

    `kind` names its classes, without their prefix. `data_id=` writes the attribute `data-id`, and
    an attribute that is `None` is left out.
    """
    classes = " ".join(f"cr-{word}" for word in kind.split())
    opening = f'{tag} class="{in_html(classes)}"' if classes else tag
    for name, value in attributes.items():
        if value is not None:
            opening += f' {name.replace("_", "-")}="{in_html(str(value))}"'
    return f"<{opening}>{''.join(inside)}</{tag}>"


def text(tag: str, words: str, kind: str = "", **attributes: object) -> str:
    """Make an element that holds text, or nothing if there is none."""
    if not words:
        return ""
    direction = None if words.isascii() else "auto"
    return element(tag, in_html(words), kind=kind, dir=direction, **attributes)


def button(label: str, do: str, value: str = "", kind: str = "tool", **attributes: object) -> str:
    """Make a button that sends a request. `label` is HTML."""
    return element("button", label, kind=kind, data_do=do, data_value=value, **attributes)


def present(condition: object) -> str | None:
    """Give the value of an attribute that is either there or not."""
    return "" if condition else None


def short_digest(value: object) -> str:
    """Name a value in a few characters, by its repr."""
    return hashlib.blake2b(ascii(value).encode(), digest_size=5).hexdigest()
