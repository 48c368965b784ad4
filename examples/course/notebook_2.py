"""The checks for "A Star Maker journey"."""

from typing import TypeGuard

from cardrites import CardritesError, Record, starmaker

from .checking import Wrong, described, exercise, items, number


def _is_journey(
    value: object,
) -> TypeGuard[Record[starmaker.State, starmaker.Action, starmaker.View]]:
    return isinstance(getattr(value, "game", None), starmaker.Game) and isinstance(value, Record)


@exercise("2.1")
def three_answers(record: object) -> str:
    if not _is_journey(record):
        raise Wrong(f"The check needs a Record of Star Maker, but it got {described(record)}.")
    if record.seed != "3":
        raise Wrong(f"This record has the seed {record.seed}, and we want the seed 3.")
    actions = [str(action) for action in record.actions]
    if not actions:
        raise Wrong(
            "This record has no actions. `apply` returns a new record and leaves the old one "
            "as it was, so keep what it returns."
        )
    if actions != ["answer", "answer", "answer", "face"]:
        raise Wrong(f"This record has the actions {actions}. We want three answers, and then face.")
    return f"You hold {record.state.hand}, and the Crisis is {record.state.crisis}."


@exercise("2.2")
def costs_of_two_cards(answer: object) -> str:
    given = {number(cost) for cost in items(answer, "costs")}
    payable = {cost for cost in range(1, 14) if starmaker.payments("8H AS", cost)}
    if given - payable:
        raise Wrong(
            f"You can't pay {min(given - payable):g}. "
            "The red eight stands for 2, 4 or 8, and the black ace stands for -1."
        )
    if payable - given:
        raise Wrong(
            f"Those can all be paid, and so can {len(payable - given)} more. "
            "You may spend the eight alone, or both cards together."
        )
    return "A black card is useful, because it lets you reach the costs in between."


@exercise("2.3")
def both_challenges(actions: object) -> str:
    state = starmaker.position(hand="2H 8D", crisis="5S", companion="10H", seed=1)
    for action in items(actions, "actions"):
        try:
            state = starmaker.apply(state, str(action))
        except CardritesError as error:
            raise Wrong(f"The game refuses {str(action)!r}: {error}") from error
    if not (state.crises_won and state.companions_won):
        raise Wrong(
            f"That wins {state.crises_won + state.companions_won} of the two challenges. "
            "A card that you win joins your hand, and you may spend it at once."
        )
    return "The order in which you pay can decide how much you win."
