"""Games as OpenSpiel names them: `cardrites_dream(players=3,target=35)`."""

import json
from collections.abc import Mapping
from typing import TypeAlias
from urllib.parse import quote, unquote

import attrs

from cardrites import catalog
from cardrites.core.errors import InvalidArgument
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.game.settings import setting_text, settings_of, with_settings
from cardrites.core.game.variants import Usual
from cardrites.interop.references import describe, make

Parameters: TypeAlias = Mapping[str, bool | int | str]

ANY_GAME = "cardrites"
OUR_GAMES = {f"cardrites_{name}": name for name in catalog.NAMES}
# OpenSpiel fills in every default, so a rule that follows another needs a value for "left out".
_LEFT_OUT = -1


def defaults_of(short_name: str) -> Parameters:
    """List a game's parameters. One that is text is empty for the standard rule."""
    if short_name == ANY_GAME:
        return {"table": ""}
    entry = catalog.named(OUR_GAMES[short_name])
    defaults: dict[str, bool | int | str] = {"players": entry.game().players}
    for field in attrs.fields(entry.rules_class):
        if isinstance(field.default, Usual):
            defaults[field.alias] = _LEFT_OUT
        else:
            defaults[field.alias] = field.default if isinstance(field.default, int) else ""
    return defaults


def write(game: Game[S, A, V]) -> tuple[str, Parameters]:
    """Give the name and the parameters that `read` makes this game from."""
    if catalog.entry_of(game) is None:
        # A parameter's text can't hold brackets or commas, so it is quoted as in a URL.
        return ANY_GAME, {"table": "_" + quote(json.dumps(describe(game)), safe="")}
    values = {"players": game.players, **fields_of(fields_of(game)["rules"])}
    parameters: dict[str, bool | int | str] = {}
    for name, text in settings_of(game).items():
        value = values[name]
        # Nor can it hold an equals sign.
        parameters[name] = value if isinstance(value, int) else text.replace("=", ":")
    return f"cardrites_{game.name}", parameters


def read(short_name: str, parameters: Parameters) -> catalog.AnyGame:
    """Make the game that a name and its parameters stand for."""
    if short_name == ANY_GAME:
        text = unquote(str(parameters.get("table", ""))[1:])
        described = json.loads(text) if text else None
        if described is None:
            raise InvalidArgument("this names no game that can be imported: make it with game()")
        return make(*described)
    defaults = defaults_of(short_name)
    texts = {
        name: setting_text(name, value).replace(":", "=")
        for name, value in parameters.items()
        if value != defaults.get(name)
    }
    return with_settings(catalog.named(OUR_GAMES[short_name]).game(), texts)
