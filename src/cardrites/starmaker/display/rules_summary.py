"""The rules in brief, for a prompt."""

from cardrites import french
from cardrites.core.wording import counted, listed, spaced
from cardrites.starmaker.model.rules import Rules


def rules_in_brief(rules: Rules) -> list[str]:
    """Return the rules of this variant, a paragraph to an item."""
    worlds = counted(rules.visits, "world", in_words=True)
    questions = counted(rules.questions, "question", in_words=True)
    values = []
    for card in french.DECK[:13]:
        rank, value = str(card)[:-1], rules.values.of[card]
        if rank != str(value):
            values.append(f"{rank} is {value}")
    return [
        f"You visit {worlds}. On each, answer up to {questions}, drawing a card for each. "
        "Then face two challenges, a Crisis and a Companion. Each costs its card's value, which is "
        f"its number, but {listed(values)}.",
        "Pay exactly, with cards from your hand. Red cards add and black cards subtract. A card "
        "may count as any divisor of its value from 2 up, so a red card worth 8 is 2, 4 or 8. A "
        "card worth 1 counts as 1.",
        "A card that you win joins your hand, and stays in your deck for good: too many black "
        "cards will clog it. You may leave either challenge unpaid. A Companion leads you on to "
        "stranger worlds.",
        f"Win {rules.needed} Crises and {rules.needed} Companions to reach the Final, and pay "
        "for that to win. What you write never affects the cards.",
    ]


def setting_up(rules: Rules) -> str:
    """Say how to lay out two real decks."""
    return (
        f"Shuffle one deck, and deal five World stacks of {rules.visits}. From the other deck take "
        f"{spaced(rules.starter)}, and shuffle them as your Draw stack. Shuffle the rest, and deal "
        f"a Crisis stack of {rules.visits}, a Companion stack of {rules.visits} and one Final "
        "card, all face down."
    )
