"""The `review` command."""

from argparse import Namespace

from cardrites.cli.console import Console
from cardrites.cli.games import maker_for_save
from cardrites.core.errors import InvalidArgument
from cardrites.core.records.record import Record
from cardrites.core.records.sitting import sitting_in
from cardrites.reviews import reviewing


def review(options: Namespace, console: Console) -> None:
    """Judge the people's moves in a save, or the bots' if no person played."""
    record = Record.load(options.file, maker_for_save(options))
    people = sitting_in(record).peoples_seats
    if len(people) > 1 and record.state.outcome is None:
        raise InvalidArgument("a review would show the players' cards, so finish the game first")
    seats = people or None if options.seat is None else [options.seat]
    console.show(reviewing.review(record, seats=seats))
