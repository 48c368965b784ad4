"""Dream's guide: its pages, hints, bots and journal."""

from collections.abc import Mapping, Sequence

from cardrites.core.game.events import Event
from cardrites.core.game.protocols import Bot, Game
from cardrites.core.validation import as_instance
from cardrites.dream import bots
from cardrites.dream.display.rules_summary import rules_in_brief
from cardrites.dream.guide.hints import hint
from cardrites.dream.guide.offers import offer
from cardrites.dream.guide.page import page, tell
from cardrites.dream.model.actions import Action
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.state import State
from cardrites.dream.model.views import View
from cardrites.dream.story.journals import ASKED, DreamRecord, journal
from cardrites.dream.story.pack import Pack
from cardrites.pages import Book, Guide, Hint, Offer, Page, Situation, Steward


class _DreamSteward(Steward[State, Action, View]):
    def prepare(self, record: DreamRecord, pack: object) -> tuple[DreamRecord, Pack | None]:
        return record, _as_pack(pack)

    def has_field(self, record: DreamRecord, key: str) -> bool:
        return key in ASKED


class DreamGuide(Guide[State, Action, View]):
    hides_forced_moves = False
    steward = _DreamSteward()

    def __init__(self, game: Game[State, Action, View], rules: Rules) -> None:
        super().__init__(game)
        self._rules = rules

    def title(self) -> str:
        return "Dream into the Void"

    def rules(self) -> Sequence[str]:
        return rules_in_brief(self._rules)

    def bots(self) -> Mapping[str, Bot[View, Action]]:
        return {"heuristic": bots.heuristic, "expert": bots.expert}

    def page(self, situation: Situation[Action, View]) -> Page:
        return page(situation, self.offers(situation), _as_pack(situation.pack))

    def offer(self, view: View, action: Action, names: Sequence[str]) -> Offer:
        return offer(view, action, names)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        return tell(event, names)

    def hint(self, view: View, actions: Sequence[Action], names: Sequence[str]) -> Hint[Action]:
        return hint(view, actions, names)

    def journal(self, record: DreamRecord, names: Mapping[int, str], pack: object) -> Book:
        return journal(record, _as_pack(pack), names)


def _as_pack(pack: object) -> Pack | None:
    return None if pack is None else as_instance(pack, Pack, "the pack")
