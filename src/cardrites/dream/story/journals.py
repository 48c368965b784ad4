"""A dreamer's question and response, and the reading between them as a short book."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, get_args

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.events import Names
from cardrites.core.records.notes import Piece
from cardrites.core.records.record import Record, papers_of, with_piece
from cardrites.core.validation import as_instance, as_int, one_of
from cardrites.display.book import Block
from cardrites.display.pictures import CardFace
from cardrites.dream.model.actions import Action
from cardrites.dream.model.state import State
from cardrites.dream.model.views import View, view
from cardrites.dream.story.pack import PACK_READER, Pack, entries_of
from cardrites.dream.story.readings import as_prose, reading
from cardrites.pages import Book, Card, Field, Prose
from cardrites.pages.theming import themed_face

DreamRecord: TypeAlias = Record[State, Action, View]
EntryName: TypeAlias = Literal["question", "response"]

ASKED = {"question": "What would you ask of the dream?", "response": "What do you make of it?"}


def write_entry(record: DreamRecord, entry: EntryName, text: str, seat: int = 0) -> DreamRecord:
    """Return the record with something that a player has written for their journal.

    The text replaces whatever the same seat wrote for the same entry before.

    Args:
        record: A record of Dream.
        entry: `"question"` for the question that the player brings to the game, or `"response"`
            for what they make of their reading once the game is over.
        text: What the player wrote.
        seat: The player's seat.

    Raises:
        InvalidArgument: If there is no such entry or seat, or a response is written before the
            game is over.
    """
    entry = one_of(entry, get_args(EntryName), "an entry of a dream")
    seat = as_int(seat, "seat", 0, len(_state(record).seats) - 1)
    if entry == "response" and record.state.outcome is None:
        raise InvalidArgument("a response is written when the game is over, and this game is not")
    after = len(record.actions) if entry == "response" else 0
    return with_piece(record, Piece(seat, entry, text, ASKED[entry], after=after))


Journal = Book
"""Another name for `pages.Book`."""


def journal(
    record: DreamRecord,
    pack: Pack | None = None,
    names: Sequence[str] | Mapping[int, str] | None = None,
) -> Book:
    """Make a book of a finished game's readings, with what the players wrote.

    Args:
        record: A record of a finished game of Dream.
        pack: Your own prose, from `load_pack`. Leave it out to use ours.
        names: A name for each seat. To put only some of the seats in the book, give a mapping
            from those seats to their names, such as `{1: "Ada"}`.

    Raises:
        InvalidArgument: If the game is not over, or the names don't fit its seats.
    """
    players = len(_state(record).seats)
    if not isinstance(names, Mapping):
        called = Names(names)
        names = {seat: called[seat] for seat in range(players)}
    theme = entries_of(pack).theme
    words = PACK_READER.with_later_words(entries_of(pack))

    def written(entry: EntryName, seat: int) -> Field:
        piece = papers_of(record).pieces.get((seat, entry))
        return Field(entry, words.text(f"words.{entry}"), text=piece.text if piece else "")

    parts: list[Prose | Field | Block] = []
    for seat, name in names.items():
        its_reading = reading(view(record.state, None), seat, pack)
        parts.append(Prose(heading=words.text("words.reading", name=name)))
        parts.append(written("question", seat))
        parts += as_prose(its_reading, pack, lambda card: Card(themed_face(theme, CardFace(card))))
        parts.append(written("response", seat))
    parts.append(Block("colophon", words.text("words.credit")))
    return Book(words.text("words.title"), parts)


def _state(record: DreamRecord) -> State:
    return as_instance(as_instance(record, Record, "the record").state, State, "the record's state")
