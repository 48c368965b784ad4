"""Never run: strict mypy and strict Pyright check this, as a user's editor would.

Each `assert_type` must hold, and each `type: ignore` must be needed.
"""

from typing import assert_never, assert_type

import cardrites
from cardrites import Record, Rng, bots, dream, french, lab, piles, play_out, starmaker, tarot
from cardrites.dream.model.state import put_seat, thaw_seat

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
put_seat(state, 0, thaw_seat(state.seats[0]))  # type: ignore[arg-type]
dream.view(state, 0).turn = 1  # type: ignore[misc]
MYPY = False  # Only mypy sees that the fields which a state inherits are frozen.
if MYPY:
    state.turn = 1  # type: ignore[misc]


# The README's calls.
state = dream.apply(state, dream.legal_actions(state)[0])
assert_type(dream.view(state, 0).seats[1], dream.SeatView)
assert_type(dream.why_not(state, "play the fool"), cardrites.IllegalAction | None)
assert_type(starmaker.payments("8H 2D AS", 7), tuple[starmaker.Payment, ...])
assert_type(play_out(dream.Game(players=3), bots.random, seed=7).state, dream.State)
assert_type(Record(starmaker.Game()).state, starmaker.State)
assert_type(cardrites.display.picture(french.DECK).svg, str)

# The hosting page's calls.
record = Record(dream.Game(players=2), seed=7)
record, events = record.step(dream.legal_actions(record.state, seat=0)[0], seat=0)
assert_type(events, tuple[dream.Event, ...])
assert_type(events[0].seen_by(0).tell(["you", "Ben"]), str)
reply = [dream.to_json(events[0].seen_by(1)), dream.to_json(dream.view(record.state, 1))]
record.note("Ada hesitates.").save("table.txt")
assert_type(Record.load("table.txt", dream.Game).step("show 7W")[1], tuple[dream.Event, ...])
assert_type(record.undo_reveals(), bool)


def annotated(journey: Record[starmaker.State, starmaker.Action, starmaker.View]) -> None:
    assert_type(journey.step("face")[1], tuple[starmaker.Event, ...])


table = cardrites.hosting.Table(dream.Game())
assert_type(table.news(0).events, tuple[dream.Event, ...])
any_news: cardrites.hosting.News = table.news(0)
assert_type(table.page(0), cardrites.pages.Page)

# The optional protocols.
stepping: cardrites.SupportsStep[dream.State, dream.Action] = dream.Game()
parsing: cardrites.SupportsParseAction[starmaker.Action] = starmaker.Game()
positioned: cardrites.SupportsPositions[dream.State] = dream.Game()
settable: cardrites.SupportsSettings = starmaker.Game()
revealing: cardrites.SupportsReveals[dream.State] = dream.Game()
early: cardrites.SupportsEarlyActions[dream.State, dream.Action] = dream.Game()
dealing: cardrites.SupportsDeal[dream.State, tarot.Card] = dream.Game()
dealing = starmaker.Game()  # type: ignore[assignment]


def every_action_is_matched(action: starmaker.Action) -> None:
    match action:
        case starmaker.Answer() | starmaker.Face() | starmaker.Depart():
            pass
        case starmaker.Spend(_, cards):
            assert_type(cards, tuple[french.Card, ...])
        case _:
            assert_never(action)
