"""Bots and measures that another process can import."""


def scores(record):
    return {"best": max(seat.score for seat in record.state.seats), "last": str(record.actions[-1])}


def clumsy(view, actions, rng):
    return "ascend 7W" if view.phase == "cleanup" else actions[0]


def broken(view, actions, rng):
    return actions[0] if view.phase == "opening" else 1 / 0
