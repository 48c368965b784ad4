"""Star Maker's actions, events, odds and hints, in words that give each card its name."""

from collections.abc import Sequence
from random import Random

from cardrites.core.cards import with_article
from cardrites.core.game.events import Event
from cardrites.core.wording import counted, listed
from cardrites.pages import Hint, Offer
from cardrites.starmaker.analysis.odds import odds
from cardrites.starmaker.bots import expert
from cardrites.starmaker.bots.winnable import leaves_other_payable
from cardrites.starmaker.model import events
from cardrites.starmaker.model.actions import Action, Answer, Face, Spend
from cardrites.starmaker.model.payments import Payment, as_payment, can_pay, makes, reach
from cardrites.starmaker.model.state import open_challenges
from cardrites.starmaker.model.views import View


def offer(view: View, action: Action) -> Offer:
    """Describe an action."""
    at_the_final = view.visit == view.rules.visits
    challenges = open_challenges(view)
    if isinstance(action, Answer):
        return Offer("Answer a question, and draw a card", action)
    if isinstance(action, Face):
        faced = "the Final" if at_the_final else "the challenges"
        label = f"Answer no more, and face {faced}"
        return Offer(label, action, detail="You must pay with the cards that you hold now.")
    if isinstance(action, Spend):
        return _payment(view, action)
    if not challenges:
        return Offer("Depart", action)
    label = f"Depart, giving up the {listed(name.title() for name in challenges)}"
    if at_the_final:
        return Offer(label, action, detail="The journey ends, and is not won.")
    return Offer(label, action, detail="What you leave is lost for good.")


def _payment(view: View, spend: Spend) -> Offer:
    values, prize = view.rules.values, open_challenges(view)[spend.challenge]
    paid = as_payment(spend.cards, values.of[prize], values)
    label = f"Pay the {spend.challenge.title()}: {_arithmetic(paid)} = {values.of[prize]}"
    if leaves_other_payable(view, spend):
        other = "Companion" if spend.challenge == "crisis" else "Crisis"
        label += f" (then the {other} too)"
    if spend.challenge == "final":
        detail = "You win the game."
    else:
        detail = f"You win {with_article(prize)}, which joins your hand and stays in your deck."
    return Offer(label, spend, detail=detail, cards=spend.cards)


def _arithmetic(payment: Payment) -> str:
    pairs = zip(payment.cards, payment.values, strict=True)
    return " + ".join(f"{card.name} as {value}" for card, value in pairs)


def chances(view: View) -> str:
    """Give the odds of paying, to one who may still answer."""
    challenge = "the Final" if view.visit == view.rules.visits else "any one challenge"
    told = f"Your chance to pay {challenge} is {float(odds(view)):.0%} now"
    left = view.rules.questions - view.answers
    if left == 0:
        return f"{told}."
    most = f"{float(odds(view, left)):.0%} after {left} more"
    if left == 1:
        return f"{told}, and {most}."
    return f"{told}, {float(odds(view, 1)):.0%} after 1 more answer, and {most}."


def undrawn(answers: int) -> str:
    """Warn one who has written answers, and is about to go on without their cards."""
    written = counted(answers, "answer", in_words=True)
    return f"You have written {written} for which no card is drawn yet. Choose Answer first."


def costs(view: View, *, given_up: bool = False) -> str:
    """Say what each challenge that is still face up costs, and whether the hand can make that."""
    values, challenges = view.rules.values, open_challenges(view)
    payable = "you gave it up" if given_up else "your hand could pay it"
    told = []
    for name, card in challenges.items():
        verdict = payable if can_pay(view.hand, card, values) else "your hand can't make that"
        told.append(f"The {name.title()} costs {values.of[card]}, and {verdict}.")
    if all(can_pay(view.hand, card, values) for card in challenges.values()):
        return " ".join(told)
    return " ".join([*told, _what_the_hand_makes(view)])


def _what_the_hand_makes(view: View) -> str:
    values = view.rules.values
    sums = reach(view.hand, values)
    payable = [cost for cost in range(1, values.highest + 1) if makes(sums, cost)]
    if payable:
        return f"Red cards add and black subtract: you can make {listed(payable, 'or')}."
    if view.hand:
        return "Black cards subtract, and you hold no red card."
    return "You hold no cards."


def tell(event: Event, names: Sequence[str]) -> str:
    """Tell an event. The scenes tell of each arrival and of the end, when their time comes."""
    match event:
        case events.Arrived() | events.Ended():
            return ""
        case events.Won(challenge, card, payment):
            won = f"won the {challenge.title()}, {with_article(card)}"
            return f"{names[0]} {won}, with {_arithmetic(payment)}."
        case events.Lost(challenge, card):
            return f"The {challenge.title()}, {with_article(card)}, was lost."
        case events.Departed():
            return f"{names[0]} departed."
    return event.tell(names)


def hint(view: View, actions: Sequence[Action]) -> Hint[Action]:
    """Give the expert's choice, with a reason."""
    action = expert(view, actions, Random(0))
    return Hint(action, _reason(view, action, actions))


def _reason(view: View, action: Action, actions: Sequence[Action]) -> str:
    if isinstance(action, Answer):
        return chances(view)
    if isinstance(action, Face):
        return f"{chances(view)} The cards that you don't draw stay on top of the Draw stack."
    if not isinstance(action, Spend):
        if len(actions) == 1:
            return "There is nothing that you can pay for."
        return "What you could win here would clog your deck more than it would help your tally."
    if action.challenge == "final":
        return "It wins the game."
    won = view.crises_won if action.challenge == "crisis" else view.companions_won
    if won < view.rules.needed:
        why = f"You need {view.rules.needed - won} more of its kind"
    else:
        why = f"The {open_challenges(view)[action.challenge].name} is worth having in your deck"
    if leaves_other_payable(view, action):
        return f"{why}, and you can then pay for the other too."
    return f"{why}."
