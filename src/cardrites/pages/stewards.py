"""A steward, for the few guides that need the record as well as the views."""

from collections.abc import Sequence
from typing import Generic

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.pages.parts import Offer


class Steward(Generic[S, A, V]):
    """Looks after the record for a guide that has packs, or steps that change the record.

    Subclass this, and make an instance your guide's `steward`. A steward sees every hidden card,
    so what it hands to a page must tell nothing of them.
    """

    def prepare(self, record: Record[S, A, V], pack: object) -> tuple[Record[S, A, V], object]:
        """Return the record that a new table starts from, and the pack that its pages get.

        `pack` is what the table was given, or `None`. By default the record is unchanged.

        Raises:
            InvalidArgument: By default, if a pack is given.
        """
        if pack is not None:
            raise InvalidArgument(f"{record.game.name} has no packs")
        return record, None

    def has_field(self, record: Record[S, A, V], key: str) -> bool:
        """Say whether any page of this game could have a field with this key. By default, yes."""
        return True

    def awaited(self, record: Record[S, A, V], seat: int | None) -> Sequence[str]:
        """Name the guide's own steps that the record needs or allows. By default there are none.

        The page gets these names as `situation.awaited`. `seat` is `None` if the page's reader
        can't take a step.
        """
        return ()

    def holds(self, record: Record[S, A, V]) -> bool:
        """Say whether the game must wait for one of the guide's own steps. By default it need not.

        While the game waits, nobody may take an action, and nobody is told what the last action
        did. Star Maker waits in this way until a player with real cards has named them.
        """
        return False

    def take(self, record: Record[S, A, V], seat: int, offer: Offer) -> Record[S, A, V]:
        """Carry out an offer that has a `step`. By default, take the offer's action, if any."""
        if not offer.action:
            return record
        return record.apply(offer.action, seat=seat)

    def after_undo(self, record: Record[S, A, V]) -> Record[S, A, V]:
        """Tidy a record whose last action has just been undone. By default it is unchanged.

        Override this if `take` adds something to the record ahead of an action.
        """
        return record
