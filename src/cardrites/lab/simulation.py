"""Playing many games."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import closing

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.records.playing import Bots, seat_bots
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import flag, whole
from cardrites.core.wording import quoted
from cardrites.lab.dispatch import batches
from cardrites.lab.progress import progress_bar
from cardrites.lab.results import Results
from cardrites.lab.trials import Measure, Played, Trial, named

_GAMES = 1000
_MOST_GAMES = 10**18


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
        start: The number of the first game, for a study that is run in parts. See `merge`.
        batch: How many games to send to a worker at once. By default, a quarter second's worth.
        in_flight: How many batches may be out at once. Keep it above the number of workers.
        progress: Whether to show a bar. By default, on long runs in a terminal or a notebook.

    Raises:
        BotError: If a bot raises an error or chooses an illegal action.
    """
    check_game_object(game)
    players = named(bots, game.players)
    seated = seat_bots(list(players.values()), game.players)
    if measure is not None and not callable(measure):
        raise InvalidArgument(f"measure must be a function of a record, not {quoted(measure)}")
    _check_executor(executor)
    rotate = flag(rotate, "rotate")
    # Rotation alone gives two seats every order that there is.
    mix = flag(mix, "mix") and game.players > 1 + rotate
    trial = Trial(game, tuple(players), Rng(seed).seed, rotate, seated, measure, mix)
    numbers = _numbers(start, games, trial.games_per_deal)
    size = None if batch is None else whole(batch, "batch", 1)
    work = batches(trial, numbers, executor, size, whole(in_flight, "in_flight", 1))
    shared: dict[Played, Played] = {}
    played: list[Played] = []
    measured: list[Mapping[str, object]] = []
    with progress_bar(len(numbers), progress) as count, closing(work):
        for some_played, some_measured in work:
            played += [shared.setdefault(each, each) for each in some_played]
            measured += some_measured
            count(len(some_played))
    return Results(trial, numbers.start, tuple(played), tuple(measured))


def _numbers(start: int, games: int | None, per_deal: int) -> range:
    start = whole(start, "start", 0, _MOST_GAMES)
    games = _GAMES + -_GAMES % per_deal if games is None else whole(games, "games", 1, _MOST_GAMES)
    for name, number in (("games", games), ("start", start)):
        if number % per_deal:
            reason = f"with rotation each deal is played {per_deal} times"
            advice = f"{name} must be a multiple of that, such as {number + -number % per_deal}"
            raise InvalidArgument(f"{reason}, and {advice}")
    return range(start, start + games)


def _check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        advice = ": pass client.get_executor()" if hasattr(executor, "get_executor") else ""
        raise InvalidArgument(f"{quoted(executor)} is not a concurrent.futures.Executor{advice}")
