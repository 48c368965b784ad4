"""The rules in brief, for a prompt and for the printed rules card."""

from cardrites.dream.model.rules import Rules


def primer(rules: Rules) -> list[str]:
    """Return the rules of this variant, a paragraph to an item."""
    target = rules.target
    ascent = "add a card to your bridge" if rules.ascend_to_bridge else "discard a card"
    chain = " So does a revealed or exhumed card." if rules.chain else ""
    hidden = "" if rules.implode_hidden else ", face-up"
    cap = f" that is not over {target}" if rules.call_caps else ""
    return [
        "Deal each seat a bridge of 3 face down, a hand of 3 and a deck of 7. All show a hand "
        "card: the lowest starts. Your size starts at 3, and a bridge of that size is full. Your "
        "score is your face-up bridge cards less your curses.",
        "On your turn, draw. Then do one: PLAY a card, face up or down, onto your bridge. REVEAL a "
        "bridge card. CURSE a seat that has fewer than two curses. Or, with a full bridge, "
        f"ASCEND: {ascent}, and lower your size by 1, to no less than 1.",
        f"A card played face up gives you its order, and a curse gives it to its victim.{chain} "
        "Draw. Discard from hand. Reveal. Return a bridge card or curse to hand. Sacrifice one to "
        "the discards. Exhume a discard to the bridge.",
        "Then discard from your hand, and from your bridge, down to size. If your bridge is full, "
        f"face up and scores {target}, you win. Otherwise any full{hidden} bridge over {target} "
        "implodes, and the last seat left wins.",
        f"A draw from an empty deck calls the game: the highest score{cap} wins. Alone, you win "
        f"only with {target}.",
    ]
