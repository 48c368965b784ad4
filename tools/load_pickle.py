"""Load a study, or records, that cardrites 0.1.0 pickled.

A pickle names the private modules of the release that made it, and those have moved.

    python tools/load_pickle.py old.pickle new.pickle

writes a pickle that this release loads as usual. Like any pickle, the file can run code, so load
only your own. Your own bots and measures must be importable, as they were when you saved it.
"""

import argparse
import pickle
from pathlib import Path

import attrs

from cardrites import Note, dream, starmaker
from cardrites.core.records import record

IN_BOTH_GAMES = {
    "actions": "model.actions",
    "events": "model.events",
    "state": "model.state",
    "variants": "model.rules",
    "views": "model.views",
}
MOVED = {
    "core.game": "core.game.outcome",
    "core.notes": "core.records.notes",
    "core.record": "core.records.record",
    "core.starts": "core.records.starts",
    "dream.bots.planning": "dream.bots.heuristic_bot",
    "dream.bots.rollouts": "dream.bots.expert_bot",
    "lab.estimates": "core.estimates",
    "dream.orders": "dream.model.orders",
    "starmaker.bots.advice": "starmaker.bots.heuristic_bot",
    "starmaker.bots.judgement": "starmaker.bots.expert_bot",
    "starmaker.paying": "starmaker.model.payments",
    "starmaker.solver": "starmaker.analysis.solver",
    **{
        f"{game}.{old}": f"{game}.{new}"
        for game in ("dream", "starmaker")
        for old, new in IN_BOTH_GAMES.items()
    },
}


def rebuild(game, start, steps, notes):
    """A journal that was saved then is of the first edition."""
    if notes and isinstance(game, starmaker.Game):
        notes = [Note(0, "1", "cardrites edition"), *notes]
    return record._rebuild(game, start, steps, notes)


# Only the unpickler that is written in Python lets a subclass change how an object is filled.
class Unpickler(pickle._Unpickler):
    dispatch = pickle._Unpickler.dispatch.copy()

    def find_class(self, module, name):
        package, _, old = module.partition(".")
        if package == "cardrites" and old in MOVED:
            module = f"cardrites.{MOVED[old]}"
        found = super().find_class(module, name)
        return rebuild if found is record._rebuild else found

    def load_build(self):
        """Give each field that has been added since its default."""
        value, state = self.stack[-2:]
        kind = type(value)
        if kind in (dream.Rules, starmaker.Rules):
            self.stack[-1] = kind(**state).__getstate__()
        elif kind.__module__.startswith("cardrites.") and attrs.has(kind):
            later = [field for field in attrs.fields(kind) if field.name not in state]
            state |= {field.name: field.default for field in later}
        super().load_build()

    dispatch[pickle.BUILD[0]] = load_build


def load(path):
    with Path(path).open("rb") as file:
        return Unpickler(file).load()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path, help="a file that does not exist yet")
    options = parser.parse_args()
    try:
        data = pickle.dumps(load(options.old))
        with options.new.open("xb") as new:
            new.write(data)
    except Exception as error:
        parser.exit(1, f"{options.old} was not converted: {error!r}\n")
