"""Finding, in any text, a card that a seat may not know."""

import json
import re
import zlib

from cardrites import french, tarot


def known_to(record, seat):
    """Gather, from the states alone, every card that has been in the open or in a seat's hands."""
    known = set()
    for state in record.replay():
        if record.game.name == "starmaker":
            known |= {
                *state.world,
                *state.hand,
                *state.draw,
                state.crisis,
                state.companion,
                state.final,
            }
            continue
        for number, each in enumerate(state.seats):
            own = number == seat
            known |= {*each.curses, *each.discard, *each.known, *each.hand * own}
            known |= {
                e.card for e in each.bridge if e.face_up or state.outcome or (own and not e.dealt)
            }
    return known


def unpacked(packed):
    """Return the `html` and the `frames` of a reply to the script."""
    return json.loads(zlib.decompress(bytes.fromhex(packed)))


def leaks(text, record, seat):
    """List the unknown cards whose name or notation is in some HTML or JSON."""
    text = re.sub(r"\b789c[0-9a-f]{20,}", lambda packed: str(unpacked(packed[0])), text)
    words = re.sub(r"(?s)<style>.*?</style>|\b(?:d|transform|viewBox)=\\?\"[^\"]*\"", "", text)
    deck, known = (
        french.DECK if record.game.name == "starmaker" else tarot.DECK,
        known_to(record, seat),
    )
    codes = set(re.findall(r"\w+", words))
    found = [c for c in deck if c not in known and (str(c) in codes or c.name in words)]
    return found + [record.seed] * (len(record.seed) > 8 and record.seed in text)
