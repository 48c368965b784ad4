"""Star Maker at the keyboard."""

import shlex
from collections.abc import Callable, Iterable, Sequence

from cardrites import starmaker
from cardrites.cli.console import Console
from cardrites.cli.sessions.base import Session, StartOver
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.wording import capitalized, counted, listed, spaced
from cardrites.display.pictures import labelled
from cardrites.starmaker.display.rules_summary import primer
from cardrites.starmaker.model.payments import reading
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.model.rules import VISITS
from cardrites.starmaker.model.state import QUESTIONS
from cardrites.starmaker.story.journals import FATE, Journey

# The scenes tell these, and only after the player has told the last world's fate.
_TOLD_BY_SCENES = starmaker.Arrived | starmaker.FinalReached | starmaker.Ended


class StarMakerSession(Session[starmaker.State, starmaker.Action, starmaker.View, starmaker.Pack]):
    """Reads out each scene, and writes the player's answers into the record."""

    help = (
        "Type the number of a choice, or: answer, answer 3, face, spend crisis 2D 8H, depart. "
        "When you write, take as many lines as you like, and end with a line that holds only a "
        "full stop. To write a line that is just a command's word, begin it with a space."
    )
    _scene_shown: int | None = None

    def rules(self) -> Iterable[str]:
        return primer(self.record.state.rules)

    @staticmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        if isinstance(event, _TOLD_BY_SCENES):
            console.say("\n" + event.tell(names), "heading")
        else:
            console.say(event.tell(names), lead="  ")

    def narrate(self, event: Event) -> None:
        if not isinstance(event, _TOLD_BY_SCENES):
            super().narrate(event)

    def hint(self, seat: int) -> str:
        view, advice = starmaker.view(self.record.state), super().hint(seat)
        if view.phase != "answering":
            return advice
        now, later = (float(starmaker.odds(view, more)) for more in (0, QUESTIONS - view.answers))
        chances = f"{now:.0%} now, and {later:.0%} if you answer every question"
        return f"{advice}. Your chance to pay any one challenge is {chances}."

    def set_scene(self) -> None:
        if self.people and self._fate_is_due():
            left = self._scene(self.record.undo())
            self.console.paragraphs(left.fate)
            self._write(starmaker.write_fate)
            self.console.paragraphs(left.parting)
        if self._scene_shown != self.record.state.visit and self.record.state.outcome is None:
            self._scene_shown = self.record.state.visit
            self._read_out(self._scene(self.record))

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
        labels = [
            f"spend {spend.challenge}: {reading(spend.cards, challenges[spend.challenge].rank)} "
            f"= {challenges[spend.challenge].rank}"
            for spend in spends
        ]
        labels.append(f"depart, giving up the {listed(name.title() for name in challenges)}")
        choices: list[starmaker.Action] = [*spends, starmaker.Depart()]

        def take(choice: int | str) -> None:
            self.keep(self.record.apply(choices[choice - 1] if isinstance(choice, int) else choice))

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
        book = self.path.with_suffix(".html")
        self.console.show(
            "  " + shlex.join(["cardrites", "journal", str(self.path), "-o", str(book)])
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
                    self.keep(self.record.apply("face" if choice == face else str(choice)))

        labels = {number: questions[number - 1] for number in numbers}
        self.console.say("Answer a question to draw a card:", "aside")
        self.choose(labels | {face: "face: answer no more, and turn up the challenges"}, take)

    def _answer(self, number: int, questions: Sequence[str]) -> None:
        def back_to_the_questions() -> None:
            if self.record is before:
                raise StartOver
            self.undo()

        before = self.record
        self.console.paragraphs(questions[number - 1])
        self._write(
            lambda record, text: starmaker.write_answer(record, number, text), back_to_the_questions
        )

    def _write(
        self, written: Callable[[Journey, str], Journey], undo: Callable[[], None] | None = None
    ) -> None:
        """Take prose, and save it again after every line."""
        self.console.say(
            "(Write, and end with a line of just '.', or press Enter to skip.)", "aside"
        )
        before = self.record
        lines: list[str] = []
        while (line := self.ask("| ", prose=True, undo=undo)).rstrip() != "." and (lines or line):
            try:
                self.keep(written(before, "\n".join([*lines, line])))
                lines.append(line)
                if lines[-2:] == ["", ""]:
                    self.console.say("(A line of just '.' ends what you are writing.)", "aside")
            except InvalidArgument as error:
                self.console.say(capitalized(f"{error}, so that line was left out."), "warning")
        if not lines:
            self.keep(written(before, ""))

    def _fate_is_due(self) -> bool:
        """A world has just been left, and its fate is neither told nor skipped."""
        record = self.record
        if record.actions[-1:] != (starmaker.Depart(),) or record.undo().state.visit == VISITS:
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
