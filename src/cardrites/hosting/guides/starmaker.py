"""The guide to Star Maker."""

from collections.abc import Sequence
from random import Random

from cardrites import starmaker
from cardrites.core.errors import IllegalAction
from cardrites.core.records.notes import Note
from cardrites.core.validation import one_of, parse_whole
from cardrites.core.wording import listed
from cardrites.hosting.guides.base import Guide
from cardrites.hosting.screens.parts import Choice, Sight
from cardrites.hosting.screens.starmaker import starmaker_screen
from cardrites.pages import Hint
from cardrites.starmaker import Action, State, View
from cardrites.starmaker.bots.winnable import leaves_other_payable
from cardrites.starmaker.display.rules_summary import rules_in_brief
from cardrites.starmaker.model.payments import reading
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.story.real_cards import awaits_naming
from cardrites.starmaker.story.writing import (
    ENTRIES,
    Journey,
    fate_is_due,
    with_edition_noted,
    writing_in,
)


class StarMakerGuide(Guide[State, Action, View]):
    def __init__(self, game: starmaker.Game, pack: starmaker.Pack | None) -> None:
        super().__init__(
            game, {"heuristic": starmaker.bots.heuristic, "expert": starmaker.bots.expert}
        )
        self.title, self.pack, self._rules = "Star Maker", pack, game.rules

    def rules(self) -> Sequence[str]:
        return rules_in_brief(self._rules)

    def choices(
        self, view: View, actions: Sequence[Action], names: Sequence[str]
    ) -> tuple[Choice[Action], ...]:
        return tuple(Choice(action, _label(view, action)) for action in actions)

    def hint(self, view: View, actions: Sequence[Action], names: Sequence[str]) -> Hint[Action]:
        action = starmaker.bots.expert(view, actions, Random(0))
        return Hint(action, _reason(view, action))

    def screen(self, sight: Sight[State, Action, View]) -> str:
        return starmaker_screen(sight, self.pack)

    def holds_back_news(self, record: Journey, selected: str) -> bool:
        state = record.state
        arriving = bool(state.world) and state.phase == "answering" and not state.answers
        return awaits_naming(record) or fate_is_due(record) or (arriving and selected != "turned 5")

    def prepared(self, record: Journey) -> Journey:
        return with_edition_noted(record)

    def pieces(self, record: Journey, seat: int) -> list[tuple[str, Note]]:
        return writing_in(record)

    def waits(self, record: Journey) -> bool:
        return awaits_naming(record)

    def after_undo(self, record: Journey) -> Journey:
        kept = 0 if record.actions else 1  # The first world stays named.
        while len(record.lines) > kept and record.lines[-1].startswith("!"):
            record = record.undo()
        return record

    def write(self, record: Journey, seat: int, what: str, text: str) -> Journey:
        match what.split():
            case ["cards"] if awaits_naming(record):
                return starmaker.name_cards(record, text)
            case "answer", number if not awaits_naming(record):
                return starmaker.write_answer(record, parse_whole(number, "the question"), text)
            case ["fate"]:
                if not fate_is_due(record):
                    raise IllegalAction("stale", "this world's fate is already told")
                return starmaker.write_fate(record, text)
            case [entry] if entry in ENTRIES:
                return starmaker.write_entry(record, one_of(entry, ENTRIES, "an entry"), text)
        return super().write(record, seat, what, text)


def _label(view: View, action: Action) -> str:
    values, challenges = view.rules.values, open_challenges(view)
    if isinstance(action, starmaker.Spend):
        cost = values.of[challenges[action.challenge]]
        other = listed(name.title() for name in challenges if name != action.challenge)
        both = f" (then the {other} too)" if leaves_other_payable(view, action) else ""
        return f"{reading(action.cards, cost, values)} = {cost}{both}"
    if isinstance(action, starmaker.Depart):
        lost = listed(name.title() for name in challenges)
        return f"depart, giving up the {lost}" if challenges else "depart"
    return (
        "answer"
        if isinstance(action, starmaker.Answer)
        else "face: answer no more, and turn up the challenges"
    )


def _reason(view: View, action: Action) -> str:
    if view.phase == "answering":
        now, later = (
            float(starmaker.odds(view, n)) for n in (0, view.rules.questions - view.answers)
        )
        chance = f"Your chance to pay any one challenge is {now:.0%} now"
        if isinstance(action, starmaker.Answer):
            return f"{chance}, and {later:.0%} if you answer every question."
        return f"{chance}, and the cards that you don't draw stay on top for the next world."
    if not isinstance(action, starmaker.Spend):
        return "What you could win here would clog your deck more than it would help your tally."
    if action.challenge == "final":
        return "It wins the game."
    card = open_challenges(view)[action.challenge]
    short = view.rules.needed - (
        view.crises_won if action.challenge == "crisis" else view.companions_won
    )
    why = (
        f"You need {short} more of its kind"
        if short > 0
        else f"{card} is worth having in your deck"
    )
    return why + (
        ", and you can then pay for the other too." if leaves_other_payable(view, action) else "."
    )
