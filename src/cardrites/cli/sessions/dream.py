"""Dream at the keyboard, laid out so that one's own cards and the question fit 24 lines."""

import shlex
from collections.abc import Iterator, Mapping, Sequence

from cardrites import dream
from cardrites.cli.console import Console
from cardrites.cli.sessions.base import Session
from cardrites.core.game.events import Event
from cardrites.core.records.notes import Note
from cardrites.core.wording import spaced
from cardrites.dream.display.table import as_text, card_text, entry_text
from cardrites.dream.display.wording import question, standing
from cardrites.dream.story.journals import entries_by
from cardrites.hosting import Choice
from cardrites.hosting.guides.dream import DreamGuide


class DreamSession(Session[dream.State, dream.Action, dream.View]):
    """Shows each choice's number beside its card, and ends with each person's reading."""

    help = (
        "Type the number that stands beside a card, under what you would do with it. Or type a "
        "move such as: play 7W, play the fool down, reveal 1, curse 1 7W, ascend 7W, discard 7W, "
        "sacrifice bridge 0. Each card shows its short name, its name, its value and its order. "
        "Seats and bridge positions count from 0. To ask something of the dream, type question and "
        "your words."
    )
    entries = ("question",)

    @staticmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        if isinstance(event, dream.TurnBegan | dream.Ended):
            console.say("\n" + event.tell(names), "heading")
        else:
            console.say(event.tell(names), lead="  ")

    def look(self) -> None:
        self.console.show(as_text(self.table.view(self.reader), self.table.names(self.reader)))

    def decide(self, view: dream.View, choices: Sequence[Choice[dream.Action]]) -> None:
        numbers = {c.action: f"{n}{'!' * bool(c.warning)}" for n, c in enumerate(choices, 1)}
        names = self.table.names(self.reader)
        for number, seat in enumerate(view.seats):
            if number != view.seat:
                cursed = f", curses {spaced(seat.curses)}" if seat.curses else ""
                facts = f"score {seat.score}, {standing(seat, view.rules)}"
                facts += f": {spaced(seat.bridge)}{cursed}"
                self.console.say(
                    facts, lead=f"Seat {number}, {names[number]}: ".replace(f", seat {number}", "")
                )
        self.console.show("\n".join(line.rstrip() for line in _own_cards(view, numbers)))
        fatal = " After a choice marked ! you would implode." * any(c.warning for c in choices)
        self.console.say(question(view) + fatal, "heading")
        self.choose(dict(enumerate(numbers, 1)), self.take)

    def finish(self) -> None:
        guide, view = self.table._guide, self.table.view(self.reader)
        assert isinstance(guide, DreamGuide)
        self.look()
        for seat in self.people:
            self.console.say(f"\nThe reading for {self.table.names(self.reader)[seat]}", "heading")
            written = entries_by(self.record, seat)
            asked = written.get("question")
            self.console.paragraphs(
                asked and f"You asked: {asked.text}", dream.reading(view, seat, guide.pack)
            )
            if asked or written or self.console.at_a_keyboard:
                self._respond(seat, written.get("response"))
        self.console.say("\nTo keep the reading, with its cards:")
        book = self.file.path.with_suffix(".html")
        self.console.show(
            "  " + shlex.join(["cardrites", "journal", str(self.file.path), "-o", str(book)])
        )

    def _respond(self, seat: int, so_far: Note | None) -> None:
        """Take a response to the reading, and save it again after every line."""
        self.console.say(
            "\nWhat do you make of it? (End with a line of just '.', or skip.)", "aside"
        )
        lines = so_far.text.split("\n") if so_far else []
        if so_far:
            self.console.say(so_far.text, lead="| ")
        while (line := self.ask("| ", prose=True)).rstrip() != "." and (lines or line):
            lines.append(line)
            self.amend(lambda record: dream.write_entry(record, "response", "\n".join(lines), seat))


def _own_cards(view: dream.View, numbers: Mapping[dream.Action, str]) -> Iterator[str]:
    seat = view.seats[view.seat or 0]

    def beside(*actions: dream.Action) -> str:
        return "".join(f"{numbers[a]:>4} {str(a).split()[0]}" for a in actions if a in numbers)

    facts = f"score {seat.score}, {standing(seat, view.rules)}, {seat.deck_count} to draw"
    yield f"Your Vision Bridge: {facts}"
    for at, entry in enumerate(seat.bridge):
        offered = beside(dream.Reveal(at), dream.TakeBack(at), dream.Sacrifice(at))
        yield f"  {at}: {entry_text(view, entry).replace('face down, played', 'down'):44}{offered}"
    for card in seat.curses:
        offered = beside(dream.TakeBack(card), dream.Sacrifice(card))
        yield f"     {card_text(view, card, -1)} curse  {offered}"
    if view.order == "exhume":
        yield "Your discards"
        yield from (f"     {card_text(view, c):44}{beside(dream.Exhume(c))}" for c in seat.discard)
    rivals = list(dict.fromkeys(a.target for a in numbers if isinstance(a, dream.Curse)))
    ascends = any(isinstance(action, dream.Ascend) for action in numbers)
    heads = (
        "play down"
        + " ascend" * ascends
        + " curse" * bool(rivals)
        + "".join(f"{n:>4}" for n in rivals)[2:]
    )
    yield f"{'Your hand':40}{heads if view.phase == 'move' else ''}"
    for card in view.hand:
        row = f"  {card_text(view, card)}"
        if view.phase != "move":
            yield f"{row:49}{beside(dream.Show(card), dream.Discard(card))}"
            continue
        row = f"{row:40}{numbers[dream.Play(card)]:>4}{numbers[dream.Play(card, down=True)]:>5}"
        row += f"{numbers.get(dream.Ascend(card), ''):>7}" * ascends + "    "
        yield row + "".join(f"{numbers[dream.Curse(rival, card)]:>4}" for rival in rivals)
