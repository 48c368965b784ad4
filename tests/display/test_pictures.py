import re
from xml.etree import ElementTree

import pytest
from hypothesis import given

from cardrites import InvalidArgument, Record, Rng, display, dream, french, starmaker, tarot
from tests.support.helpers import MODULES, ROOT, fewer, records, seeds, viewers


def words(svg):
    return [node.text for node in ElementTree.fromstring(svg).iter() if node.text]


@pytest.mark.slow
@fewer(2)
@given(records(), seeds)
def test_a_picture_is_sound_and_shows_nothing_that_its_view_hides(record, seed):
    module = MODULES[record.game.name]
    for step, state in enumerate(record.replay()):
        viewer = viewers(record.game)[(seed + step) % (record.game.players + 1)]
        view = module.view(state, viewer)
        drawn = module.picture(view)
        assert (str(view), view._repr_svg_()) == (drawn.text, drawn.svg)
        assert drawn.text.isascii()
        assert drawn.svg.isascii()
        assert max(map(len, f"{drawn}\n{state}".splitlines())) <= 80
        assert drawn == module.picture(module.view(module.resample(view, Rng(seed)), viewer))
        if module is dream:
            shown = set(re.findall(r"\w+", " ".join([drawn.text, *words(drawn.svg)])))
            unseen = [*state.out_of_play, *(card for seat in state.seats for card in seat.deck)]
            assert not shown & set(map(str, unseen))


def test_a_dream_card_shows_its_name_value_and_order_and_a_curse_what_it_costs():
    state = dream.position([dream.Layout(bridge="M13", curses="M8"), dream.Layout()], seed=1)
    drawn = dream.picture(dream.view(state, None))
    assert {"Death", "13", "discard"} <= set(words(drawn.svg))
    assert re.search(r"M13 +Death +13 +discard", drawn.text)
    assert {"Curses", "Strength", "-8"} <= set(words(drawn.svg))
    assert re.search(r"Curses\n +M8 +Strength .* -8", drawn.text)


def test_a_name_stays_text():
    drawn = dream.picture(dream.new_game(seed=1), ["<b>&\x1b[0m", "Ben"])
    assert any("<b>&\\x1b[0m" in line for line in words(drawn.svg))
    assert "\x1b" not in drawn.text


@pytest.mark.parametrize("game", [dream.Game(), starmaker.Game()], ids=repr)
def test_a_record_draws_its_state(game):
    record = Record(game, 1)
    assert str(record.state) in str(record)
    assert record._repr_svg_() == record.state._repr_svg_()


def test_cards_draw_themselves_alone_and_in_piles():
    for card in (*french.DECK, *french.JOKERS, *tarot.DECK):
        assert card.name in words(card._repr_svg_())
    pile = display.picture(french.DECK)
    assert str(pile).split() == repr(pile).split() == [str(card) for card in french.DECK]
    assert words(display.picture([])._repr_svg_()) == ["No cards"]
    with pytest.raises(InvalidArgument, match="'AS' is not a card"):
        display.picture(["AS"])


@pytest.mark.parametrize(("paper", "size"), [("a4", "210mm 297mm"), ("letter", "215.9mm 279.4mm")])
def test_the_sheets_have_every_card_with_its_order(paper, size):
    rules = dream.Rules(orders=dict.fromkeys(tarot.DECK, "exhume"), target=33)
    deck, marking = dream.deck_sheets(paper, rules), dream.marking_sheet(paper, rules)
    for page in (deck, marking):
        assert f"size: {size}" in page
        assert all(page.count(f">{card.name}<") == 1 for card in tarot.DECK)
    assert (deck.count('class="sheet"'), deck.count(">EXHUME<")) == (9, 78)
    assert "scores 33" in deck
    assert marking.count("</i><b>exhume</b>") == 78


def test_the_readmes_picture_is_the_librarys_own():
    ada = dream.Layout(hand="M2 4S NC 9P", bridge="M17 [?] 6C", curses="5W")
    ben = dream.Layout(bridge="QP (?) 3C")
    drawn = dream.picture(dream.view(dream.position([ada, ben], seed=1), 0), ["Ada", "Ben"])
    assert (ROOT / "docs" / "images" / "dream.svg").read_text("utf-8") == drawn.svg


def test_piles_of_own_cards_backs_and_turned_cards_are_drawn():
    tower, face = tarot.card("M16"), display.CardFace
    drawn = display.picture(
        {
            "<hand>": [face("<b>Mine", text="a & b", corner=3), face("Secret", lying="face down")],
            "spread": [face(tower, lying="reversed"), face(tower, lying="sideways"), tower],
            "empty": [],
        }
    )
    assert drawn.text.splitlines() == [
        "  <hand>  [<b>Mine] [?]",
        "  spread  M16(reversed) M16(sideways) M16",
        "  empty   -",
    ]
    assert {"<b>Mine", "a & b", "<hand>"} < set(ElementTree.fromstring(drawn.svg).itertext())
    assert "Secret" not in drawn.svg
    assert (drawn.svg.count("rotate(180 39"), drawn.svg.count(") rotate(-90)")) == (1, 1)
    with pytest.raises(InvalidArgument, match="a colour is written like"):
        face("Mine", colour='"><script>')
