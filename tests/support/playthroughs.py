"""Whole games written out, so that any change to a rule or a seed shows as a diff.

Run `python -m tests.support.playthroughs` to write the files that are missing. Those that exist are
promises to users: see docs/formats.md.
"""

import attrs

from cardrites import (
    IllegalAction,
    Note,
    Record,
    Rng,
    bots,
    dream,
    hosting,
    starmaker,
    tarot,
    to_json,
)
from tests.support.bare.harbour import Harbour
from tests.support.helpers import MODULES, SAMPLES, texts

VARIANT = dream.Rules(
    chain=True,
    implode_hidden=False,
    ascend_to_bridge=True,
    call_caps=True,
    target=25,
    orders={card: dream.ORDERS[card.index // 13] for card in tarot.DECK},
)
GAMES = {
    "dream-solo": (dream.Game(1), 1),
    "dream-two": (dream.Game(2), 7),
    "dream-six": (dream.Game(6), "six"),
    "dream-variant": (dream.Game(3, VARIANT), 2),
    "starmaker": (starmaker.Game(), 7),
    "starmaker-variant": (
        starmaker.Game(rules=starmaker.Rules(starter="AH 2H 3H 4H 6H QH AS 2S 4S 6S QD", needed=3)),
        "étoile",
    ),
}


def play(game, seed):
    """Choose with `Rng`, as the choices of `random.Random` may change with Python."""
    record, rng = Record(game, seed), Rng("playthrough")
    while actions := game.legal_actions(record.state):
        keen = [a for a in actions if isinstance(a, starmaker.Answer | starmaker.Spend)]
        action, rng = rng.choice(keen or actions)
        record = record.apply(action)
    return record


def as_first_released(event):
    """The samples are older than some fields of events, so those are left out at their defaults."""
    fields = [(field, getattr(event, field.name)) for field in attrs.fields(type(event))]
    shown = (f"{field.name}={value!r}" for field, value in fields if value != field.default)
    return f"{type(event).__name__}({', '.join(shown)})"


def playthrough(game, seed):
    record, module = play(game, seed), MODULES[game.name]
    lines = []
    for state, action in zip(record.replay(), record.actions, strict=False):
        lines.append(f"seat {state.to_act}: " + ", ".join(texts(module.legal_actions(state))))
        lines.append(f"  {action}")
        lines.extend(f"    {as_first_released(event)}" for event in module.step(state, action)[1])
    return "\n".join([*lines, ""])


def ends(game, seed):
    """The first and the last state."""
    return [game.new(seed), play(game, seed).state]


def deal(game, seed):
    """Where every card lies at the start and at the end, in no format of the library's."""
    lines = []
    for state in ends(game, seed):
        if game.name == "dream":
            lines += [f"{s!r} deck {s.deck} discard {s.discard}" for s in state.seats]
            lines.append(f"out of play {state.out_of_play}")
        else:
            piles = "world world_stack crisis_stack companion_stack final_stack draw discard lost"
            lines += [f"{pile} {getattr(state, pile)}" for pile in piles.split()]
            lines.append(f"next roll {state.rng.below(10**9)[0]}")
    return "\n".join([*lines, ""])


def documents(game, seed):
    """A state and a view from mid-game, and one of each kind of action and event."""
    record, module = play(game, seed), MODULES[game.name]
    middle = record.undo(len(record.actions) // 2).state
    values = [middle, module.view(middle, 0), module.view(record.state, None)]
    for state, action in zip(record.replay(), record.actions, strict=False):
        values += [action, *(event.seen_by(0) for event in module.step(state, action)[1])]
    return [*values[:3], *{type(value): value for value in values[3:]}.values()]


def annotated(game, seed):
    return play(game, seed).note("A note.\n\n  <b>end</b> \x1b[0m ✦ ", "a label")


def with_later_features():
    """Records that use what was added after 0.1.0: house rules, and lines that are no action."""
    rules = dream.Rules(
        values={"courts": 10},
        size=2,
        deck_size=5,
        most_curses=1,
        cards=tarot.DECK[20:50],
        clear_to_ascend=True,
    )
    journey = starmaker.Game(rules=starmaker.Rules(visits=3, questions=4, values={"K": 10}))
    real = starmaker.name_cards(Record(journey, 1), "2C 3C 4C 5C 6C").apply("face")
    left = Record(dream.Game(), 7).apply("show M3").apply("show AC")
    return {
        "dream-house": play(dream.Game(3, rules), 1),
        "dream-resigned": dream.write_entry(left.intervene("resign 0"), "question", "Why?", 1),
        "starmaker-house": play(journey, 1),
        "starmaker-real": starmaker.name_cards(real, "KS 4D").note("Words."),
    }


def as_saved_before_questions(record):
    """Formats 1 and 2 did not keep what a piece answers."""
    return record.with_notes(Note(note.after, note.text, note.label) for note in record.notes)


def seated_table():
    """A table with all that a record alone does not hold."""
    seats = ["Ada", "Ben", bots.random, "Cy"]
    table = hosting.Table(Record(dream.Game(4), 7), seats, allow_undo=True)
    table = table.move(0, table.choices(0)[0].action).undo(0)
    return table.move(3, table.choices(3)[0].action)


def values_of(record, every=1):
    """Yield a value for every kind of document."""
    game = record.game
    for state, action in list(zip(record.replay(), record.actions, strict=False))[::every]:
        yield from (state, game.view(state, 0), action, game.legal_actions(state))
        for event in Record(game, position=state).step(action)[1]:
            yield from (event, event.seen_by(None))
        if game.name == "starmaker":
            yield starmaker.scene(game.view(state))
            yield from starmaker.payments(state.hand, 4)[:1]
    yield from (record.state, game.view(record.state, None), IllegalAction("a_code", "a reason"))
    if game.name == "dream":
        yield dream.reading(game.view(record.state, None), 0)


def every_document(record):
    events = [
        event
        for pair in map(record.game.step, record.replay(), record.actions)
        for event in pair[1]
    ]
    return [record.state, record.game.view(record.state, 0), *events]


def of_each_kind(game):
    """Map each type of document that a game has to a value of it."""
    return {type(value): value for value in values_of(play(game, 1))}


if __name__ == "__main__":
    later = {"table.txt": seated_table().dumps()}
    for game in dream.Game(), starmaker.Game(), Harbour():
        lines = [to_json(game, value) + "\n" for value in of_each_kind(game).values()]
        later[f"{game.name}-documents.jsonl"] = "".join(lines)
    for name, content in later.items():
        if not (path := SAMPLES / "release-0.2" / name).exists():
            path.write_text(content, "utf-8")
    for name, record in with_later_features().items():
        (path := SAMPLES / "release-0.2" / f"{name}.txt").parent.mkdir(exist_ok=True)
        if not path.exists():
            record.save(path)
            lines = (
                MODULES[record.game.name].to_json(value) + "\n" for value in every_document(record)
            )
            path.with_suffix(".jsonl").write_text("".join(lines), "utf-8")
    for name, (game, seed) in GAMES.items():
        lines = (MODULES[game.name].to_json(value) + "\n" for value in documents(game, seed))
        for path, content in {
            SAMPLES / "playthroughs" / f"{name}.txt": playthrough(game, seed),
            SAMPLES / "deals" / f"{name}.txt": deal(game, seed),
            SAMPLES / "format-1" / f"{name}.txt": annotated(game, seed).dumps(),
            SAMPLES / "format-1" / f"{name}.jsonl": "".join(lines),
        }.items():
            if not path.exists():
                path.parent.mkdir(exist_ok=True)
                path.write_text(content, "utf-8")
