"""In a list of cards, a range is read as a range or refused. It never gives just its ends."""

import pytest

from cardrites import (
    FormatError,
    IllegalAction,
    Record,
    UnknownCard,
    dream,
    french,
    starmaker,
    tarot,
)
from tests.support.helpers import text
from tests.support.processes import command

MARKS = ["-", " - ", "--", "\u2013", " \u2013 ", "\u2014", "\u2011", "\u2212"]
MARKS += ["..", " .. ", "...", "\u2026", " to ", " TO "]


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize(
    ("deck", "first", "last", "cards"),
    [
        (tarot, "M0", "M2", "M0 M1 M2"),
        (tarot, "I", "III", "M1 M2 M3"),
        (tarot, "the fool", "The High Priestess", "M0 M1 M2"),
        (tarot, "10w", "knight of wands", "10W PW NW"),
        (french, "9H", "JH", "9H 10H JH"),
        (french, "9♥", "J♥", "9H 10H JH"),
        (french, "9-H", "jack-of-hearts", "9H 10H JH"),
        (french, "9H", "9H", "9H"),
    ],
)
def test_a_range_is_every_card_from_one_end_to_the_other(deck, first, last, cards, mark):
    assert text(deck.cards(f"7S {first}{mark}{last} 8S")) == f"7S {cards} 8S"


@pytest.mark.parametrize("deck", [french, tarot])
def test_any_two_cards_make_a_whole_range_or_are_refused(deck):
    for first in deck.DECK[::5]:
        for last in deck.DECK:
            if first.suit == last.suit and first <= last:
                assert deck.cards(f"{first}-{last}") == deck.DECK[first.index : last.index + 1]
            else:
                cause = "runs backwards" if first.suit == last.suit else "crosses suits"
                with pytest.raises(UnknownCard, match=f"the range {first}-{last} {cause}"):
                    deck.cards(f"{first}-{last}")


@pytest.mark.parametrize(
    ("deck", "typed", "cause"),
    [
        (french, "10H-AH", "the range 10H-AH runs backwards"),
        (french, "2-10H", "'2' is not a playing card"),
        (french, "A-K", "'A' is not a playing card"),
        (french, "two to ten of hearts", "'two' is not a playing card"),
        (french, "2H-", "the range from 2H has no end"),
        (french, "..5H", "is not a playing card"),
        (french, "2H-, 5H", "is not a playing card"),
        (tarot, "M0-21", "'21' is not a tarot card"),
        (tarot, "0-21", "'0' is not a tarot card"),
        (tarot, "2-10W", "'2' is not a tarot card"),
        (french, "2H-4H-6H", "one card at each end"),
        (french, "2H3H-6H", "one card at each end"),
        (french, "2H-ten of harts", "did you mean 10H"),
        (french, "ace-of-spads", "'ace' is not a playing card"),
        (tarot, "VIII-Justice", "a numeral at one end and a name at the other"),
        (tarot, "8 - Justice", "'8' is not a tarot card"),
        (tarot, "Strength - XI", "a numeral at one end and a name at the other"),
    ],
)
def test_what_is_no_range_is_refused_with_the_cause(deck, typed, cause):
    with pytest.raises(UnknownCard, match=cause):
        deck.cards(typed)


@pytest.mark.parametrize(
    ("deck", "typed", "card"),
    [
        (french, "7-H", "7H"),
        (french, "7 \u2013 H", "7H"),
        (french, "ten-of-hearts", "10H"),
        (tarot, "I - The Magician", "M1"),
        (tarot, "0-The Fool", "M0"),
        (tarot, "the-wheel-of-fortune", "M10"),
        (tarot, "X-Wands", "10W"),
        (tarot, "7W - Seven of Wands", "7W"),
    ],
)
def test_a_dash_within_one_card_makes_no_range(deck, typed, card):
    assert str(deck.card(typed)) == card
    assert text(deck.cards(f"7S {typed} 8S")) == f"7S {card} 8S"


def test_a_numeral_and_a_name_make_a_range_with_dots():
    assert text(tarot.cards("VIII..Justice")) == "M8 M9 M10 M11"


@pytest.mark.parametrize("mark", MARKS)
def test_a_range_is_refused_where_one_card_is_expected(mark):
    with pytest.raises(UnknownCard):
        tarot.card(f"M0{mark}M5")
    with pytest.raises(UnknownCard):
        tarot.cards([f"M0{mark}M5"])


def test_the_games_read_ranges_wherever_they_read_a_list():
    assert dream.Rules(cards="M0-M21 AW-10W").cards == tarot.DECK[:32]
    deck = "M0-M21 AW-KW AC-KC AS-KS AP-KP"
    assert Record(dream.Game(), deck=deck) == Record(dream.Game(), deck=tarot.DECK)
    starter = starmaker.Rules(starter="AH-10H")
    assert starter.starter == french.DECK[26:36]
    assert text(starmaker.position(hand="2H-4H", rules=starter).hand) == "2H 3H 4H"
    assert str(starmaker.parse_action("spend crisis 2H - 4H")) == "spend crisis 2H 3H 4H"
    with pytest.raises(IllegalAction, match="crosses suits"):
        starmaker.parse_action("spend crisis 2H-4D")


def test_a_save_with_thousands_of_ranges_is_refused_before_they_are_read():
    lines = Record(dream.Game(), seed=1).dumps().splitlines()
    lines.insert(2, "cards: " + "M0-M9 " * 16_000)
    with pytest.raises(FormatError, match="at most 5,000 words"):
        Record.loads("\n".join(lines), dream.Game)


def test_a_house_rule_on_the_command_line_takes_ranges(tmp_path):
    command("play dream --seats random,random --rule cards=M0-M21,AW-10W", folder=tmp_path)
    record = Record.load(tmp_path / "dream-1.txt", dream.Game)
    assert record.game.rules.cards == tarot.DECK[:32]
