"""Playing many games."""

from concurrent.futures import Executor

from cardrites.core.files import FilePath
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.playing import Bots
from cardrites.core.rng import Seed
from cardrites.lab.checkpoints import seed_for
from cardrites.lab.results import Results
from cardrites.lab.running import Aim, run_all
from cardrites.lab.trials import Measure, trial_of


def simulate(
    game: Game[S, A, V],
    bots: Bots[V, A],
    *,
    games: int | None = None,
    seed: Seed | None = None,
    executor: Executor | None = None,
    rotate: bool = False,
    mix: bool = False,
    measure: Measure[S, A, V] | None = None,
    start: int = 0,
    batch: int | None = None,
    in_flight: int = 64,
    progress: bool | None = None,
    precision: float | None = None,
    checkpoint: FilePath | None = None,
    verify: bool = True,
    aim: Aim[Results[S, A, V]] | None = None,
) -> Results[S, A, V]:
    """Play many games. Game number k depends only on the seed and k, however the work is shared.

    Args:
        game: The game and its table's settings.
        bots: One bot for every seat, a list with one for each, or a mapping that also names them.
        games: How many games to play. By default 1,000, or the next number that is whole deals.
        seed: With none, one is made, and the results have it.
        executor: Threads, processes, or a Dask client's `get_executor()`.
        rotate: Play each deal once for each seat, with the bots moving one seat on each time.
        mix: Draw a new order round the table for each deal, so that the bots' neighbours change.
        measure: A function of a finished game's record, which returns a value or a dict of them.
            If it requires the keyword `seating`, that is given the name of the bot in each seat.
        start: The number of the first game, for a study that is run in parts. See `merge`.
        batch: How many games to send to a worker at once. By default, a quarter second's worth.
        in_flight: How many batches may be out at once. Keep it above the number of workers.
        progress: Whether to show a bar. By default, on long runs in a terminal or a notebook.
        precision: Play until each bot's share of the wins is known to within this, such as 0.01.
            `games` is then the most that may be played.
        checkpoint: A file that keeps each game as it is played. The same call goes on from it.
        verify: Before going on, play about 30 of the kept games again, and refuse the file if one
            differs. Turn it off for a bot or a measure that does not repeat.
        aim: What `precision` is of, in place of the wins: a function that takes the results so far,
            and returns an `Estimate` or a dict of them.

    Raises:
        BotError: If a bot raises an error or chooses an illegal action.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> results = lab.simulate(dream.Game(players=2), bots.random, games=50, seed=1)
        >>> results.length
        29.200 (27.215 to 31.185)
    """
    trial = trial_of(game, bots, seed_for(seed, checkpoint), rotate, mix, measure)
    return run_all(
        [trial],
        lambda runs: runs[0],
        games=games,
        executor=executor,
        start=start,
        batch=batch,
        in_flight=in_flight,
        progress=progress,
        precision=precision,
        aim=aim,
        checkpoint=checkpoint,
        verify=verify,
    )
