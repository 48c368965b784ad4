"""Any game at the keyboard."""

from collections.abc import Iterable, Sequence
from inspect import getdoc

from cardrites.cli.console import Console
from cardrites.cli.sessions.base import Session
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, S, V
from cardrites.core.wording import listed


class PlainSession(Session[S, A, V, None]):
    """Prints each view, and lists the actions by their notation."""

    help = "Type the number of a choice, or the choice itself."

    def rules(self) -> Iterable[str]:
        return [getdoc(self.record.game) or "This game does not give its rules."]

    @staticmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        console.say(event.tell(names), lead="  ")

    def decide(self, view: V, actions: Sequence[A]) -> None:
        self.console.show(view)
        self.choose(
            dict(enumerate(map(str, actions), 1)),
            lambda choice: self.take(actions[choice - 1] if isinstance(choice, int) else choice),
        )

    def finish(self) -> None:
        state = self.record.state
        assert state.outcome is not None
        winners = listed([self.names[seat] for seat in state.outcome.winners] or ["nobody"])
        self.console.say()
        self.console.show(self.record.game.view(state, self.reader))
        self.console.say(f"The game is over: {state.outcome.ending}, won by {winners}.", "heading")
