"""A page is the same for any two games that its seat can't tell apart, and fits the schema."""

import random

import attrs
import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import Record, Rng, dream, french, pages, starmaker
from cardrites.hosting import Table
from examples.attic import Attic
from examples.harbour import Harbour
from examples.hearts import Hearts
from examples.no_curses import NoCurses
from examples.whist import Whist
from tests.support.helpers import dream_games, fewer, played, seeds, starmaker_games
from tests.support.secrets import leaks

GAMES = {
    "dream": dream_games,
    "starmaker": starmaker_games,
    "hearts": st.just(Hearts(target=20)),
    "attic": st.just(Attic()),
    "no curses": st.integers(1, 4).map(dream.Game).map(NoCurses),
    "whist": st.just(Whist()),
    "harbour": st.just(Harbour()),
}
SCHEMA = jsonschema.Draft202012Validator(pages.json_schema())


def twin_of(game, state, seat, seed):
    if isinstance(game, Attic):
        unseen = [card for card in french.DECK if card not in state.view.found]
        return attrs.evolve(state, to_find=Rng(seed).shuffle(unseen)[0][: len(state.to_find)])
    return game.resample(game.view(state, seat), Rng(seed))


def seated(record):
    return Table(record, [""] * record.game.players, follow=False)


@pytest.mark.parametrize("name", GAMES)
@fewer(4)
@given(st.data(), seeds)
def test_a_page_depends_on_nothing_that_its_seat_cannot_see(name, data, seed):
    game = data.draw(GAMES[name])
    states = list(played(game, seed).replay())
    state = data.draw(st.sampled_from(states[:-1]))
    seat = data.draw(st.sampled_from([None, *range(game.players)]))
    twins = state, twin_of(game, state, seat, seed)
    one, other = (seated(Record(game, position=each)) for each in twins)
    assert one.page(seat) == other.page(seat)
    SCHEMA.validate(one.page(seat).to_dict())
    # The same must hold with a history, for as long as the two games look alike to the seat.
    rng = random.Random(seed)
    for _ in range(6):
        shared = [a for a in game.legal_actions(one.record.state) if a in choices_of(other)]
        if not shared:
            break
        action = rng.choice(shared)
        one, other = (table.with_record(table.record.apply(action)) for table in (one, other))
        if (one.view(seat), one.news(seat)) != (other.view(seat), other.news(seat)):
            break
        assert one.page(seat) == other.page(seat)
        assert one.pages(seat, "0.0") == other.pages(seat, "0.0")


def choices_of(table):
    return table.record.game.legal_actions(table.record.state)


@pytest.mark.parametrize("game", [dream.Game(3), starmaker.Game()], ids=repr)
def test_no_page_of_a_whole_game_names_a_card_that_its_seat_has_not_seen(game):
    record = played(game, "a secret seed")
    table = seated(record)
    for step in range(len(record.lines) + 1):
        page = table.page(0, step=step).to_dict()
        assert leaks(str(page), record.undo(len(record.lines) - step), 0) == []
