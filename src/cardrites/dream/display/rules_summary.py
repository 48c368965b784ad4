"""The rules in brief, for a prompt and for the printed rules card."""

from cardrites.core.wording import counted
from cardrites.dream.model.rules import Rules


def rules_in_brief(rules: Rules) -> list[str]:
    """Return the rules of this variant, a paragraph to an item."""
    target, size = rules.target, rules.size
    curses = counted(rules.most_curses, "curse", in_words=True)
    curse = f" CURSE a seat that has fewer than {curses}." if rules.most_curses else ""
    clear = " To ascend again, the bridge must be all face up." if rules.clear_to_ascend else ""
    ascent = "add a card to your bridge" if rules.ascend_to_bridge else "discard a card"
    chain = " So does a revealed or exhumed card." if rules.chain else ""
    hidden = "" if rules.implode_hidden else ", face-up"
    cap = f" that is not over {target}" if rules.call_caps else ""
    return [
        f"Deal each seat a bridge of {size} face down, a hand of {size} and a deck of "
        f"{rules.deck_size}. All show a hand card: the lowest starts. Your size starts at {size}, "
        "and a bridge of that size is full. Your "
        "score is your face-up bridge cards less your curses.",
        "On your turn, draw. Then do one: PLAY a card, face up or down, onto your bridge. REVEAL a "
        f"bridge card.{curse} Or, with a full bridge, "
        f"ASCEND: {ascent}, and lower your size by 1, to no less than 1.{clear}",
        f"A card played face up gives you its order, and a curse gives it to its victim.{chain} "
        "Draw. Discard from hand. Reveal. Return a bridge card or curse to hand. Sacrifice one to "
        "the discards. Exhume a discard to the bridge.",
        "Then discard from your hand, and from your bridge, down to size. If your bridge is full, "
        f"face up and scores {target}, you win. Otherwise any full{hidden} bridge over {target} "
        "implodes, and the last seat left wins.",
        f"A draw from an empty deck calls the game: the highest score{cap} wins. Alone, you win "
        f"only with {target}.",
    ]
