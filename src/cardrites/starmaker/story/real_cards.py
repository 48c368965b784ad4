"""A journey with two real decks, in which the player names each card that is turned up."""

from collections.abc import Iterable

import attrs

from cardrites import french
from cardrites.core.errors import IllegalAction
from cardrites.core.game.notation import reading_action
from cardrites.core.records.record import facts_of, papers_of, with_facts, with_papers
from cardrites.core.wording import spaced
from cardrites.french import Card
from cardrites.starmaker.engine.naming import SIZES, Batch, turned_up_by
from cardrites.starmaker.story.records import StarMakerRecord, as_record

REQUESTS: dict[Batch, str] = {
    "world": "Turn up the top card of each World stack, and name all five",
    "draw": "Draw a card, and name it",
    "challenges": "Turn up the Crisis and the Companion, and name them in that order",
    "final": "Turn up the Final, and name it",
}


def cards_to_name(record: StarMakerRecord) -> int:
    """Count the cards that a player with real decks must now name, using `name_cards`.

    They are the cards that the last action turned up, or the first world's cards if no action has
    been taken. The count is 0 if no card was turned up, or if the cards have been named.
    """
    batch = unnamed_batch(record)
    return 0 if batch is None else SIZES[batch]


def name_cards(record: StarMakerRecord, cards: str | Iterable[Card | str]) -> StarMakerRecord:
    """Return the record with the real cards that the last action, or the deal, turned up.

    Until you name the cards, cards chosen by the seed stand in for them. To correct a mistake,
    name the cards again before the next action.

    Args:
        record: A record of Star Maker.
        cards: The cards, or their text. Give a world's five cards from first to last, or the one
            card that was drawn, or the Crisis and then the Companion, or the Final.

    Raises:
        IllegalAction: If no card was turned up, or a named card can't be there. The message says
            why.
    """
    batch = _last_batch(record)
    if batch is None:
        raise IllegalAction("wrong_phase", "the last action turned up no card")
    with reading_action():
        line = f"{batch} {spaced(french.cards(cards))}"
    return _with_naming(record, line)


def with_real_cards(record: StarMakerRecord) -> StarMakerRecord:
    """Return the record, marked as a game that is played with real decks.

    A `hosting.Table` that starts from such a record asks the player to name each card turned up.
    """
    return with_facts(record, attrs.evolve(facts_of(as_record(record)), real_cards=True))


def shows_a_stand_in_world(record: StarMakerRecord) -> bool:
    """Say whether the cards are real ones, and the present world's have yet to be named."""
    if unnamed_batch(record) != "world":
        return False
    # A program may name cards with no mark. It will then have named this visit's challenges.
    return is_real(record) or any(line.startswith("! challenges") for line in record.lines[-5:])


def is_real(record: StarMakerRecord) -> bool:
    """Say whether a front end was asked to play this journey with real cards."""
    return facts_of(record).real_cards


def awaits_naming(record: StarMakerRecord) -> bool:
    """Say whether a front end must ask for cards before it shows or does anything else."""
    return is_real(record) and unnamed_batch(record) is not None


def unnamed_batch(record: StarMakerRecord) -> Batch | None:
    """Say what waits to be named, if anything does."""
    return None if is_named(record) else _last_batch(record)


def is_named(record: StarMakerRecord) -> bool:
    """Say whether the cards that were last turned up have been named."""
    before, batch = _before_last_action(record), _last_batch(record)
    return bool(before.lines) and before.lines[-1].startswith(f"! {batch} ")


def last_named(record: StarMakerRecord) -> str:
    """Return the cards that were last named, as text."""
    _mark, _batch, cards = _before_last_action(record).lines[-1].split(maxsplit=2)
    return cards


def without_naming(record: StarMakerRecord) -> StarMakerRecord:
    """Take back the naming of the cards that were last turned up."""
    return _with_naming(record, None)


def _last_batch(record: StarMakerRecord) -> Batch | None:
    actions = as_record(record).actions
    return turned_up_by(_before_last_action(record).state, actions[-1] if actions else None)


def _before_last_action(record: StarMakerRecord) -> StarMakerRecord:
    earlier = record
    while earlier.actions and len(earlier.actions) == len(record.actions):
        earlier = earlier.undo()
    return earlier


def _with_naming(record: StarMakerRecord, line: str | None) -> StarMakerRecord:
    """The naming goes before the action, so that the action itself turns up the right cards."""
    changed = _before_last_action(record)
    if is_named(record):
        changed = changed.undo()
    if line is not None:
        changed = changed.intervene(line)
    if record.actions:
        changed = changed.apply(record.actions[-1])
    return with_papers(changed, papers_of(record))
