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
import tomllib
from functools import partial
from pathlib import Path

from cardrites import (
    CardritesError,
    Record,
    bots,
    dream,
    french,
    hosting,
    lab,
    play_out,
    starmaker,
    tarot,
    to_json,
)
from examples import harbour, night_mail
from examples.attic import Attic
from examples.harbour import Harbour
from examples.hearts import Hearts
from examples.klondike import Klondike
from examples.whist import Whist
from tests.support import readers
from tests.support.helpers import MODULES, ROOT, SAMPLES, played
from tests.support.mangling import mangle
from tests.support.playthroughs import of_each_kind, seated_table, values_of
from tests.support.readers import RELEASE, curses

TABLE_SAVES = ("lent-seat.txt", "drafts.txt", "typed-cards.txt")
TYPED_RULES = {
    "dream": ["cards=M0-M21 AW-10W", "chain=Y"],
    "starmaker": ["values=courts=10 aces=11", "starter=AH-10H"],
}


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


def released(name):
    return (RELEASE / name).read_text("utf-8")


def unsealed(save):
    """Take off a save's checksum, so that a mangled copy gets past it."""
    return re.sub(r"end \w+\s*$", "end", save)


def table_targets():
    saves = [seated_table().dumps()]
    saves += [(SAMPLES / "release-0.3" / name).read_text("utf-8") for name in TABLE_SAVES]
    saves.append(released("journey.txt"))
    found = {"tables": (readers.read_table, list(map(unsealed, saves)))}
    real = starmaker.with_real_cards(Record(starmaker.Game(), 7))
    for name, record, seats, seat in (
        ("dream", Record(dream.Game(), 7), ["Ada", "Ben"], 0),
        ("shared screen", Record(dream.Game(3), 7), ["Ada", "Ben", bots.random], ...),
        ("starmaker", Record(starmaker.Game(), 7), ["Ada"], 0),
        ("real cards", real, ["Ada"], 0),
        ("own game", Record(Attic(), 7), ["Ada"], 0),
    ):
        table = hosting.Table(record, seats, follow=False)
        found[f"{name} requests"] = (partial(readers.read_request, table, seat), requests(table))
    dreaming = ["M3\nquestion Why?\n1\nlook\nundo\ny\n", "show the empress\nresign\nn\nread\n"]
    journeying = ["1\nWords.\nundo\ny\n.\nface\n", "title Far Out\nanswer 2\n\nworld Ys\nread\n"]
    found["dream typing"] = (
        partial(readers.read_typing, ["dream", "--seats=human,random"]),
        dreaming,
    )
    found["starmaker typing"] = (partial(readers.read_typing, ["starmaker"]), journeying)
    return found


def zone_targets(game):
    early = play_out(game, bots.random, seed=3, max_actions=9)
    values = {type(value): value for value in reversed(list(values_of(early, every=4)))}
    kinds = {to_json(game, value).encode(): kind for kind, value in values.items()}
    resumed = Record(game, position=early.undo().state).apply(early.actions[-1])
    table = hosting.Table(early, ["Ada", *[bots.random] * (game.players - 1)], follow=False)
    return {
        "documents": (
            partial(readers.read_document, game, kinds),
            [each.decode() for each in kinds],
        ),
        "actions": (partial(readers.read_own_action, game), list(map(str, early.actions))),
        "positions": (partial(readers.read_position, game), [game.write_position(early.state)]),
        "records": (
            partial(readers.read_own_record, game),
            [unsealed(r.dumps()) for r in (early, resumed)],
        ),
        "requests": (partial(readers.read_request, table, 0), requests(table)),
    }


def reviews():
    game = Harbour(rounds=1)
    table = hosting.Table(play_out(game, bots.random, seed=3), ["Ada", bots.random], follow=False)
    asked = [{"do": "panel", "value": "review"}, {"do": "look", "panel": "review"}]
    good = [json.dumps(each | {"at": table.point, "seat": "0"}) for each in asked]
    return partial(readers.read_request, table, 0), good


def theme_targets():
    themes = [night_mail.THEME.replace("night_mail_art", "art"), released("themed-pack.toml")]
    mappings = [json.dumps(tomllib.loads(theme)) for theme in themes]
    loads = partial(starmaker.Pack.loads, folder=RELEASE)
    pictures = [path.read_bytes() for path in sorted((RELEASE / "art").iterdir())]
    return {
        "theme files": (
            partial(readers.read_theme, partial(readers.from_file, starmaker.load_pack)),
            themes,
        ),
        "theme texts": (
            partial(readers.read_theme, lambda data: loads(readers.typed(data))),
            themes,
        ),
        "theme mappings": (
            partial(readers.read_theme, lambda data: loads(readers.as_json(data) or {})),
            mappings,
        ),
        "pictures": (readers.read_picture, pictures),
        "deck csv": (
            readers.read_deck,
            [released("deck.csv"), released("deck.csv").replace(",", ";")],
        ),
        "own cards": (
            partial(readers.read_cards, harbour.Card),
            ["Barge, shed SKIFF", "barge-shed"],
        ),
    }


def targets():
    """Map a name to each target, and the good inputs to start from."""
    rows = [f"{card.name},{order}\n" for card, order in dream.Rules().orders.items()]
    found = {
        "french cards": (
            partial(readers.read_cards, french),
            ["10♥ th, ten of hearts 🂺 AS red joker", "2H-9H, AS to 5S 7-H"],
        ),
        "tarot cards": (
            partial(readers.read_cards, tarot),
            [
                "the fool, Knight of Coins, XXI 7w M13",
                "XVI The Tower, The Sun (XIX) QcPs",
                "M0-M21 AW..10W",
            ],
        ),
        "orders csv": (readers.read_orders, ["card,order\n" + "".join(rows)]),
        "openspiel names": (readers.read_openspiel_name, ["M0-M21 AW-10W|courts:10 M0:22"]),
        **table_targets(),
        "reviews": reviews(),
        **theme_targets(),
        "checkpoints": (readers.read_checkpoint, [checkpoint()]),
        "keyed writing": (
            partial(readers.read_record, starmaker),
            [unsealed(released("journey.txt"))],
        ),
    }
    for game in Whist(), Hearts(), Harbour(), Klondike(draw=3):
        found |= {f"{game.name} {name}": target for name, target in zone_targets(game).items()}
    for game in dream.Game(), starmaker.Game():
        kinds = {to_json(game, value).encode(): kind for kind, value in of_each_kind(game).items()}
        good = [document.decode() for document in kinds]
        found[f"{game.name} documents"] = (partial(readers.read_document, game, kinds), good)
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
        found[f"{name} rules"] = (partial(readers.read_rule, module.Game()), rules)
        found[f"{name} actions"] = (
            partial(readers.read_action, module),
            list(map(str, record.actions)),
        )
        found[f"{name} records"] = (partial(readers.read_record, module), saves)
        found[f"{name} json"] = (partial(readers.read_json, module), documents)
        found[f"{name} packs"] = (partial(readers.read_pack, module), [pack, *parts])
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
