"""Whatever two screens and an editor do to one save, no confirmed word is lost, moved or shown."""

import re
import shutil
import tempfile
from itertools import count
from pathlib import Path

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from cardrites import Record, dream, notebook, starmaker
from cardrites.hosting import Table
from examples.attic import Attic

SCREENS, CHOICES = st.sampled_from([0, 1]), st.integers(0, 99)
PLAYERS = {
    dream.Game(2, dream.Rules(size=2, deck_size=4)): ["Ada", "Ben"],
    starmaker.Game(rules=starmaker.Rules(visits=2, needed=0, questions=2)): ["Ada"],
    Attic(): ["Ada"],
}


class Screen:
    """A notebook's table on the save. It remembers what each of its boxes last held."""

    def __init__(self, game, path):
        self.widget, self.boxes = notebook.play(game, PLAYERS[game], seed=1, file=path), {}

    def ask(self, seat, **request):
        sent = []
        self.widget.send = sent.append
        self.widget._handle_custom_msg({"id": "", "request": request | {"seat": str(seat)}}, [])
        return sent[0]["reply"]

    @property
    def table(self):
        return self.widget._keeper.latest()


class Keeping(RuleBasedStateMachine):
    def __init__(self, game):
        super().__init__()
        self.game, self.folder = game, Path(tempfile.mkdtemp())
        self.path = self.folder / "save.txt"
        self.screens = [Screen(game, self.path) for _ in range(2)]
        self.words = (f"word{number}x" for number in count())
        self.confirmed = {}  # For each word, its seat, key and question.
        self.strays, self.opened = [], None
        self.is_straight = True  # No old copy has been put back.

    def teardown(self):
        for screen in self.screens:
            screen.widget.close()
        shutil.rmtree(self.folder)

    @rule(at=SCREENS, who=CHOICES, choice=CHOICES, looks=st.booleans(), twice=st.booleans())
    def write(self, at, who, choice, looks, twice):
        screen, seat = self.screens[at], who % self.game.players
        fields = screen.table.page(seat).fields
        if not fields:
            return
        field, word = fields[choice % len(fields)], next(self.words)
        was = field.text if looks else screen.boxes.get((seat, field.key), "")
        text = screen.boxes[seat, field.key] = f"{was} {word}".strip()
        for _ in range(1 + twice):  # The first reply may be lost.
            kept = screen.ask(seat, do="write", value=field.key, text=text, was=was)["text"]
            assert kept.count(word) == 1
        self.confirmed[word] = (seat, field.key, field.question)

    @rule(at=SCREENS, choice=CHOICES, moves=st.integers(1, 6))
    def move(self, at, choice, moves):
        screen = self.screens[at]
        for _ in range(moves):
            screen.ask(0, do="advance")
            seat = screen.table.at_screen(None) or 0
            if offers := screen.table.page(seat).offers:
                screen.ask(seat, do="move", value=offers[choice % len(offers)].key)

    @rule(at=SCREENS, who=CHOICES)
    def undo(self, at, who):
        self.screens[at].ask(who % self.game.players, do="undo", value="sure")

    @rule(at=SCREENS)
    def reopen(self, at):
        self.screens[at].widget.close()
        self.screens[at] = Screen(self.game, self.path)

    @rule()
    def type_above_the_header(self):
        self.strays.append(next(self.words))
        self.path.write_text(f"{self.strays[-1]}\n{self.path.read_text('utf-8')}", "utf-8")

    @rule()
    def load_and_save(self):
        if self.path.read_text("utf-8").startswith("cardrites"):
            Record.load(self.path, self.game).save(self.path)

    @rule()
    def open_in_an_editor(self):
        self.opened = self.path.read_bytes()

    @precondition(lambda self: self.opened is not None)
    @rule()
    def save_the_editors_copy(self):
        # What no table has yet seen is the editor's own to overwrite.
        self.strays = [word for word in self.strays if word not in self.path.read_text("utf-8")]
        self.path.write_bytes(self.opened)
        self.is_straight = False
        for screen in self.screens:
            screen.ask(0, do="poll")

    @invariant()
    def every_word_is_its_writers_alone_and_under_its_question(self):
        texts = {path: path.read_text("utf-8") for path in self.folder.iterdir()}
        assert [word for word in self.strays if word not in "".join(texts.values())] == []
        found = set()
        for path, text in texts.items():
            if self.is_straight and path != self.path:
                continue
            table = Table.loads(text, self.game, follow=False)
            for piece in table.record.pieces:
                for word in re.findall(r"word\d+x", piece.text):
                    seat, key, question = self.confirmed[word]
                    assert (piece.seat, piece.key) == (seat, key)
                    assert piece.question
                    assert question.endswith(piece.question) or piece.question.endswith(question)
                    found.add(word)
            for reader in [None, *table.people]:
                shown = re.findall(r"word\d+x", str(table.page(reader)))
                assert {self.confirmed[word][0] for word in shown} <= {reader}
        assert found == set(self.confirmed)


@pytest.mark.parametrize("game", PLAYERS, ids=lambda game: game.name)
def test_no_confirmed_word_is_lost_misfiled_or_shown(game):
    examples = max(8, settings().max_examples // 4)
    # Shrinking a failure takes minutes.
    brief = settings(max_examples=examples, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Keeping(game), settings=brief)
