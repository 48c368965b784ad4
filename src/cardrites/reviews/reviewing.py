"""Going through a record's decisions."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from cardrites.bots import random
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import (
    A,
    Bot,
    ResamplingGame,
    S,
    SupportsEarlyActions,
    SupportsEstimate,
    V,
)
from cardrites.core.progress import progress_bar
from cardrites.core.records.players import names_for
from cardrites.core.records.playing import bot_rng, for_game, seat_bots
from cardrites.core.records.record import Record
from cardrites.core.records.sitting import sitting_in
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_instance, as_int
from cardrites.core.wording import quoted
from cardrites.pages.guides import guide_of
from cardrites.reviews.judging import Judge
from cardrites.reviews.reports import Move, Review


def review(
    record: Record[S, A, V],
    *,
    seats: Iterable[int] | None = None,
    bot: Bot[V, A] | None = None,
    budget: int = 2000,
    seed: Seed = 0,
    progress: bool | None = None,
) -> Review[A]:
    """Judge each decision of a game by what its seat could see, and say where the game turned.

    Each action is tried on many guesses at the hidden cards. What follows is scored by the game's
    `estimate`. If the game has none, its guide's first bot plays to the end, or else random play.

    Args:
        record: A play of any game that has `resample`. It need not be over.
        seats: The seats to review. By default all of them.
        bot: A bot to play every guess out with, in place of the game's `estimate`.
        budget: How much work to do for each legal action of a decision, counted in actions played.
            Four times as much halves the width of the intervals.
        seed: Decides the guesses.
        progress: Whether to show a progress bar. By default, a long review shows one on a screen.

    Raises:
        InvalidArgument: If the game has no `resample`.

    Examples:
        >>> from cardrites import bots, dream, lab, play_out
        >>> found = lab.review(play_out(dream.Game(1), bots.random, seed=3), budget=200)
        >>> found.moves[0].step, found.moves[0].seat
        (0, 0)
    """
    game = as_instance(record, Record, "the record").game
    if not isinstance(game, ResamplingGame):
        raise InvalidArgument(f"{game.name} can't be reviewed: it has no 'resample'")
    given = range(game.players) if seats is None else seats
    if not isinstance(given, Iterable):
        raise InvalidArgument(f"seats is a list of seats, such as [0], not {quoted(seats)}")
    reviewed = sorted({as_int(seat, "a seat", 0, game.players - 1) for seat in given})
    budget, streams = as_int(budget, "budget", 1), Rng(seed)
    plays_out = bot is not None or not isinstance(game, SupportsEstimate)
    usual = next(iter(guide_of(game).bots().values()), random)
    (bot,) = seat_bots([usual if bot is None else bot], 1)
    bot = for_game(bot, game)
    decisions, moves = list(_decisions(record, reviewed)), []
    with progress_bar(len(decisions), "decisions", progress) as count:
        for step, seat, seen, state, action in decisions:
            rng = bot_rng(streams.split(step))
            judge = Judge(game, seat, game.view(seen, seat), bot, plays_out, rng)
            moves.append(
                Move(step, seat, action, *judge.verdict(action, game.legal_actions(state), budget))
            )
            count(1)
    names = names_for(sitting_in(record).players, None)
    return Review(tuple(moves), record.state.outcome, tuple(names), len(record.history) - 1)


def _decisions(record: Record[S, A, V], seats: list[int]) -> Iterator[tuple[int, int, S, S, A]]:
    """Yield each choice's step and seat, the state to judge it from, its own state and its action.

    Seats that choose at once are all judged from before the first of them chose. A guess at an
    earlier seat's secret choice is then a bot's choice, and not a random one.
    """
    game, could_choose_in = record.game, dict[int, S]()
    for before, after in pairwise(record.history):
        state, seat = before.state, before.state.to_act
        if after.action is None or seat is None:
            could_choose_in.clear()
            continue
        if isinstance(game, SupportsEarlyActions):
            early = [other for other in seats if other != seat and game.early_actions(state, other)]
            seen = could_choose_in.get(seat, state)
            could_choose_in = {other: could_choose_in.get(other, state) for other in early}
        else:
            seen = state
        if seat in seats and len(game.legal_actions(state)) > 1:
            yield before.steps, seat, seen, state, after.action
