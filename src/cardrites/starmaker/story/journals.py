"""A journal is a record whose notes are the player's answers and the worlds' fates."""

from collections.abc import Iterator
from itertools import groupby
from typing import TypeAlias, final

import attrs

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.records.record import Record
from cardrites.core.validation import instance, whole
from cardrites.core.wording import quoted
from cardrites.display.book import Block, as_html, as_markdown
from cardrites.packs.marks import pack_mark
from cardrites.starmaker.engine.api import step
from cardrites.starmaker.engine.transitions import HOMECOMING
from cardrites.starmaker.model import events
from cardrites.starmaker.model.actions import ANSWER, DEPART, Action
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View, view
from cardrites.starmaker.story.pack import Pack, entries_of
from cardrites.starmaker.story.scenes import Scene, scene

Journey: TypeAlias = Record[State, Action, View]

FATE = "fate"
_QUESTION_LABELS = {f"question {number}": number for number in range(1, QUESTIONS + 1)}


def write_answer(record: Journey, question: int, text: str) -> Journey:
    """Answer one of the scene's questions, numbered 1 to 5: take `answer`, and note the text.

    Raises:
        IllegalAction: If no answer can be given now, or this question has had one on this visit.
    """
    number = whole(question, "the question", 1, QUESTIONS)
    answered = as_journey(record).apply(ANSWER)
    if number not in open_questions(record):
        raise IllegalAction("already_answered", f"question {number} is already answered")
    return answered.note(text, f"question {number}")


def write_fate(record: Journey, text: str) -> Journey:
    """Note the fate of the world whose challenges were last turned up, before or after leaving."""
    if _fated_visit(as_journey(record).state) < 0:
        raise InvalidArgument("no world has a fate yet: face its challenges first")
    return record.note(text, FATE)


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
    return not any(n.label == FATE and _fated_visit(states[n.after]) == left for n in record.notes)


def writing_in(record: Journey) -> list[tuple[str, Note]]:
    """List the player's pieces of writing, first to last, each with what it is."""
    states, pieces = list(record.replay()), []
    for note in record.notes:
        if not is_bookkeeping(note):
            state = states[note.after]
            visit = _fated_visit(state) if note.label.casefold() == FATE else state.visit
            where = "The Final" if visit == state.rules.visits else f"World {visit + 1}"
            pieces.append((f"{where}, {note.label or 'note'}", note))
    return pieces


def rewritten(record: Journey, piece: int, text: str) -> Journey:
    """Replace the text of one of the pieces that `writing_in` lists, counted from 1."""
    places = [at for at, note in enumerate(record.notes) if not is_bookkeeping(note)]
    if not places:
        raise InvalidArgument("nothing has been written yet")
    notes, at = list(record.notes), places[whole(piece, "the piece", 1, len(places)) - 1]
    notes[at] = attrs.evolve(notes[at], text=text)
    return record.with_notes(notes)


@final
@attrs.frozen
class Chapter:
    """One visit of a journal, or the Final.

    Attributes:
        scene: The scene as it last stood.
        answers: Each answer that has text, after its question.
        results: A line for each challenge that was won or lost.
        departed: Whether the traveller has left, which settles the scene's `fate` and `parting`.
        fate: What the player told of the world's fate.
        notes: The player's other notes.
    """

    scene: Scene
    answers: tuple[tuple[str, str], ...]
    results: tuple[str, ...]
    departed: bool
    fate: str
    notes: tuple[str, ...]


@final
@attrs.frozen(repr=False)
class Journal:
    """A journey as a book. It holds only what the player has seen, so it is safe to share.

    Attributes:
        chapters: One for each visit so far, and one for the Final.
        ending: The closing scene, or `None` if the journey is not over.
    """

    chapters: tuple[Chapter, ...]
    ending: Scene | None
    _pack: Pack | None

    def markdown(self) -> str:
        """Write the journal as Markdown, in which the player's text stays text."""
        return as_markdown(self._blocks())

    def html(self) -> str:
        """Write the journal as one self-contained page, in which the player's text stays text."""
        return as_html(list(self._blocks()))

    def _blocks(self) -> Iterator[Block]:
        prose = entries_of(self._pack)
        yield Block("title", prose.text("title"))
        for chapter in self.chapters:
            if chapter.scene.prologue:
                yield Block("heading", prose.text("words.prologue"))
                yield Block("prose", chapter.scene.prologue)
            yield from _chapter_blocks(chapter)
        if self.ending is None:
            yield Block("aside", prose.text("words.unfinished"))
        else:
            yield Block("heading", self.ending.title)
            yield from (Block("prose", passage) for passage in self.ending.passages)
        yield Block("colophon", prose.text("words.credit"))

    def _repr_markdown_(self) -> str:
        return self.markdown()

    def __repr__(self) -> str:
        return f"<starmaker.Journal: {len(self.chapters)} chapters>"


def journal(record: Journey, pack: Pack | None = None) -> Journal:
    """Gather a record's scenes and notes into a journal.

    Raises:
        InvalidArgument: If the command played this record with a pack, and none is given.
    """
    states = list(as_journey(record).replay())
    if pack is None and (mark := pack_mark(record.notes)):
        raise InvalidArgument(
            f"this was written with the pack {quoted(mark.path)}: pass it as pack"
        )
    last_visit = max((s.visit for s in states if s.outcome is None), default=states[0].visit)
    notes: dict[int, list[Note]] = {}
    for note in record.notes:
        at = states[note.after]
        visit = _fated_visit(at) if note.label.casefold() == FATE else at.visit
        if note.text.strip() and not is_bookkeeping(note):
            notes.setdefault(max(states[0].visit, min(visit, last_visit)), []).append(note)
    chapters = []
    steps = zip(states, [*record.actions, None], strict=True)
    for visit, group in groupby(steps, key=lambda pair: pair[0].visit):
        live = [(state, action) for state, action in group if state.outcome is None]
        if live:
            chapters.append(_chapter(live, notes.get(visit, []), pack))
    ending = scene(view(record.state), pack) if record.state.outcome else None
    return Journal(tuple(chapters), ending, pack)


def _chapter(
    steps: list[tuple[State, Action | None]], notes: list[Note], pack: Pack | None
) -> Chapter:
    prose, last = entries_of(pack), scene(view(steps[-1][0]), pack)
    happened = [event for state, action in steps if action for event in step(state, action)[1]]
    results = [
        prose.text(
            "words.won" if isinstance(event, events.Won) else "words.lost",
            challenge=prose.text(f"words.{event.challenge}"),
            card=event.card,
            payment=" ".join(map(str, event.payment.cards))
            if isinstance(event, events.Won)
            else "",
        )
        for event in happened
        if isinstance(event, events.Won | events.Lost)
    ]
    fates = [note.text for note in notes if note.label.casefold() == FATE]
    return Chapter(
        last,
        tuple((last.questions[number - 1], n.text) for n in notes if (number := question_of(n))),
        tuple(results),
        any(isinstance(event, events.Departed) for event in happened),
        "\n\n".join(fates),
        tuple(n.text for n in notes if not question_of(n) and n.label.casefold() != FATE),
    )


def _chapter_blocks(chapter: Chapter) -> Iterator[Block]:
    at = chapter.scene
    yield Block("heading", at.title)
    yield from (Block("prose", passage) for passage in at.passages)
    yield from (Block("prompt", str(prompt), prompt.card) for prompt in at.prompts)
    for question, answer in chapter.answers:
        yield Block("question", question)
        yield Block("answer", answer)
    yield from (Block("answer", note) for note in chapter.notes)
    if chapter.results:
        yield Block("aside", " ".join(chapter.results))
    if at.fate and (chapter.departed or chapter.fate):
        yield Block("question", at.fate)
    if chapter.fate:
        yield Block("answer", chapter.fate)
    if at.parting and chapter.departed:
        yield Block("prose", at.parting)


def as_journey(record: Journey) -> Journey:
    """Check that a record is of Star Maker."""
    instance(instance(record, Record, "the record").state, State, "the record's state")
    return record


def question_of(note: Note) -> int | None:
    """Return the number of the question that a note answers, if any."""
    return _QUESTION_LABELS.get(" ".join(note.label.casefold().split()))


def _fated_visit(state: State) -> int:
    return state.visit - (state.phase == "answering" or state.outcome == HOMECOMING)
