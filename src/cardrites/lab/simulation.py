"""Playing many games."""

from typing import Unpack

from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.playing import Bots
from cardrites.lab.options import Options
from cardrites.lab.results import Results
from cardrites.lab.running import run_all
from cardrites.lab.trials import Dealer


def simulate(
    game: Dealer[S, A, V],
    bots: Bots[V, A],
    **options: Unpack[Options[S, A, V, Results[S, A, V]]],
) -> Results[S, A, V]:
    """Have bots play many games, and report who won, how the games ended and how long they took.

    The games are numbered from 0. Each depends only on the seed and its number, so the results are
    the same however the work is shared out.

    Args:
        game: The game to play, such as `dream.Game(players=2)`. Or a function that takes each
            deal's seed and returns the `Record` to start from, as of a deck or a position.
        bots: One bot for all the seats, a list with a bot for each seat, or a dict that also gives
            each bot a name.

    Keyword Args:
        games (int | None): How many games to play. The default is 1,000. With `rotate` it must be a
            multiple of the number of seats, and the default is rounded up to fit.
        seed (Seed | None): Text or an int, which decides every deal and the bots' random choices.
            With no seed, one is made, and `results.seed` has it.
        executor (Executor | DaskClient | None): Where to play the games: a `ProcessPoolExecutor`, a
            `ThreadPoolExecutor` or a Dask `Client`. By default they are played here, one after
            another.
        rotate (bool): Play each deal once for each seat, with the bots moving one seat on each
            time. Use it whenever you compare bots, so that none gains from its seat or its cards.
        mix (bool): Seat the bots in a new random order for each deal, so that their neighbours
            change.
        measure (Measure | None): A function that takes a finished game's record, and returns a
            value or a dict of values. `results.measures` has their means. A function that is
            defined as `measure(record, *, seating)` is also given the name of the bot in each seat.
        max_actions (int | None): Stop any game after so many actions, and count it under the ending
            `unfinished`, with no winner and payoffs of 0. By default, a game that reaches 100,000
            actions is an error.
        start (int): The number of the first game, for a study that is run in parts. See `merge`.
        batch (int | None): How many games to send to a worker at once. By default, a quarter
            second's worth.
        in_flight (int): How many batches the executor may hold at once. The default is 64. Keep
            this above the number of workers.
        progress (bool | None): Whether to show a progress bar, which needs the `lab` extra. By
            default, a long run shows one in a terminal or a notebook.
        precision (float | None): Play until each bot's share of the wins is known to within this,
            such as 0.01. `games` is then the most that may be played.
        checkpoint (FilePath | None): A file that keeps each game as it is played. If the run is
            stopped, make the same call again, and it goes on from the file.
        verify (bool): Before going on from a checkpoint, play some of its games again, or all of
            them if any code has changed, and refuse the file if one differs. It is on by default.
            Turn it off if a bot or the measure does not repeat itself, as when it reads the clock.
        aim (Callable | None): Makes `precision` apply to something other than the wins. It is a
            function that takes the results so far, and returns an `Estimate` or a dict of them.

    Raises:
        BotError: If a bot raises an error or chooses an illegal action, or a game does not end.
        InvalidArgument: If the bots don't match the seats, or can't be sent to the workers. Also if
            the checkpoint belongs to another experiment, or another run is using it.
        FormatError: If the checkpoint file is damaged.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> results = lab.simulate(dream.Game(players=2), bots.random, games=50, seed=1)
        >>> results.length
        29.200 (27.215 to 31.185)
    """
    return run_all([(game, bots)], lambda runs: runs[0], options)
