"""The flags of `print`, and the warnings about texts that are too long."""

from importlib import resources
from pathlib import Path

import pytest

from cardrites import InvalidArgument, dream
from cardrites.cli import main


def test_the_flags_reach_the_sheets(run):
    run("print --backs --size Tarot --bleed 2.5 --back-offset -1.5 .5")
    sheets = dream.deck_sheets(backs=True, size="tarot", bleed=2.5, back_offset=(-1.5, 0.5))
    assert Path("dream-deck.html").read_text("utf-8") == sheets


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("marking --bleed 0", "--bleed is for print deck"),
        ("starmaker --size poker", "--size is for print deck"),
        ("marking --backs --back-offset 1 1", "--back-offset is for print deck"),
        ("starmaker --backs", "--backs is for print deck"),
        ("--back-offset 1 1", "needs --backs"),
        ("--bleed -1", "the bleed must be from 0 to 10 millimetres"),
        ("--bleed nan", "the bleed must be from 0 to 10 millimetres"),
        ("--backs --back-offset 0 inf", "offset must be from -5 to 5 millimetres"),
    ],
)
def test_a_flag_that_cannot_apply_is_refused(run, flags, cause):
    assert cause in run(f"print {flags}", code=1)
    assert not list(Path().glob("*.html"))


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"size": "huge"}, "not a size of card"),
        ({"bleed": True}, "the bleed must be"),
        ({"bleed": "3"}, "the bleed must be"),
        ({"bleed": 10**400}, "the bleed must be"),
        ({"back_offset": (1, 0)}, "needs backs=True"),
        ({"backs": True, "back_offset": (1, 2, 3)}, "two numbers"),
        ({"backs": True, "back_offset": 1}, "back_offset"),
    ],
)
def test_a_bad_keyword_is_refused(keywords, cause):
    with pytest.raises(InvalidArgument, match=cause):
        dream.deck_sheets(**keywords)


@pytest.mark.parametrize(
    ("paper", "size", "bleed", "held"),
    [
        ("a4", "poker", 0, 9),
        ("letter", "poker", 0, 9),
        ("a4", "poker", 3, 8),
        ("letter", "poker", 3, 6),
        ("a4", "tarot", 0, 4),
        ("letter", "tarot", 3, 4),
    ],
)
def test_a_sheet_holds_what_the_manual_says(paper, size, bleed, held):
    sheets = dream.deck_sheets(paper, size=size, bleed=bleed)
    assert sheets.count('class="sheet"') == -(-79 // held)


def test_a_text_that_cannot_fit_is_named_and_the_pack_is_still_good(run, capsys):
    cards = f'M0 = "{"梦" * 110}"\nM1 = "{"梦" * 120}"\nKW = "{"W" * 120}"\nQW = "{"i" * 200}"'
    Path("mine.toml").write_text(f"partial = true\n[cards]\n{cards}", "utf-8")
    told = run("pack dream --check mine.toml")
    assert "is a good pack" in told
    assert [word for word in told.split() if word.startswith("cards.")] == ["cards.M1", "cards.KW"]
    assert main(["print", "--pack", "mine.toml"]) == 0
    assert "cards.M1 is too long" in capsys.readouterr().err


@pytest.mark.parametrize("game", ["dream", "starmaker"])
@pytest.mark.parametrize("edition", ["first_edition.toml", "pack.toml"])
def test_our_own_packs_fit(run, game, edition):
    Path("ours.toml").write_bytes(
        (resources.files(f"cardrites.{game}.story") / edition).read_bytes()
    )
    assert run(f"pack {game} --check ours.toml") == f"ours.toml is a good pack for {game}."
