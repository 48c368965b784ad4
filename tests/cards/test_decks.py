import copy
import pickle
import unicodedata

import pytest

from cardrites import InvalidArgument, UnknownCard, dream, french, tarot
from tests.support.helpers import text


def test_the_french_deck_is_in_canonical_order():
    assert len(set(french.DECK)) == 52
    assert text(french.DECK[:14]) == "AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC AD"
    assert text(french.DECK[::13]) == "AC AD AH AS"
    assert tuple(sorted(set(french.DECK))) == french.DECK
    queen = french.card("QH")
    assert (queen.rank, queen.suit, queen.name, queen.index) == (
        12,
        "hearts",
        "Queen of Hearts",
        37,
    )
    assert [card.is_red for card in french.DECK[::13]] == [False, True, True, False]


def test_the_jokers_are_outside_the_deck():
    assert french.cards("black joker, Red Joker") == french.cards("🃏 🂿") == french.JOKERS
    assert [joker.is_red for joker in french.JOKERS] == [False, True]
    assert not set(french.JOKERS) & set(french.DECK)


def test_the_tarot_deck_is_in_canonical_order():
    assert len(set(tarot.DECK)) == 78
    assert text(tarot.DECK[20:37]) == "M20 M21 AW 2W 3W 4W 5W 6W 7W 8W 9W 10W PW NW QW KW AC"
    assert text(tarot.DECK[22::14]) == "AW AC AS AP"
    assert [card.rank for card in tarot.cards("Strength Justice PP NP QP KP")] == [
        *(8, 11),
        *(11, 12, 13, 14),
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "10H",
            "TH",
            "10h",
            "10♥",
            "10♥\ufe0f",
            "♥10",
            "10♡",
            "🂺",
            " 10 H ",
            "\uff11\uff10\uff28",
        ),
        *("ten of hearts", "The Ten of Hearts", "10 of hearts", "ten_of_hearts", "ten-of-hearts"),
    ],
)
def test_a_playing_card_is_read_as_people_type_it(typed):
    assert str(french.card(typed)) == "10H"


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("the fool", "M0"),
        ("FOOL", "M0"),
        ("m21", "M21"),
        ("XXI", "M21"),
        ("Knight of Cups", "NC"),
        ("KnC", "NC"),
        ("kc", "KC"),
        ("ace of coins", "AP"),
        ("1w", "AW"),
        ("ten of rods", "10W"),
        ("judgment", "M20"),
        ("the wheel of fortune", "M10"),
    ],
)
def test_a_tarot_card_is_read_as_people_type_it(typed, card):
    assert str(tarot.card(typed)) == card


@pytest.mark.parametrize("deck", [french, tarot])
def test_every_card_is_one_object_however_it_is_reached(deck):
    for card in deck.DECK:
        same = [str(card), str(card).lower(), card.name, card.name.upper(), card]
        assert all(deck.card(way) is card for way in same)
        assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card
    assert deck.cards(" ".join(card.name for card in deck.DECK)) == deck.DECK
    assert deck.cards(text(deck.DECK)) == deck.DECK


def test_every_unicode_playing_card_is_read():
    for card in french.DECK:
        assert french.card(unicodedata.lookup(f"PLAYING CARD {card.name}")) is card


@pytest.mark.parametrize(
    ("read", "typed", "suggestion"),
    [
        (french.card, "ten of harts", "10H (Ten of Hearts)"),
        (french.cards, "2D Quen Of Spades 3C", "QS (Queen of Spades)"),
        (tarot.card, "the hierofant", "M5 (The Hierophant)"),
        (tarot.cards, "7W the empres", "M3 (The Empress)"),
    ],
)
def test_a_typo_gets_the_nearest_card(read, typed, suggestion):
    with pytest.raises(UnknownCard, match="did you mean") as caught:
        read(typed)
    assert suggestion in str(caught.value)


@pytest.mark.parametrize("typed", ["", "of", "M22", "M1 2", "7", "7W 8W", "x" * 200_000, 7, None])
def test_what_is_no_card_is_refused_briefly(typed):
    with pytest.raises(UnknownCard) as caught:
        tarot.card(typed)
    assert len(str(caught.value)) < 150


def test_digits_of_neighbouring_cards_are_not_joined():
    assert text(tarot.cards("M1 2 of wands, M1; M2")) == "M1 2W M1 M2"


def test_the_two_decks_are_never_confused():
    assert french.card("AS") != tarot.card("AS")
    with pytest.raises(UnknownCard, match=r"AS is a french\.Card, not a tarot card"):
        tarot.card(french.card("AS"))
    with pytest.raises(TypeError):
        sorted([french.card("AS"), tarot.card("AS")])


def test_a_card_can_be_neither_changed_nor_made():
    with pytest.raises(AttributeError):
        french.DECK[0].rank = 5
    with pytest.raises(AttributeError):
        del french.DECK[0].rank
    with pytest.raises(InvalidArgument, match=r"use french\.card\(text\)"):
        french.Card("AS")


def test_a_card_does_not_come_before_itself():
    assert [card for card in (*french.DECK, *tarot.DECK) if card < card] == []


@pytest.mark.parametrize(
    ("card", "told"),
    [("M13", "Death (M13)"), ("M0", "the Fool (M0)"), ("AW", "the Ace of Wands (AW)")],
)
def test_a_card_has_an_article_in_a_sentence_unless_its_name_is_one_word(card, told):
    assert str(dream.Discarded(0, tarot.card(card))) == f"Seat 0 discarded {told}."


@pytest.mark.parametrize("deck", [french, tarot])
def test_cards_takes_one_card_and_text_up_to_its_limit(deck):
    ace = deck.card("AS")
    assert deck.cards(ace) == deck.cards("AS".ljust(100_000)) == (ace,)
    with pytest.raises(UnknownCard, match="at most 100,000 characters"):
        deck.cards("AS".ljust(100_001))


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("XVI The Tower", "M16"),
        ("I \u2013 The Magician", "M1"),
        ("0. The Fool", "M0"),
        ("16 Tower", "M16"),
        ("X - The Wheel of Fortune", "M10"),
        ("The Tower XVI", "M16"),
        ("The Tower (XVI)", "M16"),
        ("the Seven of Wands (7W)", "7W"),
        ("XIIII Temperance", "M14"),
        ("IX of Cups", "9C"),
        ("The Last Judgment", "M20"),
    ],
)
def test_a_numeral_and_its_name_are_one_card(typed, card):
    assert str(tarot.card(typed)) == card
    assert text(tarot.cards(f"7S {typed} 8S")) == f"7S {card} 8S"


@pytest.mark.parametrize("typed", ["VIII Justice", "8. Justice", "11 Strength", "Death (M1)"])
def test_a_numeral_that_contradicts_its_name_is_refused(typed):
    with pytest.raises(UnknownCard, match="is not a tarot card"):
        tarot.card(typed)


def test_in_a_list_a_numeral_that_is_tied_to_another_name_is_refused():
    assert text(tarot.cards("VIII Justice")) == "M8 M11"
    with pytest.raises(UnknownCard, match="a numeral at one end and a name at the other"):
        tarot.cards("VII - The Chariot VIII - Justice")


def test_neighbouring_numerals_are_not_joined():
    assert text(tarot.cards("I II X I V I XVI XVI")) == "M1 M2 M10 M1 M5 M1 M16 M16"
    for typed in ("XXII", "I II"):
        with pytest.raises(UnknownCard):
            tarot.card(typed)
    with pytest.raises(UnknownCard):
        tarot.cards("XXII")


def test_cards_are_read_as_poker_and_unicode_write_them():
    assert text(french.cards("QdJd Th10c A♠K♦ 🂡🂮")) == "QD JD 10H 10C AS KD AS KS"
    assert text(french.cards("0H PLAYING CARD ACE OF SPADES")) == "10H AS"
    assert text(tarot.cards("7W8W M1M21")) == "7W 8W M1 M21"


@pytest.mark.parametrize(
    "typed",
    [
        *("Prince of Wands", "The Universe", "Princess of Cups", "Lust", "nite of cups"),
        *("7H", "7x", "11W", "M22", "XXII", "ace of spades", "pack"),
    ],
)
def test_a_card_is_not_suggested_unless_it_is_clearly_meant(typed):
    for read in (tarot.card, tarot.cards):
        with pytest.raises(UnknownCard, match="write one like 4C or Four of Cups"):
            read(typed)


@pytest.mark.parametrize(("deck", "cards"), [(french, french.DECK), (tarot, tarot.DECK[22:])])
def test_the_suit_may_come_first(deck, cards):
    codes = [str(card)[-1] + str(card)[:-1] for card in cards]
    assert deck.cards(codes) == deck.cards(" ".join(codes).lower()) == cards
    assert deck.cards(", ".join(f"{card.suit} {str(card)[:-1]}" for card in cards)) == cards
