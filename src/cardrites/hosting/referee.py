"""Who may do what at a table, at one moment."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Generic

import attrs

from cardrites.core.errors import IllegalAction
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.players import names_for
from cardrites.core.records.playing import bot_rng, for_game
from cardrites.core.records.record import Record
from cardrites.core.records.sitting import Sitting
from cardrites.core.rng import Rng
from cardrites.core.wording import listed
from cardrites.hosting.picks import early_actions, early_pick, has_yet_to_pick
from cardrites.hosting.points import Point
from cardrites.hosting.seating import Setup
from cardrites.hosting.undoing import Undo, plan_undo
from cardrites.hosting.values import News, Pending
from cardrites.pages import Page
from cardrites.pages.paging import Reader, events_for, waiting_status


def stale() -> IllegalAction:
    """Make the refusal of a request from a screen that is out of date."""
    return IllegalAction("stale", "the game has moved on since then: look again")


@attrs.frozen
class Referee(Generic[S, A, V]):
    """Answers a table's questions about its record and its sitting. It changes neither."""

    record: Record[S, A, V]
    sitting: Sitting
    setup: Setup[S, A, V]

    # Whose move it is.

    @property
    def is_held(self) -> bool:
        """Whether the game waits for one of the guide's own steps."""
        return self.setup.guide.steward.holds(self.record)

    def actions(self, seat: int) -> Sequence[A]:
        """List what a seat may do now, whether in its turn or as an early pick."""
        game, state = self.record.game, self.record.state
        if self.sitting.pick_of(seat) is not None or self.is_held:
            return ()
        if seat == state.to_act:
            return game.legal_actions(state)
        return early_actions(game, state, seat)

    def actions_to_ask(self, seat: int) -> Sequence[A]:
        """List a person's actions, unless their one action is to be taken for them."""
        if seat == self.record.state.to_act and not self.is_choice(self.record.state):
            return ()
        return self.actions(seat)

    def is_choice(self, state: S) -> bool:
        """Say whether a person who is to act would be asked, and not have the move made."""
        game, guide, seat = self.record.game, self.setup.guide, state.to_act
        actions = game.legal_actions(state)
        if len(actions) != 1:
            return len(actions) > 1
        if guide.hides_forced_moves and self.sitting.peoples_seats - {seat}:
            return True
        view = game.view(state, seat)
        if not self.setup.follow and guide.waits(view, actions[0]):
            return True
        offer = guide.offer(view, actions[0], names_for(self.sitting.players, seat))
        return offer.field != ""  # The person may want to write first.

    def waiting_for(self) -> tuple[int, ...]:
        """List the people who can decide now."""
        return tuple(seat for seat in self.sitting.people if self.actions_to_ask(seat))

    def pending(self) -> Pending[A, V] | None:
        """Return the next step, if it needs no person."""
        record, state = self.record, self.record.state
        seat = state.to_act
        if seat is None or self.is_held:
            return None
        actions = tuple(record.game.legal_actions(state))
        pick = self.sitting.pick_of(seat)
        bot = None
        if pick is not None:
            actions = tuple(action for action in actions if str(action) == pick)
        elif seat in self.sitting.people and self.is_choice(state):
            return None
        elif len(actions) > 1:
            bot = for_game(self.setup.bots[self.sitting.players[seat].kind], record.game)
        # The bot's randomness follows from the step, so saving and loading changes nothing. The
        # stream's name must stay as it is, for each seed to keep its game.
        stream = Rng(record.seed or "").split("cardrites.cli").split(record.history[-1].actions)
        return Pending(seat, record.game.view(state, seat), actions, bot, bot_rng(stream))

    # What a seat is told. `None` is a spectator.

    def reader(self, seat: int | None) -> Reader[S, A, V]:
        """Return what makes a seat's pages."""
        names = names_for(self.sitting.players, seat)
        return Reader(self.setup.guide, self.setup.pack, seat, names)

    def page(self, seat: int | None) -> Page:
        """Make a seat's present page."""
        plays = seat in self.sitting.people
        return self.reader(seat).present_page(
            self.record,
            recent_steps=self.steps_since_choice(seat),
            plays=plays,
            actions=self.actions_to_ask(seat) if seat is not None and plays else (),
            taken=self.sitting.guide_steps_of(seat),
            status=self._status(seat),
            warning=self.setup.pack_warning,
        )

    def news(self, seat: int | None, since: str | None) -> News[Event]:
        """Gather what a seat has seen since a point, or else since the deal."""
        point = self.now
        steps = None if since is None else self.steps_since(since)
        from_start = steps is None
        if steps is None:
            steps = point.steps
        events = events_for(self.setup.guide, self.record, seat, steps)
        if steps > 0 and self.is_held:
            # The last step's events are held back, so the next news must include that step.
            point = attrs.evolve(point, steps=point.steps - 1)
        return News(events, str(point), from_start)

    def _status(self, reader: int | None) -> str:
        """Say who the game is waiting for, and what the reader has picked meanwhile."""
        game, state = self.record.game, self.record.state
        if state.to_act is None:
            return ""
        names = names_for(self.sitting.players, reader)
        notation = self.sitting.pick_of(reader)
        pick_label = ""
        if reader is not None and notation is not None:
            action = early_pick(game, state, reader, notation)
            assert action is not None  # A table drops a pick as soon as it lapses.
            pick_label = self.reader(reader).offer(game.view(state, reader), action).label
        return waiting_status(self.waiting_for() or [state.to_act], names, pick_label)

    # Counting steps.

    @property
    def now(self) -> Point:
        """The present moment."""
        return Point(self.sitting.undos, self.record.history[-1].steps)

    def steps_since(self, point: str) -> int | None:
        """Count the steps since a point, or return `None` if the game has gone back since."""
        then, now = Point.parse(point), self.now
        if then.undos != now.undos or then.steps > now.steps:
            return None
        return now.steps - then.steps

    def steps_since_choice(self, seat: int | None) -> int:
        """Count the steps from a seat's last real choice on. A spectator gets about one round."""
        if seat is None:
            return min(self.now.steps, self.record.game.players)
        for steps, (after, before) in enumerate(pairwise(reversed(self.record.history)), 1):
            has_acted = after.action is not None and before.state.to_act == seat
            if has_acted and self.is_choice(before.state):
                return steps
        return self.now.steps

    # Refusing requests. `at` is the point that the asker saw, or `None` if they did not say.

    def check_nothing_happened(self, at: str | None) -> None:
        """Refuse a request if anything has happened since the asker looked."""
        if at is not None and Point.parse(at) != self.now:
            raise stale()

    def check_only_others_picked(self, seat: int, at: str | None) -> None:
        """Refuse a late request, unless others have only made or withdrawn secret picks since."""
        if at is None:
            return
        then, now = Point.parse(at), self.now
        if then == now:
            return
        is_in_the_future = then.undos == now.undos and then.steps > now.steps
        if is_in_the_future or not self.sitting.only_others_withdrew(seat, then.undos):
            raise stale()
        if not has_yet_to_pick(self.record, seat, then.steps):
            raise stale()

    def check_may_move(self, seat: int, at: str | None) -> None:
        """Refuse a move that is late, or is for a bot's seat."""
        self.check_only_others_picked(seat, at)
        if seat not in self.sitting.people:
            raise IllegalAction("not_your_turn", "a bot is playing this seat")

    def refuse_closed_step(self, page: Page, key: str, at: str | None) -> None:
        """Refuse a key that no offer has, where we can give a clearer reason than the game would.

        That is so for a guide's step that is no longer offered.
        """
        if at is not None and (page.seat, key) in self.sitting.taken:
            raise stale()  # It was clicked twice.
        words = key.casefold().split()
        if len(words) > 1:
            # For "answer 2", when only "answer 1" and "answer 3" are left.
            alike = [offer.step for offer in page.offers if offer.step.split()[:1] == words[:1]]
            if alike:
                advice = f"choose from {listed(alike, 'or')}"
                raise IllegalAction("not_legal", f"that is not open: {advice}")

    def allowed_undo(self, seat: int, *, agreed: bool) -> Undo:
        """Find what a seat's undo would do, or refuse it."""
        undo = plan_undo(self.record, self.sitting, self.is_choice)
        if not agreed:
            undo.check_allowed(seat, self.sitting)
        return undo

    def after_resigning(self, seat: int) -> Record[S, A, V]:
        """Return the record as it would be if a seat resigned, or refuse that."""
        try:
            return self.record.intervene(f"resign {seat}")
        except IllegalAction as refusal:
            if refusal.code == "bad_notation":
                raise IllegalAction("not_legal", "nobody can resign from this game") from None
            raise
