"""The guide that a game on zones has unless it gives its own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from cardrites import pages
from cardrites.core.cards import BaseCard, with_article
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import A
from cardrites.core.rng import Rng
from cardrites.core.wording import capitalized, listed
from cardrites.zones.actions import Action, parts_of, verb_of
from cardrites.zones.news import Moved
from cardrites.zones.places import Zone
from cardrites.zones.showing import SortKey, shown_fields, shown_zones
from cardrites.zones.views import S, View

if TYPE_CHECKING:
    from cardrites.zones.games import Game

# With more choices than this, each is not tried out to see where its cards go.
_MOST_TRIED = 100


class Guide(pages.Guide[S, A, View[S]]):
    """Shows every zone and the public numbers, and offers each action on the cards that it names.

    To add to it, subclass `zones.Guide[State, Action]`. In `page`, call `super().page(situation)`,
    and change the result with `attrs.evolve`.
    """

    game: Game[S, A]

    def page(self, situation: pages.Situation[A, View[S]]) -> pages.Page:
        """Make a seat's page. An empty zone is left out if it is hidden, alone and not needed."""
        view, offers = situation.view, self.offers(situation)
        needed = {offer.to for offer in offers}
        zones = [
            shown
            for zone, shown in shown_zones(view.state.cards, view.seat, self.sort_key).items()
            if shown.cards or zone.seen_by == "all" or zone.group or shown.key in needed
        ]
        fields = shown_fields(fields_of(view.state), self.game.players)
        return pages.Page([*fields, *zones], offers=offers)

    def offers(self, situation: pages.Situation[A, View[S]]) -> list[pages.Offer]:
        """Call `offer` for each action, and add the cards to pick and the zone that they go to."""
        view, offers = situation.view, []
        zones = shown_zones(view.state.cards, view.seat)
        for action, moves in zip(
            situation.actions, self._moves(view, situation.actions), strict=True
        ):
            offer = self.offer(view, action, situation.names)
            cards = [part for part in parts_of(action) if isinstance(part, BaseCard)]
            source, place = _route(cards, moves)
            by_preference = sorted(zones, key=lambda zone: (zone != source, zone.seat != view.seat))
            keys = _keys(cards, [zones[zone] for zone in by_preference])
            to = "" if place is None or len(keys) < len(cards) else str(place)
            offers.append(attrs.evolve(offer, cards=offer.cards or keys, to=offer.to or to))
        return offers

    def offer(self, view: View[S], action: A, names: Sequence[str]) -> pages.Offer:
        """Describe one action. By default its label is its notation, with the cards' names."""
        if isinstance(action, BaseCard):
            return pages.Offer(f"Play {with_article(action)}", action)
        words = str(action)
        parts = parts_of(action)
        if isinstance(action, Action) and all(isinstance(part, BaseCard | Zone) for part in parts):
            cards = [with_article(part) for part in parts if isinstance(part, BaseCard)]
            zones = [str(part) for part in parts if isinstance(part, Zone)]
            named = [listed(cards) if cards else "", *zones]
            words = f"{verb_of(type(action))} {' to '.join(filter(None, named))}".strip()
        return pages.Offer(capitalized(words), action)

    def sort_key(self, card: Any) -> SortKey:
        """Say where a card stands in a hand on the page. By default it is as in its deck."""
        return (card.index,)

    def _moves(self, view: View[S], actions: Sequence[A]) -> Iterator[list[Moved[BaseCard]]]:
        """Try each action on a guess at the state, which tells no more than the view does."""
        if view.seat != view.state.to_act or not 0 < len(actions) <= _MOST_TRIED:
            yield from ([] for _ in actions)
            return
        guess = self.game.resample(view, Rng(0))
        for action in actions:
            events = self.game.step(guess, action)[1]
            yield [e for e in events if isinstance(e, Moved) and e.source != e.target]


def _route(cards: list[BaseCard], moves: list[Moved[BaseCard]]) -> tuple[Zone | None, Zone | None]:
    """Find where an action's cards come from, and which zone a player would click to choose it."""
    for move in moves:
        if not cards:  # One clicks a stock to draw from it, or to turn the waste back onto it.
            ends = [zone for zone in (move.source, move.target) if zone.seen_by == "nobody"]
            return None, next(iter(ends), None)
        if cards[0] in move.cards:
            return move.source, move.target
    return None, None


def _keys(cards: list[BaseCard], zones: Sequence[pages.Zone]) -> list[str]:
    """Find a key for each card, in the first zone that has it. One that is on no page has none."""
    lying = [card for zone in zones for card in zone.cards]
    keys: list[str] = []
    for card in cards:
        keys += [
            c.key for c in lying if c.key.partition(" #")[0] == str(card) and c.key not in keys
        ][:1]
    return keys
