"""The places to write in a journey."""

from collections.abc import Iterator
from itertools import count

from cardrites.pages import Field, Situation
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.pack import Pack
from cardrites.starmaker.story.pieces import Piece, piece_named
from cardrites.starmaker.story.scenes import scene
from cardrites.starmaker.story.writing import FATE, TITLE_PAGE


def answer_field(view: View, number: int, question: str) -> Field:
    """Make the field for one of this visit's questions."""
    return Field(Piece(view.visit, f"question {number}").key(view.rules), question)


def journal_fields(situation: Situation[Action, View], shown: View, pack: Pack) -> Iterator[Field]:
    """Yield a minor field for each piece so far, and for each name or note that could be added.

    `shown` is the view that the page is of.
    """
    rules = shown.rules
    for entry in TITLE_PAGE:
        yield Field(entry, f"The journal's {entry}", brief=True, word=entry, minor=True)
    last_views = {view.visit: view for view in situation.views if view.outcome is None}
    visits = {visit: view for visit, view in last_views.items() if visit <= shown.visit}
    accompanied = [
        visit
        for visit, view in visits.items()
        if view.world and view.phase == "facing" and view.companion is None
    ]
    present = max(visits, default=None)
    for visit, view in visits.items():
        if view.world:
            word = "world" if visit == present or visit == rules.visits - 1 else ""
            name = Piece(visit, "name").key(rules)
            yield Field(name, f"World {visit + 1}: its name", brief=True, word=word, minor=True)
        if visit in accompanied:
            word = "companion" if visit == accompanied[-1] else ""
            name, question = Piece(visit, "companion").key(rules), "your companion's name"
            yield Field(name, f"World {visit + 1}: {question}", brief=True, word=word, minor=True)
    pieces = filter(None, (piece_named(key, rules) for key in situation.writing))
    for piece in sorted(pieces, key=_reading_order):
        if piece.visit is not None and piece.visit <= shown.visit:
            question = _question(piece, visits.get(piece.visit), pack)
            where = f"World {piece.visit + 1}" if piece.visit < rules.visits else "The end"
            yield Field(piece.key(rules), f"{where}: {question}", minor=True)
    notes = (Piece(shown.visit, f"note {number}").key(rules) for number in count(1))
    blank = next(key for key in notes if key not in situation.writing)
    yield Field(blank, "A new note", word="note", minor=True)


def _reading_order(piece: Piece) -> tuple[int, bool, bool, int, str]:
    """Sort by visit, and then the answers by number, the notes by number, and the fate."""
    is_note = piece.what.startswith("note")
    return piece.visit or 0, piece.what == FATE, is_note, len(piece.what), piece.what


def _question(piece: Piece, view: View | None, pack: Pack) -> str:
    kind, _, number = piece.what.partition(" ")
    if view is not None and kind == "question":
        return scene(view, pack).questions[int(number) - 1]
    if view is not None and kind == FATE:
        return scene(view, pack).fate or "its fate"
    return "your companion's name" if kind == "companion" else f"a {kind}"
