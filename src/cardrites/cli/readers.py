"""Whose writing a command shows."""

from argparse import Namespace

from cardrites.core.records.sitting import Sitting
from cardrites.core.validation import as_int


def seats_shown(options: Namespace, sitting: Sitting) -> list[int]:
    """List the seats whose writing is shown. Among several people, a flag must ask for any."""
    everyone = list(range(len(sitting.players)))
    if options.seat is not None:
        as_int(options.seat, "--seat", 0, everyone[-1])
    people = sorted(sitting.peoples_seats)
    if options.everyone:
        return people or everyone
    if options.seat is not None:
        return [options.seat]
    return [] if len(people) > 1 else people or everyone
