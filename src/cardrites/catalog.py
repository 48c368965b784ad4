"""The one list of our games. The tools and the carriers reach a game only through it.

A game is loaded when it is first asked for. A flag that is for one game alone uses that game's
public names, as in `catalog.dream.read_orders`.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

import attrs

from cardrites import french, tarot
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath
from cardrites.core.game.dealers import Dealer
from cardrites.core.game.protocols import A, Game, GameState, S, V
from cardrites.core.game.variants import Variant
from cardrites.core.records import syntax
from cardrites.core.validation import as_instance, one_of
from cardrites.display import CardFace
from cardrites.display.stock import Stock
from cardrites.packs.entries import PackReader

AnyGame: TypeAlias = Game[GameState, object, object]


@attrs.frozen(kw_only=True)
class CatalogEntry:
    """What the tools need of a game, beyond what the game itself offers.

    Attributes:
        game_class: Makes the game, from a number of players.
        players: The numbers of players that it takes.
        rules_class: Its house rules.
        dealer_class: Its chance, for OpenSpiel.
        pack_reader: What its packs must hold.
        load_pack: Reads a pack.
        overlong: Reads a pack, and names the entries that are too long for their printed cards.
        faces: Lists the cards to draw, for a game of this kind with any house rules.
        printed: Draws one of those cards for a printer, with any pack.
        headings: The events that open a part of a replay.
    """

    game_class: type
    players: range
    rules_class: type[Variant]
    dealer_class: type
    pack_reader: PackReader
    load_pack: Callable[[FilePath], object]
    overlong: Callable[[FilePath], list[str]]
    faces: Callable[[AnyGame], list[CardFace]]
    printed: Callable[[AnyGame, CardFace, object, Stock], str]
    headings: tuple[type, ...]

    def game(self, players: int | None = None) -> AnyGame:
        """Make the standard game."""
        game: AnyGame = self.game_class() if players is None else self.game_class(players)
        return game


@cache
def _starmaker() -> CatalogEntry:
    from cardrites import starmaker
    from cardrites.starmaker.dealer import StarMakerDealer
    from cardrites.starmaker.story.pack import PACK_READER

    return CatalogEntry(
        game_class=starmaker.Game,
        players=range(1, 2),
        rules_class=starmaker.Rules,
        dealer_class=StarMakerDealer,
        pack_reader=PACK_READER,
        load_pack=starmaker.load_pack,
        overlong=lambda path: [],  # Its prose is printed in tables, which grow to hold it.
        faces=lambda game: [CardFace(card) for card in french.DECK],
        printed=lambda game, face, pack, stock: stock.front(face),
        headings=(starmaker.Arrived, starmaker.FinalReached, starmaker.Ended),
    )


@cache
def _dream() -> CatalogEntry:
    from cardrites import dream
    from cardrites.dream.dealer import DreamDealer
    from cardrites.dream.story.pack import PACK_READER

    def overlong(path: FilePath) -> list[str]:
        from cardrites.dream.display.print_sheets import overlong_entries

        return overlong_entries(dream.load_pack(path))

    def faces(game: object) -> list[CardFace]:
        rules = as_instance(game, dream.Game, "the game").rules
        return [dream.card_face(card, rules) for card in rules.cards]

    def printed(game: object, face: CardFace, pack: object, stock: Stock) -> str:
        from cardrites.dream.display.print_sheets import printed_card

        rules = as_instance(game, dream.Game, "the game").rules
        prose = None if pack is None else as_instance(pack, dream.Pack, "the pack")
        return printed_card(tarot.card(str(face.name)), rules, prose, stock)

    return CatalogEntry(
        game_class=dream.Game,
        players=range(1, 7),
        rules_class=dream.Rules,
        dealer_class=DreamDealer,
        pack_reader=PACK_READER,
        load_pack=dream.load_pack,
        overlong=overlong,
        faces=faces,
        printed=printed,
        headings=(dream.TurnBegan, dream.Ended),
    )


_ENTRIES: Mapping[str, Callable[[], CatalogEntry]] = {"starmaker": _starmaker, "dream": _dream}
NAMES = tuple(_ENTRIES)


def named(name: str) -> CatalogEntry:
    """Return the entry of one of our games, by its name in any letter case."""
    return _ENTRIES[one_of(name, NAMES, "a game")]()


def entry_of(game: Game[S, A, V]) -> CatalogEntry | None:
    """Return a game's entry, or `None` if the game is a user's."""
    if game.name in NAMES and isinstance(game, named(game.name).game_class):
        return named(game.name)
    return None


def entry_of_save(text: str | bytes, advice: str) -> CatalogEntry:
    """Return the entry of the game that a save names. `advice` is for a save of a user's game."""
    line = syntax.parse(text).header.get("game")
    if line is None:
        raise FormatError("the record does not name its game: add a line such as 'game: dream'")
    try:
        return named(one_of(line.text, NAMES, "a game that cardrites knows"))
    except InvalidArgument as error:
        reason = str(error)
        if not reason.endswith("?"):
            reason += "."
        raise FormatError(f"{reason} {advice}", line.number) from None


def dealer_for(game: Game[S, A, V]) -> Dealer[S, A, V]:
    """Choose how chance works in a game."""
    entry = entry_of(game)
    dealer: Dealer[S, A, V] = Dealer(game) if entry is None else entry.dealer_class(game)
    return dealer


if TYPE_CHECKING:
    from cardrites import dream as dream
    from cardrites import starmaker as starmaker
else:

    def __getattr__(name: str) -> object:
        if name not in NAMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"cardrites.{name}")
