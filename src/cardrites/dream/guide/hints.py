"""The expert's choice, with a reason."""

from collections.abc import Sequence
from random import Random

from cardrites.core.cards import with_article
from cardrites.dream.bots import expert
from cardrites.dream.bots.dangers import can_have_vision, certain_implosions
from cardrites.dream.guide.offers import offer, own_seat
from cardrites.dream.model.actions import Action, Ascend, Discard, Reveal, Show
from cardrites.dream.model.views import View
from cardrites.pages import Hint


def hint(view: View, actions: Sequence[Action], names: Sequence[str]) -> Hint[Action]:
    """Advise the viewer."""
    if view.phase == "opening":
        shows = [action for action in actions if isinstance(action, Show)]
        lowest = min(shows, key=lambda show: view.rules.values[show.card])
        return Hint(lowest, "The lowest card starts, and the starter wins more often.")
    action = expert(view, actions, Random(0))
    return Hint(action, _reason(view, action, actions, names))


def _reason(view: View, action: Action, actions: Sequence[Action], names: Sequence[str]) -> str:
    if can_have_vision(view, action):
        return f"It can give you a vision of {view.rules.target} this turn."
    fatal = certain_implosions(view, actions)
    safe = [other for other in actions if other not in fatal]
    if not safe:
        return "You will implode whatever you choose."
    if fatal and safe == [action]:
        return "You would implode after any other choice."
    match action:
        case Ascend():
            size = own_seat(view).size - 1
            return f"You would then need only {size} on your bridge for a vision."
        case Discard(card):
            return f"You can spare {with_article(card)} better than the rest of your hand."
        case Reveal():
            return "A vision needs every card of your bridge face up."
    offered = offer(view, action, names)
    return f"{offered.detail} {offered.warning}".strip()
