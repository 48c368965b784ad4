"""A Dream table as zones and tallies. They are made from a view, and so show no more than it."""

from collections.abc import Iterator, Sequence

from cardrites import pages, tarot
from cardrites.core.game.events import Names
from cardrites.core.wording import listed
from cardrites.display import CardFace, Picture
from cardrites.dream.model.rules import Rules, as_rules
from cardrites.dream.model.state import State
from cardrites.dream.model.views import BridgeCardView, SeatView, View, as_view
from cardrites.dream.story.pack import Pack, entries_of
from cardrites.pages import Page, Tally, Zone
from cardrites.pages.theming import themed_face
from cardrites.tarot import Card

_BACK = CardFace(tarot.DECK[0], lying="face down")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def picture(table: State | View, names: Sequence[str] | None = None) -> Picture:
    """Draw a game as text and as SVG.

    Args:
        table: A view, which shows only what its seat may know. Or a state, which shows every hand
            and every bridge card.
        names: A name for each seat.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> print(dream.picture(dream.view(state, 0), names=["Ann", "Bo"]))
        Ann must show a card: the lowest starts. The target is 21.
        ...
    """
    page = as_page(table, names)
    return Picture(str(page), page._repr_svg_())


def card_face(card: Card | str, rules: Rules | None = None, pack: Pack | None = None) -> CardFace:
    """Return a card for `display.picture` to draw, marked with its order and its value in Dream.

    Args:
        card: A tarot card, or its name.
        rules: House rules, if they change the card's order or value.
        pack: A pack, if it gives the card a name or pictures, or renames its order.
    """
    face, rules = tarot.card(card), as_rules(rules)
    marked = CardFace(face, text=rules.orders[face], corner=rules.values[face])
    return marked if pack is None else themed_face(entries_of(pack).theme, marked)


def as_page(table: State | View, names: Sequence[str] | None = None) -> Page:
    """Make a page with the whole table, and nothing to do."""
    view, seat_names = as_view(table), Names(names)
    parts: list[Zone | Tally] = []
    for number, seat in enumerate(view.seats):
        parts += seat_parts(view, number)
        if seat.pick is not None:
            parts.append(Zone("Picked", [seat.pick], seat=number, minor=True))
    everyone = tuple(seat_names[number] for number in range(len(view.seats)))
    return Page(parts, _status(view, seat_names), names=everyone, to_act=view.to_act)


def _status(view: View, names: Names) -> str:
    if view.outcome is not None:
        winners = listed([names[seat] for seat in view.outcome.winners] or ["nobody"])
        if len(view.seats) == 1 and not view.outcome.winners:
            return f"The game is over: {view.outcome.ending}. It was lost."
        return f"The game is over: {view.outcome.ending}, won by {winners}."
    if view.phase == "opening":
        duty = "show a card: the lowest starts"
    elif view.phase == "move":
        duty = "move"
    elif view.phase == "cleanup":
        duty = "clean up"
    else:
        duty = f"perform the {view.order} order"
    status = f"{names[view.to_act or 0]} must {duty}. The target is {view.rules.target}."
    if view.called:
        status += " This turn is the last."
    return names.sentence(status)


def seat_parts(view: View, number: int, *, open_discards: bool = False) -> Iterator[Zone | Tally]:
    """Yield one seat's numbers and cards."""
    seat, rules = view.seats[number], view.rules
    yield Tally("score", seat.score, seat=number)
    yield Tally("size", seat.size, seat=number)
    yield Tally("deck", seat.deck_count, seat=number)
    if seat.hand is None:
        yield Tally("hand", seat.hand_count, seat=number, minor=True)
    yield Zone(
        _bridge_label(seat, rules, own=number == view.seat),
        _bridge(view, number),
        seat=number,
        places=seat.size,
        key=bridge_zone(number),
    )
    if seat.curses:
        curses = [shown_card(card, rules, str(-rules.values[card])) for card in seat.curses]
        yield Zone("Curses", curses, seat=number, shape="fan")
    if seat.hand is not None:
        label = "Your hand" if number == view.seat else "Hand"
        hand = [shown_card(card, rules) for card in seat.hand]
        yield Zone(label, hand, seat=number, shape="fan")
    elif seat.known:
        may_be_on_bridge = any(place.may_be for place in seat.bridge)
        label = "Seen: in hand or face down" if may_be_on_bridge else "Seen"
        yield Zone(label, [shown_card(card, rules) for card in seat.known], seat=number, minor=True)
    if seat.discard:
        discards = [shown_card(card, rules) for card in seat.discard]
        label = "Your discards" if number == view.seat else "Discards"
        yield Zone(label, discards, seat=number, minor=not open_discards, shape="fan")


def _bridge_label(seat: SeatView, rules: Rules, *, own: bool) -> str:
    if seat.imploded:
        return "Resigned, and out" if seat.resigned else "Imploded, and out"
    if not own:
        return "Bridge"
    if seat.size == rules.size:
        return "Vision Bridge (Ground Floor)"
    if seat.size == 1:
        return "Vision Bridge (Final Floor)"
    return "Vision Bridge (Next Level)"


def _bridge(view: View, number: int) -> Iterator[pages.Card]:
    for position, place in enumerate(view.seats[number].bridge):
        if place.card is None:
            yield _hidden_card(number, position, place)
        elif place.face_up:
            yield shown_card(place.card, view.rules)
        else:
            yield shown_card(place.card, view.rules, "face down")


def _hidden_card(seat: int, position: int, place: BridgeCardView) -> pages.Card:
    key, where = bridge_key(seat, position, place), place_on_bridge(position)
    if place.dealt:
        return pages.Card(_BACK, key=key, description=f"The {where}, dealt face down")
    description = f"The {where}, played face down"
    return pages.Card(_BACK, key=key, description=description, caption="played")


def shown_card(card: Card, rules: Rules, caption: str = "") -> pages.Card:
    """Make the card of a page, with its value and its order."""
    value, order = rules.values[card], rules.orders[card]
    return pages.Card(
        card_face(card, rules),
        description=f"{card.name}, worth {value}, of the {order} order",
        caption=caption,
    )


def bridge_zone(seat: int) -> str:
    """Return the key of a seat's bridge on a page."""
    return f"bridge {seat}"


def bridge_key(seat: int, position: int, place: BridgeCardView) -> str:
    """Return a bridge card's key on a page. A hidden card has only its place to go by."""
    if place.card is None:
        return f"seat {seat} bridge {position}"
    return str(place.card)


def place_on_bridge(position: int) -> str:
    """Name a bridge position as people count."""
    if position < len(_ORDINALS):
        return f"{_ORDINALS[position]} card"
    return f"card {position + 1}"
