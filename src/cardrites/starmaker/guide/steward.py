"""What Star Maker's guide does to the record: its packs, its answers and its real cards."""

from collections.abc import Sequence

import attrs

from cardrites.core.records.record import facts_of, with_facts
from cardrites.core.validation import as_instance
from cardrites.pages import Offer, Steward
from cardrites.starmaker.guide import steps
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story import real_cards
from cardrites.starmaker.story.keys import TITLE_PAGE, slot_named
from cardrites.starmaker.story.pack import Pack
from cardrites.starmaker.story.questions import opened_with, with_edition_noted
from cardrites.starmaker.story.records import StarMakerRecord
from cardrites.starmaker.story.writing import fate_is_due, open_questions, write_answer, write_fate


class StarMakerSteward(Steward[State, Action, View]):
    def prepare(self, record: StarMakerRecord, pack: object) -> tuple[StarMakerRecord, Pack]:
        given = None if pack is None else as_instance(pack, Pack, "the pack")
        return opened_with(with_edition_noted(record), given)

    def has_field(self, record: StarMakerRecord, key: str) -> bool:
        if key == steps.CARDS:
            return real_cards.is_real(record)
        return key in TITLE_PAGE or slot_named(key, record.state.rules) is not None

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
        text = record.writing(seat).get(offer.field, "")
        if offer.step in steps.ANSWERS:
            return write_answer(record, steps.ANSWERS[offer.step], text)
        if offer.step in steps.NAMING.values():
            return _with_typed_cards(real_cards.name_cards(record, text), None)
        if offer.step == steps.CORRECT:
            # The names go back into their field, so that only the wrong one need be typed again.
            names = real_cards.last_named(record)
            return _with_typed_cards(real_cards.without_naming(record), names)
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
