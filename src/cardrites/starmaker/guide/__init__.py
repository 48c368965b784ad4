"""Star Maker's guide: its pages, hints, bots and journal."""

from collections.abc import Mapping, Sequence

from cardrites.core.game.events import Event
from cardrites.core.game.protocols import Bot, Game
from cardrites.core.validation import as_instance
from cardrites.pages import Guide, Hint, Offer, Page, Situation
from cardrites.starmaker import bots
from cardrites.starmaker.display.rules_summary import rules_in_brief
from cardrites.starmaker.guide import wording
from cardrites.starmaker.guide.page import page
from cardrites.starmaker.guide.steward import StarMakerSteward
from cardrites.starmaker.model.actions import DEPART, Action
from cardrites.starmaker.model.rules import Rules
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.journals import Journal, journal
from cardrites.starmaker.story.pack import Pack
from cardrites.starmaker.story.records import StarMakerRecord


class StarMakerGuide(Guide[State, Action, View]):
    steward = StarMakerSteward()

    def __init__(self, game: Game[State, Action, View], rules: Rules) -> None:
        super().__init__(game)
        self._rules = rules

    def title(self) -> str:
        return "Star Maker"

    def rules(self) -> Sequence[str]:
        return rules_in_brief(self._rules)

    def bots(self) -> Mapping[str, Bot[View, Action]]:
        return {"heuristic": bots.heuristic, "expert": bots.expert}

    def page(self, situation: Situation[Action, View]) -> Page:
        return page(
            situation, self.offers(situation), as_instance(situation.pack, Pack, "the pack")
        )

    def offer(self, view: View, action: Action, names: Sequence[str]) -> Offer:
        return wording.offer(view, action)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return wording.tell(event, names)

    def hint(self, view: View, actions: Sequence[Action], names: Sequence[str]) -> Hint[Action]:
        return wording.hint(view, actions)

    def waits(self, view: View, action: Action) -> bool:
        return action == DEPART

    def journal(self, record: StarMakerRecord, names: Mapping[int, str], pack: object) -> Journal:
        return journal(record, as_instance(pack, Pack, "the pack"))
