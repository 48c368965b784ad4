"""The command's arguments."""

from argparse import (
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    RawDescriptionHelpFormatter,
)
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TypedDict

from cardrites import catalog
from cardrites.cli.commands import export
from cardrites.cli.commands.images import USUAL_DPI, USUAL_HEIGHT, images
from cardrites.cli.commands.play import play, resume
from cardrites.cli.commands.replay import replay
from cardrites.cli.commands.review import review
from cardrites.cli.commands.simulate import simulate
from cardrites.cli.own_games import is_own_game
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.variants import rule_help
from cardrites.core.release import __version__
from cardrites.core.validation import one_of
from cardrites.display.columns import wrap

_EXAMPLES = """\
examples:
  cardrites play starmaker
  cardrites play dream --browser
  cardrites play dream --seats human:Ada,human:Ben,random --rule chain=yes
  cardrites play mygame:MyGame
  cardrites resume starmaker-1.txt
  cardrites journal starmaker-1.txt -o journey.html
  cardrites simulate dream --bots heuristic,random --rotate --jobs 2

exit codes: 0 done or saved, 1 bad input or a failed write, 2 bad usage,
130 interrupted, 141 the output's pipe was closed, 143 terminated"""

_BOTS = "heuristic, expert, quick-ismcts, ismcts, random, or a bot that your game's guide names"


class _Choice(TypedDict):
    type: Callable[[str], str]
    choices: Collection[str]


def build_parser() -> ArgumentParser:
    """Describe every command. Each sets `run(options, console)`."""
    parser = ArgumentParser(
        prog="cardrites",
        description="Play Star Maker, a solo journaling game, and Dream into the Void, a tarot\n"
        "game for one to six.",
        epilog=_EXAMPLES,
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"cardrites {__version__}")
    parser.set_defaults(run=lambda options, console: parser.print_help())
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, summary: str) -> ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    _play(command("play", "start a game, which is saved after every step"))
    _resume(command("resume", "go on with a saved game"))
    _replay(command("replay", "tell a saved game from its start"))
    _review(command("review", "say where a saved game turned, and what each move cost"))
    _journal(command("journal", "export a saved game's journal, as Markdown or HTML"))
    _print(command("print", "write a game's cards, or Star Maker's tables, to print"))
    _images(command("images", "write a picture of each card of a game, as SVG or PNG"))
    _pack(command("pack", "write a game's prose as TOML, to rewrite or translate"))
    _simulate(command("simulate", "let bots play many games, and report with error bars"))
    _schema(command("schema", "write a JSON Schema for every document of a game"))
    return parser


def _play(parser: ArgumentParser) -> None:
    parser.set_defaults(run=play)
    _table_flags(parser)
    _seats_flag(parser, "you, and bots in the other seats")
    _browser_flag(parser)
    parser.add_argument(
        "--save",
        type=Path,
        metavar="FILE",
        help="a new file (default: GAME-1.txt, or the next free)",
    )
    parser.add_argument("--question", metavar="TEXT", help="for Dream: what you ask of the reading")
    parser.add_argument(
        "--real-cards",
        action="store_true",
        help="for Star Maker: play with two real decks, and name each card as you turn it up",
    )
    _pack_flag(parser)


def _resume(parser: ArgumentParser) -> None:
    parser.set_defaults(run=resume)
    _file(parser)
    _own_game_flag(parser)
    _seats_flag(parser, "as they were")
    _browser_flag(parser)
    _pack_flag(parser)


def _replay(parser: ArgumentParser) -> None:
    parser.set_defaults(run=replay)
    _file(parser)
    _own_game_flag(parser)
    viewer = parser.add_mutually_exclusive_group()
    viewer.add_argument("--seat", type=int, help="as this seat saw it (default: as a spectator)")
    viewer.add_argument("--open", action="store_true", help="with every hand and bridge shown")
    parser.add_argument("--everyone", action="store_true", help="with every person's writing")


def _review(parser: ArgumentParser) -> None:
    parser.set_defaults(run=review)
    _file(parser)
    _own_game_flag(parser)
    parser.add_argument("--seat", type=int, help="this seat's moves (default: every person's)")


def _journal(parser: ArgumentParser) -> None:
    parser.set_defaults(run=export.journal)
    _file(parser)
    _own_game_flag(parser)
    writers = parser.add_mutually_exclusive_group()
    writers.add_argument("--seat", type=int, help="this seat's journal, if several people played")
    writers.add_argument("--everyone", action="store_true", help="every person's journal")
    parser.add_argument(
        "--format",
        **_choice(["markdown", "html"], "a format"),
        help="default: html if the output's name ends so, else markdown",
    )
    parser.add_argument(
        "--keep-markdown", action="store_true", help="treat what you wrote as Markdown"
    )
    _output_flags(parser, "the screen")
    _pack_flag(parser)


def _print(parser: ArgumentParser) -> None:
    parser.set_defaults(run=export.print_cards)
    parser.add_argument(
        "what",
        type=_or_own_game(["deck", "marking", "starmaker"], "something to print"),
        nargs="?",
        default="deck",
        help="deck for Dream's cards (the default), marking for one sheet to mark a tarot deck by, "
        "starmaker for its rules and tables, or MODULE:NAME for your own game's cards",
    )
    parser.add_argument("--backs", action="store_true", help="add the cards' backs, for two sides")
    _card_flags(parser)
    parser.add_argument(
        "--back-offset",
        type=float,
        nargs=2,
        metavar=("X", "Y"),
        help="move the backs so many mm right and down; either may be negative",
    )
    parser.add_argument(
        "--paper", **_choice(["a4", "letter"], "a size of paper"), default="a4", help="default: a4"
    )
    _rule_flags(parser)
    _output_flags(parser, "a name such as dream-deck.html")
    _pack_flag(parser)


def _card_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--size",
        **_choice(["poker", "tarot"], "a size of card"),
        help="for a printer: poker is 63 by 88 mm, and tarot 70 by 120 (default: poker)",
    )
    parser.add_argument(
        "--bleed", type=float, metavar="MM", help="room around each card, which its back fills"
    )
    parser.add_argument("--players", type=int, help="if the cards of your game depend on it")


def _images(parser: ArgumentParser) -> None:
    parser.set_defaults(run=images)
    parser.add_argument(
        "game", type=_or_own_game(catalog.NAMES, "a game"), help="starmaker, dream, or MODULE:NAME"
    )
    _card_flags(parser)
    _pack_flag(parser)
    parser.add_argument("--dpi", type=int, help=f"of each PNG for a printer (default: {USUAL_DPI})")
    parser.add_argument(
        "--format",
        **_choice(["svg", "png"], "a format"),
        default="svg",
        help="png needs the images extra (default: svg)",
    )
    parser.add_argument(
        "--height", type=int, metavar="PIXELS", help=f"of each PNG (default: {USUAL_HEIGHT})"
    )
    parser.add_argument(
        "-o", "--output", type=Path, metavar="DIR", help="the folder (default: GAME-cards)"
    )
    parser.add_argument("--force", action="store_true", help="replace pictures that are there")
    _rule_flags(parser)


def _pack(parser: ArgumentParser) -> None:
    parser.set_defaults(run=export.pack)
    parser.add_argument("game", **_choice(catalog.NAMES, "a game"))
    parser.add_argument("--check", type=Path, metavar="FILE", help="check this pack instead")
    _output_flags(parser, "the screen")


def _schema(parser: ArgumentParser) -> None:
    parser.set_defaults(run=export.schema)
    _game(parser)
    _output_flags(parser, "the screen")


def _simulate(parser: ArgumentParser) -> None:
    parser.set_defaults(run=simulate)
    _table_flags(parser)
    parser.add_argument(
        "--bots",
        metavar="LIST",
        help=f"one for all seats, or one for each, with commas: {_BOTS} (default: heuristic)",
    )
    parser.add_argument("--games", type=int, metavar="N", help="how many (default: 1000)")
    parser.add_argument("--rotate", action="store_true", help="play each deal from every seating")
    parser.add_argument("--mix", action="store_true", help="seat the bots in a new order each deal")
    parser.add_argument("--jobs", type=int, default=1, metavar="N", help="processes (default: 1)")
    parser.add_argument("--json", action="store_true", help="print the summary as JSON")
    parser.add_argument(
        "--start", type=int, default=0, metavar="N", help="the number to start at (default: 0)"
    )
    parser.add_argument(
        "--max-actions", type=int, metavar="N", help="count a longer game as unfinished"
    )
    parser.add_argument("--batch", type=int, metavar="N", help="games sent to a process at once")
    parser.add_argument(
        "--progress", action=BooleanOptionalAction, help="show progress (default: on a terminal)"
    )
    parser.add_argument(
        "--precision",
        type=float,
        metavar="SHARE",
        help="play until the wins are known to this, as 0.01",
    )
    parser.add_argument(
        "--checkpoint", type=Path, metavar="FILE", help="keep each game here, and go on from it"
    )
    parser.add_argument(
        "--no-verify",
        dest="verify",
        action="store_false",
        help="go on without playing the kept games again",
    )
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write a row for each game")
    _force_flag(parser)


def _game(parser: ArgumentParser) -> None:
    def read(text: str) -> str:
        return text if is_own_game(text) else _read_choice(text, catalog.NAMES, "a game")

    parser.add_argument(
        "game",
        type=read,
        help="starmaker, dream, or a game of your own as MODULE:NAME",
    )


def _own_game_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--game", metavar="MODULE:NAME", help="the game, if it is one of your own")


def _table_flags(parser: ArgumentParser) -> None:
    _game(parser)
    parser.add_argument("--players", type=int, metavar="N", help="for Dream: 1 to 6 (default: 2)")
    parser.add_argument("--seed", help="any text; the same seed deals the same cards")
    _rule_flags(parser)


def _rule_flags(parser: ArgumentParser) -> None:
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.epilog = "\n\n".join(_rules_of(game) for game in catalog.NAMES)
    parser.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a house rule, from the list below; may be repeated",
    )
    parser.add_argument("--orders", type=Path, metavar="CSV", help="for Dream: each card's order")


def _rules_of(game: str) -> str:
    lines = [f"the rules of {game}:"]
    for name, text in rule_help(catalog.named(game).rules_class).items():
        lines += wrap(text.replace("`", ""), lead=f"  {name:18}")
    return "\n".join(lines)


def _seats_flag(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--seats",
        metavar="LIST",
        help=f"who sits where, with commas: human, human:NAME, {_BOTS} (default: {default})",
    )


def _browser_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--browser", action="store_true", help="play by clicking, in a web browser")


def _file(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a saved game")


def _pack_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--pack", type=Path, metavar="TOML", help="use this theme in place of ours")


def _output_flags(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help=f"where to write (default: {default})"
    )
    _force_flag(parser)


def _force_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace that file if it exists")


def _choice(choices: Collection[str], name: str) -> _Choice:
    """Give the arguments of `add_argument` for a flag that takes one of some words."""
    return {"type": lambda text: _read_choice(text, choices, name), "choices": list(choices)}


def _or_own_game(choices: Collection[str], name: str) -> Callable[[str], str]:
    """Give the reader of an argument that is one of some words, or a user's game."""
    return lambda text: text if is_own_game(text) else _read_choice(text, choices, name)


def _read_choice(text: str, choices: Collection[str], name: str) -> str:
    """Take one of some words, in any letter case, and suggest the nearest for a slip."""
    try:
        return one_of(text, choices, name)
    except InvalidArgument as error:
        raise ArgumentTypeError(str(error)) from None
