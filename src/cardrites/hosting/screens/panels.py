"""What can be opened in place of the board: the rules, every choice, the journal, and a review."""

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, ResamplingGame, S, V
from cardrites.core.wording import capitalized
from cardrites.display.book import in_frame
from cardrites.hosting.screens.drawing import Drawing
from cardrites.hosting.screens.elements import button, element, text
from cardrites.hosting.table import Table
from cardrites.reviews.reviewing import review

_TITLES = {
    "rules": "The rules in brief",
    "choices": "Every choice",
    "writing": "Your writing",
    "book": "Your journal",
    "review": "Your play in review",
}
# A player waits for the review, so it gets a quarter of the usual work.
_REVIEW_BUDGET = 500


def is_offered(name: str, table: Table[S, A, V], seat: int | None) -> bool:
    """Say whether a seat may open a panel. A review is advice, so it waits for the game's end."""
    if name != "review":
        return name in _TITLES
    is_over = table.record.state.to_act is None
    return is_over and seat is not None and isinstance(table.record.game, ResamplingGame)


def panel(name: str, table: Table[S, A, V], drawing: Drawing) -> list[str]:
    """Draw a panel's blocks."""
    page = drawing.page
    tools = [button("Back to the table", "panel", data_id="back")]
    if name == "rules":
        blocks = [element("div", *(text("p", rule) for rule in page.rules), kind="prose")]
    elif name == "choices":
        blocks = [element("div", *map(drawing.offer, page.offers), kind="offers")]
    elif name == "writing":
        tools.append(button("Read it as a book", "panel", "book"))
        fields = sorted(page.fields, key=lambda field: not field.minor)
        blocks = [drawing.field(field, on_board=False) for field in fields]
    elif name == "review":
        tools.append(button("Step through the game", "panel", "step 0"))
        blocks = [] if page.seat is None else [_review(table, page.seat)]
    else:
        tools.append(button("Change your writing", "panel", "writing"))
        blocks = [] if page.seat is None else _book(table, page.seat)
    heading = text("h3", _TITLES[name], tabindex=-1)
    return [element("div", heading, *tools, kind="tools panel", data_id=name), *blocks]


def _review(table: Table[S, A, V], seat: int) -> str:
    found = review(table.record, seats=[seat], budget=_REVIEW_BUDGET, progress=False)
    paragraphs = found.tell(table.names(seat))
    return element("div", *(text("p", paragraph) for paragraph in paragraphs), kind="prose")


def _book(table: Table[S, A, V], seat: int) -> list[str]:
    try:
        book = table.journal(seat).html()
    except InvalidArgument as refusal:
        return [element("div", text("p", f"{capitalized(str(refusal))}."), kind="prose")]
    downloads = element(
        "div",
        button("Download as a page to print", "journal", "html"),
        button("Download as Markdown", "journal", "markdown"),
        kind="tools panel",
    )
    return [downloads, in_frame(book, 'class="cr-book"')]
