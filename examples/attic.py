"""The Attic, a small journaling game. Play it, and then keep it as a booklet:

cardrites play examples.attic:Attic
cardrites journal attic-1.txt --game examples.attic:Attic -o attic.html
"""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias

import attrs

from cardrites import IllegalAction, InvalidArgument, Outcome, Record, Rng, french, pages
from cardrites.french import Card

# A card's rank is what you find, and its suit is what you ask.
THINGS = (
    "a key that fits nothing in the house",
    "two train tickets, one of them unused",
    "a coat with full pockets",
    "a recipe with one line crossed out",
    "a jar of buttons",
    "a map with a hole worn in it",
    "a clock that has been taken apart",
    "a bundle of letters, never posted",
    "a child's drawing of this house",
    "a violin with no strings",
    "a photograph, cut in half",
    "a pair of dancing shoes",
    "a notebook in a language that you can't read",
)
QUESTIONS = {
    "clubs": "What work did your aunt do with this?",
    "diamonds": "What did this cost her?",
    "hearts": "Who gave this to her, and why?",
    "spades": "Why did she hide this from you?",
}

Action: TypeAlias = Literal["keep", "leave"]


@attrs.frozen
class View:
    """All that has been found. The last find is in your hands, until the game is over."""

    found: tuple[Card, ...]
    kept: tuple[Card, ...] = ()


@attrs.frozen
class State:
    view: View
    to_find: tuple[Card, ...]
    outcome: Outcome | None = None

    @property
    def to_act(self) -> int | None:
        return 0 if self.outcome is None else None


@attrs.frozen
class Attic:
    """Your aunt has died, and you have one afternoon to clear her attic. Each card is something
    that you find. Write what it tells you of her, and then keep it or leave it.

    Your suitcase holds only a few things, and nothing comes out again. You have understood her if
    no two things in a full suitcase are of one suit.
    """

    name = "attic"
    players = 1
    finds: int = 6
    room: int = 3

    def __attrs_post_init__(self) -> None:
        if not 1 <= self.finds <= len(french.DECK):
            raise InvalidArgument(f"finds must be from 1 to {len(french.DECK)}, not {self.finds}")

    @property
    def guide(self) -> "AtticGuide":
        return AtticGuide(self)

    def new(self, seed: str | int) -> State:
        deck, _ = Rng(seed).shuffle(french.DECK)
        return State(View(deck[:1]), deck[1 : self.finds])

    def legal_actions(self, state: State) -> tuple[Action, ...]:
        if state.outcome is not None:
            return ()
        return ("keep", "leave") if len(state.view.kept) < self.room else ("leave",)

    def apply(self, state: State, action: Action) -> State:
        if action not in self.legal_actions(state):
            raise IllegalAction("not_legal", "leave it, or keep it if your suitcase has room")
        found, kept = state.view.found, state.view.kept
        if action == "keep":
            kept = (*kept, found[-1])
        if state.to_find:
            return State(View((*found, state.to_find[0]), kept), state.to_find[1:])
        if len({card.suit for card in kept}) == self.room:
            return State(View(found, kept), (), Outcome.shared("understood", [0], 1))
        return State(View(found, kept), (), Outcome.shared("a stranger still", [], 1))

    def view(self, state: State, seat: int | None) -> View:
        return state.view


def find(number: int, card: Card) -> tuple[pages.Prose, pages.Field]:
    """Describe a find, and ask about it. The field's key never changes."""
    thing = pages.Prose(f"You find {THINGS[card.rank - 1]}.", heading=f"Find {number}", card=card)
    return thing, pages.Field(f"find {number}", QUESTIONS[card.suit])


LETTER = pages.Field("letter", "What would you say to her now?")


class AtticGuide(pages.Guide[State, Action, View]):
    def __init__(self, game: Attic) -> None:
        super().__init__(game)
        self.attic = game

    def title(self) -> str:
        return "The Attic"

    def offer(self, view: View, action: Action, names: Sequence[str]) -> pages.Offer:
        # Since each offer has a field, even a forced move waits for the writer.
        card, key = view.found[-1], f"find {len(view.found)}"
        if action == "leave":
            return pages.Offer("Leave it behind", action, field=key)
        twice = any(other.suit == card.suit for other in view.kept)
        warning = f"You already have one of the {card.suit}." if twice else ""
        return pages.Offer("Put it in your suitcase", action, warning=warning, field=key)

    def page(self, situation: pages.Situation[Action, View]) -> pages.Page:
        view, outcome = situation.view, situation.outcome
        parts: list[pages.Prose | pages.Field | pages.Zone | pages.Tally] = []
        parts.append(pages.Prose(self.rules(), heading="The attic", minor=len(view.found) > 1))
        parts.append(pages.Tally("Find", len(view.found), out_of=self.attic.finds))
        parts.append(pages.Zone("Your suitcase", view.kept, seat=0, places=self.attic.room))
        for number, card in enumerate(view.found, 1):
            thing, field = find(number, card)
            if number == len(view.found) and outcome is None:
                parts += [thing, field]
            else:
                asked = f"{thing.paragraphs[0]} {field.question}"
                parts.append(pages.Field(field.key, asked, minor=True))
        if outcome is None:
            return pages.Page(parts, "Write, and then choose.", self.offers(situation))
        if outcome.winners:
            ending = "The game is over. You have understood her: each thing shows another side."
        else:
            ending = "The game is over. She is a stranger still: your suitcase lacks a side of her."
        return pages.Page([*parts, LETTER], ending)

    def journal(
        self, record: Record[State, Action, View], names: Mapping[int, str], pack: object
    ) -> pages.Book:
        writing = record.writing(0)
        parts: list[pages.Prose | pages.Field] = [pages.Prose(heading="What I found")]
        for number, card in enumerate(record.state.view.found, 1):
            thing, field = find(number, card)
            parts += [thing, attrs.evolve(field, text=writing.get(field.key, ""))]
        parts.append(attrs.evolve(LETTER, text=writing.get(LETTER.key, "")))
        return pages.Book(self.title(), parts)
