"""Dream at the keyboard."""

from collections.abc import Iterable, Sequence

from cardrites import dream
from cardrites.cli.console import Console
from cardrites.cli.sessions.base import Session
from cardrites.core.game.events import Event
from cardrites.dream.display.rules_summary import rules_in_brief
from cardrites.dream.display.table import as_text


class DreamSession(Session[dream.State, dream.Action, dream.View, dream.Pack]):
    """Shows the reader's view of the table, and ends with each person's reading."""

    help = (
        "Type the number of a choice, or a move such as: play 7W, play the fool down, reveal 1, "
        "curse 1 7W, ascend 7W, discard 7W, sacrifice bridge 0. Each card on the table shows its "
        "short name, its name, its value and its order. Seats and bridge positions count from 0."
    )
    _aim_told = False

    def set_scene(self) -> None:
        if not self._aim_told and self.people:
            self._aim_told = True
            self.console.paragraphs(
                "To win, end your turn with a full bridge, all face up, that scores exactly "
                f"{self.record.state.rules.target}. If a full one scores more, you implode."
            )

    def rules(self) -> Iterable[str]:
        return rules_in_brief(self.record.state.rules)

    @staticmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        if isinstance(event, dream.TurnBegan | dream.Ended):
            console.say("\n" + event.tell(names), "heading")
        else:
            console.say(event.tell(names), lead="  ")

    def decide(self, view: dream.View, actions: Sequence[dream.Action]) -> None:
        def take(choice: int | str) -> None:
            self.take(actions[choice - 1] if isinstance(choice, int) else choice)

        self.console.show(as_text(view, self.names))
        self.choose({at: _label(view, action) for at, action in enumerate(actions, 1)}, take)

    def finish(self) -> None:
        view = dream.view(self.record.state, self.reader)
        self.console.say()
        self.console.show(as_text(view, self.names))
        for seat in self.people:
            self.console.say(f"\nThe reading for {self.names[seat]}", "heading")
            self.console.paragraphs(dream.reading(view, seat, self.pack))


def _label(view: dream.View, action: dream.Action) -> str:
    """Say which card a bridge position holds, where the viewer knows."""
    if isinstance(action, dream.TakeBack | dream.Sacrifice) and isinstance(action.target, int):
        card = view.seats[view.to_act or 0].bridge[action.target].card
        return f"{action} ({card or 'unseen'})"
    return str(action)
