"""Variants side by side: a grid whose one setting is the variant's name."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Generic, Unpack, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.estimates import Estimate
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.playing import Bots
from cardrites.core.validation import as_instance, exactly_one_of
from cardrites.lab.grids import Grid
from cardrites.lab.options import Options
from cardrites.lab.results import Results
from cardrites.lab.running import run_all
from cardrites.lab.tables import Line, Report
from cardrites.lab.trials import Dealer, game_of


@final
@attrs.frozen(repr=False)
class Comparison(Report, Generic[S, A, V]):
    """What `compare` found. Print it to see a table that sets the variants side by side.

    The wins in the table are those of the first bot. Its `change` lines give each variant's wins
    minus those of the first variant.

    Attributes:
        results: The `Results` of each variant, by the variant's name.
    """

    results: Mapping[str, Results[S, A, V]] = attrs.field(hash=False)

    def difference(self, variant: str, baseline: str, of: str = "wins") -> Estimate:
        """Estimate a figure of one variant minus the same figure of another.

        The two are subtracted deal by deal, so the luck that they share cancels out. If the
        interval leaves out 0, the difference is unlikely to be chance.

        Args:
            variant: The name of a variant.
            baseline: The name of the variant to subtract.
            of: What to compare: `"wins"` or `"payoffs"`, which are those of the first bot,
                `"length"`, or the name of a measure or an ending.

        Raises:
            InvalidArgument: If no variant has such a name, or `of` names nothing that was found.
        """
        for name in (variant, baseline):
            exactly_one_of(name, self.results, "a variant")
        return self._grid.difference(variant, baseline, of)

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the `Results.rows` of every variant, each with the variant's name as `variant`."""
        return self._grid.rows()

    @property
    def _grid(self) -> Grid[S, A, V]:
        return Grid(("variant",), {(name,): run for name, run in self.results.items()})

    def _title(self) -> str:
        first = next(iter(self.results.values()))
        trial = first._trial
        is_seated = trial.is_mirror_match and not (trial.rotate or trial.mix)
        whose = f"with the wins of {'seat 0' if is_seated else trial.names[0]}"
        return f"{first._size()} of each variant, seed {first.seed}, {whose}"

    def _lines(self) -> Sequence[Line]:
        return self._grid._lines()


def compare(
    variants: Mapping[str, Dealer[S, A, V]],
    bots: Bots[V, A],
    **options: Unpack[Options[S, A, V, Comparison[S, A, V]]],
) -> Comparison[S, A, V]:
    """Play several variants of a game on the same deals, to see what a house rule changes.

    Args:
        variants: A name for each variant, and its game, as for `simulate`. The printed table
            measures the others against the first.
        bots: The bots that play every variant, given as for `simulate`.
        **options: Those of `simulate`. `games` is for each variant.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> variants = {"usual": dream.Game(2), "to 30": dream.Game(2, dream.Rules(target=30))}
        >>> found = lab.compare(variants, bots.random, games=50, seed=1)
        >>> found.difference("to 30", "usual", of="length")
        2.260 (-0.260 to 4.446)
    """
    if not isinstance(variants, Mapping) or not variants:
        raise InvalidArgument("variants must map a name to each game, and there must be some")
    for name in variants:
        as_instance(name, str, "a variant's name")
    if options.get("rotate") and len({game_of(game).players for game in variants.values()}) > 1:
        raise InvalidArgument("with rotation, the variants must have the same number of seats")
    tables = [(game, bots) for game in variants.values()]
    return run_all(tables, lambda runs: Comparison(dict(zip(variants, runs, strict=True))), options)
