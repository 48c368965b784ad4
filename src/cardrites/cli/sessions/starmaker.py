"""Star Maker at the keyboard."""

import shlex
from collections.abc import Callable, Sequence
from functools import partial

from cardrites import starmaker
from cardrites.cli.console import Console
from cardrites.cli.sessions import writing
from cardrites.cli.sessions.base import Session, StartOver
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.wording import capitalized, counted, spaced
from cardrites.display.pictures import labelled
from cardrites.hosting import Choice
from cardrites.hosting.guides.starmaker import StarMakerGuide
from cardrites.hosting.undoing import named_note
from cardrites.starmaker import Action, Spend, State, View
from cardrites.starmaker.display.rules_summary import setting_up
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.story import real_cards
from cardrites.starmaker.story.scenes import caption
from cardrites.starmaker.story.writing import ENTRIES, FATE, Journey, fate_is_due, question_of

# The scenes tell these, and only after the player has told the last world's fate.
_TOLD_BY_SCENES = starmaker.Arrived | starmaker.FinalReached | starmaker.Ended
_PAYMENTS_SHOWN = 4


class StarMakerSession(Session[State, Action, View]):
    """Reads out each scene, and writes the player's answers into the record."""

    help = (
        "Type the number of a choice, or: answer, answer 3, face, spend crisis 2D 8H, depart. "
        "When you write, take as many lines as you like, and end with a line that holds only a "
        "full stop. To write a line that is just a command's word, begin it with a space. "
        "At a list of choices, world NAME and companion NAME give names, note TEXT adds a note, "
        "and title, author and dates, each with its text, fill in the title page."
    )
    entries = ENTRIES
    _scene_shown: int | None = None

    @staticmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        if isinstance(event, _TOLD_BY_SCENES):
            console.say("\n" + event.tell(names), "heading")
        else:
            console.say(event.tell(names), lead="  ")

    def narrate(self, event: Event) -> None:
        must_shuffle = real_cards.is_real(self.record) and type(event) is starmaker.FinalReached
        if must_shuffle or not isinstance(event, _TOLD_BY_SCENES):
            super().narrate(event)

    def set_scene(self) -> None:
        """Writing that is under way comes first, then any real cards, and then the next scene."""
        piece = writing.open_piece(self.record) if self.people else None
        if piece and (number := question_of(piece)):
            self._answer(number)
        if self.people and (fate_is_due(self.record) or (piece and piece.label == FATE)):
            self.catch_up()
            left = self._scene(self.record.undo())
            self.console.paragraphs(left.fate)
            self._write(starmaker.write_fate)
            self.console.paragraphs(left.parting)
        if real_cards.awaits_naming(self.record):
            self._name_cards()
        self.catch_up()
        if self._scene_shown != self.record.state.visit and self.record.state.outcome is None:
            self._scene_shown = self.record.state.visit
            self._read_out(self._scene(self.record))

    def look(self) -> None:
        if self.record.state.phase == "answering":
            self._read_out(self._scene(self.record))
        super().look()
        if self.record.state.phase == "facing":
            self._list_payments(self.table.choices(0), None)

    def decide(self, view: View, choices: Sequence[Choice[Action]]) -> None:
        if view.phase == "answering":
            # The table hardly changes between answers, and would push the scene off the screen.
            self.console.show(labelled("hand", spaced(view.hand)) if view.answers else view)
            self._ask_question(choices[-1].label)
        else:
            self.console.show(view)
            self.choose(self._list_payments(choices, _PAYMENTS_SHOWN), self.take)

    def finish(self) -> None:
        state = self.record.state
        self._read_out(self._scene(self.record))
        self.console.say()
        if state.outcome is not None:
            self.console.say(starmaker.Ended(state.outcome), "heading")
        crises = counted(state.crises_won, "Crisis card")
        won = f"{crises} and {counted(state.companions_won, 'Companion')}"
        self.console.say(f"That was with {won}. To keep it as a book:")
        book = self.file.path.with_suffix(".html")
        self.console.show(
            "  " + shlex.join(["cardrites", "journal", str(self.file.path), "-o", str(book)])
        )

    def undo(self, *, prose: bool = False) -> None:
        """A naming, and a world's fate, come after the last action, and so are taken back first."""
        last = next(reversed(self.record.notes), None)
        if real_cards.is_real(self.record) and real_cards.is_named(self.record):
            self.amend(real_cards.without_naming)
            self.console.say("Undone: name the cards again, or undo once more.")
        elif last is None or (last.label, last.after) != (FATE, len(self.record.actions)):
            super().undo(prose=prose)
            return
        elif not last.text or self.confirm([f"This erases {named_note(last)}."], prose=prose):
            self.amend(lambda record: record.with_notes([n for n in record.notes if n != last]))
        else:
            return
        self.count_as_told()
        self._scene_shown = self._scene_shown if self.record.state.answers else None
        raise StartOver

    def _list_payments(
        self, choices: Sequence[Choice[Action]], most: int | None
    ) -> dict[int, Action]:
        """Number a few payments for each challenge, then `depart`, and then the other payments."""
        groups = {
            name: sorted(
                (c for c in choices if isinstance(c.action, Spend) and c.action.challenge == name),
                key=lambda choice: "too)" not in choice.label,
            )
            for name in open_challenges(self.record.state)
        }
        few = [choice for group in groups.values() for choice in group[:_PAYMENTS_SHOWN]]
        numbers = {
            c.action: n for n, c in enumerate(dict.fromkeys([*few, choices[-1], *choices]), 1)
        }
        for name, group in groups.items():
            more = f" (look shows {len(group) - most} more)" if most and len(group) > most else ""
            self.console.say(
                f"Pay the {name.title()}{more}:" if group else f"The {name.title()} can't be paid.",
                "aside",
            )
            for choice in group[:most]:
                self.console.say(choice.label, lead=f"{numbers[choice.action]:3}  ")
        self.console.say(choices[-1].label, lead=f"{numbers[choices[-1].action]:3}  ")
        return {number: action for action, number in numbers.items()}

    def _ask_question(self, facing: str) -> None:
        questions, numbers = (
            self._scene(self.record).questions,
            starmaker.open_questions(self.record),
        )

        def take(choice: Action | str) -> None:
            match str(choice).casefold().split():
                case ["answer"]:
                    self._answer(numbers[0])
                case ["answer", digit] if digit in map(str, range(1, QUESTIONS + 1)):
                    if int(digit) not in numbers:
                        raise IllegalAction("already_answered", "you have answered that one")
                    self._answer(int(digit))
                case _:
                    self.take(choice)

        self.console.say("Answer a question to draw a card:", "aside")
        self.console.menu(
            {number: questions[number - 1] for number in numbers} | {QUESTIONS + 1: facing}
        )
        self.choose(
            {number: f"answer {number}" for number in numbers} | {QUESTIONS + 1: "face"}, take
        )

    def _name_cards(self) -> None:
        batch = real_cards.unnamed_batch(self.record)
        if not self.record.actions:
            self.console.paragraphs(setting_up(self.record.state.rules))
        while batch and real_cards.awaits_naming(self.record):
            try:
                line = self.ask(f"\n{real_cards.REQUESTS[batch]}: ")
                self.amend(partial(starmaker.name_cards, cards=line))
            except IllegalAction as refusal:
                self.console.say(capitalized(str(refusal)), "warning")
        self.count_as_told()
        for event in () if batch == "world" else self.record._events(1):
            self.narrate(event)

    def _answer(self, number: int) -> None:
        self.console.paragraphs(self._scene(self.record).questions[number - 1])
        self._write(lambda record, text: starmaker.write_answer(record, number, text))

    def _write(self, begin: Callable[[Journey, str], Journey]) -> None:
        """Take prose, and save it again after every line."""

        def with_line(record: Journey) -> Journey:
            if piece := writing.open_piece(record):
                return writing.rewritten(record, f"{piece.text}\n{line}" if piece.text else line)
            try:
                return writing.left_open(begin(writing.closed(record), line))
            except IllegalAction:
                # The mark was edited out of the file, so the rest is a note of its own.
                return writing.left_open(record.note(line))

        self.console.say(
            "(Write, and end with a line of just '.', or press Enter to skip.)", "aside"
        )
        if piece := writing.open_piece(self.record):
            self.console.say(piece.text, lead="| ")
        while (line := self.ask("| ", prose=True, undo=self._undo_line)).rstrip() != ".":
            piece = writing.open_piece(self.record)
            if not line and not (piece and piece.text):
                break
            try:
                self.amend(with_line)
            except InvalidArgument as error:
                self.console.say(capitalized(f"{error}, so that line was left out."), "warning")
            if not line and piece and piece.text.endswith("\n"):
                self.console.say("(A line of just '.' ends what you are writing.)", "aside")
        self.amend(writing.closed if writing.open_piece(self.record) else lambda r: begin(r, ""))

    def _undo_line(self) -> None:
        piece = writing.open_piece(self.record)
        if piece is None and not fate_is_due(self.record):
            raise StartOver  # Back to the questions.
        if piece is None or not (piece.text or piece.label == FATE):
            self.undo(prose=True)
            return
        kept, _, last = piece.text.rpartition("\n")
        if self.confirm([f'This erases the line "{last}".'], prose=True):
            self.amend(lambda record: _shortened(record, kept))

    def _scene(self, record: Journey) -> starmaker.Scene:
        guide = self.table._guide
        assert isinstance(guide, StarMakerGuide)
        return starmaker.scene(starmaker.view(record.state), guide.pack)

    def _read_out(self, scene: starmaker.Scene) -> None:
        self.console.paragraphs(scene.prologue)
        self.console.say("\n" + scene.title, "heading")
        self.console.paragraphs(*scene.passages)
        for prompt in scene.prompts:
            self.console.say()
            self.console.say(f"{caption(prompt)}\n{prompt}".lstrip(), lead=f"{prompt.card!s:>4}  ")


def _shortened(record: Journey, text: str) -> Journey:
    """Keep less of the open piece. A fate with nothing left is as if it were never begun."""
    piece = writing.open_piece(record)
    if piece is not None and piece.label == FATE and not text:
        return record.with_notes(record.notes[:-2])
    return record if piece is None else writing.rewritten(record, text)
