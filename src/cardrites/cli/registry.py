"""The game that a command is for, and the settings that its flags give it."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import attrs

from cardrites import catalog
from cardrites.catalog import AnyGame
from cardrites.cli.own_games import import_game, is_own_game
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import read_file
from cardrites.core.game.settings import with_settings
from cardrites.core.records import syntax
from cardrites.core.wording import counted, quoted

G = TypeVar("G")


@attrs.frozen
class GameEntry:
    """A game with its default settings and, if it is one of ours, its entry in the catalog."""

    game: AnyGame
    ours: catalog.CatalogEntry | None = None

    @property
    def loader(self) -> Callable[[], AnyGame]:
        """What to give `Record.load`, so that it takes the settings from the save."""
        return lambda: self.game

    def load_pack(self, path: Path | None) -> object:
        """Read a pack, if one is given."""
        if path is None:
            return None
        if self.ours is None:
            raise InvalidArgument(f"{self.game.name} has no packs")
        return self.ours.load_pack(path)

    def game_for(self, options: Namespace, seated: int | None) -> AnyGame:
        """Return the game that the flags describe. `seated` counts the players that were named."""
        players = options.players if options.players is not None else seated
        if seated is not None and seated != players:
            named = counted(seated, "player")
            raise InvalidArgument(f"--players is {players}, but {named} were named")
        return configured(self.game, options, players)


def configured(game: G, options: Namespace, players: int | None = None) -> G:
    """Return a game with the `--rule` and `--orders` flags applied, for so many players."""
    texts = {}
    for rule in options.rule:
        name, equals, text = rule.partition("=")
        if not equals:
            raise InvalidArgument(f"a rule is written NAME=VALUE, not {quoted(rule)}")
        texts[name.replace("-", "_")] = text
    if options.orders is not None:
        rules = catalog.dream.Rules(orders=catalog.dream.read_orders(options.orders))
        texts["orders"] = rules.orders.as_text()
    if players is not None and players != getattr(game, "players", None):
        texts["players"] = str(players)
    return with_settings(game, texts)


def entry_for(name: str) -> GameEntry:
    """Return one of our games, or a user's if it is named as MODULE:NAME."""
    if is_own_game(name):
        game = import_game(name)
        return GameEntry(game, catalog.entry_of(game))
    ours = catalog.named(name)
    return GameEntry(ours.game(), ours)


def entry_for_save(path: Path, own: str | None) -> GameEntry:
    """Find which game a record is of."""
    if own is not None:
        return entry_for(own)
    advice = "For a game of your own, add --game MODULE:NAME"
    ours = read_file(path, syntax.LARGEST_RECORD, lambda data: catalog.entry_of_save(data, advice))
    return GameEntry(ours.game(), ours)
