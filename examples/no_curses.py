"""Dream without curses, as a wrapper: the way to make a house rule that no setting covers."""

import attrs

from cardrites import Wrapper, dream


@attrs.frozen
class NoCurses(Wrapper[dream.State, dream.Action, dream.View]):
    name = "dream without curses"
    game: dream.Game = dream.Game()

    def forbids(self, view: dream.View, action: dream.Action) -> str | None:
        return "nobody curses at this table" if isinstance(action, dream.Curse) else None
