"""The places to write in a journey."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

import attrs

from cardrites.core.wording import spaced
from cardrites.packs.entries import theme_of
from cardrites.pages import Field, Situation
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.keys import FATE, TITLE_PAGE, Slot, has_won_companion, slot_named
from cardrites.starmaker.story.pack import Pack, entries_of
from cardrites.starmaker.story.scenes import fate_of, questions_of

_NOTE = "A note of your own"
_NAME = "its name, if you would give it one"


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
    name_fields = list(_name_fields(list(last_view_of_visit.values()), pack))
    yield from name_fields
    name_keys = {field.key for field in name_fields}
    for slot in _written_slots(situation, shown):
        key = slot.key(shown.rules)
        if key not in name_keys and slot.visit <= shown.visit:
            question = situation.asked.get(key) if slot.kind in ("question", FATE) else None
            question = question or _question(slot, last_view_of_visit.get(slot.visit), pack)
            place = theme_of(pack).say(slot.place(shown.rules))
            yield Field(key, place + question.removeprefix(place), minor=True)
    yield _new_note_field(situation, shown)


def _name_fields(visits: Sequence[View], pack: Pack) -> Iterator[Field]:
    """Yield fields for the names of worlds and companions. A typed word fills the latest."""
    worlds = [view for view in visits if view.world]
    with_companion = [view for view in worlds if has_won_companion(view)]
    for view in worlds:
        word = "world" if view is worlds[-1] else ""
        yield _name_field(view, "name", _NAME, word, pack)
        if view in with_companion:
            word = "companion" if view is with_companion[-1] else ""
            yield _name_field(view, "companion", "your companion's name", word, pack)


def world_name_field(view: View, pack: Pack) -> Field:
    """Make the field that invites the player to name this world."""
    return attrs.evolve(_name_field(view, "name", _NAME, "world", pack), minor=False)


def names_given(writing: Mapping[str, str], view: View) -> dict[str, str]:
    """Return any names that the player has given to this world and to its Companion."""
    kinds = ("name", "companion") if has_won_companion(view) else ("name",)
    texts = {kind: writing.get(Slot(view.visit, kind).key(view.rules), "") for kind in kinds}
    return {kind: spaced(text.split()) for kind, text in texts.items() if text.strip()}


def _name_field(view: View, what: str, question: str, word: str, pack: Pack) -> Field:
    key = Slot(view.visit, what).key(view.rules)
    asked = theme_of(pack).say(f"World {view.visit + 1}: {question}")
    return Field(key, asked, brief=True, word=word, minor=True)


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
        prose = entries_of(pack)
        asked = questions_of(view.section, prose) if view.world else prose.texts("final.questions")
        return asked[slot.number - 1]
    if view is not None and slot.kind == FATE:
        is_due = view.world and view.phase == "facing"
        return fate_of(view, entries_of(pack)) if is_due else "its fate"
    usual = {"companion": "your companion's name", "note": _NOTE}
    return theme_of(pack).say(usual.get(slot.kind, f"a {slot.kind}"))
