from importlib import resources

import pytest

from cardrites import FormatError, dream, starmaker
from tests.support.helpers import short_id

TEMPLATE = (resources.files("cardrites.starmaker.story") / "pack.toml").read_text("utf-8")
VIEW = starmaker.view(starmaker.new_game(seed=1))


@pytest.fixture
def load(tmp_path):
    def load(text, module=starmaker, encoding="utf-8"):
        (tmp_path / "mine.toml").write_bytes(text.encode(encoding))
        return module.load_pack(tmp_path / "mine.toml")

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_template_is_the_default_pack_however_it_is_saved(load, encoding):
    pack = load(TEMPLATE.replace("\n", "\r\n"), encoding=encoding)
    assert starmaker.scene(VIEW, pack) == starmaker.scene(VIEW)
    assert repr(pack) == "<starmaker.Pack 'Star Maker'>"


def test_a_partial_pack_overrides_only_what_it_names(load):
    pack = load('partial = true\n[Tables.Planet.Ranks]\nk = "jam"')
    assert "On this world, jam is so scarce" in starmaker.look_up("planet", "KD", pack).text
    assert starmaker.look_up("planet", "QD", pack).text.startswith("On this world, colour is so")
    pack = load('format = 2\npartial = true\ntables.planet.cards.KD = "Jam."')
    assert starmaker.look_up("planet", "KD", pack).text == "Jam."
    assert starmaker.look_up("planet", "QD", pack) == starmaker.look_up("planet", "QD")
    assert dream.meaning("M0", load('partial = true\ncards.M0 = "Go."', dream)) == "Go."


def test_every_missing_entry_is_named(load):
    with pytest.raises(FormatError) as caught:
        load(TEMPLATE.replace('contents = "Contents"', "").replace('2 = "Eyes"', ""))
    for part in ("mine.toml", "2 faults", "words.contents: missing", "body.rank_words.2: missing"):
        assert part in str(caught.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("prologue = 7", "prologue: must be text in quotes"),
        ('prologue = " "', "prologue: is empty"),
        ('prologue = ["a", "b"]', "must be one text, not a list"),
        (f'prologue = "{"a" * 20_001}"', "at most 20,000 characters"),
        ('prolog = "a"', "did you mean prologue?"),
        ('questions = ["a"]', "must be a list of 5 texts, not 1"),
        ('tables.mind.prompt = "{rank}"', r"must have \{rank\} and \{suit\} in braces"),
        ('title = "a"\nTitle = "b"', "given twice"),
        ('game = "dream"', "a pack for 'dream', not for starmaker"),
        ("format = 3", "newer than"),
        ('tables.mind.cards.AC = "a"', "this entry needs format = 2"),
        ('format = "1"', "format must be a whole number"),
        ('title = "a', "line 2: this is not valid TOML"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "at most 40 parts"),
        ("x = {" + "'a' . \"b\" ." * 5000 + "c = 1}", "at most 40 parts"),
        ("#" * 1_000_000, "at most 1,000,000 bytes"),
    ],
    ids=short_id,
)
def test_a_malformed_entry_is_named(load, line, cause):
    with pytest.raises(FormatError, match=cause):
        load(f"partial = true\n{line}\n")


def test_a_pack_of_many_faults_gets_a_short_report(load):
    with pytest.raises(FormatError, match="5000 faults") as caught:
        load("partial = true\n" + "".join(f"entry{number} = 1\n" for number in range(5000)))
    assert len(str(caught.value)) < 10_000


def test_a_pack_is_only_data(load):
    pack = load('partial = true\ntables.mind.prompt = "{rank}{suit} {rank.__class__} {0!r}"')
    assert starmaker.look_up("mind", "AC", pack).text.endswith(" {rank.__class__} {0!r}")
