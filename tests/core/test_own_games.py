"""What records make of the settings and views of a user's own game."""

import dataclasses
import enum
from types import SimpleNamespace

import pytest

from cardrites import FormatError, InvalidArgument, Outcome, Record, information_state


@dataclasses.dataclass(frozen=True)
class Turn:
    to_act: int | None = 0
    outcome: Outcome | None = None
    seed: int = 0


@dataclasses.dataclass(frozen=True)
class Teams:
    """Every team is two players, and nothing happens."""

    teams: int = 2
    name = "teams"

    @property
    def players(self):
        return 2 * self.teams

    def new(self, seed=None):
        return Turn(seed=int(seed))

    def legal_actions(self, state):
        return ("wait",)

    def apply(self, state, action):
        return state

    def view(self, state, seat):
        return state

    def parse_action(self, text):
        return text


class WrittenTeams(Teams):
    def settings(self):
        return {"teams": str(self.teams)}

    def with_setting(self, name, text):
        if name != "teams":
            raise InvalidArgument(f"{name!r} is not a setting")
        return WrittenTeams(int(text))


@pytest.mark.parametrize("kind", [Teams, WrittenTeams])
def test_a_save_loads_when_the_players_follow_from_a_setting(kind):
    record = Record(kind(3), 1).apply("wait")
    assert "players: 6" in record.dumps()
    assert Record.loads(record.dumps(), kind) == record
    assert Record.loads(record.dumps(), kind(3)) == record


@pytest.mark.parametrize("players", [4, 5])
def test_a_save_whose_players_disagree_with_its_settings_is_refused(players):
    text = Record(Teams(3), 1).dumps().replace("players: 6", f"players: {players}")
    with pytest.raises(FormatError, match=f"has 6 players, not {players}") as caught:
        Record.loads(text, Teams)
    assert text.splitlines()[caught.value.line - 1] in (f"players: {players}", "teams: 3")


class Trump(enum.Enum):
    HEARTS = 1
    SPADES = 2


class Seen(enum.Flag):
    ONE = 1
    TWO = 2


@dataclasses.dataclass(frozen=True)
class DealersChoice:
    rules: str


@dataclasses.dataclass
class Counted:
    total: int = dataclasses.field(init=False)
    cards: dataclasses.InitVar[list]
    seat: int = 0

    def __post_init__(self, cards):
        self.total = sum(cards)


@pytest.mark.parametrize(
    "views",
    [
        [(Trump.HEARTS,), (Trump.SPADES,), (1,), (Seen.ONE,), (Seen.ONE | Seen.TWO,)],
        [DealersChoice("aces high"), DealersChoice("aces low")],
        [SimpleNamespace(rules=1), SimpleNamespace(rules=2)],
        [Counted([1]), Counted([2])],
        [(Trump,), (Seen,)],
    ],
    ids=["enums", "a field named rules", "an attribute named rules", "a derived field", "classes"],
)
def test_views_that_differ_have_different_information_states(views):
    class Shown(Teams):
        def view(self, state, seat):
            return views[state.seed]

    def keys():
        return [information_state(Record(Shown(), seed), 0) for seed in range(len(views))]

    assert len(set(keys())) == len(views)
    assert keys() == keys()
