"""The game that a command is for, and the settings that its flags give it."""

from argparse import Namespace
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from cardrites import catalog
from cardrites.catalog import AnyGame
from cardrites.cli.own_games import import_game, is_own_game
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import read_file
from cardrites.core.game.settings import with_settings
from cardrites.core.records.syntax import LARGEST_RECORD
from cardrites.core.wording import counted, quoted

G = TypeVar("G")


def game_named(name: str) -> AnyGame:
    """Return one of our games, or a user's if it is named as MODULE:NAME."""
    return import_game(name) if is_own_game(name) else catalog.named(name).game()


def game_for(options: Namespace, seated: int | None) -> AnyGame:
    """Return the game that the flags describe. `seated` counts the players that were named."""
    game = game_named(options.game)
    players = options.players if options.players is not None else seated
    if seated is not None and seated != players:
        raise InvalidArgument(f"--players is {players}, but {counted(seated, 'player')} were named")
    return configured(game, options, players)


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


def maker_for_save(options: Namespace) -> Callable[[], AnyGame]:
    """Return what to give `Record.load`, so that it takes the settings from the save."""
    if options.game is not None:
        game = game_named(options.game)
        return lambda: game
    advice = "For a game of your own, add --game MODULE:NAME"
    entry = read_file(options.file, LARGEST_RECORD, partial(catalog.entry_of_save, advice=advice))
    return entry.game
