"""A whole screen: the tools on top, the board, and the dock with one's cards and the question."""

from collections.abc import Iterable, Sequence

from cardrites.display.escaping import in_html
from cardrites.hosting.screens.drawing import Art, Drawing
from cardrites.hosting.screens.elements import button, element, present, text
from cardrites.pages import Page

_LONGEST_USEFUL_LIST = 64


def screen(top: str, board: Iterable[str], dock: Iterable[str]) -> str:
    """Put the three areas together."""
    scrolling = {"tabindex": 0, "role": "group", "aria_label": "The table"}
    return element(
        "div",
        top,
        element("div", *board, kind="board", **scrolling),
        element("div", *dock, kind="dock"),
        kind="table",
    )


def top_bar(title: str, whose: str, tools: Sequence[str], more: Sequence[str]) -> str:
    """Draw the title and the tools. Those in `more` are folded away."""
    heading = element("h2", in_html(title), text("small", whose))
    if more:
        menu = element("div", *more, kind="menu")
        tools = [*tools, element("details", text("summary", "More", "tool"), menu, kind="more")]
    return element("div", heading, element("div", *tools, kind="tools"), kind="top")


def dock(drawing: Drawing, notice: str, controls: str) -> list[str]:
    """Draw the seat's own cards, and then what is said and what can be done."""
    page = drawing.page
    question = text("p", page.question, "prompt", tabindex=-1)
    asking = element("div", _log(page.news), notice, question, controls, kind="asking")
    return [drawing.tallies(), drawing.own_cards(), asking]


def offers(drawing: Drawing) -> str:
    """Draw the offers whose cards are exactly those picked, and say what to do if cards are due."""
    page, picked = drawing.page, drawing.picked
    fitting = [offer for offer in page.offers_for(picked) if not drawing.stands_by_field(offer)]
    several = any(len(offer.cards) > 1 for offer in page.offers)
    only_paces = len(page.offers) == 1 and not (page.offers[0].action or page.offers[0].field)
    # With several cards to pick, the focus stays among the cards.
    takes_focus = only_paces or (bool(picked) and not several)
    buttons = [drawing.offer(o, focus=takes_focus and o is fitting[0]) for o in fitting]
    advice = ""
    if picked and not fitting:
        can_grow = any(set(picked) < set(offer.cards) for offer in page.offers)
        advice = "Choose another card." if can_grow else "These make no choice: put one back."
        if len(picked) > (most := max(len(offer.cards) for offer in page.offers)):
            advice = f"Choose no more than {most}: click a card again to put it back."
    elif not picked and any(offer.cards for offer in page.offers):
        advice = f"Choose {'among the cards' if several else 'a card'} with a gold edge."
    aside = text("span", advice, "aside")
    if advice and several and len(page.offers) <= _LONGEST_USEFUL_LIST:
        aside += button("List every choice", "panel", "choices")
    return element(
        "div", element("div", aside, kind="advice") if aside else "", *buttons, kind="offers"
    )


def stepping(step: int, last: int) -> str:
    """Draw the buttons that go back and forth through a game."""
    targets = {"First": 0, "Back": step - 1, "Next": step + 1, "Last": last}
    buttons = (
        button(
            label,
            "panel",
            f"step {min(max(target, 0), last)}",
            data_id=label,
            aria_disabled="true" if target == step or not 0 <= target <= last else None,
        )
        for label, target in targets.items()
    )
    return element("div", *buttons, text("span", f"Step {step} of {last}", "aside"), kind="tools")


def notice(words: str, *buttons: str, alert: bool = True) -> str:
    """Draw a refusal, a question to confirm, or a hint."""
    return element(
        "div",
        text("p", words),
        element("div", *buttons, kind="tools") if buttons else "",
        kind="notice" if alert else "notice hint",
        role="alert" if alert else None,
    )


def taking_the_screen(name: str, seat: int, *, focus: bool = False) -> str:
    """Draw the button with which a person takes a shared screen."""
    label = text("strong", f"I am {name}, and nobody else is looking")
    return button(label, "seat", str(seat), "offer", data_focus=present(focus))


def frame(page: Page, art: Art) -> list[str]:
    """Draw the board and the dock of a page that is shown for a moment, on the way to another."""
    drawing = Drawing(page, art, passing=True)
    skip = element("div", button("Skip", "skip"), kind="tools")
    asking = element("div", _log(page.news), skip, kind="asking")
    return ["".join(drawing.board()), drawing.tallies() + drawing.own_cards() + asking]


def _log(news: Sequence[str]) -> str:
    items = (text("li", sentence) for sentence in news)
    return element("ol", *items, kind="log", tabindex=0, aria_label="What has happened")
