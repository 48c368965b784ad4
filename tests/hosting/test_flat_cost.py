"""A click late in a game costs what an early one does. The cost is counted, never timed."""

import sys
from collections import Counter

import pytest

from cardrites import Record, bots, hosting, starmaker
from examples.hearts import Hearts, HeartsGuide
from tests.support.helpers import calls_in
from tests.support.screens import Screen

STEPS_IN_A_HAND = 4 + 52


def screen_after(hands):
    """Play so many hands of an endless game, and stop where seat 0 is to play a first card."""
    record = Record(Hearts(target=1000), 1)
    while len(record.history) <= hands * STEPS_IN_A_HAND + 8 or record.state.to_act != 0:
        record = record.apply(record.game.legal_actions(record.state)[0])
    return Screen(hosting.Table(record, ["Ada", *[bots.random] * 3], follow=False))


def click(screen):
    request = {"do": "move", "value": screen.table.page(0).offers[0].key, "at": screen.table.point}
    request |= {"art": " ".join(screen.art), "packed": "yes"}
    return lambda: hosting.respond(screen.table, 0, request)


def calls_by_name(work):
    names = Counter()
    sys.setprofile(lambda frame, event, _: event == "call" and names.update([frame.f_code]))
    try:
        work()
    finally:
        sys.setprofile(None)
    return names


@pytest.fixture(scope="module")
def late():
    return screen_after(12)


def test_a_poll_builds_nothing_and_a_click_one_page(late):
    page, view = HeartsGuide.page.__code__, Hearts.view.__code__
    poll = calls_by_name(lambda: hosting.respond(late.table, 0, {"do": "poll"}))
    assert (poll[page], poll[view]) == (0, 0)
    clicked = calls_by_name(click(late))
    assert clicked[page] == 1
    assert clicked[view] < 10


def test_a_click_after_ten_times_as_many_moves_costs_about_the_same(late):
    early = screen_after(1)
    assert len(late.table.record.history) >= 10 * len(early.table.record.history)
    for screen in (early, late):
        click(screen)()  # Each card is drawn only the first time.
    assert calls_in(click(late)) < 1.3 * calls_in(click(early))


def test_a_click_on_the_last_world_works_out_no_scene_of_the_others():
    table = hosting.Table(Record(starmaker.Game(), 1))
    while table.view(0).visit < 9 or not table.view(0).answers:
        table = table.choose(0, table.page(0).offers[0].key)
    assert calls_by_name(click(Screen(table)))[starmaker.scene.__code__] <= 4


def test_a_keeper_adds_no_cost_that_grows_but_that_of_the_save(late, tmp_path):
    def cost(screen, name):
        keeper = hosting.Keeper.create(screen.table, tmp_path / name)
        request = {"do": "move", "value": screen.table.page(0).offers[0].key}
        click(screen)()
        return calls_in(lambda: keeper.respond(request)) - calls_in(keeper.table.dumps)

    early = screen_after(1)
    cost(early, "first.txt")  # The first save imports what it needs.
    assert cost(late, "late.txt") < 1.3 * cost(early, "early.txt")
