"""Round-robin tournaments, on the same deals."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import combinations
from math import fsum
from typing import Generic, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.records.playing import Bots
from cardrites.core.rng import Rng, Seed
from cardrites.core.wording import counted
from cardrites.lab.estimates import Estimate, mean_of, share_of
from cardrites.lab.results import Results
from cardrites.lab.simulation import simulate
from cardrites.lab.tables import NUMBER, Line, Report, lines_of
from cardrites.lab.trials import Measure, named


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
        alone = all(len(names) == 1 for names in self.matches)
        return self._ranked(Results._wins, partial(share_of, of_single_games=alone))

    @property
    def payoffs(self) -> dict[str, Estimate]:
        """Each bot's mean payoff over all its matches, best first."""
        if not any(match._for_points() for match in self.matches.values()):
            return self.wins
        return self._ranked(Results._payoffs, mean_of)

    def _ranked(
        self,
        values: Callable[[Results[S, A, V], int], Iterator[float]],
        estimate: Callable[[Iterable[float]], Estimate],
    ) -> dict[str, Estimate]:
        by_bot: dict[str, list[Iterator[float]]] = {}
        for names, match in self.matches.items():
            for bot, name in enumerate(names):
                by_bot.setdefault(name, []).append(values(match, bot))
        found = {
            name: estimate(fsum(deal) / len(deal) for deal in zip(*matches, strict=True))
            for name, matches in by_bot.items()
        }
        return dict(sorted(found.items(), key=lambda pair: -pair[1].mean))

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the rows of each match's results, with its bots' names as `match`."""
        for names, results in self.matches.items():
            yield from ({"match": " v ".join(names)} | row for row in results.rows())

    def _title(self) -> str:
        first = next(iter(self.matches.values()))
        return f"{first.game!r}: {first._size()} a match, seed {first.seed}"

    def _lines(self) -> Sequence[Line]:
        lines = lines_of("wins", self.wins)
        if any(match._for_points() for match in self.matches.values()):
            lines += lines_of("payoffs", self.payoffs, NUMBER)
        for names, match in self.matches.items():
            lines += lines_of(" v ".join(names), match.wins) if len(names) > 1 else []
        return lines


def tournament(
    game: Game[S, A, V],
    bots: Bots[V, A],
    *,
    games: int | None = None,
    seed: Seed | None = None,
    executor: Executor | None = None,
    measure: Measure[S, A, V] | None = None,
) -> Tournament[S, A, V]:
    """Play a match for every way to fill the table from the bots, all on the same deals.

    The seats are rotated within each deal, and the order round the table is mixed between deals.
    There must be a bot for every seat, or more. In a game for one, each bot plays alone. `games` is
    for each match, and the other arguments are those of `simulate`.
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
                mix=True,
                measure=measure,
            )
            for names in combinations(entrants, game.players)
        }
    )
