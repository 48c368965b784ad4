"""Adding the player's writing to a record."""

from itertools import count
from typing import Literal, TypeAlias, get_args

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.records.notes import Piece, joined
from cardrites.core.records.record import papers_of, with_piece
from cardrites.core.validation import as_instance, as_int, one_of
from cardrites.core.wording import spaced
from cardrites.packs.marks import with_pack_noted
from cardrites.starmaker.model.actions import ANSWER, DEPART
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.story.keys import FATE, TITLE_PAGE, Slot, fated_visit, has_won_companion
from cardrites.starmaker.story.pack import Pack
from cardrites.starmaker.story.questions import asked, last_states, opened_with, with_edition_noted
from cardrites.starmaker.story.records import StarMakerRecord, as_record

EntryName: TypeAlias = Literal["title", "author", "dates", "world", "companion", "note"]

ENTRIES: tuple[EntryName, ...] = get_args(EntryName)


def write_answer(
    record: StarMakerRecord, question: int, text: str, pack: Pack | None = None
) -> StarMakerRecord:
    """Return the record with one more question answered, and the answer kept for the journal.

    This takes the action `answer`, which draws a card. If a table has kept an unfinished draft of
    the same answer, the text replaces that draft.

    Args:
        record: A record of Star Maker.
        question: The question's number, from 1 to 5. Number 1 is `scene(view).questions[0]`.
        text: What the player wrote.
        pack: The prose that you gave to `scene`, so that the answer keeps the question as the
            player read it. Without it, the answer stands under that number in the journal's prose.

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
    return _given(answered, Slot(record.state.visit, "question", number), text, pack)


def write_fate(record: StarMakerRecord, text: str, pack: Pack | None = None) -> StarMakerRecord:
    """Return the record with the player's account of what became of a world.

    The account is of the world whose challenges were turned up last. You may write it before or
    after the player departs from that world. A second account of one world is added to the first,
    as a new paragraph, but an unfinished draft is replaced. `pack` is as for `write_answer`.

    Raises:
        InvalidArgument: If no world's challenges have been turned up yet.
    """
    visit = fated_visit(as_record(record).state)
    if visit < 0:
        raise InvalidArgument("no world has a fate yet: face its challenges first")
    earlier = _piece_in(record, Slot(visit, FATE))
    if earlier is not None and earlier.given:
        text = joined(earlier.text, as_instance(text, str, "a note"))
    return _given(record, Slot(visit, FATE), text, pack)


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
    entry = one_of(entry, ENTRIES, "an entry of a journal")
    record = with_edition_noted(as_record(record))
    rules, now = record.state.rules, len(record.actions)
    if entry == "note":
        pieces = papers_of(record).pieces
        keys = (Slot(record.state.visit, "note", number).key(rules) for number in count(1))
        key = next(key for key in keys if (0, key) not in pieces)
        return with_piece(record, Piece(0, key, text, after=now))
    one_line = spaced(as_instance(text, str, entry).split())
    if entry in TITLE_PAGE:
        return with_piece(record, Piece(0, entry, one_line))
    place, visit = _last_to_name(entry, record)
    key = Slot(visit, "name" if entry == "world" else entry).key(rules)
    return with_piece(record, Piece(0, key, one_line, after=place))


def open_questions(record: StarMakerRecord) -> tuple[int, ...]:
    """List the numbers, from 1 to 5, of the questions that have no written answer on this visit."""
    given = {piece.key for piece in as_record(record).pieces if piece.given}
    visit, rules = record.state.visit, record.state.rules
    numbers = range(1, QUESTIONS + 1)
    return tuple(n for n in numbers if Slot(visit, "question", n).key(rules) not in given)


def fate_is_due(record: StarMakerRecord) -> bool:
    """Say whether a world has just been left, and its fate is neither told nor skipped."""
    if record.actions[-1:] != (DEPART,) or record.undo().state.final is not None:
        return False
    fate = _piece_in(record, Slot(record.state.visit - 1, FATE))
    return fate is None or not fate.given


def _piece_in(record: StarMakerRecord, slot: Slot) -> Piece | None:
    return papers_of(record).pieces.get((0, slot.key(record.state.rules)))


def _given(record: StarMakerRecord, slot: Slot, text: str, pack: Pack | None) -> StarMakerRecord:
    """Hand in an answer or a fate. With no pack to say what was asked, a draft's question stays."""
    draft = _piece_in(record, slot)
    question = "" if draft is None else draft.question
    if pack is not None:
        record = with_pack_noted(opened_with(record, pack)[0], pack)
        question = asked(slot, last_states(record), pack)
    key, now = slot.key(record.state.rules), len(record.actions)
    return with_piece(with_edition_noted(record), Piece(0, key, text, question, True, now))


def _last_to_name(thing: str, record: StarMakerRecord) -> tuple[int, int]:
    """Find the last world, or companion just won. Give its number of actions, and its visit."""
    for place, state in reversed(list(enumerate(record.replay()))):
        if state.world and (thing == "world" or has_won_companion(state)):
            return place, state.visit
    raise InvalidArgument(f"there is no {thing} to name yet")
