"""Bots and measures that another process can import."""


def scores(record):
    return {"best": max(seat.score for seat in record.state.seats), "last": str(record.actions[-1])}


def clumsy(view, actions, rng):
    return "ascend 7W" if view.phase == "cleanup" else actions[0]


def broken(view, actions, rng):
    return actions[0] if view.phase == "opening" else 1 / 0


class Heavy:
    """A bot with a model, which notes each time that a process unpickles it."""

    def __init__(self, log):
        self.log, self.model = log, bytes(12_000_000)

    def __setstate__(self, state):
        vars(self).update(state)
        with self.log.open("a") as file:
            file.write("loaded\n")

    def __call__(self, view, actions, rng):
        return actions[0]
