"""How much Dream's expert gains from more thought, and from seeing every card."""

from functools import partial
from random import Random

from cardrites import dream, lab
from cardrites.dream.bots.expert_bot import choose_by_guessing
from study_parts.dreams import Dreamer
from study_parts.page import points, table
from study_parts.running import SEED, Study, paired, wins_by_deal

GAME, GAMES = dream.Game(2), 400


def seeing_every_card(state: dream.State, seat: int, rng: Random) -> dream.Action:
    """Ask the expert, with the true state in place of its guess at the hidden cards.

    No public bot can be shown a state, so this uses a private function, which may change.
    """
    view, actions = GAME.view(state, seat), GAME.legal_actions(state)
    return choose_by_guessing(view, actions, rng, budget=1, guess=lambda view, rng: state)


def seer_against_heuristic(deal: int) -> dict[str, float]:
    """Play a deal from each seat. No bot is ever given a state, so the lab can't do this."""
    seed, wins = f"{SEED}/{deal}", 0.0
    for seer in (0, 1):
        state, rng = GAME.new(seed), Random(seed)
        while (seat := state.to_act) is not None:
            if seat == seer:
                action = seeing_every_card(state, seat, rng)
            else:
                action = dream.bots.heuristic(
                    GAME.view(state, seat), GAME.legal_actions(state), rng
                )
            state = GAME.apply(state, action)
        assert state.outcome is not None
        if seer in state.outcome.winners:
            wins += 1 / len(state.outcome.winners)
    return {"wins": wins / 2}


def ceiling(study: Study) -> None:
    wins: dict[str, list[float]] = {}
    for budget in (1, 100, 500):
        name = f"Budget {budget}"
        pair: dict[str, Dreamer] = {
            "expert": partial(dream.bots.expert, budget=budget),
            "heuristic": dream.bots.heuristic,
        }
        run = study.simulate(f"ceiling {name}", GAME, pair, GAMES, rotate=True)
        wins[name] = wins_by_deal(run, "expert")
    deals = study.numbered_work("ceiling seer", seer_against_heuristic, study.games(GAMES) // 2)
    wins["It sees every card"] = [deal["wins"] for deal in deals]
    best = wins["Budget 500"]
    rows = [
        [name, f"{lab.estimate(won):.1%}", "-" if won is best else points(paired(won, best))]
        for name, won in wins.items()
    ]
    table(study.docs, "ceiling", ["The expert", "Wins", "Change from budget 500, in points"], rows)
