"""A journey as a book: its scenes, with the player's answers and the worlds' fates."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias, final

import attrs

from cardrites.core.records.notes import Piece
from cardrites.core.records.papers import Entry
from cardrites.core.records.record import papers_of
from cardrites.core.wording import listed, spaced
from cardrites.display.book import Block
from cardrites.display.pictures import CardFace
from cardrites.french import Card
from cardrites.packs.entries import Entries
from cardrites.packs.themes import Theme
from cardrites.pages import Book
from cardrites.pages.theming import themed_face
from cardrites.starmaker.engine.api import step
from cardrites.starmaker.model import events
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import view
from cardrites.starmaker.story.keys import FATE, TITLE_PAGE, Slot, has_won_companion, slot_named
from cardrites.starmaker.story.pack import PACK_READER, Pack, entries_of
from cardrites.starmaker.story.questions import opened_with
from cardrites.starmaker.story.real_cards import shows_a_stand_in_world
from cardrites.starmaker.story.records import StarMakerRecord, as_record
from cardrites.starmaker.story.scenes import Scene, caption, scene

_Written: TypeAlias = tuple[Slot, Entry]
_Step: TypeAlias = tuple[State, Action | None]
"""A state, and the action that was taken in it, if one has been."""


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
class Journal(Book):
    """A `pages.Book` that also gives its chapters as data. Get one from `journal`.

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
    author: str
    dates: str

    def __repr__(self) -> str:
        return f"<starmaker.Journal: {len(self.chapters)} chapters>"


def journal(record: StarMakerRecord, pack: Pack | None = None) -> Journal:
    """Make a book of a journey's scenes and the player's writing. The game need not be over.

    Args:
        record: A record of Star Maker.
        pack: The prose to use. Leave it out to use `pack_of(record)`, which is the edition of our
            prose that the record was written with. An answer that has kept its question stays
            under that question in any prose.

    Raises:
        InvalidArgument: If only a pack of your own can say what the player was asked, and you
            don't pass that pack.

    Examples:
        >>> from cardrites import bots, play_out, starmaker
        >>> book = starmaker.journal(play_out(starmaker.Game(), bots.random, seed=7))
        >>> print(book.markdown())
        # Star Maker
        ...
    """
    record, pack = opened_with(as_record(record), pack)
    states = list(record.replay())
    title_page = {piece.key: piece.text.strip() for piece in record.pieces}
    written = _written_by_visit(record, states)
    steps: dict[int, list[_Step]] = {}
    for state, action in zip(states, [*record.actions, None], strict=True):
        if state.outcome is None:
            steps.setdefault(state.visit, []).append((state, action))
    chapters = [_chapter(steps[visit], written.get(visit, []), pack) for visit in steps]
    if shows_a_stand_in_world(record):
        unnamed = attrs.evolve(chapters[-1].scene, prompts=())
        chapters[-1] = attrs.evolve(chapters[-1], scene=unnamed)
    prose = entries_of(pack)
    title = title_page.get("title") or prose.text("title")
    author, dates = title_page.get("author", ""), title_page.get("dates", "")
    ending = scene(view(record.state), pack) if record.state.outcome else None
    blocks = _blocks(chapters, ending, author, dates, prose)
    return Journal(title, blocks, tuple(chapters), ending, author, dates)


def _written_by_visit(record: StarMakerRecord, states: list[State]) -> dict[int, list[_Written]]:
    """Sort what the chapters print by the visit whose chapter prints it."""
    first_visit = states[0].visit
    last_visit = max((state.visit for state in states if not state.outcome), default=first_visit)
    by_visit: dict[int, list[_Written]] = {}
    for entry in papers_of(record).entries:
        key = entry.key if isinstance(entry, Piece) else ""
        if not entry.text.strip() or key in TITLE_PAGE:
            continue
        slot = slot_named(key, record.state.rules) or Slot(states[entry.after].visit, "note")
        if slot.visit > last_visit:  # An undo has taken back its visit.
            is_answer = slot.kind in ("question", FATE) and entry.question
            slot = Slot(last_visit, "question" if is_answer else "note")
        by_visit.setdefault(max(first_visit, slot.visit), []).append((slot, entry))
    return by_visit


def _chapter(steps: list[_Step], written: list[_Written], pack: Pack) -> Chapter:
    prose = entries_of(pack)
    last_state, _ = steps[-1]
    last_view = view(last_state)
    last_scene = scene(last_view, pack)
    happened: list[events.Event] = []
    for state, action in steps:
        if action is not None:
            _, caused = step(state, action)
            happened += caused
    answers, fates, others = [], [], []
    names: dict[str, str] = {}
    for slot, entry in written:
        if slot.kind == "question":
            answers.append((entry.question or last_scene.questions[slot.number - 1], entry.text))
        elif slot.kind == FATE:
            fates.append(entry.text)
            last_scene = attrs.evolve(last_scene, fate=entry.question or last_scene.fate)
        elif slot.kind == "note" or (slot.kind == "companion" and not has_won_companion(last_view)):
            others.append(entry.text)
        else:
            names[slot.kind] = spaced(entry.text.split())
    return Chapter(
        scene=last_scene,
        answers=tuple(answers),
        results=tuple(_results(happened, prose)),
        departed=any(isinstance(event, events.Departed) for event in happened),
        fate="\n\n".join(fates),
        notes=tuple(others),
        title=named_title(last_scene.title, last_state.visit, names, prose),
    )


def _results(happened: list[events.Event], prose: Entries) -> Iterator[str]:
    for event in happened:
        if isinstance(event, events.Won):
            key, payment = "words.won", _called(event.payment.cards, prose)
        elif isinstance(event, events.Lost):
            key, payment = "words.lost", ""
        else:
            continue
        challenge = prose.text(f"words.{event.challenge}")
        yield prose.text(
            key, challenge=challenge, card=_called([event.card], prose), payment=payment
        )


def _called(cards: Sequence[Card], prose: Entries) -> str:
    """Write cards in their notation, or in words if the pack has renamed any."""
    titles = [prose.theme.title_of(card) for card in cards]
    if not any(titles):
        return spaced(cards)
    return listed(title or card.name for title, card in zip(titles, cards, strict=True))


def named_title(title: str, visit: int, names: Mapping[str, str], prose: Entries) -> str:
    """Put the names that the player gave into a scene's title."""
    words = PACK_READER.with_later_words(prose)
    if "name" in names:
        title = words.text("words.named_world", number=visit + 1, name=names["name"])
    if "companion" in names:
        title = words.text("words.with_companion", title=title, companion=names["companion"])
    return title


def _blocks(
    chapters: list[Chapter], ending: Scene | None, author: str, dates: str, prose: Entries
) -> Iterator[Block]:
    words = PACK_READER.with_later_words(prose)
    if author:
        yield Block("byline", words.text("words.by", author=author))
    if dates:
        yield Block("byline", dates)
    yield Block("contents", words.text("words.contents"))
    for chapter in chapters:
        if chapter.scene.prologue:
            yield Block("heading", prose.text("words.prologue"))
            yield Block("prose", chapter.scene.prologue)
        yield from _chapter_blocks(chapter, prose.theme)
    if ending is None:
        yield Block("aside", prose.text("words.unfinished"))
    else:
        yield Block("heading", ending.title)
        yield from (Block("prose", passage) for passage in ending.passages)
    yield Block("colophon", prose.text("words.credit"))


def _chapter_blocks(chapter: Chapter, theme: Theme) -> Iterator[Block]:
    yield Block("heading", chapter.title)
    yield from (Block("prose", passage) for passage in chapter.scene.passages)
    for prompt in chapter.scene.prompts:
        yield Block(
            "prompt", str(prompt), themed_face(theme, CardFace(prompt.card)), caption(prompt)
        )
    for question, answer in chapter.answers:
        yield Block("question", question)
        yield Block("answer", answer)
    yield from (Block("answer", note) for note in chapter.notes)
    if chapter.results:
        yield Block("aside", " ".join(chapter.results))
    if chapter.scene.fate and (chapter.departed or chapter.fate):
        yield Block("question", chapter.scene.fate)
    if chapter.fate:
        yield Block("answer", chapter.fate)
    if chapter.scene.parting and chapter.departed:
        yield Block("prose", chapter.scene.parting)
