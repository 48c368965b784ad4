"""Never run: test_packaging.py has mypy check this against the installed wheel."""

from typing import assert_never, assert_type

import cardrites
from cardrites import Record, Rng, bots, dream, french, lab, piles, play_out, starmaker, tarot

state = dream.new_game(players=2, seed=7)
assert_type(Rng(7).shuffle(tarot.DECK)[0], tuple[tarot.Card, ...])
assert_type(piles.draw(french.DECK, 2)[0], tuple[french.Card, ...])
assert_type(state.seats[0].bridge[0].card, tarot.Card)
assert_type(dream.view(state, 0).seats[1].bridge[0].card, tarot.Card | None)
assert_type(dream.from_json(dream.State, ""), dream.State)
assert_type(dream.from_json(dream.Action, ""), dream.Action)
assert_type(starmaker.from_json(starmaker.Event, ""), starmaker.Event)
assert_type(Record(dream.Game(), seed=7).apply("show 7W").state, dream.State)
assert_type(Record.loads("", starmaker.Game).actions, tuple[starmaker.Action, ...])
assert_type(play_out(dream.Game(), bots.random, seed=7).state, dream.State)
assert_type(play_out(dream.Game(), [bots.random, bots.random]).state, dream.State)
results = lab.simulate(dream.Game(), [dream.bots.heuristic, bots.ISMCTS(dream.Game())])
assert_type(results.record(0).state, dream.State)
assert_type(results.wins["heuristic"].low, float)

game: cardrites.ResamplingGame[dream.State, dream.Action, dream.View] = dream.Game()
rules = dream.Rules(orders={"M0": "draw"}), starmaker.Rules(starter="8H")

dream.apply(state, starmaker.Face())  # type: ignore[arg-type]
dream.Game().apply(state, starmaker.Face())  # type: ignore[arg-type]
Record(dream.Game()).apply(starmaker.Face())  # type: ignore[arg-type]
dream.play(state, french.card("AS"))  # type: ignore[arg-type]
starmaker.spend(starmaker.new_game(), "crises", "8H")  # type: ignore[arg-type]
play_out(dream.Game(), starmaker.bots.expert)  # type: ignore[arg-type]
state.turn = 1  # type: ignore[misc]


def every_action_is_matched(action: starmaker.Action) -> None:
    match action:
        case starmaker.Answer() | starmaker.Face() | starmaker.Depart():
            pass
        case starmaker.Spend(_, cards):
            assert_type(cards, tuple[french.Card, ...])
        case _:
            assert_never(action)
