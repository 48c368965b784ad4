"""Several runs on the same deals: variants side by side, and round-robin tournaments."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations
from math import fsum
from operator import sub
from typing import Generic, final

import attrs

from cardrites.core.arguments import instance
from cardrites.core.errors import InvalidArgument
from cardrites.core.game import A, Game, S, V
from cardrites.core.rng import Rng, Seed
from cardrites.core.starts import check_game_object
from cardrites.core.words import counted, hint, quoted
from cardrites.lab.estimates import Estimate, mean_of, share_of
from cardrites.lab.results import Results
from cardrites.lab.simulation import simulate
from cardrites.lab.tables import Line, Report, lines_of
from cardrites.lab.trials import Bots, Measure, named


@final
@attrs.frozen(repr=False)
class Comparison(Report, Generic[S, A, V]):
    """What `compare` found. Its table gives the first bot's wins, the endings and the length.

    Attributes:
        results: Each variant's results, by name.
    """

    results: Mapping[str, Results[S, A, V]] = attrs.field(hash=False)

    def difference(self, variant: str, baseline: str) -> Estimate:
        """Estimate, deal by deal, how much more the first bot wins in a variant."""
        for name in (variant, baseline):
            if name not in self.results:
                advice = hint(str(name), self.results)
                raise InvalidArgument(f"{quoted(name)} is not a variant: {advice}")
        return mean_of(map(sub, self.results[variant]._wins(0), self.results[baseline]._wins(0)))

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the rows of each variant's results, with its name as `variant`."""
        for name, results in self.results.items():
            yield from ({"variant": name} | row for row in results.rows())

    def _title(self) -> str:
        first = next(iter(self.results.values()))
        size = f"{len(first.numbers):,} games of each variant"
        return f"{size}, seed {first.seed}, with the wins of {first._trial.names[0]}"

    def _lines(self) -> Sequence[Line]:
        runs = self.results
        baseline, *others = runs
        lines = lines_of("wins", {name: share_of(run._wins(0)) for name, run in runs.items()})
        lines += lines_of("change", {name: self.difference(name, baseline) for name in others})
        for ending in sorted({ending for run in runs.values() for ending in run.endings}):
            lines += lines_of(
                ending, {name: share_of(r._ending(ending)) for name, r in runs.items()}
            )
        return lines + lines_of("length", {name: run.length for name, run in runs.items()}, ".2f")


def compare(
    variants: Mapping[str, Game[S, A, V]],
    bots: Bots[V, A],
    *,
    games: int = 1000,
    seed: Seed | None = None,
    executor: Executor | None = None,
    rotate: bool = False,
    measure: Measure[S, A, V] | None = None,
) -> Comparison[S, A, V]:
    """Simulate each variant from the same seed. The first is the table's baseline.

    The other arguments are those of `simulate`.
    """
    if not isinstance(variants, Mapping) or not variants:
        raise InvalidArgument("variants must map a name to each game, and there must be some")
    for name, game in variants.items():
        instance(name, str, "a variant's name")
        check_game_object(game)
    if rotate and len({game.players for game in variants.values()}) > 1:
        raise InvalidArgument("with rotation, the variants must have the same number of seats")
    seed = Rng(seed).seed
    return Comparison(
        {
            name: simulate(
                game,
                bots,
                games=games,
                seed=seed,
                executor=executor,
                rotate=rotate,
                measure=measure,
            )
            for name, game in variants.items()
        }
    )


@final
@attrs.frozen(repr=False)
class Tournament(Report, Generic[S, A, V]):
    """What `tournament` found.

    Attributes:
        matches: Each match's results, by the names of its bots.
    """

    matches: Mapping[tuple[str, ...], Results[S, A, V]] = attrs.field(hash=False)

    @property
    def wins(self) -> dict[str, Estimate]:
        """Each bot's share of the wins over all its matches, best first."""
        by_bot: dict[str, list[Iterator[float]]] = {}
        for names, match in self.matches.items():
            for bot, name in enumerate(names):
                by_bot.setdefault(name, []).append(match._wins(bot))
        wins = {
            name: share_of(fsum(deal) / len(deal) for deal in zip(*matches, strict=True))
            for name, matches in by_bot.items()
        }
        return dict(sorted(wins.items(), key=lambda pair: -pair[1].mean))

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the rows of each match's results, with its bots' names as `match`."""
        for names, results in self.matches.items():
            yield from ({"match": " v ".join(names)} | row for row in results.rows())

    def _title(self) -> str:
        first = next(iter(self.matches.values()))
        return f"{first.game!r}: {len(first.numbers):,} games a match, seed {first.seed}"

    def _lines(self) -> Sequence[Line]:
        lines = lines_of("wins", self.wins)
        for names, match in self.matches.items():
            lines += lines_of(" v ".join(names), match.wins) if len(names) > 1 else []
        return lines


def tournament(
    game: Game[S, A, V],
    bots: Bots[V, A],
    *,
    games: int = 1000,
    seed: Seed | None = None,
    executor: Executor | None = None,
) -> Tournament[S, A, V]:
    """Play a match for every way to fill the table from the bots, rotated, all on the same deals.

    `games` is for each match. In a game for one, each bot plays alone.
    """
    check_game_object(game)
    entrants, seed = named(bots, 1), Rng(seed).seed
    if len(entrants) < game.players:
        given = counted(len(entrants), "bot")
        raise InvalidArgument(
            f"the game has {counted(game.players, 'seat')}, but was given {given}"
        )
    return Tournament(
        {
            names: simulate(
                game,
                {name: entrants[name] for name in names},
                games=games,
                seed=seed,
                executor=executor,
                rotate=True,
            )
            for names in combinations(entrants, game.players)
        }
    )
