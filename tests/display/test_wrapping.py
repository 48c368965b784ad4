"""Text is laid out by its width, in any script."""

import textwrap
import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import display, dream
from cardrites.cli.console import Console

CHINESE = "你走下最后一级台阶\uff0c脚下没有地板\uff0c而你还没有坠落。在准备好之前「就开始」吧。"


def columns(line):
    seen = (one for one in line if not unicodedata.combining(one))
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in seen)


def lines_of(drawn):
    nodes = ElementTree.fromstring(drawn.svg).findall(".//{*}text")
    return [node.text for node in nodes if node.text]


@pytest.fixture
def said(capsys, monkeypatch):
    def said(text, width, lead=""):
        monkeypatch.setenv("COLUMNS", str(width + 1))
        Console().say(text, lead=lead)
        return capsys.readouterr().out.splitlines()

    return said


@pytest.mark.parametrize("lead", ["", " 12  "])
def test_the_terminal_wraps_ascii_as_the_standard_library_does(said, lead):
    @given(
        st.lists(st.sampled_from(["a", "well-made", " ", "  ", "\t", ".", "x" * 33]), min_size=1)
    )
    def check(pieces):
        text = "".join(pieces)
        usual = textwrap.wrap(
            text,
            30,
            initial_indent=lead,
            subsequent_indent=" " * len(lead),
            break_on_hyphens=False,
            break_long_words=False,
        )
        assert said(text, 30, lead) == (usual or [""])

    check()


@pytest.mark.parametrize("text", [CHINESE * 3, "ちょっと待って、コーヒーを「一杯」どうぞ。" * 5])
def test_chinese_and_japanese_break_between_characters_but_not_before_a_stop(said, text):
    for width in range(29, 60):
        lines = said(text, width)
        assert "".join(lines) == text
        assert all(width - 8 <= columns(line) <= width for line in lines[:-1])
        assert not any(line[0] in "\uff0c。、」っょー" or line[-1] == "「" for line in lines)


def test_accents_take_no_room_and_korean_words_stay_whole(said):
    assert [len(line.split()) for line in said("cafe\u0301 " * 12, 29)] == [6, 6]
    assert [line.split() for line in said("안녕하세요 " * 4, 29)] == [["안녕하세요"] * 2] * 2


def test_a_family_emoji_takes_two_columns(said):
    family = "\N{MAN}\N{ZERO WIDTH JOINER}\N{WOMAN}\N{ZERO WIDTH JOINER}\N{GIRL}"
    assert [len(line.split()) for line in said(f"{family} " * 12, 29)] == [10, 2]


def test_a_path_stays_whole(said):
    path = "/home/zo\u00eb/card-games/saves/dream-1.txt"
    assert said(f"It is saved in {path}", 29) == ["It is saved in", path]


def test_prose_hangs_under_a_wide_name(said):
    first, second = said("word " * 7, 29, lead="小明: ")
    assert columns(first[: first.index("word")]) == second.index("word")


def test_a_menus_columns_line_up(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    Console().menu(dict(enumerate(["出牌出牌出牌", "pass", "抽", "e\u0301", *"wxyz"], 1)))
    assert {columns(line) for line in capsys.readouterr().out.splitlines()} == {24}


def test_text_pictures_keep_to_80_columns_and_line_up():
    drawn = display.picture(
        {"手牌": [display.CardFace(CHINESE * 2)], "pile": [display.CardFace("x")]}
    )
    first, *_, last = lines = drawn.text.splitlines()
    assert columns(first[: first.index("[")]) == last.index("[")
    table = dream.picture(dream.new_game(seed=1), [CHINESE * 2, "Ben"])
    assert max(map(columns, lines + table.text.splitlines())) <= 80


def test_a_card_makes_its_letters_smaller_before_it_cuts_a_word():
    face = display.CardFace("Watchtower", text="Draw two cards, then discard one of them")
    name, *text = lines_of(display.card_picture(face))
    assert (name, " ".join(text)) == (face.name, face.text)


def test_what_a_card_has_no_room_for_ends_in_dots():
    *lines, last = lines_of(display.card_picture(display.CardFace(text=CHINESE * 30)))
    assert (CHINESE * 30).startswith("".join(lines))
    assert last.endswith("...")
