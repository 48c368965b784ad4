"""A row for each decision of a run, for learning offline."""

from collections.abc import Iterator

from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.game.rl_encoding import encoding_of
from cardrites.core.records.playing import Bots
from cardrites.core.rng import Rng, Seed
from cardrites.lab.options import numbers_of
from cardrites.lab.trials import Trial, trial_of, unfinished


def decisions(
    game: Game[S, A, V],
    bots: Bots[V, A],
    *,
    games: int | None = None,
    seed: Seed | None = None,
    rotate: bool = False,
    mix: bool = False,
    start: int = 0,
    max_actions: int | None = None,
) -> Iterator[dict[str, object]]:
    """Yield a dict for each decision that the bots make, as data to train a model on.

    The arguments are those of `simulate`, and so are the games. They are played one at a time, as
    you ask for more, so a long run takes little memory. Each dict has these keys:

    - `game`, `seed` and `step`: the game's number, its seed, and how many actions came before.
    - `seat` and `bot`: the seat that decided, and the name of its bot.
    - `view`, `actions` and `action`: what the bot saw, what it could do, and what it did.
    - `payoff`: what that seat got at the end of the game.
    - `observation`, `legal_ids` and `action_id`: the view, the actions and the action as numbers.
      These are there only if the game has an `encoding`.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> row = next(lab.decisions(dream.Game(players=2), bots.random, seed=1))
        >>> row["seat"], row["action"], row["payoff"]
        (0, <show 5C>, 0.0)
    """
    trial = trial_of(game, bots, Rng(seed).seed, rotate, mix, None, max_actions)
    numbers = numbers_of(start, games, trial.games_per_deal)
    return (row for number in numbers for row in _rows(trial, number))


def _rows(trial: Trial[S, A, V], number: int) -> Iterator[dict[str, object]]:
    game, record, seating = trial.game, trial.play(number), trial.seating(number)
    encoding = encoding_of(game) if hasattr(game, "encoding") else None
    outcome = record.state.outcome or unfinished(game.players)
    for step, (state, action) in enumerate(zip(record.replay(), record.actions, strict=False)):
        seat = state.to_act
        assert seat is not None
        view, actions = game.view(state, seat), game.legal_actions(state)
        row: dict[str, object] = {
            "game": number,
            "seed": record.seed,
            "step": step,
            "seat": seat,
            "bot": trial.names[seating[seat]],
            "view": view,
            "actions": actions,
            "action": action,
            "payoff": outcome.payoffs[seat],
        }
        if encoding:
            row["observation"] = encoding.observe(view)
            row["legal_ids"] = [encoding.action_id(view, legal) for legal in actions]
            row["action_id"] = encoding.action_id(view, action)
        yield row
