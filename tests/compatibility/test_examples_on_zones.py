"""The examples play as they did in 0.3.0, before they were on zones, and their JSON opens."""

from hashlib import sha256

import pytest

from cardrites import Record, bots, from_json, play_out, to_json
from examples.harbour import Harbour
from examples.hearts import Hearts
from examples.klondike import Klondike
from examples.whist import Whist
from tests.support.helpers import SAMPLES

DIGESTS_OF_0_3 = {
    Whist(): "de7cf7d47b7e",
    Harbour(3): "5e5e5bad7170",
    Hearts(30, True): "1078758b6319",
}


@pytest.mark.parametrize("game", DIGESTS_OF_0_3, ids=repr)
def test_a_seed_keeps_its_game_and_a_save_opens(game):
    records = [play_out(game, bots.random, seed=seed) for seed in range(10)]
    text = "".join(record.dumps() + repr(record.state.outcome) for record in records)
    assert sha256(text.encode()).hexdigest()[:12] == DIGESTS_OF_0_3[game]
    assert Record.load(SAMPLES / "release-0.3" / f"{game.name}.txt", type(game)) == records[1]


def documents(game):
    """Give a state and a view from the eighth move, and one event of each kind."""
    state, events = game.new(1), {}
    for _ in range(8):
        state, news = game.step(state, game.legal_actions(state)[0])
        events |= {type(event): event for event in news}
    return [state, game.view(state, 0), *events.values(), *(e.seen_by(None) for e in news)]


@pytest.mark.parametrize("game", [Harbour(), Hearts(), Klondike()], ids=repr)
def test_the_json_of_a_game_on_zones_opens(game):
    path = SAMPLES / "release-0.4" / f"{game.name}-documents.jsonl"
    for line, value in zip(path.read_text("utf-8").splitlines(), documents(game), strict=True):
        assert from_json(game, type(value), line) == value
        assert to_json(game, value) == line
