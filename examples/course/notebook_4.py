"""The checks for "Writing a bot"."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from random import Random

from cardrites import Bot, Rng, dream, lab, play_out

from .checking import Wrong, call, described, exercise

_SOLO = dream.Game(players=1)
_DEALS = 200


def _choice(
    bot: object, view: dream.View, actions: Sequence[dream.Action], rng: Random
) -> dream.Action:
    chosen = call(bot, view, actions, rng)
    for action in actions:
        if chosen in (action, str(action)):
            return action
    raise Wrong(f"A bot must return one of its `actions`, but yours gave {described(chosen)}.")


def _nearest(view: dream.View, actions: Sequence[dream.Action], rng: Random) -> dream.Action:
    guess = dream.resample(view, Rng(rng.getrandbits(64)))

    def distance(action: dream.Action) -> int:
        after = dream.apply(guess, action)
        if after.outcome:
            return -1 if after.outcome.winners else 99
        return abs(21 - after.seats[0].score)

    return min(actions, key=distance)


def _wins(bot: Bot[dream.View, dream.Action]) -> list[int]:
    outcomes = (play_out(_SOLO, bot, seed=f"exam {deal}").state.outcome for deal in range(_DEALS))
    return [1 if outcome and outcome.winners else 0 for outcome in outcomes]


@cache
def _wins_of_nearest() -> list[int]:
    return _wins(_nearest)


def _face_up_choice(
    bot: object, view: dream.View, actions: Sequence[dream.Action], rng: Random
) -> dream.Action:
    try:
        action = _choice(bot, view, actions, rng)
    except Wrong as fault:
        if any(isinstance(action, dream.Play) for action in actions):
            raise
        raise Wrong(
            "Sometimes no legal action is a play, as in the clean-up. Keep every action that is "
            f"not a face-down play, including discards and sacrifices. {fault}"
        ) from fault
    if str(action).endswith("down"):
        raise Wrong(f"Your bot chose '{action}'. Leave such actions out before you choose.")
    return action


@exercise("4.1")
def never_face_down(bot: object) -> str:
    state = _SOLO.new(7)
    view, actions = dream.view(state, 0), dream.legal_actions(state)
    chosen = {_face_up_choice(bot, view, actions, Random(seed)) for seed in range(400)}
    for seed in range(20):
        state, rng = _SOLO.new(seed), Random(seed)
        while legal := dream.legal_actions(state):
            state = dream.apply(state, _face_up_choice(bot, dream.view(state, 0), legal, rng))
    if len(chosen) == 1:
        raise Wrong("Your bot always makes the same choice. Choose with `rng.choice`.")
    for action in actions:
        if action not in chosen and not str(action).endswith("down"):
            raise Wrong(f"Your bot never chooses '{action}'. Leave out only the face-down plays.")
    return "The next section shows how to find out how often a bot wins."


@exercise("4.2")
def verdict(function: object) -> str:
    ends = (0.04, 0.16, -0.02, -0.16, 0.001, -0.001, 0.0, 3.0, -3.0)
    for pair in combinations(ends, 2):
        low, high = sorted(pair)
        difference = lab.Estimate((low + high) / 2, low, high)
        wanted, reason = "can't tell", "includes 0"
        if low > 0:
            wanted, reason = "better", "lies wholly above 0"
        elif high < 0:
            wanted, reason = "worse", "lies wholly below 0"
        given = call(function, difference)
        if given != wanted:
            raise Wrong(
                f"For {difference}, your function gave {described(given)}. "
                f"That interval {reason}, so the verdict is {wanted!r}. Use `.low` and `.high`."
            )
    return "The interval decides the verdict, and the mean alone does not."


@exercise("4.3")
def better_than_nearest(bot: object) -> str:
    def checked(view: dream.View, actions: Sequence[dream.Action], rng: Random) -> dream.Action:
        return _choice(bot, view, actions, rng)

    if getattr(bot, "__name__", "") == "make_bot":
        raise Wrong("`make_bot` is not a bot, but makes one. Call it, as in `make_bot(charge=5)`.")
    # A blank or a slip is best reported before a whole game is wrapped round it.
    state = _SOLO.new(7)
    checked(dream.view(state, 0), dream.legal_actions(state), Random(0))
    pairs = zip(_wins(checked), _wins_of_nearest(), strict=True)
    gain = lab.estimate([yours - ours for yours, ours in pairs])
    found = f"On {_DEALS} new deals, your bot's win rate minus that of `nearest` is {gain:.1%}."
    if gain.low <= 0:
        raise Wrong(f"{found} The whole interval must be above 0. Have you tried a small charge?")
    return found
