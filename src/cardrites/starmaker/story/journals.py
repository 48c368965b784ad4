"""A journal is a record whose notes are the player's answers and the worlds' fates."""

from collections.abc import Iterator
from itertools import groupby
from typing import final

import attrs

from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.validation import as_bool
from cardrites.core.wording import spaced
from cardrites.display.book import Block, as_html, as_markdown
from cardrites.display.pictures import CardFace
from cardrites.packs.entries import Entries
from cardrites.starmaker.engine.api import step
from cardrites.starmaker.model import events
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import view
from cardrites.starmaker.story.pack import Pack, entries_of
from cardrites.starmaker.story.pieces import drafted_piece
from cardrites.starmaker.story.real_cards import shows_a_stand_in_world
from cardrites.starmaker.story.scenes import Scene, caption, scene
from cardrites.starmaker.story.writing import (
    FATE,
    NAMES,
    TITLE_PAGE,
    StarMakerRecord,
    as_record,
    fated_visit,
    pack_of,
    question_of,
)


@final
@attrs.frozen
class Chapter:
    """The part of a journal that tells of one visit, or of the Final.

    Attributes:
        scene: The scene as it stood at the last moment of the visit.
        answers: A pair of the question and the answer, for each answer that has any text.
        results: A sentence for each challenge that was won or lost.
        departed: Whether the player has left. Until then, the scene's `fate` and `parting` may
            still change.
        fate: What the player wrote about the world's fate.
        notes: The player's other notes.
        title: The heading, with any names that the player gave to the world and its Companion.
    """

    scene: Scene
    answers: tuple[tuple[str, str], ...]
    results: tuple[str, ...]
    departed: bool
    fate: str
    notes: tuple[str, ...]
    title: str = ""


@final
@attrs.frozen(repr=False)
class Journal:
    """A journey as a book. Get one from `journal`.

    A journal holds only what the player has seen, so it gives away no hidden card.

    Attributes:
        chapters: A chapter for each visit so far, and one for the Final if it was reached.
        ending: The closing scene, or `None` if the journey is not over.
        title: The title that the player gave, or else the pack's title.
        author: The author that the player gave. Otherwise empty.
        dates: The dates that the player gave. Otherwise empty.
    """

    chapters: tuple[Chapter, ...]
    ending: Scene | None
    _pack: Pack
    title: str
    author: str
    dates: str

    def markdown(self, *, keep_markdown: bool = False) -> str:
        """Write the journal as Markdown.

        Args:
            keep_markdown: Whether marks such as `*` in the player's writing act as Markdown. By
                default they are escaped, so that the writing appears just as it was typed.
        """
        return as_markdown(self._blocks(), as_bool(keep_markdown, "keep_markdown"))

    def html(self) -> str:
        """Write the journal as one HTML page that needs no other file, and prints on A5 paper."""
        return as_html(list(self._blocks()))

    def _blocks(self) -> Iterator[Block]:
        prose, words = entries_of(self._pack), _later_words(self._pack)
        yield Block("title", self.title)
        author = self.author and words.text("words.by", author=self.author)
        yield from (Block("byline", line) for line in (author, self.dates) if line)
        yield Block("contents", words.text("words.contents"))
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


def journal(record: StarMakerRecord, pack: Pack | None = None) -> Journal:
    """Make a book of a journey's scenes and the player's writing. The game need not be over.

    Args:
        record: A record of Star Maker.
        pack: The prose to use. Leave it out to use `pack_of(record)`, which is the edition of our
            prose that the record was written with.

    Raises:
        InvalidArgument: If the record was played by the `cardrites` command with a pack of your
            own, and you don't pass that pack.
    """
    states = list(as_record(record).replay())
    pack = pack_of(record) if pack is None else pack
    front = {n.label: n.text.strip() for n in record.notes if n.label in TITLE_PAGE}
    last_visit = max((s.visit for s in states if s.outcome is None), default=states[0].visit)
    notes: dict[int, list[Note]] = {}
    for note in record.notes:
        at = states[note.after]
        visit = fated_visit(at) if note.label.casefold() == FATE else at.visit
        if drafted := drafted_piece(note, at.rules):
            visit = drafted.visit or 0
            # What was written of a visit that has been undone is printed as a note.
            note = attrs.evolve(note, label=drafted.label if visit <= last_visit else "")
        if note.text.strip() and not is_bookkeeping(note) and note.label not in front:
            notes.setdefault(max(states[0].visit, min(visit, last_visit)), []).append(note)
    chapters = []
    steps = zip(states, [*record.actions, None], strict=True)
    for visit, group in groupby(steps, key=lambda pair: pair[0].visit):
        live = [(state, action) for state, action in group if state.outcome is None]
        if live:
            chapters.append(_chapter(live, notes.get(visit, []), pack))
    if shows_a_stand_in_world(record):
        unnamed = attrs.evolve(chapters[-1].scene, prompts=())
        chapters[-1] = attrs.evolve(chapters[-1], scene=unnamed)
    ending = scene(view(record.state), pack) if record.state.outcome else None
    title = front.get("title") or entries_of(pack).text("title")
    return Journal(
        tuple(chapters), ending, pack, title, front.get("author", ""), front.get("dates", "")
    )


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
    names, words, title = (
        {n.label: spaced(n.text.split()) for n in notes if n.label in NAMES},
        _later_words(pack),
        last.title,
    )
    if "world" in names:
        title = words.text("words.named_world", number=steps[0][0].visit + 1, name=names["world"])
    if "companion" in names:
        title = words.text("words.with_companion", title=title, companion=names["companion"])
    return Chapter(
        last,
        tuple((last.questions[number - 1], n.text) for n in notes if (number := question_of(n))),
        tuple(results),
        any(isinstance(event, events.Departed) for event in happened),
        "\n\n".join(fates),
        tuple(
            n.text
            for n in notes
            if not question_of(n) and n.label.casefold() != FATE and n.label not in NAMES
        ),
        title,
    )


def _later_words(pack: Pack | None) -> Entries:
    """The first edition has no words for a table of contents or for names, and so borrows ours."""
    return entries_of(pack if entries_of(pack).edition > 1 else None)


def _chapter_blocks(chapter: Chapter) -> Iterator[Block]:
    at = chapter.scene
    yield Block("heading", chapter.title)
    yield from (Block("prose", passage) for passage in at.passages)
    for prompt in at.prompts:
        yield Block("prompt", str(prompt), CardFace(prompt.card), caption(prompt))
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
