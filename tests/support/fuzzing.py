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
from pathlib import Path

from cardrites import CardritesError, Record, Rng, dream, french, starmaker, tarot
from tests.support.helpers import MODULES, ROOT, SAMPLES, played

NUMBERS = "-1 0 1 2 7 10 -0 +1 1e999 NaN 0x1 1_0 ٣ ² ½ true null yes"
MARKS = '[] {} "" ? end note: > # \' " {0} {x} ; , | : = \\u{d800} \\u{110000} \\u{'
CHARACTERS = "\0\x1b\ufeff\ud800\u2028\r\n\tİß🂺♥"
ODD_WORDS = [*NUMBERS.split(), *MARKS.split(), *CHARACTERS, "9" * 5000, "[" * 2000, "a." * 2000]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    6,
    10,
    11,
    10**30,
    0.5,
    "",
    "\ud800",
    "7W",
    "8H",
    [],
    {},
    [[]],
]


def mangle_text(text, rng):
    pattern = rng.choice([r".", r"\w+|\W", r"\w+|\W", r".*\n|.+"])
    parts = re.findall(pattern, text, re.DOTALL if pattern == "." else 0) or [""]
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at, other = rng.randrange(len(parts)), rng.choice(parts)
        new = [[""], [other], [parts[at], other], [rng.choice(ODD_WORDS)], [parts[at].swapcase()]]
        parts[at : rng.choice([at + 1] * 20 + [None])] = rng.choice(new)
    return "".join(parts)


def mangle_json(text, rng):
    """Keep the syntax good, so that the checks behind it are reached."""

    def places(node):
        keys = (
            node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
        )
        return [place for key in keys for place in [(node, key), *places(node[key])]]

    data = json.loads(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        if not (found := places(data)):
            break
        (node, key), (other, other_key) = rng.choice(found), rng.choice(found)
        mine, theirs = json.loads(json.dumps([node[key], other[other_key]]))
        match rng.randrange(5):
            case 0:
                node[key], other[other_key] = theirs, mine
            case 1 if isinstance(node, list) and isinstance(other, list):
                other.append(node.pop(key))
            case 1 | 2:
                del node[key]
            case _:
                node[key] = json.loads(json.dumps(rng.choice([theirs, *ODD_VALUES])))
    return json.dumps(data)


def mangle(text, rng):
    if text.startswith("{") and rng.random() < 0.8:
        text = mangle_json(text, rng)
    else:
        text = mangle_text(text, rng)
    data = bytearray(text.encode("utf-16" if rng.random() < 0.02 else "utf-8", "surrogatepass"))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)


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

    def check():
        if module is starmaker:
            starmaker.journal(record).html().encode()
        return Record.loads(record.dumps().encode(), module.Game) == record

    return check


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


def samples(pattern):
    return [path.read_text("utf-8") for path in sorted((SAMPLES / "format-1").glob(pattern))]


def targets():
    """Map a name to each target, and the good inputs to start from."""
    rows = [f"{card.name},{order}\n" for card, order in dream.Rules().orders.items()]
    found = {
        "french cards": (partial(read_cards, french), ["10♥ th, ten of hearts 🂺 AS red joker"]),
        "tarot cards": (partial(read_cards, tarot), ["the fool, Knight of Coins, XXI 7w M13"]),
        "orders csv": (read_orders, ["card,order\n" + "".join(rows)]),
    }
    for name, module in MODULES.items():
        record = played(module.Game(), 2)
        saves = [re.sub(r"end \w+\s*$", "end", text) for text in samples(f"{name}*.txt")]
        saves.append(Record(record.game, position=record.undo(3).state).dumps())
        documents = "".join(samples(f"{name}*.jsonl")).splitlines()
        for state in list(record.replay())[::3]:
            documents += [module.to_json(state), module.to_json(module.view(state, 0))]
        pack = next((ROOT / "src" / "cardrites" / name).rglob("pack.toml")).read_text("utf-8")
        parts = [f"partial = true\n[{part}" for part in pack.split("\n[")[1:] if len(part) < 3000]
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
