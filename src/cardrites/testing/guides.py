"""What a guide promises: that its page lets a person take any legal action, and tell them apart."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cardrites.core.game.events import Names
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.pages import Guide, Page
from cardrites.pages.guides import guide_of
from cardrites.pages.paging import Reader

_MOST_STEPS = 100


def guide_faults(record: Record[S, A, V]) -> Iterator[str]:
    """Yield what is wrong with the pages at the end of a record."""
    game, guide = record.game, guide_of(record.game)
    if type(guide) is Guide:
        return
    record, pack = guide.steward.prepare(record, None)
    names = [Names(None)[seat] for seat in range(game.players)]
    seat = record.state.to_act or 0
    yield from _page_faults(Reader(guide, pack, None, names).past_page(record))
    reader = Reader(guide, pack, seat, names)
    taken: list[str] = []
    actions = game.legal_actions(record.state)
    legal = {str(action) for action in actions}
    # The guide's own steps may come before the actions, as when cards are turned up one by one.
    for _ in range(_MOST_STEPS):
        page = reader.present_page(
            record, recent_steps=0, plays=True, actions=actions, taken=taken, status=""
        )
        yield from _page_faults(page)
        offered = {offer.action for offer in page.offers if offer.action}
        if offered - legal:
            yield f"the page offers {min(offered - legal)}, which is not legal"
        steps = [offer for offer in page.offers if not offer.action and offer.step not in taken]
        if offered >= legal or not steps:
            break
        record = guide.steward.take(record, seat, steps[0])
        taken.append(steps[0].step)
    if legal - offered:
        yield f"{min(legal - offered)} is legal, but the page has no offer for it"


def _page_faults(page: Page) -> Iterator[str]:
    cards = [card.key for card in page.cards if card.key]
    fields = [field.key for field in page.fields]
    for what, values in (
        ("offers have the label", [offer.label for offer in page.offers]),
        ("offers have the key", [offer.key for offer in page.offers]),
        ("cards have the key", cards),
        ("fields have the key", fields),
    ):
        for value in _repeated(values):
            yield f"two {what} {value!r}"
    for offer in page.offers:
        for key in offer.cards:
            if key not in cards:
                yield f"the offer {offer.key} takes the card {key!r}, which is in no zone"
        if offer.field and offer.field not in fields:
            yield f"the offer {offer.key} has the field {offer.field!r}, which is not on the page"


def _repeated(values: Iterable[str]) -> list[str]:
    return [value for value, times in Counter(values).items() if times > 1]
