"""Every slip gets one of our errors, and what users read changes only on purpose.

After rewording something, run `python -m tests.compatibility.test_wording`, and read the diff.
"""

import json
import re
from functools import partial

import pytest

import cardrites
from cardrites import (
    CardritesError,
    Note,
    Outcome,
    Record,
    Rng,
    dream,
    french,
    piles,
    starmaker,
    tarot,
)
from tests.support.helpers import MODULES, SAMPLES, candidates, edited, played

FOLDER = SAMPLES / "wording"
SOME_GAMES = [dream.Game(3), dream.Game(1), starmaker.Game(rules=starmaker.Rules(needed=1))]


def said(call):
    try:
        call()
    except CardritesError as error:
        code = f" ({error.code})" if hasattr(error, "code") else ""
        return f"{type(error).__name__}{code}: {error}"
    return "accepted"


def unlike(lines):
    """Keep the first line of each pattern, whatever its cards and numbers."""
    first = {}
    for line in lines:
        pattern = re.sub(r"(?:[ ,]*(?:\b(?:M\d+|(?:\d+|[APNJQK])[WCSPDH])\b|-?\d+))+", "#", line)
        first.setdefault(pattern, line)
    return first.values()


def good_calls():
    """Yield a function, and arguments with which it works."""
    yield from [(Rng, {"seed": 1}), (Rng(1).below, {"bound": 2}), (Rng(1).split, {"label": "a"})]
    yield from [(Rng(1).choice, {"items": [1]}), (Rng(1).shuffle, {"items": [1]})]
    yield piles.draw, {"pile": [1, 2], "cards": 1}
    yield piles.deal, {"pile": [1, 2], "hands": 2, "cards": 1}
    yield piles.take, {"pile": [1, 2]}
    for deck in (french, tarot):
        yield from [(deck.card, {"text": "AS"}), (deck.cards, {"text": "AS"})]
    yield Outcome, {"ending": "won", "winners": [0], "payoffs": [1]}
    yield Outcome.shared, {"ending": "won", "winners": [0], "players": 1}
    yield Note, {"after": 0, "text": "", "label": ""}
    yield cardrites.play_out, {"game": dream.Game(1), "bots": cardrites.bots.random}
    yield Record, {"game": dream.Game(), "deck": tarot.DECK}
    record = Record(starmaker.Game(), 1).apply("face")
    yield Record, {"game": record.game, "position": record.state}
    yield Record.loads, {"text": record.dumps(), "game": starmaker.Game}
    yield from [(record.undo, {"actions": 1}), (record.with_notes, {"notes": []})]
    yield from [(method, {"action": "depart", "seat": 0}) for method in (record.apply, record.step)]
    yield from [
        (dream.Drew(0, None).seen_by, {"seat": 0}),
        (dream.Drew(0, None).tell, {"names": ["A"]}),
    ]
    for module in MODULES.values():
        state = module.new_game(1, seed=1)
        action = {"action": module.legal_actions(state)[0]}
        yield module.new_game, {"players": 1, "seed": 1, "rules": module.Rules()}
        yield module.Game, {"players": 1, "rules": module.Rules()}
        for function in (module.legal_actions, module.view):
            yield function, {"state": state, "seat": 0}
        for function in (module.apply, module.step):
            yield function, {"state": state, "seat": 0} | action
        yield module.resample, {"view": module.view(state, 0), "rng": Rng(1)}
        yield module.parse_action, {"text": str(action["action"])}
        yield module.to_json, {"value": state}
        yield module.from_json, {"kind": module.State, "text": module.to_json(state)}
    flags = dict.fromkeys(["chain", "implode_hidden", "ascend_to_bridge", "call_caps"], True)
    yield dream.Rules, flags | {"target": 21, "orders": dream.Rules().orders}
    yield from [
        (dream.Play, {"card": "7W", "down": True}),
        (dream.Curse, {"target": 1, "card": "7W"}),
    ]
    yield from [(dream.Sacrifice, {"target": 0}), (dream.Reveal, {"position": 0})]
    yield starmaker.Rules, {"starter": french.DECK[:10], "needed": 6}
    yield starmaker.Spend, {"challenge": "crisis", "cards": "8H"}
    yield starmaker.payments, {"hand": "8H", "target": 8}


def arguments():
    for function, good in good_calls():
        assert said(partial(function, **good)) == "accepted"
        room = re.search("dream|starmaker|french|tarot|piles|$", function.__module__)[0]
        for name, value in good.items():
            odd = {int: [-1, 0, 1000], list: [[]], str: ["", "x y"]}.get(type(value), [])
            for wrong in [2.5, *odd]:
                result = said(partial(function, **good | {name: wrong}))
                yield f"{room}.{function.__qualname__}({name}={wrong!r}): {result}".lstrip(".")


def refusals():
    def all_of_them():
        for game in SOME_GAMES:
            for state in (state for seed in (1, 3) for state in played(game, seed).replay()):
                for action in candidates(state)[:: 1 if game.name == "dream" else 3]:
                    if refusal := game.why_not(state, action):
                        yield f"{refusal.code}: {refusal}"

    return sorted(unlike(all_of_them()))


TYPED = {
    dream: "play|play the high priestess face down|Play The Fool up|play the fol|reveal|reveal x|"
    "reveal bridge 999|reveal 1000|reveal -999|curse 1|curse x 7W|curse 1 ace of cups|return 0|"
    "return bridge x|return bridge 1 2|sacrifice|sacrifice curse the fool|exhume ace of cups|"
    "ascnd 7W|",
    starmaker: "answer 1|face it|Depart|spend|spend crisis|spend crises 8H|spend final 8H 8H|"
    "spend companion ten of hearts, 2d|spend crisis 8X|spend crisis red joker|xyzzy|",
}


def notation():
    for module, texts in TYPED.items():
        for text in texts.split("|"):
            result = said(partial(module.parse_action, text))
            yield f"{text!r}: {module.parse_action(text) if result == 'accepted' else result}"
    for deck in (french, tarot):
        for text in ["7x 2S", "ace of spads 2S", "the fol 2S", "qqqqqq", "the", "M1 2", "A-S"]:
            yield f"{text!r}: {said(partial(deck.cards, text))}"


def paths(node, path=""):
    keys = node if isinstance(node, dict) else range(len(node))[:1] if type(node) is list else ()
    for key in keys:
        yield f"{path}{key}", node[key]
        yield from paths(node[key], f"{path}{key}.")


def documents():
    for game in SOME_GAMES[::2]:
        module, record = MODULES[game.name], played(game, 1)
        middle, (*_, ended) = record.undo(6).state, record.undo().step(record.actions[-1])[1]
        for kind, value in [
            (module.View, module.view(middle, 0)),
            (module.Event, ended),
            (module.Action, record.actions[0]),
        ]:
            text = module.to_json(value)
            for path, found in paths(json.loads(text)):
                odd = {int: [99], str: ["x"], dict: [{}, {"x": 1}], list: [{}]}.get(type(found), [])
                for wrong in [2.5, *odd]:
                    result = said(partial(module.from_json, kind, edited(text, {path: wrong})))
                    yield f"{game.name} {path} = {json.dumps(wrong)}: {result}"


def records():
    game = dream.Game(1, dream.Rules(chain=True, target=20))
    lines = played(game, 1).undo(5).note("Prose.", "a label").dumps().splitlines()
    for at, line in enumerate(lines):
        changes = [[], [line, line], [f"{line}x"], [f"x{line}"], [line[:-1] + "9"], ["deck: 7W"]]
        for new in changes if line else []:
            text = "\n".join([*lines[:at], *new, *lines[at + 1 :]])
            yield f"{line!r} as {new}: {said(partial(Record.loads, text, dream.Game))}"


def reprs():
    orders = dict.fromkeys(tarot.DECK, "draw")
    yield from map(repr, [Rng(1), Rng(1).split(1), dream.Rules(), dream.Rules().orders])
    yield from map(repr, [dream.Rules(chain=True, target=3, orders=orders), starmaker.Rules()])
    for game in SOME_GAMES:
        whole = played(game, 3)
        for record in (whole.undo(len(whole.actions) - 1), whole.undo(4), whole):
            state, views = record.state, [game.view(record.state, seat) for seat in (0, None)]
            seats = [seat for table in (state, *views) for seat in getattr(table, "seats", [])]
            yield from map(repr, [game, record, state, *views, *seats])
            yield str(record)


PARTS = [arguments, refusals, notation, documents, records, reprs]


@pytest.mark.parametrize("part", PARTS)
def test_the_wording_is_unchanged(part):
    assert "\n".join(part()) + "\n" == (FOLDER / f"{part.__name__}.txt").read_text("utf-8")


if __name__ == "__main__":
    for part in PARTS:
        (FOLDER / f"{part.__name__}.txt").write_text("\n".join(part()) + "\n", "utf-8")
