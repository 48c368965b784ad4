"""Holding a game to the protocol's promises, over random play."""

import random
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Generic

import attrs

from cardrites.core.errors import CardritesError
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import A, Game, GameState, S, SupportsStep, V, check_game_object
from cardrites.core.progress import progress_bar
from cardrites.core.records.playing import bot_rng
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_int
from cardrites.testing.guides import guide_faults
from cardrites.testing.leaks import told_choices
from cardrites.testing.promises import Moment

_STRAYS = 12
_LONGEST_SHOWN = 60
# Past this many actions, only a game's end is checked, so that an endless one is soon done.
_LONGEST_CHECKED = 1000
# How many of a step's actions get every check. Once in each game, many more do.
_MOST_CHOSEN = 32
_MOST_CHOSEN_ONCE = 500
# Late in the later games, most steps are checked only for legality.
_THOROUGH_GAMES = 2
_THOROUGH_STEPS = 100
_LATE_STRIDE = 5


class BrokenPromise(CardritesError, AssertionError):
    """The error that `check_game` raises. Its message ends with a record that leads to the fault.

    Attributes:
        promise: The kind of fault: `determinism`, `immutability`, `legality`, `notation`,
            `pickling`, `secrecy`, `events`, `encoding`, `estimate` or `guide`.
        record: The shortest play that was found to show the fault. The fault is in `record.state`.
    """

    def __init__(self, promise: str, message: str, record: Record[S, A, V]) -> None:
        super().__init__(promise, message, record)
        self.promise = promise
        self.record: Record[GameState, object, object] = self.args[2]

    def __str__(self) -> str:
        try:
            lines = self.record.dumps().splitlines()
        except CardritesError:
            lines = [f"seed: {self.record.seed}", *map(str, self.record.actions)]
        if len(lines) > _LONGEST_SHOWN:
            lines[_LONGEST_SHOWN:] = ["... and so on: this error's `record` has it all"]
        return "\n".join([f"{self.promise}: {self.args[1]}. It shows after this game:\n", *lines])


def check_game(
    game: Game[S, A, V], *, games: int = 20, seed: Seed = 0, max_actions: int = 10_000
) -> None:
    """Play a game at random, and check that it behaves as the rest of the library expects.

    For example, one seed must always give one deal, no call may change a state, and every listed
    action must be accepted. If all is well, this returns nothing.

    Every legal action is applied at each step. The slower checks take only a sample of the actions
    where there are very many, and a sample of the steps late in a long game. In a terminal or a
    notebook, a slow check shows its progress, if tqdm is installed.

    Args:
        game: The game to check, such as `MyGame(players=3)`.
        games: How many games to play.
        seed: Decides the deals and the random play. Change it to check other games.
        max_actions: After how many actions a game that has not ended is left.

    Raises:
        BrokenPromise: If a check fails. Of the faults found, it has the one with the shortest play.

    Warns:
        UserWarning: If something could not be checked, because the game has no `resample` or no
            game ended. Also if the events may give away a secret choice. That is suspected when two
            actions leave another seat with the same view, but tell that seat of different cards.

    Examples:
        >>> from cardrites import dream
        >>> from cardrites.testing import check_game
        >>> check_game(dream.Game(players=1), games=1)
    """
    check_game_object(game)
    max_actions, games = as_int(max_actions, "max_actions", 1), as_int(games, "games", 1)
    shortest: BrokenPromise | None = None
    with progress_bar(None, "actions checked") as count:
        checker = _Checker(game, max_actions, bot_rng(Rng(seed)), count)
        for number in range(games):
            try:
                within = None if shortest is None else len(shortest.record.actions)
                checker.check(Record(game, f"check/{seed}/{number}"), number, within)
            except BrokenPromise as broken:
                shortest = broken
    if shortest is not None:
        raise shortest
    for doubt in checker.doubts():
        warnings.warn(doubt, UserWarning, stacklevel=2)


@attrs.define
class _Checker(Generic[S, A, V]):
    game: Game[S, A, V]
    max_actions: int
    rng: random.Random
    count: Callable[[int], object]
    reached_an_end: bool = False
    times_chosen: Counter[A] = attrs.Factory(Counter)
    met_late: set[object] = attrs.Factory(set)
    most_chosen: int = _MOST_CHOSEN_ONCE
    warning: str | None = None

    def check(self, record: Record[S, A, V], number: int, within: int | None) -> None:
        """Play a game on, looking for a fault after fewer actions than `within`."""
        other = self.game.new(f"{record.seed}/other")
        self.most_chosen = _MOST_CHOSEN_ONCE
        for taken in range(self.max_actions + 1 if within is None else within):
            self.count(1)
            over = record.state.outcome is not None
            if over or taken < _LONGEST_CHECKED:
                moment = Moment(record, self._strays(record.state), other, taken, self._choose)
                self._check_moment(moment, number, in_full=over or within is not None)
            if over:
                self.reached_an_end = True
                return
            action = self.rng.choice(self.game.legal_actions(record.state))
            record = record.apply(action)
            # Its own faults will show when it is a game's turn to be checked.
            with suppress(Exception):
                other = self.game.apply(other, action)

    def doubts(self) -> Iterator[str]:
        """Say what was suspected, and what could not be checked."""
        if self.warning is not None:
            yield self.warning
        if not hasattr(self.game, "resample"):
            yield "not checked: whether a view shows hidden cards, since the game has no resample"
        if not self.reached_an_end:
            reason = f"random play never ended within {self.max_actions:,} actions"
            yield f"not checked: outcomes and saves, since {reason}"

    def _check_moment(self, moment: Moment[S, A, V], number: int, in_full: bool) -> None:
        """Run the checks that are due at one moment of the game that has this number."""
        early_game = number < _THOROUGH_GAMES
        # The stride shifts from game to game, so that no step is always passed over.
        due = moment.taken < _THOROUGH_STEPS or (moment.taken + number) % _LATE_STRIDE == 0
        if in_full or early_game or due or self._has_something_new(moment):
            _check_everything(moment)
            if self.warning is None:
                self.warning = _first_finding("events", told_choices(moment), moment)
        else:
            _hold_to("legality", moment.legality(), moment)
        # A page takes every view so far, so the later games have only their ends checked.
        if in_full or (early_game and due):
            _hold_to("guide", guide_faults(moment.record), moment)

    def _strays(self, state: S) -> list[A]:
        """Pick actions that may well be illegal here."""
        met = list(self.times_chosen)
        return self.rng.sample(met, min(_STRAYS, len(met))) + self._overruled(state)

    def _choose(self, actions: Sequence[A]) -> Sequence[A]:
        """Pick the actions that get every check: if there are too many, the least checked."""
        if len(actions) > _MOST_CHOSEN:
            shuffled = self.rng.sample(actions, len(actions))
            shuffled.sort(key=lambda action: self.times_chosen[action])
            chosen = set(shuffled[: self.most_chosen])
            actions = [action for action in actions if action in chosen]
            self.most_chosen = _MOST_CHOSEN
        self.times_chosen.update(actions)
        return actions

    def _has_something_new(self, moment: Moment[S, A, V]) -> bool:
        """Say whether a late step has a new action or kind of event, as a rare rule would."""
        game = self.game
        found: set[object] = set()
        try:
            actions = game.legal_actions(moment.state)
            if len(actions) > _MOST_CHOSEN:
                # Among so many, some are nearly always new.
                found.update(map(type, actions))
            else:
                found.update(actions)
                if isinstance(game, SupportsStep):
                    for action in actions:
                        _, events = game.step(moment.state, action)
                        found.update(map(type, events))
        except Exception:
            # The checks will say what is wrong.
            return True
        is_new = not found <= self.met_late
        self.met_late |= found
        return is_new

    def _overruled(self, state: S) -> list[A]:
        """List what the games that this one extends or wraps would allow."""
        bases = [super(kind, self.game) for kind in type(self.game).__mro__]
        found: list[A] = []
        for inner in (*bases, *fields_of(self.game).values()):
            if hasattr(inner, "legal_actions"):
                # A wrapped game may have states of another kind.
                with suppress(Exception):
                    found += [
                        action for action in inner.legal_actions(state) if action not in found
                    ]
        return found


def _check_everything(moment: Moment[S, A, V]) -> None:
    # In this order, each check may count on those before it.
    for promise, check in (
        ("legality", moment.shape),
        ("immutability", moment.immutability),
        ("legality", moment.legality),
        ("determinism", moment.determinism),
        ("notation", moment.notation),
        ("pickling", moment.pickling),
        ("secrecy", moment.secrecy),
        ("events", moment.events),
        ("secrecy", moment.told_secrets),
        ("encoding", moment.encoding),
        ("estimate", moment.estimate),
    ):
        _hold_to(promise, check(), moment)


def _hold_to(promise: str, faults: Iterator[str], moment: Moment[S, A, V]) -> None:
    fault = _first_finding(promise, faults, moment)
    if fault is not None:
        raise BrokenPromise(promise, fault, moment.record)


def _first_finding(promise: str, findings: Iterator[str], moment: Moment[S, A, V]) -> str | None:
    try:
        return next(findings, None)
    except Exception as error:
        # These first checks are the first to call the game at all.
        broken = "legality" if promise == "immutability" else promise
        reason = f"the game raised {type(error).__name__}: {error}"
        raise BrokenPromise(broken, reason, moment.record) from error
