"""The rules in brief, for a prompt."""

from cardrites.starmaker.model.rules import Rules


def primer(rules: Rules) -> list[str]:
    """Return the rules of this variant, a paragraph to an item."""
    return [
        "You visit ten worlds. On each, answer up to five questions, drawing a card for each. "
        "Then face two challenges, a Crisis and a Companion. Each costs its rank: J is 11, Q 12 "
        "and K 13.",
        "Pay exactly, with cards from your hand. Red cards add and black cards subtract. A card "
        "may count as any divisor of its rank from 2 up, so 8H is 2, 4 or 8, and an ace is 1.",
        "A card that you win joins your hand, and stays in your deck for good: too many black "
        "cards will clog it. You may leave either challenge unpaid. A Companion leads you on to "
        "stranger worlds.",
        f"Win {rules.needed} Crises and {rules.needed} Companions to reach the Final, and pay "
        "for that to win. What you write never affects the cards.",
    ]
