"""A row for each decision of a run, for learning offline."""

from collections.abc import Iterator

from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.game.rl_encoding import encoding_of
from cardrites.core.records.playing import Bots
from cardrites.core.rng import Rng, Seed
from cardrites.lab.running import numbers_of
from cardrites.lab.trials import Trial, trial_of


def decisions(
    game: Game[S, A, V],
    bots: Bots[V, A],
    *,
    games: int | None = None,
    seed: Seed | None = None,
    rotate: bool = False,
    mix: bool = False,
    start: int = 0,
) -> Iterator[dict[str, object]]:
    """Yield a dict for each decision of the games that `simulate` plays, keeping one at a time.

    It has the `game` number, `seed`, `step`, `seat` and `bot`, the seat's `view`, its legal
    `actions`, the `action` taken, and the `payoff` that the seat got in the end. A game with an
    encoding adds the `observation`, the `legal_ids` and the `action_id`.
    """
    trial = trial_of(game, bots, Rng(seed).seed, rotate, mix, None)
    numbers = numbers_of(start, games, trial.games_per_deal)
    return (row for number in numbers for row in _rows(trial, number))


def _rows(trial: Trial[S, A, V], number: int) -> Iterator[dict[str, object]]:
    game, record, seating = trial.game, trial.play(number), trial.seating(number)
    encoding = encoding_of(game) if hasattr(game, "encoding") else None
    assert record.state.outcome is not None
    for step, (state, action) in enumerate(zip(record.replay(), record.actions, strict=False)):
        seat = state.to_act
        assert seat is not None
        view, actions = game.view(state, seat), game.legal_actions(state)
        row: dict[str, object] = {"game": number, "seed": record.seed, "step": step, "seat": seat}
        row |= {"bot": trial.names[seating[seat]], "view": view, "actions": actions}
        row |= {"action": action, "payoff": record.state.outcome.payoffs[seat]}
        if encoding:
            row["observation"] = encoding.observe(view)
            row["legal_ids"] = [encoding.action_id(view, legal) for legal in actions]
            row["action_id"] = encoding.action_id(view, action)
        yield row
