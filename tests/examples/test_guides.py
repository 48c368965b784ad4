"""The examples that have guides are played to their ends, with no front-end code."""

import random
import shlex
from pathlib import Path

import pytest

from cardrites import Record, dream
from cardrites.hosting import Table
from examples.attic import Attic
from examples.hearts import Hearts
from examples.no_curses import NoCurses
from tests.cli.conftest import run as run
from tests.support.screens import Screen

ATTIC, HEARTS = "examples.attic:Attic", "examples.hearts:Hearts"


def test_hearts_is_played_in_the_terminal_against_its_own_bot(run):
    table = Table(Record(Hearts(target=20, jack_of_diamonds=True), 1))
    passed = table.choices(0)[-1].action
    cards = ", ".join(map(str, passed.cards))
    rules = "--rule target=20 --rule jack_of_diamonds=yes"
    told = run(f"play {HEARTS} --seed 1 {rules}", f"hint\n{cards}\n" + "1\n" * 99)
    assert "The careful bot would do this" in told
    assert "The game is over: target reached" in told
    assert Record.load("hearts-1.txt", Hearts).actions[0] == passed
    assert "human, careful, careful, careful" in Path("hearts-1.txt").read_text("utf-8")
    assert "careful" in run(f"simulate {HEARTS} --bots careful,random,random,random --games 2")


def test_the_attic_is_played_in_the_terminal_and_exported_as_a_booklet(run):
    typed = "".join(f"1\nThing {n}.\n.\n" for n in range(3)) + "Left.\n.\n" * 3 + "Dear aunt.\n.\n"
    told = run(f"play {ATTIC} --seed 1", typed)
    assert "add --game" in run("journal attic-1.txt", code=1)
    run(shlex.join(shlex.split(told.rpartition("book: cardrites ")[2])))
    book = Path("attic-1.html").read_text("utf-8")
    assert [book.count(words) for words in ("Thing 2.", "Left.", "Dear aunt.")] == [1, 3, 1]


def test_a_journaling_game_does_not_play_itself():
    table = Table(Record(Attic(room=0), 1))
    assert (table.record.actions, table.waiting_for) == ((), (0,))


@pytest.mark.parametrize("game", [Hearts(target=20), Attic(), NoCurses(dream.Game(3))], ids=repr)
def test_each_is_played_to_its_end_by_clicking(game):
    screen, rng = Screen(Table(Record(game, 1), follow=False)), random.Random(1)
    while offered := screen.buttons("move") or screen.buttons("select"):
        screen.ask(*rng.choice(offered))
        assert len(screen.buttons("move")) <= 8
    assert "The game is over" in screen.words


def test_dream_without_curses_looks_and_plays_like_dream():
    wrapped, plain = (Table(Record(game, 7), ["Ada", "Ben"]) for game in (NoCurses(), dream.Game()))
    assert wrapped.page(1) == plain.page(1)
    wrapped, plain = (t.move(1, "show AC").move(0, "show M3") for t in (wrapped, plain))
    assert wrapped.page(1).parts == plain.page(1).parts
    offers = [offer for offer in plain.page(1).offers if not offer.action.startswith("curse")]
    assert list(wrapped.page(1).offers) == offers
    assert wrapped.hint(1).action in [choice.action for choice in wrapped.choices(1)]
    assert wrapped.resign(0).record.state.outcome.winners == (1,)
    assert "> human, heuristic" in Table(NoCurses()).dumps()
