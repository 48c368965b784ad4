"""The meaning of a record's header: which game, with what settings, from what start."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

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
    base = _as_game(given)
    # Wherever the header is silent, the default holds.
    game = with_default_settings(base)
    _check_name_and_version(header, game)
    settings = {name: line for name, line in header.items() if name not in _RESERVED}
    players = settings.get("players")
    if players and players.text == str(game.players):
        del settings["players"]
    game = _with_lines(game, settings)
    if players:
        with _blaming(players):
            check_players(game, players.text)
    if base is given:  # The caller gave a game, and not its class.
        if settings_of(game) != settings_of(base):
            reason = f"the record's settings are not those of {base!r}"
            raise FormatError(reason, header["game"].number)
        game = base
    return game, _start(header, game)


def _check_name_and_version(header: Mapping[str, Line], game: Game[S, A, V]) -> None:
    if "game" not in header:
        raise FormatError(f"the record does not name its game: add 'game: {game.name}'", 1)
    if header["game"].text.casefold() != game.name.casefold():
        reason = f"this is a record of {quoted(header['game'].text)}, not of {game.name}"
        raise FormatError(reason, header["game"].number)
    if version := header.get("version"):
        with _blaming(version):
            check_format(parse_int(version.text, "version"), version_of(game), "rules version")


def _with_lines(game: Game[S, A, V], lines: Mapping[str, Line]) -> Game[S, A, V]:
    """Apply the settings together, since one may be allowed only because of another."""
    if len(lines) > _MOST_SETTINGS:
        raise FormatError(f"a record may have at most {_MOST_SETTINGS} settings")
    try:
        return with_settings(game, {name: line.text for name, line in lines.items()})
    except CardritesError as error:
        name = _first_at_fault(game, lines, str(error))
        guess = nearest(name, _RESERVED, cutoff=0.75)
        reason = f"{name!r} is not a setting: did you mean {guess!r}?" if guess else str(error)
        raise FormatError(reason, lines[name].number) from error


def _first_at_fault(game: Game[S, A, V], lines: Mapping[str, Line], fault: str) -> str:
    """Add the settings one at a time, and name the one with which this fault first shows."""
    texts = {}
    for name, line in lines.items():
        texts[name] = line.text
        try:
            with_settings(game, dict(texts))
        except CardritesError as error:
            if str(error) == fault:
                break
    return list(texts)[-1]


def _start(header: Mapping[str, Line], game: Game[S, A, V]) -> Start[S]:
    given = [name for name in header if name in _STARTS]
    if len(given) != 1:
        reason = f"a record starts from one of {listed(_STARTS)}, and this gives {listed(given)}"
        raise FormatError(reason, max(line.number for line in header.values()))
    line = header[given[0]]
    with _blaming(line):
        if given == ["seed"]:
            return choose_start(game, seed=line.text)
        if given == ["deck"]:
            return choose_start(game, deck=line.text)
        return Start(_positioning(game).read_position(line.text))


def _as_game(given: Callable[[], Game[S, A, V]] | Game[S, A, V]) -> Game[S, A, V]:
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
def _blaming(line: Line) -> Iterator[None]:
    """Turn any error of ours into a `FormatError` that names this line."""
    try:
        yield
    except CardritesError as error:
        reason = error.reason if isinstance(error, FormatError) else str(error)
        raise FormatError(reason, line.number) from error
