"""Work grows no faster than the job. It is counted in calls and in bytes, never in time."""

import tracemalloc

import pytest

from cardrites import FormatError, ImpossiblePosition, Record, Rng, dream, starmaker
from tests.support.helpers import calls_in


def peak_bytes(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_adding_a_note_copies_no_earlier_note():
    record = Record(starmaker.Game(), 1)
    for number in range(30_000):
        record = record.note(str(number))
    assert peak_bytes(lambda: record.note("One more.")) < 5000
    assert [note.text for note in record.notes[-2:]] == ["29998", "29999"]


def test_a_choice_from_a_range_does_not_list_it():
    assert peak_bytes(lambda: Rng(1).choice(range(3 * 10**7))) < 5000
    assert Rng(1).choice(range(5, 50, 7)) == Rng(1).choice(list(range(5, 50, 7)))
    assert Rng(1).choice(range(10**30)) == Rng(1).below(10**30)


def test_a_draw_stack_larger_than_a_deck_is_refused_before_it_is_built():
    with pytest.raises(ImpossiblePosition, match="more cards, or layers, than a deck"):
        starmaker.position(draw="AS|" * 5000)


@pytest.mark.parametrize(
    "line", ["orders: " + "draw;" * 1_800_000, "orders: draw" + " M1" * 10**6], ids=len
)
def test_a_huge_rule_is_refused_unread(line):
    def load():
        with pytest.raises(FormatError, match="line 3: orders may have at most 100,000"):
            Record.loads(f"cardrites record 1\ngame: dream\n{line}\nseed: 1\nend", dream.Game)

    assert calls_in(load) < 20_000
