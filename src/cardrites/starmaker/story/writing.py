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
from cardrites.starmaker.story.pack import PACK_READER, Pack

StarMakerRecord: TypeAlias = Record[State, Action, View]
EntryName: TypeAlias = Literal["title", "author", "dates", "world", "companion", "note"]

ENTRIES: tuple[EntryName, ...] = get_args(EntryName)
NAMES = ("world", "companion")
TITLE_PAGE = ("title", "author", "dates")
FATE = "fate"
DRAFT = "draft "
_QUESTION_LABELS = {f"question {number}": number for number in range(1, QUESTIONS + 1)}


def write_answer(record: StarMakerRecord, question: int, text: str) -> StarMakerRecord:
    """Return the record with one more question answered, and the answer kept for the journal.

    This takes the action `answer`, which draws a card. If a table has kept an unfinished draft of
    the same answer, the text replaces that draft.

    Args:
        record: A record of Star Maker.
        question: The question's number, from 1 to 5. Number 1 is `scene(view).questions[0]`.
        text: What the player wrote.

    Raises:
        IllegalAction: If no answer may be given now, or this question has already been answered
            on this visit.
        InvalidArgument: If there is no question with this number.

    Examples:
        >>> from cardrites import Record, starmaker
        >>> record = Record(starmaker.Game(), 8)
        >>> record = starmaker.write_answer(record, 2, "They live on stilts.")
        >>> starmaker.open_questions(record)
        (1, 3, 4, 5)
    """
    number = as_int(question, "the question", 1, QUESTIONS)
    answered = as_record(record).apply(ANSWER)
    if number not in open_questions(record):
        raise IllegalAction("already_answered", f"question {number} is already answered")
    label = f"question {number}"
    return _without_draft(with_edition_noted(answered), record.state.visit, label).note(text, label)


def write_fate(record: StarMakerRecord, text: str) -> StarMakerRecord:
    """Return the record with the player's account of what became of a world.

    The account is of the world whose challenges were turned up last. You may write it before or
    after the player departs from that world.

    Raises:
        InvalidArgument: If no world's challenges have been turned up yet.
    """
    visit = fated_visit(as_record(record).state)
    if visit < 0:
        raise InvalidArgument("no world has a fate yet: face its challenges first")
    return _without_draft(with_edition_noted(record), visit, FATE).note(text, FATE)


def write_entry(record: StarMakerRecord, entry: EntryName, text: str) -> StarMakerRecord:
    """Return the record with some writing for the journal that is not an answer or a fate.

    Each `note` is added to the notes before it. Any other entry replaces what was written for the
    same thing before.

    Args:
        record: A record of Star Maker.
        entry: What the text is. `title`, `author` and `dates` go on the title page. `world` is a
            name for the present world, and `companion` is a name for the Companion that was won
            last. A `note` is anything else.
        text: What the player wrote.

    Raises:
        InvalidArgument: If there is no such entry, or there is no world or Companion to name yet.
    """
    label = one_of(entry, ENTRIES, "an entry of a journal")
    record = as_record(record)
    if label == "note":
        return with_edition_noted(record).note(text)
    states = list(record.replay())
    place = _last_place_with(label, states) if label in NAMES else 0
    visit = states[place].visit
    what = "name" if label == "world" else label
    record = _without_draft(with_edition_noted(record), visit, what)
    kept = [
        note for note in record.notes if note.label != label or states[note.after].visit != visit
    ]
    one_line = spaced(as_instance(text, str, label).split())
    return record.with_notes([*kept, Note(place, one_line, label)])


def _last_place_with(thing: str, states: list[State]) -> int:
    """Say after how many actions there was last a world to name, or a companion just won."""
    for place, state in reversed(list(enumerate(states))):
        has_won_companion = state.phase == "facing" and state.companion is None
        if state.world and (thing == "world" or has_won_companion):
            return place
    raise InvalidArgument(f"there is no {thing} to name yet")


def place_name(visit: int, rules: Rules) -> str:
    """Name a visit, as the keys of its pieces of writing begin."""
    return "final" if visit == rules.visits else f"world {visit + 1}"


def _without_draft(record: StarMakerRecord, visit: int, what: str) -> StarMakerRecord:
    label = f"{DRAFT}{place_name(visit, record.state.rules)} {what}"
    return record.with_notes(note for note in record.notes if note.label != label)


def pack_of(record: StarMakerRecord) -> Pack:
    """Return the edition of our prose that a record was written with, to pass to `scene`.

    Our questions have changed between releases, and a player's answers make sense only beside the
    questions that they were asked. So a save with writing in it names its edition. One from
    release 0.1.0 names no edition, and gets the first. A save with no notes gets the newest.

    Raises:
        InvalidArgument: If the record was played by the `cardrites` command with a pack of your
            own. Use `load_pack` to read that pack.
        FormatError: If the record names an edition that is newer than this release.
    """
    if mark := pack_mark(as_record(record).notes):
        raise InvalidArgument(
            f"this was written with the pack {quoted(mark.path)}: pass it as pack"
        )
    return Pack(PACK_READER.edition(_edition(record)))


def with_edition_noted(record: StarMakerRecord) -> StarMakerRecord:
    """Make a record name its edition."""
    return record._with_mark(str(_edition(record)))


def _edition(record: StarMakerRecord) -> int:
    named = record._mark
    if named is None:  # The record has never been saved.
        return EDITION
    if not named:
        # Its save names no edition. Any notes were written with release 0.1.0, which named none.
        return 1 if record.notes else EDITION
    known = [str(edition) for edition in range(1, EDITION + 1)]
    if named.strip() not in known:
        unknown = f"this journal is of edition {quoted(named)} of the prose"
        raise FormatError(f"{unknown}, which is not known here: upgrade to open it")
    return int(named)


def open_questions(record: StarMakerRecord) -> tuple[int, ...]:
    """List the numbers, from 1 to 5, of the questions that have no written answer on this visit."""
    states = list(as_record(record).replay())
    here = (note for note in record.notes if states[note.after].visit == record.state.visit)
    answered = {question_of(note) for note in here}
    return tuple(number for number in _QUESTION_LABELS.values() if number not in answered)


def fate_is_due(record: StarMakerRecord) -> bool:
    """Say whether a world has just been left, and its fate is neither told nor skipped."""
    if record.actions[-1:] != (DEPART,) or record.undo().state.final is not None:
        return False
    left = record.state.visit - 1
    states = list(record.replay())
    told = [fated_visit(states[note.after]) for note in record.notes if note.label == FATE]
    return left not in told


def as_record(record: StarMakerRecord) -> StarMakerRecord:
    """Check that a record is of Star Maker."""
    as_instance(as_instance(record, Record, "the record").state, State, "the record's state")
    return record


def question_of(note: Note) -> int | None:
    """Return the number of the question that a note answers, if any."""
    return _QUESTION_LABELS.get(" ".join(note.label.casefold().split()))


def fated_visit(state: State) -> int:
    """Return the visit whose fate would be told in this state: the last one that was faced."""
    if state.phase == "answering" or state.outcome == HOMECOMING:
        return state.visit - 1
    return state.visit
