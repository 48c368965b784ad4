import json
import re
from pathlib import Path

import pytest

from cardrites import FormatError, IllegalAction, Record, display, dream, french, starmaker, tarot
from cardrites.cli import main
from cardrites.hosting import Table
from cardrites.pages import Prose, Tally, Zone
from examples import night_mail

ART = Path(night_mail.__file__).parent / "night_mail_art"
BACK, KING = (display.Artwork((ART / f"{name}.svg").read_bytes()) for name in ("back", "KD"))
MAJORS = [card.name.removeprefix("The ") for card in tarot.DECK[:22]]
STAR_MAKERS = re.compile(
    r"Star Maker|\b(Final|Clubs|Diamonds|Hearts|Spades|King of Lamps|Ace of Letters)\b"
    r"|(?i:\b(journey|worlds?|challenges?|cris[ie]s|companions?|epiphany|vision|homecoming)\b)"
)
DREAMS = re.compile(
    rf"Void|Floor|Next Level|\b(Wands|Cups|Swords|Pentacles|{'|'.join(MAJORS)})\b"
    r"|(?i:\b(dream|vision|bridge|curs|ascen[dt]|implo|dr[ae]w\b|discard|reveal|return|sacrific|exhum))"
)
HEIST = {
    "format": 2,
    "partial": True,
    "words": {"title": "The Long Con", "credit": "The rules are at wurrm.com/div."},
    "names": {card.name: f"The Mark No. {card.rank}" for card in tarot.DECK[:22]},
    "pictures": {"back": BACK, "king of cups": KING},
    "terms": {
        "dream": "job",
        "dreamer": "thief",
        "vision": "escape",
        "bridge": "alibi",
        "curse": ("frame", "frames", "framed"),
        "ascend": ["retire", "retired", "retiring"],
        "implode": ["confess", "confesses", "confessed"],
        "floors": ["Street", "Lobby", "Vault"],
        "wands": "Picks",
        "cups": "Gems",
        "swords": "Masks",
        "pentacles": "Notes",
        "draw": ["lift", "lifted"],
        "discard": ["dump", "dumps", "dumped"],
        "reveal": ["expose", "exposed"],
        "return": "pocket",
        "sacrifice": ["burn", "burnt"],
        "exhume": ["salvage", "salvaged"],
    },
}


def pack(game, **entries):
    return game.Pack.loads({"format": 2, "partial": True, **entries})


def words_in(markup):
    return re.sub(r"<style.*?</style>|<[^>]*>", " ", markup, flags=re.DOTALL)


def read_on(page):
    yield from (page.title, page.question, *page.news, *page.rules, str(page))
    for offer in page.offers:
        yield from (offer.label, offer.detail, offer.warning)
    yield from (field.question for field in page.fields)
    cards = list(page.cards)
    for part in page.parts:
        if isinstance(part, Prose):
            yield from (part.heading, *part.paragraphs)
            cards += filter(None, [part.card])
        elif isinstance(part, Zone | Tally):
            yield part.label
    for card in cards:
        yield from (card.description, card.caption, card.text, card.title)


def read_in_a_game(table, wrong_moves):
    """Follow the hints to the end, and yield all that seat 0 reads."""
    while (page := table.page(0)).offers:
        yield from read_on(page)
        yield from (choice.label for choice in table.choices(0))
        offer = page.offers[0]
        if any(offer.action for offer in page.offers):
            hint = table.hint(0)
            yield hint.reason
            offer = next(each for each in page.offers if each.action == str(hint.action))
        for move in wrong_moves:
            try:
                table.move(0, move)
            except IllegalAction as refusal:
                yield str(refusal)
        if offer.field:
            table = table.write(0, offer.field, "Salt.")
        table = table.choose(0, offer.key)
    assert table.record.state.outcome
    yield from read_on(page)
    yield from read_on(table.page(None, step=1))
    yield from (table.journal(0).markdown(), words_in(table.journal(0).html()))


def found(ours, texts):
    return {
        text[max(0, m.start() - 30) : m.end() + 30] for text in texts for m in ours.finditer(text)
    }


@pytest.mark.slow
def test_the_example_keeps_its_game_in_its_own_save(tmp_path, capsys):
    save, asked = tmp_path / "save.json", []

    def ask(question):
        asked.append(question)
        return "" if len(asked) == 6 else "1"

    night_mail.play(save, ask, seed=1)
    assert json.loads(save.read_text())["purse"] == 5
    night_mail.play(save, ask)
    printed = capsys.readouterr().out
    assert (printed.count("# Night Mail"), printed.count("was played with the pack")) == (1, 0)
    assert not found(STAR_MAKERS, [printed, *asked])
    assert Record.loads(json.loads(save.read_text())["cards"], starmaker.Game).state.outcome


def test_no_word_of_star_makers_is_left():
    game = starmaker.Game(rules=starmaker.Rules(visits=4, needed=1))
    table = Table(Record(game, 3), pack=night_mail.PACK)
    texts = list(read_in_a_game(table, ["spend final AH", "spend crisis KS"]))
    assert "there is no Last Delivery here, but a Squall and an Oarsman" in texts
    assert "Answer no more, and face the Last Delivery" in texts
    real = Table(starmaker.with_real_cards(Record(game, 3)), pack=night_mail.PACK)
    texts += [*read_on(real.page(0)), words_in(starmaker.play_sheets(pack=night_mail.PACK))]
    assert not found(STAR_MAKERS, texts)


@pytest.mark.parametrize(("players", "seed"), [(1, 1), (2, 3), (3, 7)])
def test_no_word_of_dreams_is_left(players, seed):
    table = Table(Record(dream.Game(players), seed), pack=dream.Pack.loads(HEIST))
    assert table.page(0).title == "The Long Con"
    assert not found(DREAMS, read_in_a_game(table, ["exhume M0", "reveal 9", "show M0"]))


def test_dreams_sheets_have_the_theme():
    heist = dream.Pack.loads(HEIST)
    deck, marking = dream.deck_sheets(pack=heist, backs=True), dream.marking_sheet(pack=heist)
    assert (deck.count(KING.url), BACK.url in deck) == (1, True)
    for sheet in (deck, marking):
        assert "King of Gems" in sheet
        assert not found(DREAMS, [words_in(sheet)])


def test_terms_keep_their_case_and_article_and_are_replaced_once():
    terms = {"crisis": ["companion", "companions"], "companion": ["an hour", "hours"]}
    rules = Table(starmaker.Game(), pack=pack(starmaker, terms=terms)).page(0).rules
    assert "a Companion and an Hour." in rules[0]
    assert "An Hour leads you on" in rules[2]
    assert rules[3].startswith("Win 6 Companions and 6 Hours")


@pytest.mark.parametrize(
    ("name", "label"), [("The Big Cheese", "Show the Big Cheese"), ("Ma Bridge", "Show Ma Bridge")]
)
def test_a_cards_name_brings_its_own_article(name, label):
    theme = pack(dream, names={"The Empress": name}, terms={"bridge": "alibi"})
    page = Table(Record(dream.Game(2), 7), pack=theme).page(0)
    assert page.offers[0].label == label
    assert f"{name}, worth 3" in " ".join(card.description for card in page.cards)


def test_names_writing_notation_and_a_packs_own_prose_are_left_alone():
    table = Table(Record(dream.Game(2), 7), ["Ada", "the bridge"], pack=dream.Pack.loads(HEIST))
    for seat in (0, 1):
        table = table.choose(seat, table.page(seat).offers[0].key)
    assert "the bridge showed" in " ".join(table.page(0).news)
    with pytest.raises(IllegalAction, match=r"'bridge'.*curse"):
        table.move(table.waiting_for[0], "bridge")
    table = table.write(0, "question", "Is my dream a curse?").resign(1)
    assert "You asked: Is my dream a curse?" in str(table.page(0))
    theme = pack(starmaker, prologue="A world away.", terms={"world": ["isle", "isles"]})
    table = Table(starmaker.Game(), pack=theme).write(0, "world 1 name", "New World")
    for text in (str(table.page(0)), table.journal(0).markdown()):
        assert "A world away." in text
        assert "Isle 1: New World" in text


def test_a_save_is_the_same_game_in_any_theme_and_notes_its_pack():
    record = Record(dream.Game(2), 7)
    plain, themed = Table(record), Table(record, pack=dream.Pack.loads(HEIST))
    for _ in range(4):
        keys = [offer.key for offer in plain.page(0).offers]
        assert [offer.key for offer in themed.page(0).offers] == keys
        plain, themed = plain.choose(0, keys[0]), themed.choose(0, keys[0])
    opened = Table.loads(themed.dumps(), dream.Game)
    assert opened.record.lines == plain.record.lines
    assert "'<The Long Con>', which was not given" in opened.page(0).parts[0].paragraphs[0]


def test_pictures_reach_pages_and_single_cards():
    page = Table(Record(dream.Game(2), 7), pack=dream.Pack.loads(HEIST)).page(0)
    assert {card.picture for card in page.cards if not card.name} == {BACK}
    king = dream.card_face("KC", pack=dream.Pack.loads(HEIST))
    assert (king.title, king.corner, king.picture) == ("King of Gems", 14, KING)
    assert KING.url in display.card_picture(starmaker.card_face("KD", night_mail.PACK)).svg
    assert starmaker.card_face("KD") == display.CardFace(french.card("KD"))


def test_images_takes_a_pack(tmp_path):
    (tmp_path / "mine.svg").write_bytes(KING.data)
    (tmp_path / "p.toml").write_text('partial = true\npictures.KS = "mine.svg"')
    line = ["images", "starmaker", "--pack", str(tmp_path / "p.toml"), "-o", str(tmp_path / "out")]
    assert main(line) == 0
    assert [file.stem for file in (tmp_path / "out").iterdir() if KING.url in file.read_text()] == [
        "KS"
    ]


def test_an_entry_may_be_keyed_by_any_spelling_of_its_card():
    assert dream.meaning("M1", pack(dream, cards={"The Magician": "Hey presto."})) == "Hey presto."
    with pytest.raises(FormatError, match=r"'cards\.m1' is given twice"):
        pack(dream, cards={"The Magician": "One.", "M1": "Two."})


def test_every_fault_of_a_theme_is_named(tmp_path):
    (tmp_path / "scans").mkdir()
    for name in ("KD.svg", "king of diamonds.svg", "kign.svg"):
        (tmp_path / "scans" / name).write_bytes(KING.data)
    (tmp_path / "broken.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    text = """format = 2
        partial = true
        terms.crisis = "squall"
        names = {KD = 3, ZZ = "Nobody"}
        pictures = {folder = "scans", AS = "gone.png", 2S = "broken.png", 3S = "../out.png"}"""
    with pytest.raises(FormatError) as caught:
        starmaker.Pack.loads(text, folder=tmp_path)
    faults = ["8 faults", "list of 2", "names.kd", "names.zz", "kign.svg", "the same card"]
    for fault in [*faults, "gone.png", "broken or cut short", "must lie inside"]:
        assert fault in str(caught.value)


def test_two_scans_of_one_name_are_refused_and_neither_is_preferred(tmp_path):
    for name in ("KD.svg", "KD.png"):
        (tmp_path / name).write_bytes(KING.data)
    with pytest.raises(FormatError, match="has two pictures called 'KD'"):
        starmaker.Pack.loads('partial = true\npictures.folder = "."', folder=tmp_path)


def test_a_pack_that_is_only_text_reads_no_picture_from_the_current_folder(monkeypatch):
    monkeypatch.chdir(ART)
    with pytest.raises(FormatError, match="folder"):
        starmaker.Pack.loads('partial = true\npictures.KD = "KD.svg"')
