"""The guide to any game: its bots, its advice and its screen, from the protocol alone."""

from collections.abc import Mapping, Sequence
from inspect import getdoc
from random import Random
from typing import Generic

from cardrites import bots
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, Bot, Game, ResamplingGame, S, V
from cardrites.core.records.notes import Note
from cardrites.core.records.record import Record
from cardrites.core.validation import parse_whole
from cardrites.core.wording import capitalized, quoted
from cardrites.hosting.pieces import chosen, rewritten
from cardrites.hosting.screens.parts import Choice, Sight
from cardrites.hosting.screens.plain import plain_screen
from cardrites.pages import Hint


class Guide(Generic[S, A, V]):
    """A subclass knows more of one game."""

    def __init__(
        self, game: Game[S, A, V], own_bots: Mapping[str, Bot[V, A]] | None = None
    ) -> None:
        self.game = game
        self.title = capitalized(game.name)
        search = {"ismcts": bots.ISMCTS(game)} if isinstance(game, ResamplingGame) else {}
        # The first takes the seats that nobody is named for.
        self.bots: Mapping[str, Bot[V, A]] = {**(own_bots or {}), **search, "random": bots.random}

    def rules(self) -> Sequence[str]:
        """Return the rules in brief, a paragraph to an item."""
        told = getdoc(self.game) or "This game does not give its rules."
        return [" ".join(paragraph.split()) for paragraph in told.split("\n\n")]

    def choices(self, view: V, actions: Sequence[A], names: Sequence[str]) -> tuple[Choice[A], ...]:
        """Label each action."""
        return tuple(Choice(action, str(action)) for action in actions)

    def hint(self, view: V, actions: Sequence[A], names: Sequence[str]) -> Hint[A]:
        """Advise a seat. The generator is always the same, so a hint tells nothing of the seed."""
        if "ismcts" not in self.bots:
            raise IllegalAction("no_hint", "this game has no bot that could advise you")
        action = self.bots["ismcts"](view, actions, Random(0))
        return Hint(action, "It did best when the game was played out many times from here.")

    def screen(self, sight: Sight[S, A, V]) -> str:
        """Draw a seat's part of the clickable table."""
        return plain_screen(sight)

    def holds_back_news(self, record: Record[S, A, V], selected: str) -> bool:
        """Say whether the events would tell of cards that the screen has yet to turn up."""
        return False

    def waits(self, record: Record[S, A, V]) -> bool:
        """Say whether the game must wait for something that is no action."""
        return False

    def after_undo(self, record: Record[S, A, V]) -> Record[S, A, V]:
        """Take back whatever only led up to the action that was undone."""
        return record

    def prepared(self, record: Record[S, A, V]) -> Record[S, A, V]:
        """Note whatever a record must say of itself before it is played at a table."""
        return record

    def pieces(self, record: Record[S, A, V], seat: int) -> list[tuple[str, Note]]:
        """List the writing that a seat may reread and change, each piece with what it is."""
        return []

    def write(self, record: Record[S, A, V], seat: int, what: str, text: str) -> Record[S, A, V]:
        """Take what was typed into a form of the screen."""
        verb, _, number = what.partition(" ")
        if verb != "edit":
            raise InvalidArgument(f"there is no form {quoted(what)} here")
        return rewritten(
            record, chosen(self.pieces(record, seat), parse_whole(number, "the piece")), text
        )
