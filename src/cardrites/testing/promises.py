"""The protocol's promises. Each check looks at one moment of a game, and yields what is wrong."""

import copy
import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from math import isfinite
from typing import Generic

import attrs

from cardrites.core.errors import IllegalAction
from cardrites.core.fields import contents_of
from cardrites.core.game.events import Event
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, Game, S, SupportsEstimate, SupportsStep, V
from cardrites.core.game.rl_encoding import encoding_of
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng

# A pickle names the class of everything in it.
_A_GENERATOR = Rng.__module__.encode()


@attrs.frozen(slots=False)
class Moment(Generic[S, A, V]):
    """The last state of a record, with what the checks need to judge it.

    Attributes:
        record: The game so far.
        strays: Actions that were legal elsewhere, to see that they are refused here.
        other: The state after the same actions on another deal, as far as they were legal there.
        taken: How many actions have been taken.
        choose: Picks the legal actions that get the costlier checks.
    """

    record: Record[S, A, V]
    strays: Sequence[A]
    other: S
    taken: int
    choose: Callable[[Sequence[A]], Sequence[A]]

    @property
    def game(self) -> Game[S, A, V]:
        return self.record.game

    @property
    def state(self) -> S:
        return self.record.state

    @property
    def viewers(self) -> list[int | None]:
        return [*range(self.game.players), None]

    @cached_property
    def actions(self) -> Sequence[A]:
        return self.game.legal_actions(self.state)

    @cached_property
    def chosen(self) -> Sequence[A]:
        return self.choose(list(self.actions))

    @cached_property
    def views(self) -> dict[int | None, V]:
        return {seat: self.game.view(self.state, seat) for seat in self.viewers}

    @cached_property
    def twins(self) -> dict[int | None, S]:
        """For each viewer, a state with the cards that it can't see dealt again."""
        game, rng = self.game, Rng(self.taken)
        if not hasattr(game, "resample"):
            return {}
        return {seat: game.resample(view, rng) for seat, view in self.views.items()}

    @cached_property
    def steps(self) -> dict[A, tuple[S, Sequence[Event]]]:
        """What comes of each chosen action, in a game that has events."""
        if not isinstance(self.game, SupportsStep):
            return {}
        return {action: self.game.step(self.state, action) for action in self.chosen}

    def shape(self) -> Iterator[str]:
        """Find the slips that would make nonsense of the other checks."""
        game, state = self.game, self.state
        for member in ("to_act", "outcome"):
            if callable(getattr(state, member)):
                yield f"the state's {member} is a method: make it a property"
        try:
            game.view(state, None)
        except TypeError as error:
            yield f"view(state, None) is a spectator's view, but raised TypeError: {error}"

    def immutability(self) -> Iterator[str]:
        game, state = self.game, self.state
        before = copy.deepcopy(state)
        if state != before:
            yield "a state does not equal its own copy: make it a frozen attrs class or dataclass"
        for seat in self.viewers:
            game.view(state, seat)
        actions = list(self.actions)
        if state != before:
            yield "view or legal_actions changed the state"
        for action in actions:
            try:
                after = game.apply(state, action)
            except IllegalAction:
                continue
            if after is None:
                yield "apply returned None: it must return a new state"
            if state != before:
                yield f"applying {action} changed the state that it was given"
        yield from _unhashable("state", [state])
        yield from _unhashable("action", actions)

    def legality(self) -> Iterator[str]:
        game, state, actions = self.game, self.state, self.actions
        if not isinstance(actions, Sequence):
            yield f"legal_actions must give a sequence, not a {type(actions).__name__}"
        goes_on = state.outcome is None
        if bool(actions) != goes_on or (state.to_act is not None) != goes_on:
            yield "a state must have actions, and a seat to act, exactly when it has no outcome"
        if state.to_act not in self.viewers:
            yield f"to_act is {state.to_act!r}, which is not a seat"
        if state.outcome is not None and not (
            isinstance(state.outcome, Outcome) and len(state.outcome.payoffs) == game.players
        ):
            yield "the outcome must be an Outcome, with one payoff for each seat"
        listed = set(actions)
        for action in (*actions, *self.strays):
            try:
                refusal = self._refusal(state, action)
            except (ValueError, LookupError, AssertionError) as error:
                yield f"{action} raised {error!r}: refuse with IllegalAction(code, message)"
                return
            if refusal and action in listed:
                yield f"{action} is listed, but refused: {refusal}"
            if refusal is None and action not in listed:
                yield f"{action} is not listed, but apply took it"

    def determinism(self) -> Iterator[str]:
        game, state, seed = self.game, self.state, self.record.seed
        if seed is not None and self.taken == 0 and game.new(seed) != state:
            yield "one seed gave two different games"
        actions = list(game.legal_actions(state))
        if actions != list(game.legal_actions(state)):
            yield "one state gave two different lists of actions"
        for action in self.chosen:
            if game.apply(state, action) != game.apply(state, action):
                yield f"{action} gave two different states: keep an Rng in the state"
        for seat in self.viewers:
            if game.view(state, seat) != game.view(state, seat):
                yield f"one state gave two different views for {seat}"

    def notation(self) -> Iterator[str]:
        record, actions = self.record, self.actions
        if len(set(map(str, actions))) != len(actions):
            yield f"two actions have one notation, among: {', '.join(map(str, actions))}"
        for action in self.chosen:
            if str(action) != str(copy.deepcopy(action)):
                yield f"{action} is not written as its own copy is: give it a __str__"
            if record.apply(str(action)).actions[-1] != action:
                yield f"{str(action)!r} is read as another action"
        if not actions and Record.loads(record.dumps(), self.game) != record:
            yield "the record does not load as it was saved"

    def pickling(self) -> Iterator[str]:
        game, state = self.game, self.state
        actions, view = tuple(self.actions), self.views[state.to_act]
        for name, value in {"game": game, "state": state, "view": view, "actions": actions}.items():
            if pickle.loads(pickle.dumps(value)) != value:
                yield f"the {name} came back from pickle unequal: make it a frozen dataclass"

    def secrecy(self) -> Iterator[str]:
        game, state, rng = self.game, self.state, Rng(self.taken)
        for seat, view in self.views.items():
            who = _viewer_name(seat)
            pickled_view = pickle.dumps(view)
            if _A_GENERATOR in pickled_view or str(self.record.seed).encode() in pickled_view:
                yield f"the view of {who} holds the seed or a generator"
            if not hasattr(game, "resample"):
                continue
            twin = self.twins[seat]
            if twin != game.resample(view, rng):
                yield "resample gave two different states for one view and generator"
            if game.view(twin, seat) != view:
                yield f"the view of {who} changes when the cards that it can't see are resampled"
            # A finished game's outcome may rest on cards that were never shown.
            if twin.to_act != state.to_act:
                yield "resample changed whose turn it is"
            if seat is not None and seat == state.to_act:
                yield from self._secrecy_of_actions(twin, who)

    def _secrecy_of_actions(self, twin: S, who: str) -> Iterator[str]:
        if list(self.game.legal_actions(twin)) != list(self.actions):
            yield f"the actions of {who} depend on cards that it can't see"
        for action in self.strays:
            if self._refusal(twin, action) != self._refusal(self.state, action):
                yield f"the refusal of {action} depends on cards that {who} can't see"

    def events(self) -> Iterator[str]:
        game, state = self.game, self.state
        if not isinstance(game, SupportsStep):
            return
        for action in (*self.chosen, *self.strays):
            refusal = self._refusal(state, action)
            try:
                after, events = game.step(state, action)
            except IllegalAction as error:
                if refusal is None:
                    yield f"apply takes {action}, but step refuses it: {error}"
                continue
            if refusal is not None:
                yield f"apply refuses {action}, but step takes it: override both, or neither"
            if after != game.apply(state, action):
                yield f"step and apply give different states for {action}"
            if not all(isinstance(event, Event) and event.seen_by(None).tell() for event in events):
                yield f"step gives something for {action} that is not an Event"

    def told_secrets(self) -> Iterator[str]:
        """Two games that look alike to a seat, before and after an action, must tell it alike."""
        game = self.game
        if not isinstance(game, SupportsStep):
            return
        for seat, view in self.views.items():
            twins = [self.other] if game.view(self.other, seat) == view else []
            if seat in self.twins:
                twins.append(self.twins[seat])
            for twin in twins:
                allowed = set(game.legal_actions(twin))
                for action, (after, told) in self.steps.items():
                    if action not in allowed:
                        continue
                    twin_after, twin_told = game.step(twin, action)
                    look_alike = game.view(after, seat) == game.view(twin_after, seat)
                    if look_alike and _heard(told, seat) != _heard(twin_told, seat):
                        who = _viewer_name(seat)
                        yield f"the events of {action} tell {who} something that its view hides"

    def encoding(self) -> Iterator[str]:
        game, state = self.game, self.state
        if not hasattr(game, "encoding"):
            return
        encoding, actions = encoding_of(game), self.actions
        view = game.view(state, state.to_act)
        ids = [encoding.action_id(view, action) for action in actions]
        if len(set(ids)) < len(ids) or not all(0 <= n < encoding.action_count for n in ids):
            yield f"each action needs its own id from 0 to {encoding.action_count - 1}, not {ids}"
        for seat in range(game.players):
            numbers = encoding.observe(game.view(state, seat))
            if len(numbers) != encoding.observation_size:
                yield f"an observation has {len(numbers)} numbers, not {encoding.observation_size}"
            if not all(0 <= number <= 1 for number in numbers):
                yield "an observation's numbers must be from 0 to 1"

    def estimate(self) -> Iterator[str]:
        players = self.game.players
        if isinstance(self.game, SupportsEstimate) and self.state.outcome is None:
            payoffs = self.game.estimate(self.state)
            if len(payoffs) != players or not all(map(isfinite, payoffs)):
                yield f"estimate must give one finite number for each seat, not {payoffs}"

    def _refusal(self, state: S, action: A) -> str | None:
        try:
            self.game.apply(state, action)
        except IllegalAction as refusal:
            return f"{refusal} ({refusal.code})"
        return None


def _unhashable(name: str, values: Sequence[object]) -> Iterator[str]:
    for value in values:
        try:
            hash(value)
        except TypeError as error:
            yield f"the {name} can't be hashed, so it has a mutable part: {error}"


def _viewer_name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


def authors_events(events: Sequence[Event], seat: int | None) -> list[Event]:
    """List what a seat is told, less the moves between zones, which it may since have forgotten."""
    return [event.seen_by(seat) for event in events if not hasattr(event, "_marks")]


def _heard(events: Sequence[Event], seat: int | None) -> list[tuple[object, str]]:
    seen = authors_events(events, seat)
    # An event with no `__eq__` is judged by what it holds.
    return [(contents_of(event), event.tell()) for event in seen]
