"""The numbers that the heuristics weigh things by, read when a bot first needs them."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib import resources


@cache
def tuned(game: str) -> Mapping[str, Sequence[float]]:
    """Return a game's weights, as named lists."""
    weights: dict[str, list[float]] = json.loads(
        (resources.files(f"cardrites.{game}.bots") / "weights.json").read_text("utf-8")
    )
    return weights
