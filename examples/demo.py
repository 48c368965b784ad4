"""Play one seeded game of each through the public API, and tell what happens."""

import random
import textwrap
from collections.abc import Iterable, Sequence

from cardrites import Record, bots, dream, play_out, starmaker

NAMES = ["Ada", "Ben", "Cleo"]


def say(text: object, indent: str = "") -> None:
    print(textwrap.fill(str(text), 80, initial_indent=indent, subsequent_indent=indent * 2))


def cards(pile: Iterable[object]) -> str:
    return " ".join(map(str, pile)) or "nothing"


def greedy(
    view: starmaker.View, actions: Sequence[starmaker.Action], rng: random.Random
) -> starmaker.Action:
    """Answer every question and pay whatever can be paid: the first action is always that."""
    return actions[0]


def star_maker(seed: int) -> None:
    print("STAR MAKER\n")
    say(
        "You visit ten worlds. On each you answer up to five questions, drawing a card for each, "
        "and then spend cards to match a Crisis and a Companion exactly. Red cards add and black "
        "cards subtract, and a card may count as any of its divisors from 2 up. Win six of each "
        "kind to reach the Final, and pay for that to win. 8H is the Eight of Hearts."
    )
    game = starmaker.Game()
    state = game.new(seed)
    print()
    say(starmaker.Arrived(state.visit, state.section, state.world))
    for action in play_out(game, greedy, seed=seed).actions:
        if isinstance(action, starmaker.Face):
            say(f"You answered {state.answers} questions and drew {cards(state.hand)}.", "  ")
        state, events = starmaker.step(state, action)
        for event in events:
            if isinstance(event, starmaker.Arrived | starmaker.FinalReached | starmaker.Ended):
                say(
                    f"Crises won: {state.crises_won}. Companions won: {state.companions_won}.", "  "
                )
                print()
                say(event)
            elif not isinstance(event, starmaker.Drew | starmaker.Reshuffled | starmaker.Departed):
                say(event, "  ")


def dream_into_the_void(seed: int) -> None:
    print("DREAM INTO THE VOID\n")
    say(
        "Each player builds a bridge of three tarot cards, and scores its face-up cards less any "
        "curses. A full, face-up bridge of exactly 21 wins. A full bridge over 21 implodes. A card "
        "played face up, or laid as a curse, also gives an order. These three play at random, and "
        "you see what a spectator would: [?] and (?) are cards that lie face down."
    )
    print()
    game = dream.Game(players=len(NAMES))
    record = Record(game, seed)
    for action in play_out(game, bots.random, seed=seed).actions:
        record, events = record.step(action)
        for event in events:
            if isinstance(event, dream.TurnBegan | dream.Ended):
                for name, seat in zip(NAMES, dream.view(record.state, None).seats, strict=True):
                    curses = f", cursed by {cards(seat.curses)}" if seat.curses else ""
                    score = "out" if seat.imploded else f"score {seat.score}"
                    say(f"| {name:4} bridge {cards(seat.bridge)}{curses}: {score}", "  ")
                print()
                say(event.tell(NAMES))
            else:
                say(event.seen_by(None).tell(NAMES), "  ")


if __name__ == "__main__":
    star_maker(seed=14)
    print("\n")
    dream_into_the_void(seed=37)
