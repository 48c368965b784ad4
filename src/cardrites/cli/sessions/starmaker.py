"""Star Maker at the keyboard."""

import shlex
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from cardrites import starmaker
from cardrites.cli.console import Console
from cardrites.cli.sessions import writing
from cardrites.cli.sessions.base import Session, StartOver, named_note
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.wording import capitalized, counted, listed, spaced
from cardrites.display.pictures import labelled
from cardrites.starmaker.display.rules_summary import rules_in_brief, setting_up
from cardrites.starmaker.model.payments import reading
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.story.journals import FATE, Journey, question_of
from cardrites.starmaker.story.real_cards import (
    cards_to_name,
    is_named,
    unnamed_batch,
    without_naming,
)

# The scenes tell these, and only after the player has told the last world's fate.
_TOLD_BY_SCENES = starmaker.Arrived | starmaker.FinalReached | starmaker.Ended
_NAMING_PROMPTS = {
    "world": "Turn up the top card of each World stack, and name all five: ",
    "draw": "Draw a card, and name it: ",
    "challenges": "Turn up the Crisis and the Companion, and name them in that order: ",
    "final": "Turn up the Final, and name it: ",
}
REAL_CARDS = "cardrites real cards"


class StarMakerSession(Session[starmaker.State, starmaker.Action, starmaker.View, starmaker.Pack]):
    """Reads out each scene, and writes the player's answers into the record."""

    help = (
        "Type the number of a choice, or: answer, answer 3, face, spend crisis 2D 8H, depart. "
        "When you write, take as many lines as you like, and end with a line that holds only a "
        "full stop. To write a line that is just a command's word, begin it with a space."
    )
    _scene_shown: int | None = None

    def rules(self) -> Iterable[str]:
        return rules_in_brief(self.record.state.rules)

    @staticmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        if isinstance(event, _TOLD_BY_SCENES):
            console.say("\n" + event.tell(names), "heading")
        else:
            console.say(event.tell(names), lead="  ")

    def narrate(self, event: Event) -> None:
        if not isinstance(event, _TOLD_BY_SCENES) or (
            self._real and type(event) is starmaker.FinalReached
        ):
            super().narrate(event)

    def hint(self, seat: int) -> str:
        view, advice = starmaker.view(self.record.state), super().hint(seat)
        if view.phase != "answering":
            return advice
        now, later = (
            float(starmaker.odds(view, more)) for more in (0, view.rules.questions - view.answers)
        )
        chances = f"{now:.0%} now, and {later:.0%} if you answer every question"
        return f"{advice}. Your chance to pay any one challenge is {chances}."

    def prepare(self) -> None:
        """With real cards, ask for them, once the writing that comes before them is done."""
        if not self._real or not cards_to_name(self.record):
            return
        self._go_on_writing()
        batch = unnamed_batch(self.record)
        if batch == "world" and not self.record.actions:
            self.console.paragraphs(setting_up(self.record.state.rules))
        while batch is not None:
            self.console.say()
            line = self.ask(_NAMING_PROMPTS[batch])
            try:
                self.keep(partial(starmaker.name_cards, cards=line))
                if batch == "world":
                    self.untell(0)
                return
            except IllegalAction as refusal:
                self.console.say(capitalized(str(refusal)), "warning")

    @property
    def _real(self) -> bool:
        return any(note.label == REAL_CARDS for note in self.record.notes)

    def _go_on_writing(self) -> None:
        piece = writing.open_piece(self.record)
        if piece and (number := question_of(piece)):
            self._answer(number, self._scene(self.record).questions)
        if self._fate_is_due() or (piece and piece.label == FATE):
            self._tell_fate()

    def _tell_fate(self) -> None:
        self.catch_up()
        left = self._scene(self.record.undo())
        self.console.paragraphs(left.fate)
        self._write(starmaker.write_fate)
        self.console.paragraphs(left.parting)

    def set_scene(self) -> None:
        piece = writing.open_piece(self.record)
        if self.people and (self._fate_is_due() or (piece and piece.label == FATE)):
            self._tell_fate()
        if self._scene_shown != self.record.state.visit and self.record.state.outcome is None:
            self._scene_shown = self.record.state.visit
            self._read_out(self._scene(self.record))
        piece = writing.open_piece(self.record)
        if self.people and piece and (number := question_of(piece)):
            self._answer(number, self._scene(self.record).questions)

    def undo(self, *, prose: bool = False) -> None:
        """A world's fate is told after its last action, and so is taken back first."""
        last = next(reversed(self.record.notes), None)
        if self._real and is_named(self.record):
            self.keep(without_naming)
            self.console.say("Undone: name the cards again, or undo once more.")
            self._scene_shown = None if unnamed_batch(self.record) == "world" else self._scene_shown
            self.untell(1)
            raise StartOver
        if last is None or (last.label, last.after) != (FATE, len(self.record.actions)):
            super().undo(prose=prose)
        elif not last.text or self.confirm([f"This erases {named_note(last)}."], prose=prose):
            self.keep(
                lambda record: record.with_notes([note for note in record.notes if note != last])
            )
            self._scene_shown = None
            raise StartOver

    def decide(self, view: starmaker.View, actions: Sequence[starmaker.Action]) -> None:
        if view.phase == "answering":
            # The table hardly changes between answers, and would push the scene off the screen.
            self.console.show(labelled("hand", spaced(view.hand)) if view.answers else view)
            self._ask_question()
            return
        self.console.show(view)
        spends = [action for action in actions if isinstance(action, starmaker.Spend)]
        spends.sort(key=lambda spend: len(spend.cards))
        challenges = open_challenges(view)
        values = view.rules.values
        costs = {name: values.of[card] for name, card in challenges.items()}
        labels = [
            f"spend {spend.challenge}: {reading(spend.cards, costs[spend.challenge], values)} "
            f"= {costs[spend.challenge]}"
            for spend in spends
        ]
        labels.append(f"depart, giving up the {listed(name.title() for name in challenges)}")
        choices: list[starmaker.Action] = [*spends, starmaker.Depart()]

        def take(choice: int | str) -> None:
            self.take(choices[choice - 1] if isinstance(choice, int) else choice)

        self.choose(dict(enumerate(labels, 1)), take)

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

    def _ask_question(self) -> None:
        questions, numbers = (
            self._scene(self.record).questions,
            starmaker.open_questions(self.record),
        )
        face = QUESTIONS + 1

        def take(choice: int | str) -> None:
            match str(choice).casefold().split():
                case ["answer"]:
                    self._answer(numbers[0], questions)
                case ["answer", digit] | [digit] if digit in map(str, range(1, face)):
                    if int(digit) not in numbers:
                        raise IllegalAction("already_answered", "you have answered that one")
                    self._answer(int(digit), questions)
                case _:
                    self.take("face" if choice == face else str(choice))

        labels = {number: questions[number - 1] for number in numbers}
        self.console.say("Answer a question to draw a card:", "aside")
        self.choose(labels | {face: "face: answer no more, and turn up the challenges"}, take)

    def _answer(self, number: int, questions: Sequence[str]) -> None:
        self.console.paragraphs(questions[number - 1])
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
                self.keep(with_line)
            except InvalidArgument as error:
                self.console.say(capitalized(f"{error}, so that line was left out."), "warning")
            if not line and piece and piece.text.endswith("\n"):
                self.console.say("(A line of just '.' ends what you are writing.)", "aside")
        self.keep(writing.closed if writing.open_piece(self.record) else lambda r: begin(r, ""))

    def _undo_line(self) -> None:
        piece = writing.open_piece(self.record)
        if piece is None and not self._fate_is_due():
            raise StartOver  # Back to the questions.
        if piece is None or not (piece.text or piece.label == FATE):
            self.undo(prose=True)
            return
        kept, _, last = piece.text.rpartition("\n")
        if self.confirm([f'This erases the line "{last}".'], prose=True):
            self.keep(lambda record: _shortened(record, kept))

    def _fate_is_due(self) -> bool:
        """A world has just been left, and its fate is neither told nor skipped."""
        record = self.record
        if (
            record.actions[-1:] != (starmaker.Depart(),)
            or record.undo().state.visit == record.state.rules.visits
        ):
            return False
        return not any(n.label == FATE and n.after == len(record.actions) for n in record.notes)

    def _scene(self, record: Journey) -> starmaker.Scene:
        return starmaker.scene(starmaker.view(record.state), self.pack)

    def _read_out(self, scene: starmaker.Scene) -> None:
        self.console.paragraphs(scene.prologue)
        self.console.say("\n" + scene.title, "heading")
        self.console.paragraphs(*scene.passages)
        for prompt in scene.prompts:
            self.console.say()
            self.console.say(prompt, lead=f"{prompt.card!s:>4}  ")


def _shortened(record: Journey, text: str) -> Journey:
    """Keep less of the open piece. A fate with nothing left is as if it were never begun."""
    piece = writing.open_piece(record)
    if piece is not None and piece.label == FATE and not text:
        return record.with_notes(record.notes[:-2])
    return record if piece is None else writing.rewritten(record, text)
