"""Making a page: what the guide is given, and what the table adds to what the guide returns."""

from collections.abc import Iterator, Sequence
from typing import Generic

import attrs

from cardrites.core.game.events import Event, Names
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.history import OnDemand
from cardrites.core.records.record import Record
from cardrites.core.validation import as_instance
from cardrites.core.wording import listed
from cardrites.packs.entries import theme_of
from cardrites.packs.themes import Theme
from cardrites.pages.guides import Guide, Hint, Situation, questions_asked
from cardrites.pages.page import Page, Part
from cardrites.pages.parts import Field, Offer, Prose
from cardrites.pages.theming import said, shielded, themed_offer, themed_page


def events_for(
    guide: Guide[S, A, V], record: Record[S, A, V], seat: int | None, steps: int
) -> tuple[Event, ...]:
    """Return what a seat saw in the last `steps` steps, less any that the guide holds back."""
    if steps and guide.steward.holds(record):
        record, steps = record.undo(), steps - 1
    recent = record.history[-steps:] if steps else ()
    return tuple(event.seen_by(seat) for moment in recent for event in moment.events)


@attrs.frozen
class Reader(Generic[S, A, V]):
    """One seat, or a spectator, who reads the pages of a game."""

    guide: Guide[S, A, V]
    pack: object
    seat: int | None
    names: Sequence[str]

    def present_page(
        self,
        record: Record[S, A, V],
        *,
        recent_steps: int,
        plays: bool,
        actions: Sequence[A],
        taken: Sequence[str],
        status: str,
        warning: str = "",
    ) -> Page:
        """Make the page of the game as it stands.

        Args:
            record: The game so far.
            recent_steps: How many of the last steps the news tells.
            plays: Whether a person plays the reader's seat. Only such a page has offers.
            actions: What the reader may do.
            taken: The guide's own steps that the reader has taken.
            status: Who the table is waiting for, to show if the guide asks no question.
            warning: What to say, if anything, before the guide's parts.
        """
        situation = attrs.evolve(
            self._situation(record, recent_steps),
            actions=actions,
            writing={} if self.seat is None else record.writing(self.seat),
            asked=questions_asked(record, self.seat),
            taken=taken,
            awaited=self.guide.steward.awaited(record, self.seat if plays else None),
        )
        page = self._from_guide(record, situation)
        parts = [filled for part in page.parts for filled in _filled(part, situation)]
        if self.seat is None:
            parts = _without_fields(parts)
        if warning:
            parts.insert(0, Prose(warning))
        offers = page.offers if plays else ()
        if offers and actions:
            status = "It is your move."
        return attrs.evolve(page, parts=parts, question=page.question or status, offers=offers)

    def past_page(self, record: Record[S, A, V]) -> Page:
        """Make the page after a record's last step, with nothing to do and nowhere to write."""
        page = self._from_guide(record, self._situation(record, min(1, record.history[-1].steps)))
        return attrs.evolve(page, parts=_without_fields(page.parts), offers=())

    def told(self, events: Sequence[Event]) -> tuple[str, ...]:
        """Put events into the guide's words."""
        names = self._shielded_names
        sentences = (said(self._theme, self.guide.tell(event, names)) for event in events)
        return tuple(Names(self.names).sentence(sentence) for sentence in sentences if sentence)

    def offer(self, view: V, action: A) -> Offer:
        """Describe an action."""
        return themed_offer(self._theme, self.guide.offer(view, action, self._shielded_names))

    def hint(self, view: V, actions: Sequence[A]) -> Hint[A]:
        """Ask the guide's advice."""
        hint = self.guide.hint(view, actions, self._shielded_names)
        return Hint(hint.action, said(self._theme, hint.reason))

    @property
    def _theme(self) -> Theme:
        return theme_of(self.pack)

    @property
    def _shielded_names(self) -> list[str]:
        return shielded(self._theme, self.names)

    def _situation(self, record: Record[S, A, V], recent_steps: int) -> Situation[A, V]:
        game, history = record.game, record.history
        return Situation(
            seat=self.seat,
            views=OnDemand(len(history), lambda step: game.view(history[step].state, self.seat)),
            news=events_for(self.guide, record, self.seat, recent_steps),
            actions=(),
            names=self._shielded_names,
            outcome=record.state.outcome,
            writing={},
            pack=self.pack,
            taken=(),
            awaited=self.guide.steward.awaited(record, None),
        )

    def _from_guide(self, record: Record[S, A, V], situation: Situation[A, V]) -> Page:
        page = as_instance(self.guide.page(situation), Page, "what a guide's page method returns")
        question = page.question
        outcome = situation.outcome
        if not question and outcome is not None:
            question = _ending(outcome, situation.names)
        page = attrs.evolve(
            page,
            question=question,
            title=self.guide.title(),
            seat=self.seat,
            names=tuple(self.names),
            to_act=record.state.to_act,
            step=record.history[-1].steps,
            news=self.told(situation.news),
            rules=tuple(self.guide.rules()),
        )
        return themed_page(self._theme, page)


def waiting_status(seats_due: Sequence[int], names: Sequence[str], pick_label: str) -> str:
    """Say who the game is waiting for, after the label of the reader's own early pick."""
    waiting = Names(names).sentence(f"waiting for {listed(names[seat] for seat in seats_due)}.")
    return f"Your pick is made: {pick_label}. {waiting}" if pick_label else waiting


def _ending(outcome: Outcome, names: Sequence[str]) -> str:
    if len(names) > 1:
        winners = listed([names[seat] for seat in outcome.winners] or ["nobody"])
        return f"The game is over: {outcome.ending}, won by {winners}."
    verdict = "won" if outcome.winners else "lost"
    how = "" if outcome.ending == verdict else f": {outcome.ending}"
    return f"The game is over{how}. It was {verdict}."


def _filled(part: Part, situation: Situation[A, V]) -> Iterator[Part]:
    """Put the seat's text in a field, under the question that it was written for."""
    if not isinstance(part, Field):
        yield part
        return
    field = attrs.evolve(part, text=situation.writing.get(part.key, ""))
    asked = situation.asked.get(part.key, "")
    if asked in field.question:  # A guide may put more words around a question.
        yield field
        return
    if not field.minor:
        advice = "The next text answers an earlier question. Erase it to answer this one instead"
        yield Prose(f"{advice}: {field.question}")
    yield attrs.evolve(field, question=asked)


def _without_fields(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if not isinstance(part, Field)]
