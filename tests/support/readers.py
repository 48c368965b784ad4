"""What is fuzzed. Each reader takes some bytes, and returns a function that checks what it read."""

import contextlib
import io
import json
import re
import shutil
import tempfile
from functools import partial
from operator import eq
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

import attrs

from cardrites import (
    IllegalAction,
    InvalidArgument,
    Record,
    Rng,
    bots,
    decks,
    display,
    dream,
    from_json,
    hosting,
    lab,
    starmaker,
    tarot,
    to_json,
)
from cardrites.cli import main
from tests.support.helpers import SAMPLES, played
from tests.support.soaking import cards_in

RELEASE = SAMPLES / "release-0.4"


def typed(data):
    return data.decode("utf-8", "surrogateescape")


def as_json(data):
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None


def play_on(game, state):
    assert str(state)
    while actions := game.legal_actions(state):
        state, _ = game.step(state, actions[len(actions) // 2])


def read_cards(deck, data):
    cards = deck.cards(typed(data))
    return lambda: deck.cards(" ".join(map(str, cards))) == cards


def read_action(module, data):
    action = module.parse_action(typed(data))
    module.why_not(module.new_game(seed=1), action)
    return lambda: module.parse_action(str(action)) == action


def read_record(module, data):
    record = Record.loads(data, module.Game)
    # A journal reads the notes, and so may refuse what a record takes.
    if module is starmaker or record.state.outcome:
        module.journal(record).html().encode()
    return lambda: Record.loads(record.dumps().encode(), module.Game) == record


def read_json(module, data):
    named = re.search(rb'"type": ?"(state|view|event)"', data)
    kind = getattr(module, named[1].decode().title()) if named else module.Action
    value = module.from_json(kind, data)

    def check():
        if kind is module.State or kind is module.View:
            state = value if kind is module.State else module.resample(value, Rng(1))
            play_on(module.Game(), state)
        return bool(str(value)) and module.from_json(kind, module.to_json(value)) == value

    return check


def from_file(read, data):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(RELEASE / "art", Path(folder, "art"))
        (path := Path(folder, "input")).write_bytes(data)
        return read(path)


def read_pack(module, data):
    pack = from_file(module.load_pack, data)
    view = module.view(played(module.Game(), 1).undo(9 * (module is starmaker)).state, 0)
    tell = starmaker.scene if module is starmaker else partial(dream.reading, seat=0)
    return lambda: bool(str(tell(view, pack=pack)))


def read_theme(load, data):
    table = hosting.Table(Record(starmaker.Game(), 1), pack=load(data), follow=False)
    table = table.move(0, "answer")

    def check():
        assert hosting.respond(table, 0, {})[1]["html"].encode()
        assert table.journal(0).html().encode()
        assert ElementTree.fromstring(table.page(0)._repr_svg_()) is not None
        return Record.loads(table.dumps().encode(), starmaker.Game).state == table.record.state

    return check


def drawn(card):
    return ElementTree.fromstring(card._repr_svg_()).tag.endswith("svg")


def read_picture(data):
    class Scan(decks.Card):
        pass

    [card] = Scan.deck([{"name": "Scan", "picture": display.Artwork(data)}])
    return lambda: drawn(card) and card.picture.data == data


def read_deck(data):
    class Ship(decks.Card):
        cost: int
        speed: float = 1.0
        armed: bool = False

    deck = from_file(Ship.deck, data)

    def check():
        codes = " ".join(map(str, deck))
        return Ship.cards(codes) == deck and all(map(drawn, set(deck)))

    return check


def read_own_action(game, data):
    action = game.parse_action(typed(data))
    with contextlib.suppress(IllegalAction):
        game.apply(game.new(1), action)
    return lambda: game.parse_action(str(action)) == action


def is_sound(game, state):
    """Check what the library can know of a position. Only its author knows the other fields."""
    assert cards_in(state.cards) == cards_in(game.new(1).cards)
    assert attrs.asdict(state, recurse=False).get("to_act") in (None, *range(game.players))
    views = [game.view(state, seat) for seat in (None, *range(game.players))]
    return all(game.view(game.resample(view, Rng(1)), view.seat) == view for view in views)


def read_position(game, data):
    state = game.read_position(typed(data))
    return lambda: is_sound(game, state) and game.read_position(game.write_position(state)) == state


def read_own_record(game, data):
    record = Record.loads(data, type(game))
    again = partial(Record.loads, record.dumps().encode(), type(game))
    return lambda: is_sound(record.game, record.state) and again() == record


def read_orders(data):
    orders = from_file(dream.read_orders, data)
    return lambda: set(dream.Rules(orders=orders).orders) == set(tarot.DECK)


def read_document(game, kinds, data):
    """Read it as the kind of the sample that it is most like."""
    kind = kinds[max(kinds, key=lambda good: sum(map(eq, good, data)))]
    value = from_json(game, kind, data)
    return lambda: (
        to_json(game, from_json(game, kind, to_json(game, value))) == to_json(game, value)
    )


def read_rule(game, data):
    name, _, text = typed(data).partition("=")
    changed = game.with_setting(name, text)

    def check():
        play_on(changed, changed.new(1))
        return Record.loads(Record(changed, 1).dumps(), type(game)).game == changed

    return check


def read_table(data):
    table = hosting.Table.restore(data, follow=False)
    assert hosting.respond(table, 0, {})[1]["html"].encode()
    return lambda: hosting.Table.restore(table.dumps(), follow=False) == table


def read_request(table, seat, data):
    after, reply = hosting.respond(table, seat, as_json(data), saves=True)
    assert "".join(reply.values()).encode()
    if "refused" in reply:
        assert after == table
        raise InvalidArgument("the screen says why")
    return lambda: hosting.Table.loads(after.dumps(), table.record.game, follow=False) == after


def read_typing(arguments, data):
    """Play in the terminal, which must leave a save that opens, whatever is typed."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        # These two commands start an editor, and write to any path.
        lines = re.sub(rb"(?i)edit|save", b"look", data)
        screen = io.StringIO()
        keyboard = io.TextIOWrapper(io.BytesIO(lines))
        with mock.patch("sys.stdin", keyboard), contextlib.redirect_stdout(screen):
            assert main(["play", *arguments, "--seed", "7", "--save", "game.txt"]) == 0
        assert "\x1b" not in screen.getvalue()
        table = hosting.Table.restore(Path("game.txt").read_bytes(), follow=False)
    if not table.record.actions:
        raise InvalidArgument("no line was a move")
    return lambda: bool(table.page(0).parts)


def read_openspiel_name(data):
    """Only the values are mangled, since OpenSpiel itself reads the brackets and the names."""
    import pyspiel

    from cardrites.interop import openspiel  # noqa: F401  Importing it registers the names.

    cards, _, values = typed(data).encode(errors="replace").decode().partition("|")
    game = pyspiel.load_game("cardrites_dream", {"cards": cards, "values": values})
    return lambda: bool(pyspiel.load_game(str(game)).new_initial_state().chance_outcomes())


def curses(record):
    return {"curses": sum(isinstance(a, dream.Curse) for a in record.actions), "word": "text"}


def study(path, games=4):
    return lab.simulate(dream.Game(), bots.random, games=games, checkpoint=path, measure=curses)


def read_checkpoint(data):
    results = from_file(study, data)
    return lambda: bool(str(results)) and len(list(results.rows())) == 4
