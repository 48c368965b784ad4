"""The screen of any game: its view, and a button for each action."""

from cardrites.core.game.protocols import A, S, V
from cardrites.core.wording import listed
from cardrites.hosting.screens.parts import Sight, choice_button, element, text


def plain_screen(sight: Sight[S, A, V]) -> str:
    """Draw the view as its own picture, if it has one, or else as its text."""
    draw = getattr(sight.view, "_repr_svg_", None)
    picture = draw and draw()
    view = element("div", picture, kind="picture") if picture else text("pre", sight.view, "view")
    buttons = (choice_button(choice, sight.hinted) for choice in sight.choices)
    return (
        view
        + text("p", status(sight), "prompt", data_say="")
        + element("div", *buttons, kind="menu")
    )


def status(sight: Sight[S, A, V]) -> str:
    """Say who must decide, or who has won."""
    if sight.outcome is not None:
        winners = listed([sight.names[seat] for seat in sight.outcome.winners] or ["nobody"])
        return f"The game is over: {sight.outcome.ending}, won by {winners}."
    waiting = listed(sight.names[seat] for seat in sight.waiting_for)
    return "It is your move." if sight.choices else f"Waiting for {waiting}."
