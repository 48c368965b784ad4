"""Telling whether kept games are of this experiment, by playing some of them again."""

from collections.abc import Mapping
from concurrent.futures import Executor
from contextlib import closing
from numbers import Real

from cardrites.core.game.protocols import A, S, V
from cardrites.core.wording import counted, quoted
from cardrites.lab.dispatch import batches
from cardrites.lab.trials import NO_DIGEST, Batch, Played, Trial, plain_number

_REPLAYS = 30


def first_difference(
    trial: Trial[S, A, V],
    numbers: range,
    kept: Batch,
    executor: Executor | None = None,
    in_flight: int = 1,
) -> str | None:
    """Describe the first replayed game that is not as it was kept, if there is one."""
    places = _spread(len(numbers), trial.games_per_deal)
    chosen = [numbers[at] for at in places]
    with closing(batches(trial, chosen, executor, 1, in_flight)) as replays:
        for at, again in zip(places, replays, strict=True):
            change = _change(kept, at, again)
            if change:
                return f"game {numbers[at]} {change}"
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


def _change(kept: Batch, at: int, again: Batch) -> str | None:
    if kept.played[at] != again.played[0]:
        return f"was {_told(kept.played[at])}, and is now {_told(again.played[0])}"
    if kept.digests[at] not in (NO_DIGEST, again.digests[0]):
        return "now has other actions"
    return _measure_change(kept.measured[at], again.measured[0]) if again.measured else None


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
    # Other values give no estimate, and need not equal their own copies.
    return type(old).__name__ == type(new).__name__
