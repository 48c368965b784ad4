"""The meaning of a record's header: which game, with what settings, from what start."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

import attrs

from cardrites.core.errors import CardritesError, FormatError, InvalidArgument
from cardrites.core.files import check_format
from cardrites.core.game.protocols import (
    A,
    Game,
    S,
    SupportsPositions,
    V,
    check_game_object,
    version_of,
)
from cardrites.core.game.settings import (
    check_players,
    settings_of,
    with_default_settings,
    with_settings,
)
from cardrites.core.records.starts import Start, choose_start
from cardrites.core.records.syntax import Line
from cardrites.core.validation import parse_int
from cardrites.core.wording import listed, nearest, quoted

_MOST_SETTINGS = 200
_STARTS = ("seed", "deck", "position")
_RESERVED = ("game", "version", "note", *_STARTS)


def write(game: Game[S, A, V], start: Start[S]) -> dict[str, str]:
    """Return the header's lines, by name."""
    header = {"game": game.name, "version": str(version_of(game)), "players": str(game.players)}
    for name, text in settings_of(game).items():
        if name in _RESERVED or name != name.casefold():
            raise InvalidArgument(f"a record can't hold a setting named {name!r}: rename it")
        header[name] = text
    if start.seed is not None:
        return header | {"seed": start.seed}
    if start.deck is not None:
        return header | {"deck": start.deck}
    return header | {"position": _positioning(game).write_position(start.state)}


def read(
    header: Mapping[str, Line], given: Callable[[], Game[S, A, V]] | Game[S, A, V]
) -> tuple[Game[S, A, V], Start[S]]:
    """Return the game and the start that a header describes."""
    base = _instance(given)
    # Wherever the header is silent, the default holds.
    game = with_default_settings(base)
    if "game" not in header:
        raise FormatError(f"the record does not name its game: add 'game: {game.name}'", 1)
    if header["game"].text.casefold() != game.name.casefold():
        reason = f"this is a record of {quoted(header['game'].text)}, not of {game.name}"
        raise FormatError(reason, header["game"].number)
    if version := header.get("version"):
        with _on(version):
            check_format(parse_int(version.text, "version"), version_of(game), "rules version")
    standard = ("players", str(game.players))
    game = _with_lines(
        game,
        {
            n: line
            for n, line in header.items()
            if n not in _RESERVED and (n, line.text) != standard
        },
    )
    if players := header.get("players"):
        with _on(players):
            check_players(game, players.text)
    if base is given and settings_of(game) != settings_of(base):
        raise FormatError(f"the record's settings are not those of {base!r}", header["game"].number)
    game = base if base is given else game
    return game, attrs.evolve(_start(header, game), loaded=True)


def _with_lines(game: Game[S, A, V], lines: Mapping[str, Line]) -> Game[S, A, V]:
    """Apply the settings together. A fault is laid on the line at which it first shows."""

    def fault_in(names: Iterable[str]) -> str | None:
        try:
            with_settings(game, {name: lines[name].text for name in names})
        except CardritesError as error:
            return str(error)
        return None

    if len(lines) > _MOST_SETTINGS:
        raise FormatError(f"a record may have at most {_MOST_SETTINGS} settings")
    try:
        return with_settings(game, {name: line.text for name, line in lines.items()})
    except CardritesError as error:
        names = list(lines)
        name = next(
            (n for at, n in enumerate(names, 1) if fault_in(names[:at]) == str(error)), names[-1]
        )
        guess = nearest(name, _RESERVED, cutoff=0.75)
        reason = f"{name!r} is not a setting: did you mean {guess!r}?" if guess else str(error)
        raise FormatError(reason, lines[name].number) from error


def _start(header: Mapping[str, Line], game: Game[S, A, V]) -> Start[S]:
    given = [name for name in header if name in _STARTS]
    if len(given) != 1:
        reason = f"a record starts from one of {listed(_STARTS)}, and this gives {listed(given)}"
        raise FormatError(reason, max(line.number for line in header.values()))
    line = header[given[0]]
    with _on(line):
        if given == ["seed"]:
            return choose_start(game, seed=line.text)
        if given == ["deck"]:
            return choose_start(game, deck=line.text)
        return Start(_positioning(game).read_position(line.text))


def _instance(given: Callable[[], Game[S, A, V]] | Game[S, A, V]) -> Game[S, A, V]:
    if callable(given):
        try:
            given = given()
        except TypeError as error:
            raise InvalidArgument(f"give a game itself, not its class, as {error}") from error
    check_game_object(given)
    return given


def _positioning(game: Game[S, A, V]) -> SupportsPositions[S]:
    if not isinstance(game, SupportsPositions):
        raise InvalidArgument(f"{game.name} can't store a position: it has no write_position")
    return game


@contextmanager
def _on(line: Line) -> Iterator[None]:
    try:
        yield
    except CardritesError as error:
        reason = error.reason if isinstance(error, FormatError) else str(error)
        raise FormatError(reason, line.number) from error
