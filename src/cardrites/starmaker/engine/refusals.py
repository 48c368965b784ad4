"""Why an action that is not listed is not."""

from typing import assert_never

from cardrites.core.errors import IllegalAction
from cardrites.core.wording import counted, listed, spaced
from cardrites.starmaker.model.actions import Action, Answer, Depart, Face, Spend
from cardrites.starmaker.model.payments import sums
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.model.state import State, open_challenges


def explain(state: State, action: Action) -> IllegalAction:
    """Return the refusal of an action that is not legal, in a game that is not over."""
    match action:
        case Answer() if state.phase == "answering":
            most = state.rules.questions
            limit = f"this game allows only {counted(most, 'answer', in_words=True)}"
            why = "all five questions are answered" if most == QUESTIONS else limit
            return IllegalAction("no_questions_left", f"{why}: now face")
        case Answer() | Face():
            return IllegalAction("wrong_phase", "the cards are already face up: spend or depart")
        case Spend() if state.phase == "facing":
            return _spend_refusal(state, action)
        case Spend() | Depart():
            return IllegalAction("wrong_phase", "no challenge is face up yet: face first")
        case _:
            assert_never(action)


def _spend_refusal(state: State, spend: Spend) -> IllegalAction:
    name = spend.challenge.title()
    challenge = open_challenges(state).get(spend.challenge)
    at_final = state.visit == state.rules.visits
    if (spend.challenge == "final") != at_final:
        there = "only the Final" if at_final else "a Crisis and a Companion"
        return IllegalAction("no_such_challenge", f"there is no {name} here, but {there}")
    if challenge is None:
        return IllegalAction("already_won", f"the {name} is already won")
    if absent := [card for card in spend.cards if card not in state.hand]:
        verb = "is" if len(absent) == 1 else "are"
        return IllegalAction("not_in_hand", f"{listed(absent)} {verb} not in the hand")
    made = listed(sums(spend.cards, state.rules.values), "or")
    return IllegalAction(
        "wrong_sum",
        f"{spaced(spend.cards)} can make {made}, not {state.rules.values.of[challenge]}",
    )
