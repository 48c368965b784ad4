"""The ids and specs by which Gymnasium makes our environments."""

import re
from collections.abc import Sequence
from contextlib import suppress

from cardrites import bots, catalog
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.game.rl_encoding import encoding_of
from cardrites.core.game.settings import with_default_settings, with_settings
from cardrites.core.lazy import needing
from cardrites.interop.references import describe, name_of

with needing("rl"):
    from gymnasium.envs.registration import EnvSpec, register

_ENTRY_POINT = "cardrites.interop.gymnasium:_from_spec"


def spec_of(
    game: Game[S, A, V], render_mode: str | None, opponents: Sequence[object], seat: int | None
) -> EnvSpec:
    """Describe an environment. All that can be imported by name is text, and so goes into JSON."""
    source, settings = describe(game) or (game, {})
    arguments: dict[str, object] = {
        "game": source,
        "settings": settings,
        "render_mode": render_mode,
        "opponents": [name_of(bot) or bot for bot in opponents],
        "seat": "random" if seat is None else seat,
    }
    return EnvSpec(_id_of(game), _ENTRY_POINT, kwargs=arguments)


def register_standard_games() -> None:
    """Register each of our games, for each number of seats, against random bots."""
    for entry in map(catalog.named, catalog.NAMES):
        for players in entry.players:
            spec = spec_of(entry.game(players), None, [bots.random] * (players - 1), 0)
            register(spec.id, _ENTRY_POINT, kwargs=spec.kwargs)


def _id_of(game: Game[S, A, V]) -> str:
    """One id has one shape, so it names the seats, and any sizes that house rules change."""
    usual = with_default_settings(game)
    with suppress(InvalidArgument):
        usual = with_settings(usual, {"players": str(game.players)})
    seats = f"-{game.players}p" if game.players > 1 else ""
    shape = "" if _shape(game) == _shape(usual) else f"-{_shape(game)}"
    name = re.sub(r"[^\w.-]+", "_", game.name)  # Gymnasium allows nothing else in an id.
    return f"cardrites/{name}{seats}{shape}-v{encoding_of(game).version}"


def _shape(game: Game[S, A, V]) -> str:
    encoding = encoding_of(game)
    return f"{encoding.action_count}x{encoding.observation_size}"
