"""Playing many games."""

from concurrent.futures import Executor

from cardrites.core.files import FilePath
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.playing import Bots
from cardrites.core.rng import Seed
from cardrites.lab.checkpoints import seed_for
from cardrites.lab.results import Results
from cardrites.lab.running import Aim, Options, run_all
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
    """Have bots play many games, and report who won, how the games ended and how long they took.

    The games are numbered from 0. Each depends only on the seed and its number, so the results are
    the same however the work is shared out.

    Args:
        game: The game to play, such as `dream.Game(players=2)`.
        bots: One bot for all the seats, a list with a bot for each seat, or a dict that also gives
            each bot a name.
        games: How many games to play. The default is 1,000. With `rotate` it must be a multiple of
            the number of seats, and the default is rounded up to fit.
        seed: Text or an int, which decides every deal and the bots' random choices. With no seed,
            one is made, and `results.seed` has it.
        executor: Where to play the games: a `ProcessPoolExecutor`, a `ThreadPoolExecutor` or a Dask
            client's `get_executor()`. By default they are played here, one after another.
        rotate: Play each deal once for each seat, with the bots moving one seat on each time. Use
            it whenever you compare bots, so that none gains from its seat or its cards.
        mix: Seat the bots in a new random order for each deal, so that their neighbours change.
        measure: A function that takes a finished game's record, and returns a value or a dict of
            values. `results.measures` has their means. A function that is defined as
            `measure(record, *, seating)` is also given the name of the bot in each seat.
        start: The number of the first game, for a study that is run in parts. See `merge`.
        batch: How many games to send to a worker at once. By default, a quarter second's worth.
        in_flight: How many batches the executor may hold at once. Keep this above the number of
            workers.
        progress: Whether to show a progress bar, which needs the `lab` extra. By default, a long
            run shows one in a terminal or a notebook.
        precision: Play until each bot's share of the wins is known to within this, such as 0.01.
            `games` is then the most that may be played.
        checkpoint: A file that keeps each game as it is played. If the run is stopped, make the
            same call again, and it goes on from the file.
        verify: Before going on from a checkpoint, play about 30 of its games again, and refuse the
            file if one differs. Turn this off if a bot or the measure can give different answers
            for the same game, as one that reads the clock does.
        aim: Makes `precision` apply to something other than the wins. It is a function that takes
            the results so far, and returns an `Estimate` or a dict of them.

    Raises:
        BotError: If a bot raises an error or chooses an illegal action.
        InvalidArgument: If the bots don't match the seats, or can't be sent to the workers. Also if
            the checkpoint belongs to another experiment, or another run is using it.
        FormatError: If the checkpoint file is damaged.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> results = lab.simulate(dream.Game(players=2), bots.random, games=50, seed=1)
        >>> results.length
        29.200 (27.215 to 31.185)
    """
    trial = trial_of(game, bots, seed_for(seed, checkpoint), rotate, mix, measure)
    options = Options(
        games, executor, start, batch, in_flight, progress, precision, checkpoint, verify, aim
    )
    return run_all([trial], lambda runs: runs[0], options)
