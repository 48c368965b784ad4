"""The game's own words, for a seat's place and for what it must do."""

from cardrites.dream.model.events import DUTIES
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.views import SeatView, View


def floor_of(seat: SeatView, rules: Rules) -> str:
    """Name the floor that a seat has reached."""
    if seat.size == rules.size:
        return "Ground Floor"
    return "Final Floor" if seat.size == 1 else "Next Level"


def standing(seat: SeatView, rules: Rules) -> str:
    """Say where a seat stands, or that it is out."""
    if seat.imploded:
        return "resigned" if seat.resigned else "imploded"
    return f"{floor_of(seat, rules)}, size {seat.size}"


def question(view: View) -> str:
    """Ask the viewer for the decision that is due."""
    seat = view.seats[view.seat or 0]
    if view.phase == "opening":
        return "Which card will you show? The lowest starts."
    if view.order is not None:
        return f"The {view.order} order: {DUTIES[view.order]}."
    if view.phase == "cleanup":
        pile = (
            "Discard from your hand"
            if seat.hand_count > seat.size
            else "Sacrifice from your bridge"
        )
        return f"{pile}, down to {seat.size}."
    return f"Your move. You win with {seat.size} face up that score {view.rules.target}."
