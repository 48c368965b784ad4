"""Setting a game up."""

from itertools import filterfalse

from cardrites import french
from cardrites.core.game.drafts import settle
from cardrites.core.rng import Rng, Seed
from cardrites.starmaker.engine.legal_actions import list_actions
from cardrites.starmaker.model.rules import MOST_VISITS, Rules, as_players, as_rules
from cardrites.starmaker.model.state import WORLD_CARDS, Draft, State


def new_game(players: int = 1, *, seed: Seed | None = None, rules: Rules | None = None) -> State:
    """Deal a game, and return its first state, in which the first world is already turned up.

    Args:
        players: Always 1. It is here so that every game's `new_game` can be called in the same way.
        seed: Text or a whole number that decides every shuffle. If you leave it out, a random
            seed is chosen, and you can read it from `state.seed`.
        rules: House rules. Leave this out for the standard game.

    Raises:
        InvalidArgument: If `players` is not 1.

    Examples:
        >>> from cardrites import starmaker
        >>> starmaker.new_game(seed=8)
        <starmaker.State: visit 0, earths, hand -, won 0+0>
    """
    as_players(players)
    rules = as_rules(rules)
    root = Rng(seed)
    # Separate streams, and all 52 shuffled, so that another starter deck changes little else.
    # A short journey is dealt as a long one is, and so meets the same first worlds and Final.
    first_deck, _ = root.split("worlds").shuffle(french.DECK)
    stacks = first_deck[: MOST_VISITS * WORLD_CARDS]
    worlds = tuple([stacks[visit::MOST_VISITS] for visit in range(rules.visits)])
    second_deck, _ = root.split("challenges").shuffle(french.DECK)
    is_starter = set(rules.starter).__contains__
    challenges = tuple(filterfalse(is_starter, second_deck))
    draw, rng = root.split("draw").shuffle(rules.starter)
    game = Draft(
        rules=rules,
        rng=rng,
        world=worlds[0],
        world_stack=worlds[1:],
        crisis_stack=challenges[: rules.visits],
        companion_stack=challenges[MOST_VISITS : MOST_VISITS + rules.visits],
        final_stack=(challenges[2 * MOST_VISITS],),
        draw_layers=(draw,),
    )
    return settle(game, list_actions(game), State)
