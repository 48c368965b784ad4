"""The prose that a journey is played with, and the question that each piece answers."""

from collections.abc import Mapping

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.records.notes import Piece
from cardrites.core.records.papers import PackMark, Papers
from cardrites.core.records.record import facts_of, papers_of, with_facts, with_papers
from cardrites.core.validation import as_instance
from cardrites.core.wording import quoted
from cardrites.packs.entries import EDITION, theme_of
from cardrites.packs.marks import mark_of
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import view
from cardrites.starmaker.story.keys import FATE, Slot, slot_named
from cardrites.starmaker.story.pack import PACK_READER, Pack
from cardrites.starmaker.story.records import StarMakerRecord, as_record
from cardrites.starmaker.story.scenes import scene


def pack_of(record: StarMakerRecord) -> Pack:
    """Return the edition of our prose that a record was written with, to pass to `scene`.

    Our questions have changed between releases, so a journey goes on in the edition that it began
    in. A journal from release 0.1.0 gets the first. A save with no writing gets the newest.

    Raises:
        InvalidArgument: If the record was played with a pack of your own. Use `load_pack` to read
            that pack.
        FormatError: If the record names an edition that is newer than this release.
    """
    if noted := facts_of(as_record(record)).pack:
        raise _missing(noted.path)
    return _our_prose(record)


def with_edition_noted(record: StarMakerRecord) -> StarMakerRecord:
    """Make a record name its edition."""
    return with_facts(record, attrs.evolve(facts_of(record), edition=str(_edition(record))))


def opened_with(record: StarMakerRecord, pack: Pack | None) -> tuple[StarMakerRecord, Pack]:
    """Return a record whose answers have all the questions that can be told, and its prose."""
    prose = _our_prose(record) if pack is None else as_instance(pack, Pack, "the pack")
    papers, states, entries = papers_of(record), last_states(record), []
    given = mark_of(pack)
    for entry in papers.entries:
        slot = slot_named(entry.key, record.state.rules) if isinstance(entry, Piece) else None
        if isinstance(entry, Piece) and slot is not None and slot.kind in ("question", FATE):
            question = _own_question(entry, slot, papers.facts.pack, given)
            if question is None:
                question = asked(slot, states, prose)
            question = question.removeprefix(theme_of(prose).say(slot.place(record.state.rules)))
            entry = attrs.evolve(entry, question=question)
        entries.append(entry)
    return with_papers(record, Papers.of(papers.facts, entries)), prose


def last_states(record: StarMakerRecord) -> dict[int, State]:
    """Return the last state of each visit so far."""
    return {state.visit: state for state in record.replay() if state.outcome is None}


def asked(slot: Slot, states: Mapping[int, State], prose: Pack) -> str:
    """Return the question of an answer or a fate, or nothing if the journey has not come to it."""
    if slot.visit not in states:
        return ""
    here = scene(view(states[slot.visit]), prose)
    return here.fate if slot.kind == FATE else here.questions[slot.number - 1]


def _own_question(
    piece: Piece, slot: Slot, noted: PackMark | None, given: PackMark | None
) -> str | None:
    """Return the question that a piece must keep, or `None` if it takes the present prose's.

    A piece lacks its question if it comes from an older format, or from a call that had no pack.
    If the record names no pack either, then a pack that it is opened with is taken to be its own.
    """
    if not piece.text.strip():
        return piece.question
    question = piece.question
    if not question and noted is not None:
        if given is None:
            raise _missing(noted.path)
        question = _stand_in(slot, noted.questions)
    if given is not None and question in ("", _stand_in(slot, given.questions)):
        return None
    return question


def _stand_in(slot: Slot, digest: str) -> str:
    """Name a question of a pack that is not at hand, so that the pack can still supply it."""
    what = "The fate" if slot.kind == FATE else f"Question {slot.number}"
    return f"{what}, as an earlier pack ({digest}) asked it"


def _missing(path: str) -> InvalidArgument:
    return InvalidArgument(f"this was written with the pack {quoted(path)}: pass it as pack")


def _our_prose(record: StarMakerRecord) -> Pack:
    return Pack(PACK_READER.edition(_edition(record)))


def _edition(record: StarMakerRecord) -> int:
    facts = facts_of(record)
    if not facts.edition:
        # Only release 0.1.0 saved its seats and named no edition.
        return EDITION if facts.seats is None else 1
    known = [str(edition) for edition in range(1, EDITION + 1)]
    if facts.edition.strip() not in known:
        unknown = f"this journal is of edition {quoted(facts.edition)} of the prose"
        raise FormatError(f"{unknown}, which is not known here: upgrade to open it")
    return int(facts.edition)
