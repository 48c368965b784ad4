"""The places to write in a journey."""

from collections.abc import Iterator, Sequence
from itertools import count

from cardrites.pages import Field, Situation
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.keys import FATE, TITLE_PAGE, Slot, slot_named
from cardrites.starmaker.story.pack import Pack
from cardrites.starmaker.story.scenes import scene

_NOTE = "A note of your own"


def answer_field(view: View, number: int, question: str) -> Field:
    """Make the field for one of this visit's questions."""
    return Field(Slot(view.visit, "question", number).key(view.rules), question)


def journal_fields(situation: Situation[Action, View], shown: View, pack: Pack) -> Iterator[Field]:
    """Yield a minor field for each piece so far, and for each name or note that could be added.

    `shown` is the view that the page is of. While a world's fate is being told, that is the view
    from before the departure.
    """
    last_view_of_visit = {}
    for view in situation.views:
        if view.outcome is None and view.visit <= shown.visit:
            last_view_of_visit[view.visit] = view
    for entry in TITLE_PAGE:
        yield Field(entry, f"The journal's {entry}", brief=True, word=entry, minor=True)
    name_fields = list(_name_fields(list(last_view_of_visit.values())))
    yield from name_fields
    name_keys = {field.key for field in name_fields}
    for slot in _written_slots(situation, shown):
        key = slot.key(shown.rules)
        if key not in name_keys and slot.visit <= shown.visit:
            question = _question(slot, last_view_of_visit.get(slot.visit), pack)
            if slot.kind in ("question", FATE):
                question = situation.asked.get(key, question)
            place = slot.place(shown.rules)
            yield Field(key, place + question.removeprefix(place), minor=True)
    yield _new_note_field(situation, shown)


def _name_fields(visits: Sequence[View]) -> Iterator[Field]:
    """Yield fields for the names of worlds and companions. A typed word fills the latest."""
    worlds = [view for view in visits if view.world]
    with_companion = [view for view in worlds if _has_won_companion(view)]
    for view in worlds:
        word = "world" if view is worlds[-1] else ""
        yield _name_field(view, "name", "its name", word)
        if view in with_companion:
            word = "companion" if view is with_companion[-1] else ""
            yield _name_field(view, "companion", "your companion's name", word)


def _has_won_companion(view: View) -> bool:
    # The Companion is turned up for the phase "facing", and leaves the table when it is won.
    return view.phase == "facing" and view.companion is None


def _name_field(view: View, what: str, question: str, word: str) -> Field:
    key = Slot(view.visit, what).key(view.rules)
    return Field(key, f"World {view.visit + 1}: {question}", brief=True, word=word, minor=True)


def _new_note_field(situation: Situation[Action, View], shown: View) -> Field:
    keys = (Slot(shown.visit, "note", number).key(shown.rules) for number in count(1))
    first_unused = next(key for key in keys if key not in situation.writing)
    return Field(first_unused, _NOTE, word="note", minor=True)


def _written_slots(situation: Situation[Action, View], shown: View) -> list[Slot]:
    slots = [slot_named(key, shown.rules) for key in situation.writing]
    return sorted((slot for slot in slots if slot is not None), key=_reading_order)


def _reading_order(slot: Slot) -> tuple[int, int, int]:
    """Sort by visit. Within a visit the answers come first, then the notes, and then the fate."""
    return slot.visit, {"note": 1, FATE: 2}.get(slot.kind, 0), slot.number


def _question(slot: Slot, view: View | None, pack: Pack) -> str:
    if view is not None and slot.kind == "question":
        return scene(view, pack).questions[slot.number - 1]
    if view is not None and slot.kind == FATE:
        return scene(view, pack).fate or "its fate"
    return {"companion": "your companion's name", "note": _NOTE}.get(slot.kind, f"a {slot.kind}")
