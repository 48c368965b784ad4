"""What a table knows of each game, beyond its rules."""

from typing import cast

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.core.validation import instance
from cardrites.dream import Game as Dream
from cardrites.dream import Pack as DreamPack
from cardrites.hosting.guides.base import Guide
from cardrites.hosting.guides.dream import DreamGuide
from cardrites.hosting.guides.starmaker import StarMakerGuide
from cardrites.starmaker import Game as StarMaker
from cardrites.starmaker import Pack as StarMakerPack
from cardrites.starmaker.story.writing import Journey, pack_of


def guide_for(record: Record[S, A, V], pack: object = None) -> Guide[S, A, V]:
    """Return the guide to a record's game. A user's game gets the plain one."""
    game: object = record.game
    guide: object
    if type(game) is Dream:
        guide = DreamGuide(game, None if pack is None else instance(pack, DreamPack, "the pack"))
    elif type(game) is StarMaker:
        journey = cast("Journey", record)
        prose = pack_of(journey) if pack is None else instance(pack, StarMakerPack, "the pack")
        guide = StarMakerGuide(game, prose)
    elif pack is None:
        guide = Guide(record.game)
    else:
        raise InvalidArgument(f"{record.game.name} has no packs")
    return cast("Guide[S, A, V]", guide)
