"""Telling whether kept games are of this experiment, by playing some of them again."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import closing
from numbers import Real
from typing import Generic

import attrs

from cardrites.core.game.protocols import A, S, V
from cardrites.core.progress import progress_bar
from cardrites.core.wording import counted, quoted
from cardrites.lab.contents import Contents
from cardrites.lab.dispatch import Dispatcher
from cardrites.lab.trials import NO_DIGEST, Batch, Played, Trial, plain_number

_REPLAYS = 30
_ADVICE = (
    "A bot, the game or the measure has changed, or does not repeat. Start afresh, or skip this "
    "check with verify=False (--no-verify in the shell)"
)


@attrs.frozen
class Kept(Generic[S, A, V]):
    """Games that are said to be a trial's, from the number `start`, and any `doubt` of that."""

    trial: Trial[S, A, V]
    start: int
    games: Batch
    doubt: str

    @property
    def places(self) -> Sequence[int]:
        """Which to play again. Even if nothing seems changed, a bot may read a file or a clock."""
        size = len(self.games.played)
        return range(size) if self.doubt else _spread(size, self.trial.games_per_deal)


def first_difference(
    runs: Sequence[Kept[S, A, V]], dispatcher: Dispatcher, progress: bool | None
) -> str | None:
    """Describe the first game that is not as it was kept, if there is one."""
    if doubted := [run for run in runs if run.doubt]:
        games = counted(sum(len(run.places) for run in doubted), "kept game")
        print(f"cardrites: playing {games} again, since {doubted[0].doubt}.", file=sys.stderr)
    with progress_bar(sum(len(run.places) for run in runs), "games checked", progress) as count:
        for index, run in enumerate(runs):
            numbers = [run.start + at for at in run.places]
            with closing(dispatcher.batches(run.trial, numbers)) as batches:
                replays = ((batch, at) for batch in batches for at in range(len(batch.played)))
                for at, again in zip(run.places, replays, strict=True):
                    if change := _change(run.games, at, *again):
                        where = f"in run {index}, " if len(runs) > 1 else ""
                        return f"{where}game {run.start + at} {change}. {_ADVICE}"
                    count(1)
    return None


def _spread(games: int, per_deal: int) -> list[int]:
    """Space the replays evenly, and take each seating of a rotation in turn."""
    if games <= _REPLAYS:
        return list(range(games))
    places = set()
    for turn in range(_REPLAYS):
        deal = turn * (games - 1) // (_REPLAYS - 1) // per_deal
        places.add(min(deal * per_deal + turn % per_deal, games - 1))
    return sorted(places)


def _change(kept: Batch, at: int, again: Batch, place: int) -> str | None:
    if kept.played[at] != again.played[place]:
        return f"was {_told(kept.played[at])}, and is now {_told(again.played[place])}"
    if kept.digests[at] not in (NO_DIGEST, again.digests[place]):
        return "now has other actions"
    return _measure_change(kept.measured[at], again.measured[place]) if again.measured else None


def _told(played: Played) -> str:
    ending, payoffs = quoted(played.outcome.ending), list(played.outcome.payoffs)
    return f"{ending} after {counted(played.length, 'action')} with payoffs {payoffs}"


def _measure_change(before: Mapping[str, object], now: Mapping[str, object]) -> str | None:
    names = before.keys() ^ now.keys()
    if names:
        verb = "no longer has" if min(names) in before else "now has"
        return f"{verb} the measure {quoted(min(names))}"
    for name in before:
        old, new = plain_number(before[name]), plain_number(now[name])
        if not _is_same(old, new):
            return f"had {quoted(old)} for the measure {quoted(name)}, and now has {quoted(new)}"
    return None


def _is_same(old: object, new: object) -> bool:
    if isinstance(old, Real | str | None) and isinstance(new, Real | str | None):
        both_nan = old != old and new != new
        return both_nan or (old == new and isinstance(old, bool) == isinstance(new, bool))
    # Other values need not equal their own copies.
    return Contents(old).digest == Contents(new).digest
