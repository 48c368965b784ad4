"""The player's writing, kept as a record's notes, and the edition of the prose that it answers."""

from typing import Literal, TypeAlias, get_args

from cardrites.core.errors import FormatError, IllegalAction, InvalidArgument
from cardrites.core.records.notes import Note
from cardrites.core.records.record import Record
from cardrites.core.validation import as_instance, as_int, one_of
from cardrites.core.wording import quoted, spaced
from cardrites.packs.entries import EDITION
from cardrites.packs.marks import pack_mark
from cardrites.starmaker.engine.transitions import HOMECOMING
from cardrites.starmaker.model.actions import ANSWER, DEPART, Action
from cardrites.starmaker.model.rules import QUESTIONS, Rules
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.pack import SCHEMA, Pack

Journey: TypeAlias = Record[State, Action, View]
Entry: TypeAlias = Literal["title", "author", "dates", "world", "companion", "note"]

ENTRIES: tuple[Entry, ...] = get_args(Entry)
NAMES = ("world", "companion")
TITLE_PAGE = ("title", "author", "dates")
FATE = "fate"
DRAFT = "draft "
_QUESTION_LABELS = {f"question {number}": number for number in range(1, QUESTIONS + 1)}


def write_answer(record: Journey, question: int, text: str) -> Journey:
    """Answer one of the scene's questions, numbered 1 to 5: take `answer`, and note the text.

    The text replaces any draft of this answer that a table has kept.

    Raises:
        IllegalAction: If no answer can be given now, or this question has had one on this visit.
    """
    number = as_int(question, "the question", 1, QUESTIONS)
    answered = as_journey(record).apply(ANSWER)
    if number not in open_questions(record):
        raise IllegalAction("already_answered", f"question {number} is already answered")
    label = f"question {number}"
    return _without_draft(_marked(answered), record.state.visit, label).note(text, label)


def write_fate(record: Journey, text: str) -> Journey:
    """Note the fate of the world whose challenges were last turned up, before or after leaving."""
    if (visit := fated_visit(as_journey(record).state)) < 0:
        raise InvalidArgument("no world has a fate yet: face its challenges first")
    return _without_draft(_marked(record), visit, FATE).note(text, FATE)


def write_entry(record: Journey, entry: Entry, text: str) -> Journey:
    """Give the journal its `title`, `author` or `dates`, a name for something, or a free `note`.

    A `world` is the present one, and a `companion` is the last that was won. Any entry but a note
    replaces the one before it.
    """
    label, states = (
        one_of(entry, ENTRIES, "an entry of a journal"),
        list(as_journey(record).replay()),
    )
    if label == "note":
        return _marked(record).note(text)
    visits = [at for at, state in enumerate(states) if state.world]
    if label == "companion":
        visits = [
            at for at in visits if states[at].phase == "facing" and states[at].companion is None
        ]
    if label in NAMES and not visits:
        raise InvalidArgument(f"there is no {label} to name yet")
    place = visits[-1] if label in NAMES else 0
    visit = states[place].visit
    record = _without_draft(_marked(record), visit, "name" if label == "world" else label)
    kept = [n for n in record.notes if n.label != label or states[n.after].visit != visit]
    return record.with_notes(
        [*kept, Note(place, spaced(as_instance(text, str, label).split()), label)]
    )


def place_name(visit: int, rules: Rules) -> str:
    """Name a visit, as the keys of its pieces of writing begin."""
    return "final" if visit == rules.visits else f"world {visit + 1}"


def _without_draft(record: Journey, visit: int, what: str) -> Journey:
    label = f"{DRAFT}{place_name(visit, record.state.rules)} {what}"
    return record.with_notes(note for note in record.notes if note.label != label)


def pack_of(record: Journey) -> Pack:
    """Return the edition of our prose that a journey is written with, to pass to `scene`.

    A save that names no edition was made by 0.1.0, and has the first.

    Raises:
        InvalidArgument: If the command played this record with a pack of your own.
    """
    if mark := pack_mark(as_journey(record).notes):
        raise InvalidArgument(
            f"this was written with the pack {quoted(mark.path)}: pass it as pack"
        )
    return Pack(SCHEMA.edition(_edition(record)))


def with_edition_noted(record: Journey) -> Journey:
    """Make a record name its edition."""
    return record._with_mark(str(_edition(record)))


def _marked(record: Journey) -> Journey:
    """Name the edition. A save with no note has no answer yet, and so can take the newest."""
    blank = not record._mark and not record.notes
    return record._with_mark(str(EDITION)) if blank else with_edition_noted(record)


def _edition(record: Journey) -> int:
    named = record._mark
    if named is None:
        return EDITION
    if not named:
        return 1
    if named.strip() not in map(str, range(1, EDITION + 1)):
        unknown = f"this journal is of edition {quoted(named)} of the prose"
        raise FormatError(f"{unknown}, which is not known here: upgrade to open it")
    return int(named)


def open_questions(record: Journey) -> tuple[int, ...]:
    """List the numbers of the questions that have no answer noted on this visit."""
    states = list(as_journey(record).replay())
    here = (note for note in record.notes if states[note.after].visit == record.state.visit)
    answered = {question_of(note) for note in here}
    return tuple(number for number in _QUESTION_LABELS.values() if number not in answered)


def fate_is_due(record: Journey) -> bool:
    """Say whether a world has just been left, and its fate is neither told nor skipped."""
    if record.actions[-1:] != (DEPART,) or record.undo().state.final is not None:
        return False
    left = record.state.visit - 1
    states = list(record.replay())
    return not any(n.label == FATE and fated_visit(states[n.after]) == left for n in record.notes)


def as_journey(record: Journey) -> Journey:
    """Check that a record is of Star Maker."""
    as_instance(as_instance(record, Record, "the record").state, State, "the record's state")
    return record


def question_of(note: Note) -> int | None:
    """Return the number of the question that a note answers, if any."""
    return _QUESTION_LABELS.get(" ".join(note.label.casefold().split()))


def fated_visit(state: State) -> int:
    """Return the visit that a fate is of, if it is told in this state."""
    return state.visit - (state.phase == "answering" or state.outcome == HOMECOMING)
