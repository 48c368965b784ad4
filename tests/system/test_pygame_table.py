"""The pygame table, on SDL's dummy driver, worked by mouse and key events alone."""

import os
import random
import sys
import threading
from concurrent.futures import wait
from importlib import import_module

import pytest

from cardrites import Record, bots, dream, hosting, starmaker
from cardrites.pages import Card, Field, Offer, Zone
from examples.hearts import Hearts
from examples.klondike import Klondike
from examples.whist import Whist
from tests.support.helpers import ROOT
from tests.support.processes import run_python

SHORT_JOURNEY = starmaker.Game(rules=starmaker.Rules(visits=2, questions=2))


class Player:
    """Sits at a window. Its clock is the test's, so nothing here waits for an animation."""

    def __init__(self, pygame, window):
        self.pygame, self.window = pygame, window
        self.look()

    def post(self, kind, **details):
        self.pygame.event.post(self.pygame.Event(getattr(self.pygame, kind), details))

    def look(self):
        for _ in range(2):
            assert self.window.frame(1)

    def wait_for_bots(self):
        while self.window.table.pending:
            if self.window.thinking:
                wait([self.window.thinking[0]])
            self.window.frame(1)
        self.look()

    def scroll(self, pane, notches):
        self.post("MOUSEMOTION", pos=pane.rect.center)
        self.post("MOUSEWHEEL", y=-notches)
        self.window.frame(0)

    def find(self, kind, key):
        """Return a point on something, and scroll to it if need be."""
        window = self.window
        for notches in (0, -1000, *[2] * 100):
            for rect, target in window.targets:
                if isinstance(target, kind) and target.key == key and rect.height > 10:
                    return rect.left + 3, rect.centery
            for pane in (window.board, window.own, window.story, window.offers):
                self.scroll(pane, notches)
        raise AssertionError(f"{key} can't be reached")

    def press(self, point):
        self.post("MOUSEBUTTONDOWN", pos=point, button=1)
        self.post("MOUSEBUTTONUP", pos=point, button=1)

    def click(self, kind, key):
        self.press(self.find(kind, key))
        self.look()

    def type(self, text):
        for letter in text:
            keys = {"\b": self.pygame.K_BACKSPACE, "\n": self.pygame.K_RETURN}
            self.post("KEYDOWN", key=keys.get(letter, ord(letter)))
            if letter not in keys:
                self.post("TEXTINPUT", text=letter)
        self.look()

    def take(self, offer):
        for key in offer.cards:
            self.click(Card, key)
        self.click(Offer, offer.key)

    def play(self, turns=500):
        """Take offers at random, answer each question that comes with one, and list the answers."""
        rng, answers = random.Random(1), []
        for _ in range(turns):
            self.wait_for_bots()
            if not self.window.page.offers:
                break
            offer, before = rng.choice(self.window.page.offers), self.window.table
            if offer.field and not offer.cards:
                answers.append(f"Réponse {len(answers)}.")
                self.click(Field, offer.field)
                self.type(answers[-1])
                before = self.window.table
            self.take(offer)
            assert self.window.table != before
            assert not self.window.notice
        return answers


@pytest.fixture(scope="module")
def pygame():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SDL_VIDEODRIVER", "dummy")
        patch.setenv("SDL_AUDIODRIVER", "dummy")
        pygame = import_module("pygame")
        pygame.init()
        yield pygame
        pygame.display.quit()


@pytest.fixture
def example(pygame):
    pygame.event.clear()
    return import_module("examples.pygame_table")


@pytest.fixture
def sit(pygame, example):
    def sit(game, seats=None, save=None):
        table = hosting.Table(Record(game, seed=1), seats, follow=False)
        return Player(pygame, example.Window(table, save))

    return sit


@pytest.mark.parametrize(
    ("game", "seats"),
    [(dream.Game(3), None), (Hearts(target=1), None), (Whist(), ["Ada", *[bots.random] * 3])],
    ids=["dream", "hearts", "a game with no guide"],
)
def test_a_game_is_played_to_its_end(sit, game, seats):
    player = sit(game, seats)
    player.play()
    assert player.window.table.record.state.to_act is None


def test_typed_answers_reach_the_journal_of_the_saved_game(sit, tmp_path):
    answers = sit(SHORT_JOURNEY, save=tmp_path / "save.txt").play()
    saved = hosting.Table.restore((tmp_path / "save.txt").read_bytes())
    assert saved.record.state.to_act is None
    assert len(answers) > 1
    assert all(answer in saved.journal(0).markdown() for answer in answers)


def test_enter_ends_a_brief_field_and_breaks_the_line_in_a_long_one(sit):
    player = sit(SHORT_JOURNEY)
    player.click(Field, "title")
    player.type("Far Ouu\bt\nignored")
    player.click(Field, "world 1 note 1")
    player.type("\bOne \n\ntwo")
    assert player.window.table.writing(0) == {"title": "Far Out", "world 1 note 1": "One \n\ntwo"}


def test_in_a_small_window_everything_can_be_reached_by_scrolling(pygame, sit):
    player = sit(SHORT_JOURNEY)
    pygame.display.set_mode((640, 420), pygame.RESIZABLE)
    player.play()
    assert player.window.screen.size == (640, 420)
    assert player.window.table.record.state.to_act is None


def test_a_double_click_acts_once(sit):
    player = sit(SHORT_JOURNEY)
    table, (offer,) = player.window.table, player.window.page.offers
    point = player.find(Offer, offer.key)
    for _ in range(2):
        player.press(point)
        player.window.frame(0.1)
        player.window.frame(0.1)
        assert any(rect.collidepoint(point) for rect, _ in player.window.targets)
    assert player.window.table == table.choose(0, offer.key)


def test_the_window_goes_on_drawing_while_a_bot_thinks(sit):
    began, may_answer = threading.Event(), threading.Event()

    def slow(view, actions, rng):
        began.set()
        assert may_answer.wait(60)
        return actions[0]

    player = sit(dream.Game(2), ["Ada", slow])
    window = player.window
    try:
        player.take(window.page.offers[0])
        assert began.wait(60)
        point = window.table.point
        player.click(Field, "question")
        before = player.pygame.image.tobytes(window.screen, "RGB")
        player.type("Why?")
        assert player.pygame.image.tobytes(window.screen, "RGB") != before
        assert window.table.point == point
    finally:
        may_answer.set()
    player.wait_for_bots()
    assert window.table.point != point
    assert window.table.writing(0) == {"question": "Why?"}


def test_a_played_card_is_drawn_between_its_two_places(sit, example):
    player = sit(Hearts())
    player.play(turns=1)
    player.wait_for_bots()
    window, offer = player.window, player.window.page.offers[0]
    (key,) = offer.cards
    player.click(Card, key)
    start = window.places[key]
    player.press(player.find(Offer, offer.key))
    window.frame(0)
    window.frame(example.SLIDE / 2)
    midway, screen = window.places[key], window.screen.copy()
    window.frame(example.SLIDE / 2)
    assert window.places[key].y + 100 < midway.y < start.y - 100
    image = example.card_image(next(card for card in window.page.cards if card.key == key))
    middle = image.get_rect().inflate(-20, -20)
    drawn = screen.subsurface(middle.move(midway))
    as_bytes = player.pygame.image.tobytes
    assert as_bytes(drawn, "RGB") == as_bytes(image.subsurface(middle), "RGB")


def test_the_command_goes_on_from_its_save(sit, example, tmp_path, monkeypatch):
    save = tmp_path / "save.txt"
    player = sit(SHORT_JOURNEY, save=save)
    player.play(turns=7)
    monkeypatch.setattr(sys, "path", [*sys.path])
    assert example.open_table("cardrites.starmaker:Game", save) == player.window.table
    monkeypatch.setattr(sys, "argv", ["table", "cardrites.starmaker:Game", "--save", str(save)])
    player.post("QUIT")
    example.main()
    assert save.read_text("utf-8") == player.window.table.dumps()


def test_a_failed_save_is_shown_and_play_goes_on(sit, tmp_path):
    player = sit(SHORT_JOURNEY, save=tmp_path / "gone" / "save.txt")
    player.click(Field, "title")
    player.type("Far")
    assert "could not be saved" in player.window.notice
    assert player.window.table.writing(0) == {"title": "Far"}


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("examples.hearts:Hearts", "line 1"),
        ("examples.hearts:Spades", "Spades"),
        ("cardrites.dream", "MODULE:NAME"),
    ],
)
def test_a_wrong_game_or_save_is_refused_and_the_file_is_left_alone(tmp_path, game, cause):
    (save := tmp_path / "list.txt").write_text("eggs\n")
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    result = run_python("examples/pygame_table.py", game, "--save", save, cwd=ROOT, env=env)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "Traceback" not in result.stderr
    assert save.read_text() == "eggs\n"


@pytest.mark.parametrize("text", ["\u200b", "a\n\u200b", "\u200d\n\u0301"])
def test_text_with_no_width_is_drawn(sit, text):
    player = sit(SHORT_JOURNEY)
    player.click(Field, "world 1 note 1")
    player.type(text)
    player.click(Field, "title")
    assert player.window.table.writing(0) == {"world 1 note 1": text}


def test_typing_keeps_no_pictures_of_earlier_texts(sit, example):
    player = sit(SHORT_JOURNEY)
    player.click(Field, "title")
    for _ in range(10):
        player.type("ж")
    assert [text for text, *_ in example.texts if "ж" in text] == ["ж" * 10 + "|"]


def test_a_card_is_picked_and_its_place_is_clicked(sit):
    player = sit(Klondike())
    for has_cards in (True, False):
        offer = next(offer for offer in player.window.page.offers if bool(offer.cards) == has_cards)
        for key in offer.cards:
            player.click(Card, key)
        player.click(Zone, offer.to)
        assert str(player.window.table.record.actions[-1]) == offer.action
