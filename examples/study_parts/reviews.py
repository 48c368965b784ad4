"""Whether a review's chances come true, and whether it finds a bad move."""

# Matplotlib leaves its keyword arguments untyped.
# pyright: reportUnknownMemberType=false

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Generic

import attrs

from cardrites import Bot, Game, Record, bots, dream, lab, play_out, starmaker
from study_parts.page import figure, table
from study_parts.running import SEED, A, S, Study, V

TENTHS = range(10)
CLEARLY_WORSE = 1  # On the heuristic's own scale, of which the review knows nothing.


@attrs.frozen
class Subject(Generic[S, A, V]):
    """A game, its expert, its heuristic's values, and the share of its decisions to sample."""

    name: str
    game: Game[S, A, V]
    expert: Bot[V, A]
    values: Callable[[V, Sequence[A], Random], Mapping[A, bots.ActionValue]]
    sampled: float

    def decisions(self, record: Record[S, A, V]) -> Iterator[tuple[int, S, A]]:
        """Yield the step, the state and the action of each choice that seat 0 had."""
        for step, (state, action) in enumerate(zip(record.replay(), record.actions, strict=False)):
            if state.to_act == 0 and len(self.game.legal_actions(state)) > 1:
                yield step, state, action

    def forecasts(self, record: Record[S, A, V]) -> dict[str, float]:
        """Keep a game's first chance in each tenth, so that a tenth's samples are independent."""
        assert record.state.outcome is not None
        rng, found = Random(record.seed), dict[str, float]()
        for step, state, action in self.decisions(record):
            if rng.random() < self.sampled:
                alone = Record(self.game, position=state).apply(action)
                (move,) = lab.review(alone, budget=50, seed=f"{record.seed}/{step}").moves
                tenth = min(int(move.chance.mean * len(TENTHS)), TENTHS[-1])
                found.setdefault(f"said {tenth}", move.chance.mean)
                found.setdefault(f"won {tenth}", record.state.outcome.payoffs[0])
        return found

    def planted(self, record: Record[S, A, V]) -> dict[str, float]:
        """Put a bad move in place of one of the expert's, play on, and review the game."""
        rng, choices = Random(record.seed), list[tuple[int, list[A]]]()
        for step, state, action in self.decisions(record):
            values = self.values(self.game.view(state, 0), self.game.legal_actions(state), rng)
            limit = values[action].value - CLEARLY_WORSE
            if worse := [other for other, found in values.items() if found.value <= limit]:
                choices.append((step, worse))
        if not choices:
            return {}
        step, worse = rng.choice(choices)
        spoilt = record.undo(len(record.actions) - step).apply(rng.choice(worse))
        review = lab.review(play_out(spoilt, self.expert), seats=[0], budget=200)
        blamed = [move.step for move in review.mistakes]
        own = [move.is_mistake for move in review.moves if move.step != step]
        found = {"first": blamed[:1] == [step], "called": step in blamed}
        return found | ({"own": sum(own) / len(own)} if own else {})


JOURNEY = Subject(
    "Star Maker", starmaker.Game(), starmaker.bots.expert, starmaker.bots.heuristic_values, 0.1
)
DREAM = Subject(
    "Dream",
    dream.Game(2),
    partial(dream.bots.expert, budget=100),
    dream.bots.heuristic_values,
    0.5,
)


def come_true(study: Study, subject: Subject[S, A, V]) -> dict[float, lab.Estimate]:
    found = study.simulate(
        f"chances {subject.name}",
        subject.game,
        subject.expert,
        700,
        seed=f"{SEED} of chances",
        measure=subject.forecasts,
    ).measures
    return {found[f"said {n}"].mean: found[f"won {n}"] for n in TENTHS if f"won {n}" in found}


def chances(study: Study) -> None:
    lines = {JOURNEY.name: come_true(study, JOURNEY), DREAM.name: come_true(study, DREAM)}
    x, y = "the review's chance, with experts playing on", "share won"
    with figure(study.docs, "chances", x, y, lines) as ax:
        ax.plot([0, 1], [0, 1], c="grey", lw=1, zorder=0)
        ax.xaxis.set_major_formatter("{x:.0%}")


def blunder_row(study: Study, subject: Subject[S, A, V]) -> list[str]:
    run = study.simulate(
        f"blunders {subject.name}",
        subject.game,
        subject.expert,
        60,
        seed=f"{SEED} of blunders",
        measure=subject.planted,
    )
    found = run.measures
    shares: list[str] = [
        f"{found['first']:.0%}",
        f"{found['called']:.0%}",
        f"{found['own'].mean:.1%}",
    ]
    return [subject.name, str(sum("first" in row for row in run.rows())), *shares]


def blunders(study: Study) -> None:
    head = ["Game", "Games", "Ranked first", "Called a mistake", "The expert's own mistakes"]
    table(study.docs, "blunders", head, [blunder_row(study, JOURNEY), blunder_row(study, DREAM)])
