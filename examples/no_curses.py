"""Dream without curses, as a wrapper: the way to make a house rule that no field covers."""

import attrs

from cardrites import IllegalAction, Rng, dream, pages


@attrs.frozen
class NoCurses:
    name = "dream without curses"
    players: int = 2

    @property
    def guide(self) -> pages.Guide[dream.State, dream.Action, dream.View]:
        return dream.Game(self.players).guide

    def new(self, seed: str | int) -> dream.State:
        return dream.new_game(self.players, seed=seed)

    def legal_actions(self, state: dream.State) -> tuple[dream.Action, ...]:
        return tuple(a for a in dream.legal_actions(state) if not isinstance(a, dream.Curse))

    def step(
        self, state: dream.State, action: dream.Action
    ) -> tuple[dream.State, tuple[dream.Event, ...]]:
        if isinstance(action, dream.Curse):
            raise IllegalAction("no_curses", "nobody curses at this table")
        return dream.step(state, action)

    def apply(self, state: dream.State, action: dream.Action) -> dream.State:
        return self.step(state, action)[0]

    def view(self, state: dream.State, seat: int | None) -> dream.View:
        return dream.view(state, seat)

    def resample(self, view: dream.View, rng: Rng) -> dream.State:
        return dream.resample(view, rng)

    def parse_action(self, text: str) -> dream.Action:
        return dream.parse_action(text)

    def early_actions(self, state: dream.State, seat: int) -> tuple[dream.Action, ...]:
        return dream.Game(self.players).early_actions(state, seat)

    def reveals(self, before: dream.State, after: dream.State) -> bool:
        return dream.Game.reveals(before, after)

    def intervene(
        self, state: dream.State, text: str
    ) -> tuple[dream.State, tuple[dream.Event, ...], str]:
        return dream.Game.intervene(state, text)
