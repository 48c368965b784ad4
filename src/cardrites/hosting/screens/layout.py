"""A whole screen: the tools on top, the board, and the dock with one's cards and the question."""

from collections.abc import Iterable, Sequence

from cardrites.core.records.players import default_name
from cardrites.display.escaping import in_html
from cardrites.hosting.screens.cards import Art
from cardrites.hosting.screens.drawing import Drawing
from cardrites.hosting.screens.elements import button, element, text
from cardrites.pages import Offer, Page
from cardrites.pages.page import takes_several_cards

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
    said = drawing.tallies(), _log(page.news), notice, question, controls
    return [drawing.own_cards(), element("div", *said, kind="asking")]


def offers(drawing: Drawing) -> str:
    """Draw the offers whose cards are exactly those picked, and say what to do if cards are due."""
    page, selected = drawing.page, drawing.selected
    fitting = [offer for offer in page.offers_for(selected) if not drawing.stands_by_field(offer)]
    blocks = []
    if advice := _advice_on_picking(page, selected, fitting):
        aside = text("span", advice, "aside")
        if takes_several_cards(page) and len(page.offers) <= _LONGEST_USEFUL_LIST:
            aside += button("List every choice", "panel", "choices")
        blocks.append(element("div", aside, kind="advice"))
    for offer in fitting:
        focus = offer is fitting[0] and _offer_takes_focus(page, selected)
        blocks.append(drawing.offer(offer, focus=focus))
    return element("div", *blocks, kind="offers")


def _offer_takes_focus(page: Page, selected: Sequence[str]) -> bool:
    """Say whether the keyboard's focus should go to the first offer."""
    if len(page.offers) == 1 and not page.offers[0].action and not page.offers[0].field:
        return True  # The offer only paces the reading, so Enter may as well take it.
    # With several cards to pick, the focus stays among the cards.
    return bool(selected) and not takes_several_cards(page)


def _advice_on_picking(page: Page, selected: Sequence[str], fitting: Sequence[Offer]) -> str:
    most = max((len(offer.cards) for offer in page.offers), default=0)
    if not selected:
        if most == 0:
            return ""
        what = "a card" if most == 1 else "among the cards"
        return f"Choose {what} with a gold edge."
    if fitting:
        return ""
    if len(selected) > most:
        return f"Choose no more than {most}: click a card again to put it back."
    if any(set(selected) < set(offer.cards) for offer in page.offers):
        return "Choose another card."
    return "These make no choice: put one back."


def past_screen(drawing: Drawing, last_step: int, notice: str, tools: Sequence[str]) -> str:
    """Draw an earlier page, with buttons that go back and forth through the game."""
    top = top_bar(drawing.page.title, "looking back", [*tools, button("Close", "panel")], [])
    dock_blocks = dock(drawing, notice, _stepping(drawing.page.step, last_step))
    return screen(top, drawing.board(), dock_blocks)


def _stepping(step: int, last: int) -> str:
    targets = {"First": 0, "Back": max(step - 1, 0), "Next": min(step + 1, last), "Last": last}
    buttons = []
    for label, target in targets.items():
        disabled = "true" if target == step else None
        buttons.append(
            button(label, "panel", f"step {target}", data_id=label, aria_disabled=disabled)
        )
    return element("div", *buttons, text("span", f"Step {step} of {last}", "aside"), kind="tools")


def curtain(title: str, name: str, seat: int, notice: str) -> str:
    """Draw the screen that hides every card while a shared screen is passed to another person."""
    # The focus goes to these words. On the button, a key pressed twice would lift the curtain.
    asking = text("p", f"The screen is for {name} now.", "prompt", tabindex=-1)
    board = element("div", asking, taking_the_screen(name, seat), kind="curtain")
    return screen(top_bar(title, "", [], []), [board, notice], [])


def notice(words: str, *buttons: str, alert: bool = True) -> str:
    """Draw a refusal, a question to confirm, or a hint."""
    return element(
        "div",
        text("p", words),
        element("div", *buttons, kind="tools") if buttons else "",
        kind="notice" if alert else "notice hint",
        role="alert" if alert else None,
    )


def taking_the_screen(name: str, seat: int) -> str:
    """Draw the button with which a person takes a shared screen."""
    who = f"in {name}" if name == default_name(seat) else name
    label = text("strong", f"I am {who}, and nobody else is looking")
    return button(label, "seat", str(seat), "offer")


def frame(page: Page, art: Art) -> list[str]:
    """Draw the board and the dock of a page that is shown for a moment, on the way to another."""
    drawing = Drawing(page, art, passing=True)
    # The script handles "skip" itself, and sends no request for it.
    skip = element("div", button("Skip", "skip"), kind="tools")
    asking = element("div", drawing.tallies(), _log(page.news), skip, kind="asking")
    return ["".join(drawing.board()), drawing.own_cards() + asking]


def _log(news: Sequence[str]) -> str:
    items = (text("li", sentence) for sentence in news)
    return element("ol", *items, kind="log", tabindex=0, aria_label="What has happened")
