"""Small networks, run in whole numbers, so that they are quick and the same on every machine.

A network has one hidden layer. All the weights that lead from one input are packed side by side
into one long int, a lane for each hidden unit, so that one addition serves every unit at once.
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources

SCALE = 2000  # A stored weight is the true one times this.
_PARTS = 240  # A share is rounded to a whole number of these parts.
_LANE_BITS = 30
_FULL_LANE = (1 << _LANE_BITS) - 1


class Network:
    """The sum of some rectified units, less the sum of the others.

    Args:
        weights: For each input, its weight in each unit.
        adding: How many of the units, from the first, add to the output.
    """

    def __init__(self, weights: Sequence[Sequence[int]], adding: int) -> None:
        units = len(weights[0])
        self._weights_of = [_packed(row) for row in weights].__getitem__
        self._top_bits = _packed([1 << (_LANE_BITS - 1)] * units)
        self._adding = _packed([_FULL_LANE] * adding)

    def weighted_sum(self, inputs: Iterable[int], share: float = 1) -> int:
        """Sum the weights of some inputs, for every unit at once.

        Each input is present to the same share. The sums of several groups of inputs can be added.
        """
        return sum(map(self._weights_of, inputs)) * round(share * _PARTS)

    def output(self, weighted: int) -> float:
        """Give the output, from the weighted sum of all the inputs that are present."""
        # Once half of its range is added, a lane's top bit says that it was not negative.
        lanes = weighted + self._top_bits
        active = lanes & self._top_bits
        # Keep the lower bits of those lanes, and clear the others.
        lanes &= active - (active >> (_LANE_BITS - 1))
        added = lanes & self._adding
        subtracted = lanes ^ added
        # As with casting out nines, the remainder is the sum of the lanes.
        return (added % _FULL_LANE - subtracted % _FULL_LANE) / (SCALE * _PARTS)


@cache
def network(game: str, name: str) -> Network:
    """Read one of the networks that the scripts in `tools/` train."""
    file = resources.files(f"cardrites.{game}.bots") / f"{name}_network.json"
    return Network(**json.loads(file.read_text("utf-8")))


def _packed(lanes: Iterable[int]) -> int:
    return sum(lane << (_LANE_BITS * at) for at, lane in enumerate(lanes))


class Inputs:
    """Numbers a network's inputs, in runs. They may go on from another's, which come `first`.

    Attributes:
        count: How many there are so far. Input 0 is the bias, and must always be present.
        scales: The runs whose neighbours mean nearly the same, which training can use.
    """

    def __init__(self, first: "Inputs | None" = None) -> None:
        self.count: int = first.count if first else 1
        self.scales: list[range] = [*first.scales] if first else []

    def kinds(self, count: int) -> range:
        """Add an input for each of some unrelated things."""
        self.count += count
        return range(self.count - count, self.count)

    def scale(self, least: int, most: int, step: int = 1) -> "Scale":
        """Add an input for each step of a quantity."""
        run = self.kinds((most - least) // step + 1)
        self.scales.append(run)
        return Scale(run, least, step)


class Scale(dict[int, int]):
    """Maps a quantity to its input. One beyond either end counts as that end."""

    def __init__(self, run: range, least: int, step: int) -> None:
        self._run, self._least, self._step = run, least, step

    def __missing__(self, quantity: int) -> int:
        level = max(0, (quantity - self._least) // self._step)
        return self.setdefault(quantity, self._run[min(level, len(self._run) - 1)])
