"""A table of Dream, as a chat bot or a web back end would host it.

Try it with `python examples/host.py table.txt`, and type a seat and a line, such as `0 look`.
"""

import sys
from pathlib import Path

from cardrites import IllegalAction, Record, dream


class Table:
    """Takes a seat's line of text, and returns the messages for each seat."""

    def __init__(self, path: Path, players: int = 2) -> None:
        self.path = path
        if path.exists():
            self.record = Record.load(path, dream.Game)
        else:
            # With no seed given, nobody can guess the deal.
            self.record = Record(dream.Game(players))
            self.record.save(path)

    def receive(self, seat: int, line: str) -> dict[int, list[str]]:
        seats = range(self.record.game.players)
        if seat not in seats:
            return {seat: ["You have no seat at this table."]}
        if line.strip().casefold() == "look":
            return {seat: self.look(seat)}
        try:
            record, events = self.record.step(line, seat=seat)
        except IllegalAction as refusal:
            return {seat: [f"No: {refusal}"]}
        # Saved before anyone is told, so a crash can't take back what someone has seen.
        record.save(self.path)
        self.record = record
        return {to: [*(str(event.seen_by(to)) for event in events), *self.look(to)] for to in seats}

    def look(self, seat: int) -> list[str]:
        state = self.record.state
        choices = ", ".join(map(str, dream.legal_actions(state, seat=seat)))
        return [str(dream.view(state, seat)), *([f"You may: {choices}"] if choices else [])]


if __name__ == "__main__":
    table = Table(Path(sys.argv[1] if len(sys.argv) > 1 else "table.txt"))
    for typed in sys.stdin:
        who, _, text = typed.strip().partition(" ")
        for to, messages in table.receive(int(who) if who.isdecimal() else -1, text).items():
            print(f"--- to seat {to}", *messages, sep="\n", flush=True)
