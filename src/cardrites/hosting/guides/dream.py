"""The guide to Dream."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from cardrites import dream
from cardrites.core.cards import in_sentence
from cardrites.core.records.notes import Note
from cardrites.dream.bots.dangers import can_have_vision, certain_implosions
from cardrites.dream.display.rules_summary import rules_in_brief
from cardrites.dream.model.events import DUTIES
from cardrites.dream.story.journals import Dream, entries_by
from cardrites.hosting.guides.base import Guide
from cardrites.hosting.screens.dream import dream_screen
from cardrites.hosting.screens.parts import Choice, Sight
from cardrites.pages import Hint
from cardrites.tarot import Card

IMPLODES = "You would implode."


class DreamGuide(Guide[dream.State, dream.Action, dream.View]):
    def __init__(self, game: dream.Game, pack: dream.Pack | None) -> None:
        super().__init__(game, {"heuristic": dream.bots.heuristic, "expert": dream.bots.expert})
        self.title, self.pack, self._rules = "Dream into the Void", pack, game.rules

    def rules(self) -> Sequence[str]:
        return rules_in_brief(self._rules)

    def choices(
        self, view: dream.View, actions: Sequence[dream.Action], names: Sequence[str]
    ) -> tuple[Choice[dream.Action], ...]:
        fatal = certain_implosions(view, actions)
        return tuple(Choice(a, _label(view, a, names), IMPLODES * (a in fatal)) for a in actions)

    def hint(
        self, view: dream.View, actions: Sequence[dream.Action], names: Sequence[str]
    ) -> Hint[dream.Action]:
        if view.phase == "opening":
            lowest = min(view.hand, key=view.rules.values.__getitem__)
            return Hint(
                dream.Show(lowest), "The lowest card starts, and the starter wins more often."
            )
        action = dream.bots.expert(view, actions, Random(0))
        if can_have_vision(view, action):
            return Hint(action, f"It can give you a vision of {view.rules.target} this turn.")
        if len(fatal := certain_implosions(view, actions)) == len(actions) - (action not in fatal):
            return Hint(action, "You would implode after any other choice.")
        return Hint(action, _reason(view, action, names))

    def screen(self, sight: Sight[dream.State, dream.Action, dream.View]) -> str:
        return dream_screen(sight, self.pack)

    def pieces(self, record: Dream, seat: int) -> list[tuple[str, Note]]:
        return [(f"Your {entry}", note) for entry, note in entries_by(record, seat).items()]

    def write(self, record: Dream, seat: int, what: str, text: str) -> Dream:
        if what in ("question", "response"):
            return dream.write_entry(
                record, "question" if what == "question" else "response", text, seat
            )
        return super().write(record, seat, what, text)


def _label(view: dream.View, action: dream.Action, names: Sequence[str]) -> str:
    match action:
        case dream.Show():
            return "Show this card"
        case dream.Play(card, down):
            return (
                "Play face down"
                if down
                else f"Play face up, then {DUTIES[view.rules.orders[card]]}"
            )
        case dream.Reveal():
            return "Turn it face up"
        case dream.Curse(target):
            return f"Curse {names[target]}"
        case dream.Ascend():
            return f"Ascend to size {view.seats[view.to_act or 0].size - 1}"
        case dream.Discard() | dream.Sacrifice():
            return "Discard it" if isinstance(action, dream.Discard) else "Sacrifice it"
        case dream.TakeBack():
            return "Take it into your hand"
        case dream.Exhume():
            return "Exhume it to your bridge"
        case _:
            assert_never(action)


def _reason(view: dream.View, action: dream.Action, names: Sequence[str]) -> str:
    me, value, target = view.seats[view.to_act or 0], view.rules.values, view.rules.target

    def towards(score: int) -> str:
        side = "under" if score < target else "over"
        return f"your score to {score}" + (
            f", {abs(target - score)} {side} {target}" * (score != target)
        )

    match action:
        case dream.Play(card, False):
            duty = DUTIES[view.rules.orders[card]]
            return f"It brings {towards(me.score + value[card])}, and lets you {duty}."
        case dream.Exhume(card):
            return f"It brings {towards(me.score + value[card])}."
        case dream.Curse(rival, card):
            duty = DUTIES[view.rules.orders[card]]
            return f"It takes {value[card]} from the score of {names[rival]}, who must then {duty}."
        case dream.Ascend():
            return f"You would then need only {me.size - 1} on your bridge for a vision."
        case dream.TakeBack(Card() as curse) | dream.Sacrifice(Card() as curse):
            return f"Lifting the curse brings {towards(me.score + value[curse])}."
        case dream.TakeBack(int(at)) | dream.Sacrifice(int(at)):
            entry = me.bridge[at]
            if entry.face_up and entry.card:
                return f"It brings {towards(me.score - value[entry.card])}, and makes room."
            return "A vision needs every card face up, so a face-down one is in the way."
        case dream.Discard(card):
            return f"You can spare {in_sentence(card)} better than the rest of your hand."
        case dream.Reveal():
            return "A vision needs every card of your bridge face up."
    return "A face-down card keeps your score as it is, and sets off no order."
