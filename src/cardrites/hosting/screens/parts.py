"""What a screen is made from, and its small pieces of HTML."""

from collections.abc import Iterable, Sequence
from typing import Generic

import attrs

from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.display import svg
from cardrites.display.escaping import in_html
from cardrites.hosting.answers import Choice as Choice


@attrs.frozen(kw_only=True)
class Sight(Generic[S, A, V]):
    """What one seat's screen is drawn from.

    Attributes:
        seat: Whose screen it is, or `None` for a spectator.
        view: What they may know.
        choices: What they may do.
        names: What they call each seat.
        waiting_for: The people who can decide now.
        outcome: How the game ended, if it has.
        selected: What they have clicked on, as the last screen's button put it.
        hinted: The action that a hint has just advised.
        picked: The notation of their early pick, if they have made one.
        record: For its notes, and for the views of earlier states. Nothing else of it may be drawn.
    """

    seat: int | None
    view: V
    choices: Sequence[Choice[A]]
    names: Sequence[str]
    waiting_for: Sequence[int]
    outcome: Outcome | None
    selected: str
    hinted: A | None
    picked: str
    record: Record[S, A, V]


def element(tag: str, *inside: str, kind: str = "", **attributes: object) -> str:
    """Wrap HTML in an element of the class `kind`. An attribute that is `None` is left out."""
    named = {"class": " ".join(f"cr-{word}" for word in kind.split()) or None, **attributes}
    written = (
        f' {name.replace("_", "-")}="{in_html(str(value))}"'
        for name, value in named.items()
        if value is not None
    )
    return f"<{tag}{''.join(written)}>{''.join(inside)}</{tag}>"


def text(tag: str, words: object, kind: str = "", **attributes: object) -> str:
    """Make an element that holds text, or nothing if there is none."""
    return element(tag, in_html(str(words)), kind=kind, dir="auto", **attributes) if words else ""


def paragraphs(*passages: str) -> str:
    """Write prose."""
    parts = (part for passage in passages for part in passage.split("\n\n"))
    return "".join(text("p", part, "prose") for part in parts)


def button(label: str, do: str, value: object = "", kind: str = "", **attributes: object) -> str:
    """Make a button that sends a request. `label` is HTML."""
    return element(
        "button", label, kind=kind, type="button", data_do=do, data_value=value, **attributes
    )


def choice_button(choice: Choice[A], hinted: A | None, first: bool = False) -> str:
    """Make the button that takes an action."""
    kind = "action" + " hinted" * (choice.action == hinted) + " fatal" * bool(choice.warning)
    label = in_html(choice.label) + text("small", choice.warning)
    return button(label, "move", choice.action, kind, data_focus="" if first else None)


def card(
    face: str, size: tuple[int, int], name: str, select: str | None = None, *, kind: str = ""
) -> str:
    """Show a card. With `select`, it is a button that leaves that selected."""
    width, height = size
    frame = {"viewBox": f"-1 -1 {width + 2} {height + 2}", "font_family": svg.SANS}
    drawing = element("svg", face, kind="", role="img", aria_label=name, **frame)
    if select is None:
        return element("span", drawing, kind=f"card {kind}")
    pressed = str("selected" in kind).lower()
    return button(drawing, "select", select, f"card {kind}", aria_pressed=pressed, data_key=name)


def pile(label: str, cards: Iterable[str], kind: str = "") -> str:
    """Show a row of cards under a label, or nothing if there are none."""
    row = "".join(cards)
    return (
        element(
            "div",
            text("span", label, "label"),
            element("div", row, kind="row"),
            kind=f"pile {kind}",
        )
        if row
        else ""
    )


def form(
    question: str, what: str, submit: str, written: str = "", *, rows: int = 3, kind: str = ""
) -> str:
    """Make a place to write, whose button sends the text."""
    area = element(
        "textarea", "\n", in_html(written), name=what, rows=rows, dir="auto", data_key=what
    )
    label = element("label", text("span", question), area)
    return element(
        "div", label, button(in_html(submit), "write", what, "action"), kind=f"form {kind}"
    )


def folded(summary: str, *inside: str, kind: str = "") -> str:
    """Put something out of the way, until it is opened."""
    return element("details", text("summary", summary), *inside, kind=kind, data_fold=summary)
