"""A checkpoint or a merge gives the figures of a fresh run, or refuses."""

import itertools
import math
import sys
from functools import partial

import attrs
import numpy as np
import pytest

from cardrites import InvalidArgument, Outcome, bots, dream, lab

GAME = dream.Game(2)
PLACE = 0


def first(view, actions, rng):
    return actions[0]


def last(view, actions, rng):
    return actions[-1]


def by_call(place, folder, patch):
    class Bot:
        def __call__(self, view, actions, rng):
            return actions[0]

    if place:
        Bot.__call__ = lambda self, view, actions, rng: actions[-1]
    return Bot()


def by_path(place, folder, patch):
    (path := folder / f"model{place}").write_text(str(place))
    return partial(lambda path, view, actions, rng: actions[int(path.read_text())], path)


def by_constant(place, folder, patch):
    patch.setattr(sys.modules[__name__], "PLACE", place)
    return lambda view, actions, rng: actions[PLACE]


def by_numpy_number(place, folder, patch):
    number = np.int64(place)
    return lambda view, actions, rng: actions[number]


def by_weights(place, folder, patch):
    weights = np.array([0.2, 0.8] if place else [0.8, 0.2])
    return lambda view, actions, rng: actions[-weights.argmax()]


CHANGES = [by_call, by_path, by_constant, by_numpy_number, by_weights]


@pytest.mark.parametrize("make", CHANGES)
def test_a_changed_bot_is_refused_and_the_same_one_goes_on(make, tmp_path, monkeypatch):
    def study(place, games, **more):
        seated = {"mine": make(place, tmp_path, monkeypatch), "random": bots.random}
        return lab.simulate(GAME, seated, games=games, seed=1, **more)

    before = study(0, 40, checkpoint=(path := tmp_path / "a"))
    data = path.read_bytes()
    assert study(-1, 40).wins != before.wins
    with pytest.raises(InvalidArgument, match=r"another experiment: game 0 .* verify=False"):
        study(-1, 40, checkpoint=path)
    assert path.read_bytes() == data
    assert study(0, 50, checkpoint=path) == study(0, 50)
    with pytest.raises(InvalidArgument, match=r"not of one experiment: .* game \d+ .*verify=False"):
        lab.merge([study(0, 10), study(-1, 10, start=10)])
    assert lab.merge([study(0, 10), study(0, 10, start=10)]) == study(0, 20)


@attrs.frozen
class Picked:
    to_act: int | None = 0
    outcome: Outcome | None = None


class Pick:
    """A game of one choice, which makes no difference to its outcome."""

    name, players, version = "pick", 1, 1

    def new(self, seed):
        return Picked()

    def legal_actions(self, state):
        return [] if state.outcome else ["left", "right"]

    def apply(self, state, action):
        return Picked(None, Outcome("picked", (0,), (1.0,)))

    def view(self, state, seat):
        return state


def test_other_actions_are_noticed_though_the_results_are_the_same(tmp_path):
    study = partial(lab.simulate, Pick(), games=3, seed=1, checkpoint=tmp_path / "a")
    study({"bot": first})
    with pytest.raises(InvalidArgument, match="game 0 now has other actions"):
        study({"bot": last})


def test_another_version_of_the_game_is_refused_but_another_release_is_not(
    tmp_path, monkeypatch, capsys
):
    study = partial(lab.simulate, Pick(), first, games=3, seed=1)
    study(checkpoint=(path := tmp_path / "a"))
    path.write_text(path.read_text().replace('"release":"', '"release":"9.'))
    assert study(games=5, checkpoint=path) == study(games=5)
    assert (
        "3 kept games again, since they were played by another release" in capsys.readouterr().err
    )
    with pytest.raises(InvalidArgument, match="game 0 now has other actions"):
        lab.simulate(Pick(), {"first": last}, checkpoint=path)
    monkeypatch.setattr(Pick, "version", 2)
    with pytest.raises(InvalidArgument, match="it differs in the game's version"):
        study(checkpoint=path, verify=False)


def test_a_grids_values_are_kept_though_they_are_numpys(tmp_path):
    def study(values, **more):
        def table(n):
            return GAME, lambda view, actions, rng: actions[n % len(actions)]

        return lab.grid(table, {"n": values}, games=4, seed=1, **more)

    study(np.arange(2), checkpoint=(path := tmp_path / "a"))
    with pytest.raises(InvalidArgument, match="it differs in the grid's values"):
        study(np.arange(2, 4), checkpoint=path)
    assert study(np.arange(2), checkpoint=path) == study([0, 1], checkpoint=path) == study([0, 1])


def test_an_unchanged_bot_that_counts_its_calls_goes_on(tmp_path):
    class Counting:
        calls = 0

        def __call__(self, view, actions, rng):
            self.calls += 1
            return actions[0]

    study = partial(lab.simulate, GAME, Counting(), seed=1)
    study(games=4, checkpoint=tmp_path / "a")
    assert study(games=8, checkpoint=tmp_path / "a") == study(games=8)
    assert lab.merge([study(games=4), study(games=4, start=4)]) == study(games=8)


@pytest.mark.parametrize(
    ("now", "told"),
    [
        ({"a": 2, "b": math.nan}, "had 1 for the measure 'a', and now has 2"),
        ({"a": True, "b": math.nan}, "had 1 for the measure 'a', and now has True"),
        ({"a": 1}, "no longer has the measure 'b'"),
    ],
)
def test_measures_are_replayed_too(now, told, tmp_path):
    study = partial(lab.simulate, GAME, first, games=2, seed=1, checkpoint=tmp_path / "a")
    for _ in range(2):
        assert study(measure=lambda _: {"a": 1, "b": math.nan}).measures["a"].mean == 1
    with pytest.raises(InvalidArgument, match=f"game 0 {told}"):
        study(measure=lambda _: now)


def test_thirty_games_are_replayed_from_first_to_last_and_in_every_seating(tmp_path):
    seen = []

    def note(record, *, seating):
        seen.append((record.seed, seating[0]))

    study = partial(lab.simulate, GAME, [first, last], games=118, seed=1, rotate=True, measure=note)
    for _ in range(2):
        seen.clear()
        study(checkpoint=tmp_path / "a")
    assert (seen[0][0], seen[-1][0]) == ("1/0", "1/58")
    assert [name for _, name in seen] == ["first", "last"] * 15


def test_what_does_not_repeat_goes_on_without_the_replay(tmp_path):
    ticks = itertools.count()
    study = partial(lab.simulate, GAME, first, seed=1, measure=lambda _: next(ticks))
    study(games=2, checkpoint=tmp_path / "a")
    found = study(games=4, checkpoint=tmp_path / "a", verify=False)
    merged = lab.merge([found, study(games=1, start=4)], verify=False)
    assert [row["measure"] for row in merged.rows()] == [0, 1, 2, 3, 4]
