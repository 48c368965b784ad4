"""Playing the study's games, and keeping them so that it can go on after a kill."""

import re
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import attrs

from cardrites import Bot, Game, Record, dream, lab, starmaker

# The state, action and view of either game.
S = TypeVar("S", dream.State, starmaker.State)
A = TypeVar("A")
V = TypeVar("V")

SEED = "study"  # The bots were tuned on other seeds.


@attrs.frozen
class Study:
    docs: Path
    checkpoints: Path
    scale: float
    executor: Executor

    def games(self, full: int, seats: int = 2) -> int:
        """Scale a number of games, and round it to a multiple of the seats."""
        return seats * max(1, round(full * self.scale / seats))

    def checkpoint(self, name: str) -> Path:
        self.checkpoints.mkdir(parents=True, exist_ok=True)
        return self.checkpoints / ("-".join(re.findall(r"\w+", name)) + ".jsonl")

    def simulate(
        self,
        name: str,
        game: Game[S, A, V],
        bots: Mapping[str, Bot[V, A]] | Bot[V, A],
        games: int,
        *,
        seed: str = SEED,
        rotate: bool = False,
        measure: Callable[[Record[S, A, V]], Mapping[str, float]] | None = None,
    ) -> lab.Results[S, A, V]:
        return lab.simulate(
            game,
            bots,
            games=self.games(games, max(2, game.players) if rotate else 2),
            seed=seed,
            executor=self.executor,
            rotate=rotate,
            measure=measure,
            checkpoint=self.checkpoint(name),
        )


def wins_by_deal(run: lab.Results[S, A, V], bot: str) -> list[float]:
    """Give a bot's mean share of the win in each deal."""
    deals: dict[object, list[float]] = {}
    for row in run.rows():
        seat = next(seat for seat in range(run.game.players) if row[f"seat_{seat}_bot"] == bot)
        win = row[f"seat_{seat}_win"]
        assert isinstance(win, float)
        deals.setdefault(row["seed"], []).append(win)
    return [fmean(wins) for wins in deals.values()]


def paired(one: Sequence[float], other: Sequence[float]) -> lab.Estimate:
    """Estimate how much more the first wins, deal by deal, as the lab does for variants."""
    differences = [mine - theirs for mine, theirs in zip(one, other, strict=True)]
    # Without the added values, a difference that is seldom seen would have too narrow an interval.
    padded, mean = lab.estimate([*differences, -1, -1, 1, 1]), fmean(differences)
    return lab.Estimate(mean, min(mean, padded.low), max(mean, padded.high))
