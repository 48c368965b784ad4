"""What a review found, in figures and in words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import fsum
from typing import TYPE_CHECKING, Generic, final

import attrs

from cardrites.core.estimates import Estimate
from cardrites.core.game.events import Names
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A
from cardrites.core.lazy import needing
from cardrites.core.wording import counted
from cardrites.display.escaping import visible
from cardrites.pages.printing import lines

if TYPE_CHECKING:
    from matplotlib.axes import Axes

# An estimate's own errors are about this large, however many guesses agree.
_LEAST_MISTAKE = 0.02
_MOST_TOLD = 3


@final
@attrs.frozen
class Move(Generic[A]):
    """One decision of a review.

    Attributes:
        step: How many steps of the game came before it.
        seat: Who decided.
        action: What that seat did.
        best: The best action that was found. It is `action` if none did better.
        chance: The payoff that the seat could expect from `best`. In a game that is won or lost,
            that is its chance of winning.
        loss: How much less it could expect from `action`.
    """

    step: int
    seat: int
    action: A
    best: A
    chance: Estimate
    loss: Estimate

    @property
    def is_mistake(self) -> bool:
        """Whether the loss is at least 0.02, and its whole interval is above 0."""
        return self.loss.low > 0 and self.loss.mean >= _LEAST_MISTAKE


@final
@attrs.frozen(repr=False)
class Review(Generic[A]):
    """What `review` found. Print it for the turning points, and how much was luck.

    Attributes:
        moves: Each decision that had a choice, in order.
    """

    moves: tuple[Move[A], ...]
    _outcome: Outcome | None
    _names: tuple[str, ...]
    _steps: int

    @property
    def mistakes(self) -> list[Move[A]]:
        """The moves that were mistakes, worst first."""
        return sorted((m for m in self.moves if m.is_mistake), key=lambda move: -move.loss.mean)

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield a dict for each move, with its actions as text, ready for `pandas.DataFrame`."""
        for move in self.moves:
            row: dict[str, object] = {"step": move.step, "seat": move.seat}
            row |= {"action": str(move.action), "best": str(move.best), "mistake": move.is_mistake}
            for name, found in (("chance", move.chance), ("loss", move.loss)):
                row |= {name: found.mean, f"{name}_low": found.low, f"{name}_high": found.high}
            yield row

    def plot(self, ax: Axes | None = None) -> Axes:
        """Draw each seat's chance over the game, with a red drop at each mistake.

        It needs the `lab` extra. By default it makes a new figure, and it returns the axes.
        """
        with needing("lab"):
            from matplotlib import pyplot, ticker
        if ax is None:
            _, ax = pyplot.subplots(figsize=(6.4, 3.2), layout="constrained")
        for seat, moves in self._by_seat().items():
            points = [(move.step, move.chance.mean) for move in moves]
            if self._outcome is not None:
                points.append((self._steps, self._outcome.payoffs[seat]))
            name = visible(self._names[seat]).replace("$", r"\$")
            ax.plot(*zip(*points, strict=True), marker=".", label=f" {name}")
        for move in self.mistakes:
            ax.vlines(move.step, move.chance.mean - move.loss.mean, move.chance.mean, "red")
        ax.set(xlabel="step", ylabel="chance of winning" if self._is_chance else "expected payoff")
        if self._is_chance:
            ax.set_ylim(-0.03, 1.03)
            ax.yaxis.set_major_formatter(ticker.PercentFormatter(1))
        if self.moves:
            ax.legend()
        return ax

    def tell(self, names: Sequence[str] | None = None) -> list[str]:
        """Tell the review in a paragraph for each seat. `names` is as for `Event.tell`."""
        called = Names(self._names if names is None else names)
        told = [
            " ".join(map(called.sentence, self._sentences(called[seat], moves)))
            for seat, moves in self._by_seat().items()
        ]
        return told or ["There was no choice to review."]

    def __repr__(self) -> str:
        return "\n\n".join("\n".join(lines(paragraph)) for paragraph in self.tell())

    def _sentences(self, name: str, moves: list[Move[A]]) -> Iterator[str]:
        seat, first = moves[0].seat, moves[0].chance.mean
        end = None if self._outcome is None else self._outcome.payoffs[seat]
        now = moves[-1].chance.mean - moves[-1].loss.mean if end is None else end
        began = f"a chance of {first:.0%}" if self._is_chance else f"an expected {first:.2f}"
        yield f"{name} began with {began}, and {self._ending(now, is_over=end is not None)}."
        lost = fsum(move.loss.mean for move in moves)
        rest = "luck" if len(self._names) == 1 else "luck and the others' play"
        luck, cost = now - first + lost, self._amount(lost).replace("point", "percentage point")
        yield (
            f"over {counted(len(moves), 'choice')}, play cost {cost}, "
            f"and {rest} {'gave' if luck >= 0 else 'cost'} {self._amount(abs(luck))}."
        )
        mistakes = [move for move in self.mistakes if move.seat == seat]
        if not mistakes:
            yield "no move was a clear mistake."
        for move in mistakes[:_MOST_TOLD]:
            low, high = (self._number(bound) for bound in (move.loss.low, move.loss.high))
            cost = f"{self._amount(move.loss.mean)} ({low} to {high})"
            yield f'at step {move.step}, "{move.action}" cost {cost}: "{move.best}" was better.'
        values = [*((move.step, move.chance.mean) for move in moves[1:]), (self._steps, now)]
        swings = [
            (move.step, move.chance.mean - move.loss.mean, later)
            for move, (_, later) in zip(moves, values, strict=True)
        ]
        step, before, after = max(swings, key=lambda swing: abs(swing[2] - swing[1]))
        if abs(after - before) >= _LEAST_MISTAKE:
            swing = f"from {self._level(before)} to {self._level(after)}"
            yield f"the largest turn of {rest} came after step {step}, {swing}."

    def _ending(self, payoff: float, *, is_over: bool) -> str:
        if not is_over:
            return f"stood at {self._level(payoff)} after the last choice"
        if self._is_chance:
            return {0.0: "lost", 1.0: "won"}.get(payoff, "shared the win")
        return f"got {payoff:g}"

    def _level(self, value: float) -> str:
        return f"{value:.0%}" if self._is_chance else f"{value:.2f}"

    def _number(self, value: float) -> str:
        return f"{100 * value:.0f}" if self._is_chance else f"{value:.2f}"

    def _amount(self, value: float) -> str:
        return counted(round(100 * value), "point") if self._is_chance else self._number(value)

    @property
    def _is_chance(self) -> bool:
        ends = () if self._outcome is None else self._outcome.payoffs
        return all(0 <= value <= 1 for value in (*ends, *(m.chance.mean for m in self.moves)))

    def _by_seat(self) -> dict[int, list[Move[A]]]:
        seats = sorted({move.seat for move in self.moves})
        return {seat: [move for move in self.moves if move.seat == seat] for seat in seats}
