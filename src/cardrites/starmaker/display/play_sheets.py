"""Sheets to print, for an evening with two decks and no screen."""

from cardrites import french
from cardrites.display.escaping import in_html
from cardrites.display.paper import Paper, html_page, paper_style, read_style
from cardrites.starmaker.display.rules_summary import rules_in_brief, setting_up
from cardrites.starmaker.model.rules import Rules, as_rules
from cardrites.starmaker.model.state import SECTIONS, Section
from cardrites.starmaker.story.pack import Pack, entries_of
from cardrites.starmaker.story.scenes import TABLES, Table, look_up, questions_of, tables_of

_ON_THE_TABLE = (
    "To visit a world, turn up the top card of each World stack, and read the five on the tables "
    "of your section. Whenever a draw leaves fewer than five cards in the Draw stack, shuffle the "
    "Discard stack and put it underneath. Spent cards are discarded, and so is your hand when you "
    "leave. Then tell the world's fate: it rises if you won the Crisis, and falls if not. If you "
    "won the Companion, go on to the next section. The last section repeats.",
    "For the Final, shuffle all your cards together, answer its questions, drawing a card for "
    "each, and turn up the Final card. If you pay for it, you have your epiphany. If not, the "
    "vision fades.",
)
_ENDING_LEADS = {
    "epiphany": "Epiphany. ",
    "faded": "The vision fades. ",
    "homecoming": "If you do not reach the Final. ",
    "home": "Then, always. ",
}


def play_sheets(paper: Paper = "a4", rules: Rules | None = None, pack: Pack | None = None) -> str:
    """Return a page of HTML to print, for playing with two real decks and no screen.

    It has the rules, each section's questions, and the 13 tables in which you look up the cards.

    Args:
        paper: `"a4"` or `"letter"`.
        rules: House rules, which change the summary of the rules.
        pack: Your own scenes and questions, from `load_pack`.
    """
    rules, prose = as_rules(rules), entries_of(pack)
    style = paper_style(paper) + read_style("cardrites.starmaker.display", "play_sheets.css")
    paragraphs = [setting_up(rules), *rules_in_brief(rules), *_ON_THE_TABLE]
    say = prose.theme.say
    endings = [say(lead) + prose.text(f"endings.{name}") for name, lead in _ENDING_LEADS.items()]
    body = [
        _tag("h1", prose.text("title")),
        *(_tag("p", say(paragraph)) for paragraph in paragraphs),
        _tag("h3", prose.text("words.prologue")),
        _tag("p", prose.text("prologue")),
        _tag("p", prose.text("words.credit")),
        _tag("h2", "The sections"),
        *(_section(section, pack) for section in SECTIONS),
        _tag("h3", prose.text("final.title")),
        _tag("p", prose.text("final.arrival")),
        _numbered(prose.texts("final.questions")),
        *(_tag("p", ending) for ending in endings),
        *(_table(table, pack) for table in TABLES),
    ]
    return html_page(prose.text("title"), style, "\n".join(body))


def _section(section: Section, pack: Pack | None) -> str:
    prose = entries_of(pack)
    titles = (prose.text(f"tables.{table}.title") for table in tables_of(section))
    parts = [
        _tag("h3", f"{SECTIONS.index(section) + 1}. {prose.text(f'sections.{section}.title')}"),
        _tag("p", prose.text("interlude")) if section == "collectives" else "",
        _tag("p", prose.text(f"sections.{section}.arrival")),
        _tag("p", f"Read the five cards, in order, on these tables: {'; '.join(titles)}."),
        _numbered(questions_of(section, prose)),
    ]
    return f"<section>{''.join(parts)}</section>"


def _table(table: Table, pack: Pack | None) -> str:
    """Lay a table out with a row for each rank, and a column for each suit."""
    rows = [[look_up(table, card, pack) for card in french.DECK[rank::13]] for rank in range(13)]
    theme = entries_of(pack).theme
    suits = (
        ": ".join([theme.say(prompt.card.suit.title()), *prompt.words[1:]]) for prompt in rows[0]
    )
    lines = [_tag("th", "") + "".join(_tag("th", suit) for suit in suits)]
    for row in rows:
        rank = ": ".join([str(row[0].card)[:-1], *row[0].words[:1]])
        cells = (": ".join(filter(None, [theme.names.get(p.card), p.text])) for p in row)
        lines.append(_tag("th", rank) + "".join(_tag("td", cell) for cell in cells))
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return _tag("h2", rows[0][0].title) + f"<table>{body}</table>"


def _numbered(items: tuple[str, ...]) -> str:
    return f"<ol>{''.join(_tag('li', item) for item in items)}</ol>"


def _tag(name: str, text: str) -> str:
    return f'<{name} dir="auto">{in_html(text)}</{name}>'
