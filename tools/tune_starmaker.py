"""Regenerate Star Maker's bot weights: `python tools/tune_starmaker.py`. It needs NumPy.

Journeys are played side by side. At each visit every stopping point is tried with the same cards,
so the stop network learns from differences that luck hardly touches. The value network learns each
visit's chance of a win from the visits after it. The heuristic's tables are then fitted to that.
"""

import numpy as np
from fitting import Network, save, sigmoid

from cardrites import starmaker
from cardrites.starmaker.bots import expert_bot, expert_features, heuristic_bot

ROUNDS = 500
JOURNEYS = 300
LOOK_AHEAD = 0.4  # How much of a target comes from later visits, and not the next one's estimate.
STOP_SCALE = 20
UNITS = {"value": 24, "stop": 20}


def stopping_points(state):
    """List the states at which a visit may stop answering."""
    states = [state]
    for _ in range(5):
        states.append(starmaker.answer(states[-1]))
    return states[expert_bot.FEWEST_ANSWERS :]


def play_visit(states, value, stop, lessons):
    """Play one visit of each journey, and return the next state, its features and its value."""
    points = [point for state in states for point in stopping_points(state)]
    faced = [starmaker.face(point) for point in points]
    ways = [[s for _, s in expert_bot.departures(at) if expert_bot.has_hope(s)] for at in faced]
    inputs = np.array([expert_features.prospects(starmaker.view(s)) for way in ways for s in way])
    logits, ends = value(inputs), np.cumsum([len(way) for way in ways])
    best = [(None, None, 0.0)] * len(points)
    for at, (way, end) in enumerate(zip(ways, ends, strict=True)):
        if way:
            own = logits[end - len(way) : end]
            pick = own.argmax()
            best[at] = way[pick], inputs[end - len(way) + pick], sigmoid(own[pick])
            if faced[at].answers == 5:
                lessons["tables"] += table_rows(faced[at], way, own)
    each = len(points) // len(states)
    worth = np.array([option[2] for option in best]).reshape(-1, each)
    journeys, chosen = np.arange(len(states)), np.full(len(states), each - 1)
    for point in reversed(range(each - 1)):
        x = np.array([expert_features.stopping(starmaker.view(s)) for s in points[point::each]])
        lessons["stop"].append((x, STOP_SCALE * (worth[:, point] - worth[journeys, chosen])))
        chosen = np.where(stop(x) >= 0, point, chosen)
    return [best[journey * each + point] for journey, point in enumerate(chosen)]


def table_rows(faced, way, logits):
    """Say what winning one challenge added, where the heuristic would have to weigh it."""
    view, rows = starmaker.view(faced), []
    gains = [
        (s.crises_won - faced.crises_won, s.companions_won - faced.companions_won) for s in way
    ]
    worth = dict(zip(gains, logits, strict=True))
    for challenge, gain in (("crisis", (1, 0)), ("companion", (0, 1))):
        if gain in worth and (0, 0) in worth:
            card, spare = getattr(view, challenge), heuristic_bot.chances_to_spare(view, challenge)
            row = np.zeros(26 + 4 + 1)
            row[card.rank - 1 + 13 * card.is_red] = 1
            if spare:
                row[25 + spare] = 1
            row[-1] = worth[gain] - worth[0, 0]
            rows.append(row)
    return rows


def play_round(number, value, stop):
    """Play journeys to their ends, and return what there is to learn from them."""
    lessons = {"value": [], "stop": [], "tables": []}
    live = {n: starmaker.new_game(seed=f"tuning/{number}/{n}") for n in range(JOURNEYS)}
    trails = {n: [] for n in live}
    for _ in range(10):
        visits = zip(live, play_visit(list(live.values()), value, stop, lessons), strict=True)
        live = {}
        for n, (state, x, worth) in visits:
            if state is not None:
                live[n] = state
                trails[n].append((x, worth))
    for n, trail in trails.items():
        target = 0.0
        if n in live:
            final = starmaker.face(stopping_points(live[n])[-1])
            target = float(len(starmaker.legal_actions(final)) > 1)
            lessons["wins"] = lessons.get("wins", 0) + target
        for x, worth in reversed(trail):
            lessons["value"].append((x[None], np.array([target])))
            target = LOOK_AHEAD * target + (1 - LOOK_AHEAD) * worth
    return lessons


def main():
    start = starmaker.view(starmaker.new_game(seed=0))
    value = Network(len(expert_features.prospects(start)), UNITS["value"])
    stop = Network(len(expert_features.stopping(start)), UNITS["stop"])
    stop.weights[1][-1] = -10  # Until it knows better, it answers every question.
    recent, wins = [], 0
    for number in range(ROUNDS):
        recent = [*recent[-11:], play_round(number, value, stop)]
        rate = 3e-3 * (1 - number / ROUNDS) ** 2 + 2e-5
        for name, network, link in (("value", value, sigmoid), ("stop", stop, lambda out: out)):
            pairs = [pair for lessons in recent[-4:] for pair in lessons[name]]
            network.train(*map(np.concatenate, zip(*pairs, strict=True)), link, rate)
        wins += recent[-1].get("wins", 0)
        if (number + 1) % 25 == 0:
            print(f"round {number + 1}: won {wins / (25 * JOURNEYS):.1%}", flush=True)
            wins = 0
            save("starmaker", tables(recent) | value.stored("value") | stop.stored("stop"))


def tables(rounds):
    """Fit the heuristic's tables to what the value network made of each challenge."""
    rows = np.array([row for lessons in rounds for row in lessons["tables"]])
    fit = np.linalg.lstsq(rows[:, :-1], rows[:, -1], rcond=None)[0]
    return {"black": fit[:13], "red": fit[13:26], "urgency": fit[26:]}


if __name__ == "__main__":
    main()
