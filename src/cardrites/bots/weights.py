"""The numbers that the scripts in `tools/` tune, read when a bot first needs them."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources
from operator import mul


@cache
def tuned(game: str) -> Mapping[str, Sequence[float]]:
    """Return a game's weights, as named lists."""
    weights: dict[str, list[float]] = json.loads(
        (resources.files(f"cardrites.{game}.bots") / "weights.json").read_text("utf-8")
    )
    return weights


def network(game: str, name: str, inputs: Sequence[float]) -> float:
    """Run one of a game's networks, which has a single hidden layer."""
    units, total = _units(game, name)
    for weights, bias, output in units:
        if (level := sum(map(mul, weights, inputs), bias)) > 0:
            total += output * level
    return total


@cache
def _units(game: str, name: str) -> tuple[list[tuple[Sequence[float], float, float]], float]:
    """Each hidden unit is stored as its weights and then its bias, and so is the output."""
    hidden, (*outputs, bias) = tuned(game)[f"{name} hidden"], tuned(game)[f"{name} output"]
    width = len(hidden) // len(outputs)
    rows = (hidden[start : start + width] for start in range(0, len(hidden), width))
    return [(row[:-1], row[-1], out) for row, out in zip(rows, outputs, strict=True)], bias
