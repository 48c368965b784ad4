"""Mangle good input, and hold each parser to giving a valid value or one of our errors.

The tests run a little of this. For a long run:
`python -m tests.support.fuzzing INPUTS_FOR_EACH SEED`.
"""

import json
import random
import re
import sys
import tempfile
import time
from functools import partial
from operator import eq
from pathlib import Path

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
from examples.harbour import Harbour
from tests.support.helpers import MODULES, ROOT, SAMPLES, played
from tests.support.mangling import mangle
from tests.support.playthroughs import of_each_kind, seated_table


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
    table = hosting.Table.loads(data, dream.Game)
    assert hosting.respond(table, 0, {})[1]["html"].encode()
    return lambda: hosting.Table.loads(table.dumps(), dream.Game) == table


def read_request(table, data):
    try:
        request = json.loads(data)
    except (ValueError, RecursionError):
        request = None
    after, reply = hosting.respond(table, 0, request)
    assert "".join(reply.values()).encode()
    if 'role="alert"' in reply.get("html", ""):
        assert after == table
        raise InvalidArgument("the screen says why")
    return lambda: hosting.Table.loads(after.dumps(), type(table.record.game)) == after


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
    asked = [("move", choice.action) for choice in table.choices(0)[:3]]
    asked += [("write", form) for form in ("world 1 question 1", "question", "title", "cards")]
    asked += [("select", "M3"), ("undo", "sure"), ("resign", "sure"), ("look", "")]
    asked += [("move", "turn up 1"), ("panel", "step 0"), ("panel", "book"), ("advance", "")]
    fields = {
        "at": table.point,
        "step": "0",
        "text": "Words.",
        "was": "",
        "selected": "",
        "seat": "0",
    }
    return [json.dumps({"do": do, "value": str(value)} | fields) for do, value in asked]


def samples(pattern):
    paths = [*SAMPLES.glob(f"format-1/{pattern}"), *SAMPLES.glob(f"release-0.2/{pattern}")]
    return [path.read_text("utf-8") for path in sorted(paths)]


def targets():
    """Map a name to each target, and the good inputs to start from."""
    rows = [f"{card.name},{order}\n" for card, order in dream.Rules().orders.items()]
    found = {
        "french cards": (partial(read_cards, french), ["10♥ th, ten of hearts 🂺 AS red joker"]),
        "tarot cards": (
            partial(read_cards, tarot),
            ["the fool, Knight of Coins, XXI 7w M13", "XVI The Tower, The Sun (XIX) QcPs"],
        ),
        "orders csv": (read_orders, ["card,order\n" + "".join(rows)]),
        "tables": (read_table, [re.sub(r"end \w+\s*$", "end", seated_table().dumps())]),
        "checkpoints": (read_checkpoint, [checkpoint()]),
    }
    for game in dream.Game(), starmaker.Game(), Harbour():
        kinds = {to_json(game, value).encode(): kind for kind, value in of_each_kind(game).items()}
        good = [document.decode() for document in kinds]
        found[f"{game.name} documents"] = (partial(read_document, game, kinds), good)
    for name, module in MODULES.items():
        record = played(module.Game(), 2)
        saves = [re.sub(r"end \w+\s*$", "end", text) for text in samples(f"{name}*.txt")]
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
        table = hosting.Table(Record(module.Game(), 7), ["Ada", "Ben"][: module.Game().players])
        found[f"{name} rules"] = (partial(read_rule, module.Game()), rules)
        found[f"{name} requests"] = (partial(read_request, table), requests(table))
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
