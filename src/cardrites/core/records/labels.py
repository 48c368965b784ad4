"""Labels, which are how a record's text spells its pieces and its facts as notes.

Only this module reads or writes one. It hands Star Maker's labels of formats 1 and 2 to that game.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

import attrs

from cardrites.core.game.bases import HasOldLabels
from cardrites.core.game.protocols import GameState
from cardrites.core.records.notes import Note, Piece, joined
from cardrites.core.records.papers import Entry, Facts, PackMark, Papers

# Each is the rest of a label that begins "cardrites ". They are written in this order.
_FACTS = ("edition", "seats", "table", "pack", "typed cards", "real cards", "unfinished")
_FACT_LABELS = {f"cardrites {name}": name for name in _FACTS}
_SEAT = "0|[1-9][0-9]{0,8}"
_PIECE = re.compile(rf"(?:seat ({_SEAT})|given by seat ({_SEAT}):) (.*)", re.DOTALL)
_UNFINISHED = re.compile(rf"({_SEAT}) (.*)", re.DOTALL)
_RETYPED_WRITER = re.compile(r"\A(?:seat\s+[0-9]+|given\s+by\s+seat\s+[0-9]+:)\s+", re.IGNORECASE)


def tidied(label: str) -> str:
    """Mend the case and the spaces of one of our labels that a person has retyped.

    As a plain note, a piece would be shown to every seat.
    """
    if (words := " ".join(label.casefold().split())) in _FACT_LABELS:
        return words
    return _RETYPED_WRITER.sub(lambda writer: " ".join(writer[0].casefold().split()) + " ", label)


def seat_named(label: str) -> int | None:
    """Return the seat that a plain note's label begins with. An old save's are never tidied."""
    found = _PIECE.fullmatch(tidied(label))
    return int(found[1] or found[2]) if found else None


def is_plain(note: Note, state: GameState, seats: int) -> bool:
    """Say whether a note is just a note, and spells no piece or fact."""
    return note.label not in _FACT_LABELS and isinstance(_entry(note, state, seats), Note)


def read(
    notes: Iterable[Note], states: Sequence[GameState], seats: int, *, is_old: bool = False
) -> Papers:
    """Find what some notes spell.

    Args:
        notes: The notes.
        states: The state at each place where a note may stand.
        seats: How many seats the game has.
        is_old: Whether the notes were saved in format 1 or 2.
    """
    texts: dict[str, str] = {}
    entries: list[Entry] = []
    for note in sorted(notes, key=lambda note: note.after):
        if note.label in _FACT_LABELS:
            texts[_FACT_LABELS[note.label]] = note.text
        else:
            entries.append(_entry(note, states[note.after], seats))
    papers = Papers.of(_facts(texts), _given_once(entries))
    if not is_old:
        return papers
    papers = Papers.of(_with_old_unfinished(papers, texts.get("unfinished")), papers.entries)
    if isinstance(states[0], HasOldLabels):
        papers = states[0]._old_labels().of_old_save(papers, states)
    return papers


def spelled(papers: Papers) -> Iterator[Note]:
    """Yield the notes that `read` takes back."""
    texts = _texts(papers.facts)
    for label, name in _FACT_LABELS.items():
        if (text := texts[name]) is not None:
            yield Note(0, text, label)
    yield from map(_note, papers.entries)


def as_notes(papers: Papers, states: Sequence[GameState]) -> Iterator[Note]:
    """Yield the notes that a record lists, which are those of its text but for two things.

    The edition is left out, and Star Maker's pieces have their short labels.
    """
    yield from spelled(Papers(attrs.evolve(papers.facts, edition=None)))
    for entry in papers.entries:
        state, short = states[entry.after], None
        if isinstance(entry, Piece) and isinstance(state, HasOldLabels):
            short = state._old_labels().note_of(entry, state)
        yield short or _note(entry)


def needs_format_3(papers: Papers, state: GameState) -> bool:
    """Say whether an older format could not hold these papers, or would be read otherwise."""
    if isinstance(state, HasOldLabels):
        return bool(papers.entries)
    return any(isinstance(entry, Piece) or entry.question for entry in papers.entries)


def _note(entry: Entry) -> Note:
    if isinstance(entry, Note):
        return entry
    writer = f"given by seat {entry.seat}:" if entry.given else f"seat {entry.seat}"
    return Note(entry.after, entry.text, f"{writer} {entry.key}", question=entry.question)


def _entry(note: Note, state: GameState, seats: int) -> Entry:
    if found := _PIECE.fullmatch(note.label):
        writer, giver, key = found.groups()
        if (seat := int(writer or giver)) < seats:
            return Piece(seat, key, note.text, note.question, giver is not None, note.after)
    if isinstance(state, HasOldLabels):
        entry: Entry = state._old_labels().entry_in(note, state)
        return entry
    return note


def _given_once(entries: Iterable[Entry]) -> list[Entry]:
    """Join the texts of a piece that was handed in twice, as a fate can be."""
    kept: list[Entry] = []
    firsts: dict[tuple[int, str], tuple[int, Piece, list[str]]] = {}
    for entry in entries:
        if isinstance(entry, Piece) and entry.given:
            _, _, texts = firsts.setdefault((entry.seat, entry.key), (len(kept), entry, []))
            texts.append(entry.text)
            if len(texts) > 1:
                continue
        kept.append(entry)
    for index, piece, texts in firsts.values():
        if len(texts) > 1:
            kept[index] = attrs.evolve(piece, text=joined(*texts))
    return kept


def _facts(texts: dict[str, str]) -> Facts:
    unfinished = _UNFINISHED.fullmatch(texts.get("unfinished", ""))
    return Facts(
        edition=texts.get("edition"),
        seats=texts.get("seats"),
        table=texts.get("table"),
        pack=_pack_mark(texts["pack"]) if "pack" in texts else None,
        typed_cards=texts.get("typed cards"),
        real_cards="real cards" in texts,
        unfinished=(int(unfinished[1]), unfinished[2]) if unfinished else None,
    )


def _texts(facts: Facts) -> dict[str, str | None]:
    return {
        "edition": facts.edition,
        "seats": facts.seats,
        "table": facts.table,
        "pack": None if facts.pack is None else _pack_text(facts.pack),
        "typed cards": facts.typed_cards,
        "real cards": "yes" if facts.real_cards else None,
        "unfinished": None if facts.unfinished is None else "{} {}".format(*facts.unfinished),
    }


def _pack_mark(text: str) -> PackMark:
    path, _, digests = text.partition("\nquestions ")
    questions, _, prose = digests.partition("\nprose ")
    return PackMark(path, questions.strip(), prose.strip())


def _pack_text(mark: PackMark) -> str:
    text = f"{mark.path}\nquestions {mark.questions}"
    return f"{text}\nprose {mark.prose}" if mark.prose else text


def _with_old_unfinished(papers: Papers, text: str | None) -> Facts:
    """Release 0.2.0 marked the last piece, and 0.3.0 could leave its mark on a finished one."""
    facts, pieces = papers.facts, papers.pieces
    if text == "" and pieces:
        return attrs.evolve(facts, unfinished=list(pieces)[-1])
    if facts.unfinished in pieces and pieces[facts.unfinished].given:
        return attrs.evolve(facts, unfinished=None)
    return facts
