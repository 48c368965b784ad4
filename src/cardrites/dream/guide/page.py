"""Dream's page: each seat's cards, the question, and at the end the reading."""

from collections.abc import Iterator, Sequence

from cardrites.core.cards import in_sentence
from cardrites.core.game.events import Event, Names
from cardrites.core.game.outcome import Outcome
from cardrites.core.wording import counted, listed
from cardrites.dream.display.table import seat_parts, shown_card
from cardrites.dream.guide.offers import own_seat
from cardrites.dream.model.actions import Action, Exhume
from cardrites.dream.model.events import (
    DUTIES,
    Ended,
    Ordered,
    Revealed,
    Sacrificed,
    TookBack,
    TurnBegan,
)
from cardrites.dream.model.views import View
from cardrites.dream.story.journals import ASKED
from cardrites.dream.story.pack import Pack
from cardrites.dream.story.readings import as_prose, reading
from cardrites.packs.entries import theme_of
from cardrites.pages import Field, Offer, Page, Prose, Situation
from cardrites.pages.page import Part


def page(situation: Situation[Action, View], offers: Sequence[Offer], pack: Pack | None) -> Page:
    """Make the page of a seat or a spectator."""
    view, seat = situation.view, situation.seat
    parts: list[Part] = []
    beginning = view.outcome is None and (view.phase == "opening" or len(situation.views) == 1)
    say = theme_of(pack).say
    question_field = Field("question", say(ASKED["question"]), word="question", minor=not beginning)
    if view.outcome is None:
        parts.append(Prose(map(say, _goal(view)), heading="How to win", minor=not beginning))
    exhuming = any(isinstance(action, Exhume) for action in situation.actions)
    for number in range(len(view.seats)):
        parts += seat_parts(view, number, open_discards=exhuming and number == seat)
    parts.append(question_field)
    if view.outcome is None:
        question = _question(view) if offers else ""
        return Page(parts, question, offers)
    if seat is not None:
        parts += _reading_parts(situation, seat, pack)
    ending = Names(situation.names).sentence(_ending(view, view.outcome, situation.names))
    return Page(parts, f"The game is over. {ending}")


def tell(event: Event, names: Sequence[str]) -> str:
    """Tell an event with no bare notation, and with no position that counts from 0."""
    match event:
        # The page's question tells these two, and a small screen has room for few events.
        case TurnBegan(seat) if names[seat] == "you":
            return ""
        case Ended():
            return ""
        case Ordered(seat, card, order, skipped):
            lack = ", but there is none" if skipped else ""
            duty = f"{names[seat]} must {DUTIES[order]}{lack}"
            return f"{in_sentence(card)} is of the {order} order: {duty}."
        case Revealed(seat, card):
            return f"{names[seat]} turned up {in_sentence(card)}."
        case TookBack(seat, card, position):
            taken = "a face-down card" if card is None else in_sentence(card)
            return f"{names[seat]} took {taken} from {_pile(position)} to hand."
        case Sacrificed(seat, card, position):
            deed = f"sacrificed {in_sentence(card)} from {_pile(position)}"
            return f"{names[seat]} {deed}."
    return event.tell(names)


def _pile(position: int | None) -> str:
    return "the curses" if position is None else "the bridge"


def _goal(view: View) -> list[str]:
    target, size = view.rules.target, view.rules.size
    if len(view.seats) == 1:
        when_a_deck_runs_out = "If your deck runs out first, you lose."
    else:
        when_a_deck_runs_out = (
            "If a deck runs out first, the game is called, and the highest score wins."
        )
    return [
        f"Fill your Vision Bridge with {counted(size, 'face-up card')} and score exactly {target}. "
        f"Going over {target} with a full bridge puts you out: you implode. "
        f"{when_a_deck_runs_out}",
        "Your score is your face-up bridge cards, less any curses. The word on a card is its "
        "order, which you must carry out when you play it face up. Your size is how many cards "
        "your hand and your bridge may keep.",
    ]


def _question(view: View) -> str:
    seat, target = own_seat(view), view.rules.target
    if view.phase == "opening":
        return "Which card will you show? The lowest starts."
    if view.order is not None:
        return f"The {view.order} order: {DUTIES[view.order]}."
    if view.phase == "cleanup" and seat.hand_count > seat.size:
        return f"Discard from your hand, down to {seat.size}."
    if view.phase == "cleanup":
        return f"Sacrifice from your bridge, down to {seat.size}."
    return f"Your move. Aim for {seat.size} face up that score {target}."


def _ending(view: View, outcome: Outcome, names: Sequence[str]) -> str:
    winners = listed(names[seat] for seat in outcome.winners)
    target = view.rules.target
    unwon = "it was lost" if len(view.seats) == 1 else "nobody won"
    if outcome.ending == "vision":
        return f"{winners} won, with a vision: a full bridge, face up, that scores {target}."
    if outcome.ending == "implosion":
        if outcome.winners:
            return f"{winners} won, as the last one left."
        if all(seat.resigned for seat in view.seats):
            return f"{unwon}, as {listed(names)} resigned."
        if len(view.seats) == 1:
            return f"{unwon}, as {names[0]} imploded, with a full bridge over {target}."
        return f"nobody won, as no seat is left. A full bridge over {target} implodes."
    if outcome.winners:
        best = view.seats[outcome.winners[0]].score
        return f"{winners} won, with the highest score, {best}, when a deck ran out."
    return f"{unwon}, as a deck ran out before there was a vision of {target}."


def _reading_parts(
    situation: Situation[Action, View], seat: int, pack: Pack | None
) -> Iterator[Part]:
    view, asked = situation.view, situation.writing.get("question", "")
    opening, *rest = as_prose(
        reading(view, seat, pack), pack, lambda card: shown_card(card, view.rules)
    )
    reminder = [f"You asked: {asked}"] if asked.strip() else []
    yield Prose(
        [*reminder, *opening.paragraphs], heading=f"The reading for {situation.names[seat]}"
    )
    yield from rest
    yield Field("response", ASKED["response"])
