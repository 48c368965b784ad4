"""The checks for "A game of Dream"."""

from cardrites import CardritesError, Record, dream

from .checking import Wrong, described, exercise, expect_number, items


@exercise("3.1")
def score(answer: object) -> str:
    slips = {
        24: "A face-down card adds nothing to the score.",
        23: "The curse counts too. Take its value away.",
        27: "A curse lowers the score. Take its value away.",
        18: "A queen is worth 13 in the tarot, because the page and the knight come before her.",
    }
    expect_number(answer, 19, slips, "Add up the face-up cards, and take away the curse.")
    return "The score is 10 + 13 - 4."


@exercise("3.2")
def bens_view(view: object) -> str:
    if isinstance(view, dream.State):
        raise Wrong("That is the state, which has every secret. Give it to `dream.view`.")
    if not isinstance(view, dream.View):
        raise Wrong(f"The check needs a view, but it got {described(view)}. Use `dream.view`.")
    if view.seat != 1:
        raise Wrong("That is not Ben's view. Seats count from 0, and Ben is in seat 1.")
    opened = Record(dream.Game(players=2), seed=7).apply("show M3").apply("show QP")
    if view != dream.view(opened.state, 1):
        raise Wrong("That is Ben's view of another moment. Start from `opened.state`.")
    return "Print the view, and you will find Ben's hand in place of Ada's."


@exercise("3.3")
def winning_turn(actions: object) -> str:
    state = dream.position([dream.Layout(hand="3W 9S KC M1", bridge="10W 2C 8C")], seed=1)
    for action in items(actions, "actions"):
        if state.outcome or (state.phase == "move" and len(state.seats[0].deck) < 6):
            raise Wrong(f"Your turn was over before {str(action)!r}. Win in a single turn.")
        try:
            state = dream.apply(state, str(action))
        except CardritesError as error:
            raise Wrong(f"The game refuses {str(action)!r}: {error}") from error
    if state.outcome and state.outcome.winners:
        return "You played a fourth card, and used the clean-up to keep the best three."
    if state.outcome or state.phase == "move":
        raise Wrong(
            f"That leaves a score of {state.seats[0].score}, and no vision. "
            "Which card of the bridge could you replace with one that is worth 1 more?"
        )
    choices = ", ".join(map(str, dream.legal_actions(state)))
    raise Wrong(f"Your turn is not finished. Your next action must be one of these: {choices}.")
