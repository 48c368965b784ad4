"""What an action does. Events are built only if there is a log to put them in."""

from itertools import pairwise
from typing import assert_never

from cardrites.core.cards import adding, canonical
from cardrites.core.game.drafts import settle
from cardrites.core.game.outcome import Outcome
from cardrites.starmaker.engine.legal_actions import list_actions
from cardrites.starmaker.model import events
from cardrites.starmaker.model.actions import Action, Answer, Depart, Face, Spend
from cardrites.starmaker.model.events import Log
from cardrites.starmaker.model.payments import as_payment
from cardrites.starmaker.model.state import (
    LEAST_DRAW,
    SECTIONS,
    Draft,
    State,
    StateFields,
    open_challenges,
    thaw,
)

EPIPHANY = Outcome.shared("epiphany", [0], players=1)
FADED = Outcome.shared("faded", [], players=1)
HOMECOMING = Outcome.shared("homecoming", [], players=1)

_NEXT_SECTION = dict(pairwise(SECTIONS))


def advance(state: State, action: Action, log: Log) -> State:
    """Take a legal action."""
    game = thaw(state)
    if type(action) is Answer:
        _answer(game, log)
    elif type(action) is Face:
        _face(game, log)
    elif type(action) is Depart:
        _depart(game, log)
    elif type(action) is Spend:
        _spend(game, action, log)
    else:
        assert_never(action)
    return settle(game, list_actions(game), State)


def earned_final(game: StateFields) -> bool:
    """Enough cards of both kinds have been won."""
    return min(game.crises_won, game.companions_won) >= game.rules.needed


def _answer(game: Draft, log: Log) -> None:
    """Draw a card. If that leaves fewer than five, the discards are shuffled to go underneath."""
    top, below = game.draw_layers[0], game.draw_layers[1:]
    game.draw_layers = (top[1:], *below) if len(top) > 1 else below
    game.hand = adding(game.hand, top[0])
    game.answers += 1
    if log is not None:
        log.append(events.Drew(top[0]))
    # The first test is only a short cut: it usually saves counting the whole stack.
    if len(top) <= LEAST_DRAW and sum(map(len, game.draw_layers)) < LEAST_DRAW:
        if log is not None:
            log.append(events.Reshuffled(game.discard))
        layer, game.rng = game.rng.shuffle(game.discard)
        game.draw_layers += (layer,)
        game.discard = ()


def _face(game: Draft, log: Log) -> None:
    game.phase = "facing"
    if game.visit == game.rules.visits:
        game.final, game.final_stack = game.final_stack[0], ()
    else:
        game.crisis, game.crisis_stack = game.crisis_stack[0], game.crisis_stack[1:]
        game.companion, game.companion_stack = game.companion_stack[0], game.companion_stack[1:]
    if log is not None:
        for challenge, card in open_challenges(game).items():
            cost = game.rules.values.of[card]
            log.append(events.Faced(challenge, card, None if cost == card.rank else cost))


def _spend(game: Draft, spend: Spend, log: Log) -> None:
    """The spent cards are discarded, and the won card joins the hand."""
    if spend.challenge == "crisis":
        won, game.crisis = game.crisis, None
        game.crises_won += 1
    elif spend.challenge == "companion":
        won, game.companion = game.companion, None
        game.companions_won += 1
    else:
        won, game.final = game.final, None
    assert won is not None
    game.hand = adding(tuple([card for card in game.hand if card not in spend.cards]), won)
    game.discard = canonical(game.discard + spend.cards)
    if log is not None:
        values = game.rules.values
        log.append(
            events.Won(spend.challenge, won, as_payment(spend.cards, values.of[won], values))
        )
    if spend.challenge == "final":
        _end(game, EPIPHANY, log)


def _depart(game: Draft, log: Log) -> None:
    """The hand is discarded, and the challenges not won are lost."""
    if log is not None:
        log.extend(events.Lost(*challenge) for challenge in open_challenges(game).items())
        log.append(events.Departed(game.hand))
    accompanied = game.companion is None
    for card in (game.crisis, game.companion, game.final):
        if card is not None:
            game.lost += (card,)
    game.crisis = game.companion = game.final = None
    if game.hand:
        game.hand, game.discard = (), canonical(game.discard + game.hand)
    game.phase, game.answers = "answering", 0
    if game.visit == game.rules.visits:
        _end(game, FADED, log)
        return
    game.visit += 1
    game.seen_worlds += game.world
    if game.visit < game.rules.visits:
        _arrive(game, accompanied, log)
    else:
        _leave_the_worlds(game, log)


def _arrive(game: Draft, accompanied: bool, log: Log) -> None:
    """Turn up the next world. A new Companion leads to the next section; the last one repeats."""
    game.world, game.world_stack = game.world_stack[0], game.world_stack[1:]
    if accompanied and game.section in _NEXT_SECTION:
        game.section, game.section_visit = _NEXT_SECTION[game.section], 0
    else:
        game.section_visit += 1
    if log is not None:
        log.append(events.Arrived(game.visit, game.section, game.world, game.rules.visits))


def _leave_the_worlds(game: Draft, log: Log) -> None:
    """After the last visit: home, or on to the Final with every card shuffled together."""
    game.world = ()
    if not earned_final(game):
        _end(game, HOMECOMING, log)
        return
    layer, game.rng = game.rng.shuffle(canonical(game.draw + game.discard))
    game.draw_layers, game.discard = (layer,), ()
    if log is not None:
        log.append(events.FinalReached())


def _end(game: Draft, outcome: Outcome, log: Log) -> None:
    game.phase, game.outcome = "over", outcome
    if log is not None:
        log.append(events.Ended(outcome))
