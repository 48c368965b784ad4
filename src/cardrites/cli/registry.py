"""The games that the command knows, and the table that its flags describe."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias, TypeVar

import attrs

from cardrites import dream, starmaker
from cardrites.cli.own_games import import_game
from cardrites.cli.sessions.base import Session
from cardrites.cli.sessions.dream import DreamSession
from cardrites.cli.sessions.starmaker import StarMakerSession
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import read_file
from cardrites.core.game.protocols import Game, GameState
from cardrites.core.game.settings import with_settings
from cardrites.core.records import syntax
from cardrites.core.validation import one_of
from cardrites.core.wording import counted, quoted
from cardrites.dream.model.orders import as_orders
from cardrites.dream.story import pack as dream_pack
from cardrites.packs.entries import Schema
from cardrites.starmaker.story import pack as starmaker_pack

G = TypeVar("G")
AnyGame: TypeAlias = Game[GameState, object, object]
AnySession: TypeAlias = type[Session[GameState, object, object]]


@attrs.frozen
class GameEntry:
    """All that the commands need of one game."""

    standard: object
    keyboard: type = Session
    schema: Schema | None = None
    load_pack: Callable[[Path], object] | None = None

    @property
    def game(self) -> AnyGame:
        """The game with its default settings."""
        assert isinstance(self.standard, Game)
        return self.standard

    @property
    def loader(self) -> Callable[[], AnyGame]:
        """What to give `Record.load`, so that it takes the settings from the save."""
        return lambda: self.game

    @property
    def session(self) -> AnySession:
        """The class that plays it at the keyboard."""
        return self.keyboard

    def table(self, options: Namespace, seated: int | None) -> AnyGame:
        """Return the game that the flags describe, for so many players if they were named."""
        players = options.players if options.players is not None else seated
        if seated not in (None, players):
            named = counted(seated or 0, "player")
            raise InvalidArgument(f"--players is {players}, but {named} were named")
        return configured(self.game, options, players)


GAMES = {
    "starmaker": GameEntry(
        starmaker.Game(), StarMakerSession, starmaker_pack.SCHEMA, starmaker.load_pack
    ),
    "dream": GameEntry(dream.Game(), DreamSession, dream_pack.SCHEMA, dream.load_pack),
}


def configured(game: G, options: Namespace, players: int | None = None) -> G:
    """Return a game with the `--rule` and `--orders` flags applied, for so many players."""
    texts = {}
    for rule in options.rule:
        name, equals, text = rule.partition("=")
        if not equals:
            raise InvalidArgument(f"a rule is written NAME=VALUE, not {quoted(rule)}")
        texts[name.replace("-", "_")] = text
    if options.orders is not None:
        texts["orders"] = as_orders(dream.read_orders(options.orders)).as_text()
    return with_settings(
        game,
        texts
        if players is None or players == getattr(game, "players", None)
        else texts | {"players": str(players)},
    )


def entry_for(name: str) -> GameEntry:
    """Return one of our games, or a user's if it is named as MODULE:NAME."""
    if ":" not in name:
        return GAMES[one_of(name, GAMES, "a game")]
    return GameEntry(import_game(name))


def entry_for_save(path: Path, own: str | None) -> GameEntry:
    """Find which game a record is of."""

    def named(data: bytes) -> GameEntry:
        line = syntax.parse(data).header.get("game")
        if line is None:
            raise FormatError("the record does not name its game: add a line such as 'game: dream'")
        try:
            return GAMES[one_of(line.text, GAMES, "a game that this command knows")]
        except InvalidArgument as error:
            advice = "For a game of your own, add --game MODULE:NAME"
            raise FormatError(f"{error}. {advice}".replace("?.", "?"), line.number) from None

    return read_file(path, syntax.LARGEST_RECORD, named) if own is None else entry_for(own)
