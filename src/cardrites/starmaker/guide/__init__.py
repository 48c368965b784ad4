"""Star Maker's guide: its pages, hints, bots, writing and journal."""

from collections.abc import Mapping, Sequence

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import Bot, Game
from cardrites.core.records.notes import as_note_text
from cardrites.core.records.record import facts_of, with_facts
from cardrites.core.validation import as_instance
from cardrites.core.wording import quoted
from cardrites.pages import Guide, Hint, Offer, Page, Situation
from cardrites.starmaker import bots
from cardrites.starmaker.display.rules_summary import rules_in_brief
from cardrites.starmaker.guide import steps, wording
from cardrites.starmaker.guide.page import page
from cardrites.starmaker.model.actions import DEPART, Action
from cardrites.starmaker.model.rules import Rules
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story import real_cards
from cardrites.starmaker.story.journals import Journal, journal
from cardrites.starmaker.story.keys import TITLE_PAGE, slot_named
from cardrites.starmaker.story.pack import Pack
from cardrites.starmaker.story.questions import opened_with, with_edition_noted
from cardrites.starmaker.story.records import StarMakerRecord
from cardrites.starmaker.story.writing import fate_is_due, open_questions, write_answer, write_fate


class StarMakerGuide(Guide[State, Action, View]):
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

    def writing(self, record: StarMakerRecord, seat: int) -> Mapping[str, str]:
        pieces = super().writing(record, seat)
        writing = {key: pieces[key] for key in TITLE_PAGE if key in pieces} | dict(pieces)
        # Names of cards are typed into a field, but are no part of the journal.
        typed = facts_of(record).typed_cards
        return writing if typed is None else writing | {steps.CARDS: typed}

    def write(self, record: StarMakerRecord, seat: int, key: str, text: str) -> StarMakerRecord:
        if key == steps.CARDS:
            return _with_typed_cards(record, as_note_text(text))
        if key not in TITLE_PAGE and slot_named(key, self._rules) is None:
            raise InvalidArgument(f"a journey has no place to write that is called {quoted(key)}")
        return super().write(record, seat, key, text)

    def journal(self, record: StarMakerRecord, names: Mapping[int, str], pack: object) -> Journal:
        return journal(record, as_instance(pack, Pack, "the pack"))

    def prepare(self, record: StarMakerRecord, pack: object) -> tuple[StarMakerRecord, Pack]:
        given = None if pack is None else as_instance(pack, Pack, "the pack")
        return opened_with(with_edition_noted(record), given)

    def awaited(self, record: StarMakerRecord, seat: int | None) -> Sequence[str]:
        unanswered = open_questions(record)
        awaited = [step for step, number in steps.ANSWERS.items() if number in unanswered]
        if seat is not None and fate_is_due(record):
            awaited.append(steps.TRAVEL_ON)
        if real_cards.is_real(record):
            if batch := real_cards.unnamed_batch(record):
                awaited.append(steps.NAMING[batch])
            elif seat is not None and real_cards.is_named(record):
                awaited.append(steps.CORRECT)
        return awaited

    def holds(self, record: StarMakerRecord) -> bool:
        return real_cards.awaits_naming(record)

    def take(self, record: StarMakerRecord, seat: int, offer: Offer) -> StarMakerRecord:
        text = self.writing(record, seat).get(offer.field, "")
        if offer.step in steps.ANSWERS:
            return write_answer(record, steps.ANSWERS[offer.step], text)
        if offer.step in steps.NAMING.values():
            return _with_typed_cards(real_cards.name_cards(record, text), None)
        if offer.step == steps.CORRECT:
            # The names go back into their field, so that only the wrong one need be typed again.
            names = real_cards.last_named(record)
            return self.write(real_cards.without_naming(record), seat, steps.CARDS, names)
        record = super().take(record, seat, offer)
        if offer.step == steps.TRAVEL_ON and fate_is_due(record):
            return write_fate(record, text)
        return record

    def after_undo(self, record: StarMakerRecord) -> StarMakerRecord:
        # Cards are named before the action that turns them up. The first world stays named.
        lines_to_keep = 0 if record.actions else 1
        while len(record.lines) > lines_to_keep and _names_cards(record.lines[-1]):
            record = record.undo()
        return record


def _with_typed_cards(record: StarMakerRecord, text: str | None) -> StarMakerRecord:
    return with_facts(record, attrs.evolve(facts_of(record), typed_cards=text))


def _names_cards(line: str) -> bool:
    """Naming cards is Star Maker's only intervention, and "!" begins an intervention's line."""
    return line.startswith("!")
