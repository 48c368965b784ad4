"""A table's save with all that 0.3 adds to it opens."""

from cardrites import Record, bots, dream, starmaker
from cardrites.hosting import Table
from tests.support.helpers import SAMPLES

FOLDER = SAMPLES / "release-0.3"


def with_a_lent_seat():
    table = Table(Record(dream.Game(3), 7), ["Lee, Jr.", "Ben", "Cy"], follow=False)
    return table.move(0, "show M3").undo(0).hand_over(2, bots.random).write(1, "question", "Why?")


def with_drafts():
    table = Table(Record(starmaker.Game(), 1), follow=False).choose(0, "turn up 1")
    return table.write(0, "world 1 question 2", "Not sent.").write(0, "world 1 note 1", "Aside.")


def test_they_open_and_are_written_the_same():
    for name, table in {"lent-seat.txt": with_a_lent_seat(), "drafts.txt": with_drafts()}.items():
        text = (FOLDER / name).read_text("utf-8")
        assert Table.restore(text, follow=False) == table
        assert Table.restore(text, follow=False).dumps() == text
