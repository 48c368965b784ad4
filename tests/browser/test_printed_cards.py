"""Cards as a browser lays them out: their sizes on paper, and the room that their words take."""

from xml.etree import ElementTree

import pytest

from cardrites import display, dream, tarot

MM = 96 / 25.4
WIDE_TEXTS = ["WWW MMM mmm www " * 30, "W" * 200, "Широкая жизнь ЩЮЖ " * 20, "梦见虚空。" * 40]

BOXES = """(sheet, selector) => [...sheet.querySelectorAll(selector)].map(shape => {
    const box = shape.getBoundingClientRect(), paper = sheet.getBoundingClientRect();
    const x = box.x + box.width / 2 - paper.x, y = box.y + box.height / 2 - paper.y;
    return [x, y, box.width, box.height];
})"""
ON_A_MARK = """(sheet, points) => points.map(([x, y]) => {
    const marks = sheet.querySelector(":scope > g > path"), paper = sheet.getBoundingClientRect();
    const point = new DOMPoint(paper.x + x, paper.y + y);
    return marks.isPointInStroke(point.matrixTransform(marks.getScreenCTM().inverse()));
})"""
SPILLED = """([selector, left, right]) => [...document.querySelectorAll(selector)].filter(text => {
    const box = text.getBBox();
    return text.textContent && (box.x < left || box.x + box.width > right);
}).map(text => text.textContent)"""


@pytest.fixture
def page(browser):
    with browser.new_page() as page:
        yield page


def spilled(page, html, left, right):
    page.set_content(html)
    page.add_style_tag(
        content="text { font-family: 'DejaVu Sans'; text-rendering: geometricPrecision }"
    )
    return page.evaluate(SPILLED, ["text", left, right])


@pytest.mark.parametrize(
    ("paper", "width", "size", "card"),
    [("a4", 210, "poker", (88, 63)), ("letter", 215.9, "tarot", (70, 120))],
)
def test_backs_lie_behind_their_fronts_and_bleed_past_the_marks(page, paper, width, size, card):
    page.set_content(dream.deck_sheets(paper, backs=True, size=size, bleed=3, back_offset=(1, -2)))
    # The last sheet is not full, so a back on the wrong side would show.
    *_, front, back = page.locator(".sheet").all()
    frames = front.evaluate(BOXES, 'rect[width="232"]')
    grounds = back.evaluate(BOXES, 'rect[rx="0"]')
    assert len(grounds) == len(frames) + 1 > 1
    for (x, y, _, _), ground in zip(frames, grounds, strict=False):
        expected = [width - x / MM + 1, y / MM - 2, card[0] + 6, card[1] + 6]
        assert [pixels / MM for pixels in ground] == pytest.approx(expected, abs=0.03)
        across, down = card[0] / 2 * MM, card[1] / 2 * MM
        for sign in (-1, 1):
            beside = [x + sign * (across + MM), y + sign * down]
            above = [x + sign * across, y + sign * (down + MM)]
            on_the_card = [x + sign * (across - MM), y + sign * down]
            assert front.evaluate(ON_A_MARK, [beside, above, on_the_card]) == [True, True, False]


def test_no_word_leaves_its_printed_card(page, tmp_path):
    entries = "\n".join(f'M{at} = "{text}"' for at, text in enumerate(WIDE_TEXTS))
    (tmp_path / "wide.toml").write_text(f"partial = true\n[cards]\n{entries}", "utf-8")
    sheets = dream.deck_sheets(pack=dream.load_pack(tmp_path / "wide.toml"))
    assert spilled(page, sheets, 10, 242) == []


def test_no_word_leaves_a_users_card(page):
    faces = [
        display.CardFace(name, text=text, corner=text)
        for text in WIDE_TEXTS
        for name in (text, tarot.card("M16"))
    ]
    assert spilled(page, "".join(display.card_picture(face).svg for face in faces), 1, 77) == []


@pytest.mark.parametrize("name", WIDE_TEXTS, ids=["words", "one word", "Russian", "Chinese"])
def test_no_name_leaves_its_table(page, name):
    drawn = dream.picture(dream.new_game(seed=1), [name, "Ben"])
    width = float(ElementTree.fromstring(drawn.svg).attrib["width"])
    assert width <= 760
    assert spilled(page, drawn.svg, 0, width - 20) == []
