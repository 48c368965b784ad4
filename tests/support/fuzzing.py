"""Mangle good input, and hold each parser to giving a valid value or one of our errors.

The tests run a little of this. For a long run:
`python -m tests.support.fuzzing INPUTS_FOR_EACH SEED`.
"""

import contextlib
import io
import json
import random
import re
import sys
import tempfile
import time
from functools import partial
from operator import eq
from pathlib import Path
from unittest import mock

from cardrites import (
    CardritesError,
    InvalidArgument,
    Record,
    Rng,
    bots,
    dream,
    french,
    from_json,
    hosting,
    lab,
    starmaker,
    tarot,
    to_json,
)
from cardrites.cli import main
from examples.attic import Attic
from examples.harbour import Harbour
from tests.support.helpers import MODULES, ROOT, SAMPLES, played
from tests.support.mangling import mangle
from tests.support.playthroughs import of_each_kind, seated_table

TABLE_SAVES = ("lent-seat.txt", "drafts.txt", "typed-cards.txt")
TYPED_RULES = {
    "dream": ["cards=M0-M21 AW-10W", "chain=Y"],
    "starmaker": ["values=courts=10 aces=11", "starter=AH-10H"],
}


def typed(data):
    return data.decode("utf-8", "surrogateescape")


def play_on(game, state):
    assert str(state)
    while actions := game.legal_actions(state):
        state, _ = game.step(state, actions[len(actions) // 2])


# Each target reads some bytes, and returns a function that checks what it read.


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
        (path := Path(folder, "input")).write_bytes(data)
        return read(path)


def read_pack(module, data):
    pack = from_file(module.load_pack, data)
    view = module.view(played(module.Game(), 1).undo(9 * (module is starmaker)).state, 0)
    tell = starmaker.scene if module is starmaker else partial(dream.reading, seat=0)
    return lambda: bool(str(tell(view, pack=pack)))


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
    try:
        request = json.loads(data)
    except (ValueError, RecursionError):
        request = None
    after, reply = hosting.respond(table, seat, request, saves=True)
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


def checkpoint():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "study.jsonl")
        lab.simulate(dream.Game(), bots.random, games=3, seed=1, checkpoint=path, measure=curses)
        return path.read_text("utf-8")


def requests(table):
    page = table.page(0)
    asked = [("move", offer.key) for offer in page.offers[:3]]
    asked += [("write", key) for key in ("world 1 question 1", "question", "title", "cards")]
    asked += [("select", card.key) for card in page.cards[-1:]]
    asked += [("panel", panel) for panel in ("step 0", "book", "writing", "choices")]
    asked += [("undo", "sure"), ("resign", "sure"), ("journal", "html"), ("seat", "1")]
    asked += [(do, "") for do in ("look", "poll", "advance", "save")]
    plain = {"at": table.point, "text": "Words.", "was": "", "seat": "0"}
    packed = plain | {"selected": "M3\nQS", "panel": "rules", "art": "0a1b2c3d4e", "packed": "yes"}
    return [
        json.dumps({"do": do, "value": value} | fields)
        for do, value in asked
        for fields in (plain, packed)
    ]


def samples(pattern):
    paths = [*SAMPLES.glob(f"format-1/{pattern}"), *SAMPLES.glob(f"release-0.2/{pattern}")]
    return [path.read_text("utf-8") for path in sorted(paths)]


def unsealed(save):
    """Take off a save's checksum, so that a mangled copy gets past it."""
    return re.sub(r"end \w+\s*$", "end", save)


def table_targets():
    saves = [seated_table().dumps()]
    saves += [(SAMPLES / "release-0.3" / name).read_text("utf-8") for name in TABLE_SAVES]
    found = {"tables": (read_table, list(map(unsealed, saves)))}
    real = starmaker.with_real_cards(Record(starmaker.Game(), 7))
    for name, record, seats, seat in (
        ("dream", Record(dream.Game(), 7), ["Ada", "Ben"], 0),
        ("shared screen", Record(dream.Game(3), 7), ["Ada", "Ben", bots.random], ...),
        ("starmaker", Record(starmaker.Game(), 7), ["Ada"], 0),
        ("real cards", real, ["Ada"], 0),
        ("own game", Record(Attic(), 7), ["Ada"], 0),
    ):
        table = hosting.Table(record, seats, follow=False)
        found[f"{name} requests"] = (partial(read_request, table, seat), requests(table))
    dreaming = ["M3\nquestion Why?\n1\nlook\nundo\ny\n", "show the empress\nresign\nn\nread\n"]
    journeying = ["1\nWords.\nundo\ny\n.\nface\n", "title Far Out\nanswer 2\n\nworld Ys\nread\n"]
    found["dream typing"] = (partial(read_typing, ["dream", "--seats=human,random"]), dreaming)
    found["starmaker typing"] = (partial(read_typing, ["starmaker"]), journeying)
    return found


def targets():
    """Map a name to each target, and the good inputs to start from."""
    rows = [f"{card.name},{order}\n" for card, order in dream.Rules().orders.items()]
    found = {
        "french cards": (
            partial(read_cards, french),
            ["10♥ th, ten of hearts 🂺 AS red joker", "2H-9H, AS to 5S 7-H"],
        ),
        "tarot cards": (
            partial(read_cards, tarot),
            [
                "the fool, Knight of Coins, XXI 7w M13",
                "XVI The Tower, The Sun (XIX) QcPs",
                "M0-M21 AW..10W",
            ],
        ),
        "orders csv": (read_orders, ["card,order\n" + "".join(rows)]),
        "openspiel names": (read_openspiel_name, ["M0-M21 AW-10W|courts:10 M0:22"]),
        **table_targets(),
        "checkpoints": (read_checkpoint, [checkpoint()]),
    }
    for game in dream.Game(), starmaker.Game(), Harbour():
        kinds = {to_json(game, value).encode(): kind for kind, value in of_each_kind(game).items()}
        good = [document.decode() for document in kinds]
        found[f"{game.name} documents"] = (partial(read_document, game, kinds), good)
    for name, module in MODULES.items():
        record = played(module.Game(), 2)
        saves = [unsealed(text) for text in samples(f"{name}*.txt")]
        saves.append(Record(record.game, position=record.undo(3).state).dumps())
        documents = "".join(samples(f"{name}*.jsonl")).splitlines()
        for state in list(record.replay())[::3]:
            documents += [module.to_json(state), module.to_json(module.view(state, 0))]
        pack = next((ROOT / "src" / "cardrites" / name).rglob("pack.toml")).read_text("utf-8")
        parts = [part for part in pack.split("\n[")[1:] if len(part) < 3000]
        parts = [f"format = 2\npartial = true\n[{part}" for part in parts]
        parts += [path.read_text("utf-8") for path in sorted(SAMPLES.glob("edition-1/*.toml"))]
        house = Record.loads(samples(f"{name}-house.txt")[0], module.Game).game
        rules = [f"{rule}={text}" for rule, text in house.settings().items()]
        rules += TYPED_RULES[name]
        found[f"{name} rules"] = (partial(read_rule, module.Game()), rules)
        found[f"{name} actions"] = (partial(read_action, module), list(map(str, record.actions)))
        found[f"{name} records"] = (partial(read_record, module), saves)
        found[f"{name} json"] = (partial(read_json, module), documents)
        found[f"{name} packs"] = (partial(read_pack, module), [pack, *parts])
    return found


def fuzz(read, good, inputs, seed):
    """Return how many inputs were accepted."""
    accepted = 0
    for number in range(inputs):
        rng = random.Random(f"{seed}/{number}")
        data = mangle(rng.choice(good), rng)
        try:
            try:
                check = read(data)
            except CardritesError as refusal:
                message = str(refusal).encode()
                assert 0 < len(message) < 20_000, "enough to name each entry that a pack lacks"
                assert b"\x1b" not in message
            else:
                assert check()
                accepted += 1
        except Exception as error:
            error.add_note(f"input {number} of seed {seed}: {data[:3000]!r}")
            raise
    return accepted


if __name__ == "__main__":
    for name, (read, good) in targets().items():
        start, inputs = time.perf_counter(), int(sys.argv[1])
        accepted = fuzz(read, good, inputs, sys.argv[2])
        spent = time.perf_counter() - start
        print(f"{name}: {accepted:,} of {inputs:,} accepted, in {spent:.0f} s", flush=True)
