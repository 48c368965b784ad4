"""Joining the parts of a study."""

from array import array
from collections.abc import Iterable
from itertools import chain, pairwise

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.validation import as_bool, as_instance, as_tuple
from cardrites.lab.dispatch import Dispatcher
from cardrites.lab.fingerprints import doubt, fingerprint_of
from cardrites.lab.replays import Kept, first_difference
from cardrites.lab.results import Results


def merge(parts: Iterable[Results[S, A, V]], *, verify: bool = True) -> Results[S, A, V]:
    """Join the parts of a study into the results that one long run would have given.

    Args:
        parts: Results of `simulate`, in any order. They must have the same game, bots, seed and
            measure, and each must `start` where another ends.
        verify: Check each part as a checkpoint is checked, with the bots and the measure of the
            earliest part. Turn this off if a bot or the measure does not repeat itself.

    Raises:
        InvalidArgument: If the parts are of different experiments, overlap or leave a gap.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> first = lab.simulate(dream.Game(), bots.random, games=6, seed=1)
        >>> second = lab.simulate(dream.Game(), bots.random, games=4, seed=1, start=6)
        >>> lab.merge([first, second]).numbers
        range(0, 10)
    """
    given = as_tuple(parts, "the parts")
    for part in given:
        as_instance(part, Results, "a part")
    if not given:
        raise InvalidArgument("there are no results to merge")
    ordered = sorted(given, key=lambda part: part._start)
    for one, other in pairwise(ordered):
        what = one._trial.differs_from(other._trial)
        if what:
            same = "the parts must have one game, seed, seating and measure"
            raise InvalidArgument(f"{same}, but they differ in {what}")
        if one.numbers.stop != other._start:
            ends = (
                f"one part ends with game {one.numbers[-1]}, and the next starts at {other._start}"
            )
            raise InvalidArgument(f"the parts must meet with no gap or overlap, but {ends}")
    trial, now = ordered[0]._trial, None
    if as_bool(verify, "verify"):
        now = fingerprint_of([trial])
        kept = [Kept(trial, p._start, p._as_batch(), doubt(p._fingerprint, now)) for p in ordered]
        if change := first_difference(kept, Dispatcher(), progress=None):
            raise InvalidArgument(f"the parts are not of one experiment: {change}")
    digests = array("I", chain.from_iterable(part._as_batch().digests for part in ordered))
    played = tuple(chain.from_iterable(part._played for part in ordered))
    measured = tuple(chain.from_iterable(part._measured for part in ordered))
    return Results(trial, ordered[0]._start, played, measured, digests, now)
