"""Star Maker's page: a world card by card, its questions, its challenges, and then its fate."""

from collections.abc import Iterator, Sequence

import attrs

from cardrites import french, pages
from cardrites.core.wording import counted
from cardrites.display import CardFace
from cardrites.pages import Field, Offer, Page, Prose, Situation, Tally, Zone
from cardrites.pages.page import Part
from cardrites.starmaker.display.rules_summary import setting_up
from cardrites.starmaker.engine.naming import SIZES, Batch
from cardrites.starmaker.guide import steps, wording
from cardrites.starmaker.guide.fields import answer_field, journal_fields
from cardrites.starmaker.model.actions import ANSWER, DEPART, Action
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.pack import Pack
from cardrites.starmaker.story.pieces import Piece
from cardrites.starmaker.story.real_cards import REQUESTS
from cardrites.starmaker.story.scenes import Scene, caption, scene
from cardrites.starmaker.story.writing import FATE, place_name

_BACK = CardFace(french.DECK[0], lying="face down")
# So many payments for each challenge come first, as a terminal has room for no more.
_FIRST_PAYMENTS = 4


def page(situation: Situation[Action, View], offers: Sequence[Offer], pack: Pack) -> Page:
    """Make the page for whatever the journey has come to."""
    view, awaited = situation.view, situation.awaited
    unnamed = [batch for batch, step in steps.NAMING.items() if step in awaited]
    if steps.TRAVEL_ON in awaited:
        view = situation.views[-2]
        made = _fate(view, pack, Offer("Travel on", step=steps.TRAVEL_ON))
    elif unnamed:
        made = _naming(situation, unnamed[0], pack)
    elif view.outcome is not None:
        made = _ending(situation, pack)
    elif view.phase == "answering":
        made = _answering(situation, offers, pack)
    elif view.world and list(situation.actions) == [DEPART]:
        made = _fate(view, pack, attrs.evolve(offers[0], step=steps.TRAVEL_ON))
    else:
        made = _paying(view, offers, pack)
    parts, offers = [*_tallies(view), *made.parts], made.offers
    keys = {field.key for field in made.fields}
    for field in journal_fields(situation, view, pack):
        if field.key not in keys:
            keys.add(field.key)
            parts.append(field)
    if steps.CORRECT in awaited:
        offers = (*offers, Offer("Correct the cards that you last named", step=steps.CORRECT))
    return Page(parts, made.question, offers)


def _tallies(view: View) -> Iterator[Tally]:
    if view.visit < view.rules.visits:
        yield Tally("World", view.visit + 1, out_of=view.rules.visits)
    yield Tally("Crises", view.crises_won, out_of=view.rules.needed)
    yield Tally("Companions", view.companions_won, out_of=view.rules.needed)


def _goal(view: View) -> Prose:
    rules = view.rules
    return Prose(
        f"You visit {counted(rules.visits, 'world', in_words=True)}. On each, every question that "
        "you answer draws a card. You then use those cards to make the exact cost of two "
        f"challenges, a Crisis and a Companion. Win {rules.needed} of each to reach the Final, and "
        "pay for that to win. With fewer, your journey ends without it. Write as much or as little "
        "as you like: an empty answer draws a card too.",
        heading="How to win",
    )


def _parting(situation: Situation[Action, View], pack: Pack) -> list[Prose]:
    """Tell how the last world was left."""
    earlier = [view for view in situation.views if view.visit == situation.view.visit - 1]
    return [Prose(scene(earlier[-1], pack).parting)] if earlier else []


def _story(here: Scene, turned: int, *, minor: bool = False) -> Iterator[Prose]:
    if here.prologue:
        yield Prose(here.prologue, heading="" if minor else "The journey begins", minor=minor)
    yield Prose(here.passages, heading=here.title, minor=minor)
    for prompt in here.prompts[:turned]:
        card = pages.Card(prompt.card, key=f"world {prompt.card}")
        yield Prose(str(prompt), heading=caption(prompt) or prompt.title, card=card, minor=minor)


def _answering(situation: Situation[Action, View], offers: Sequence[Offer], pack: Pack) -> Page:
    view, here = situation.view, scene(situation.view, pack)
    fields = [answer_field(view, number, asked) for number, asked in enumerate(here.questions, 1)]
    turned = _turned_up(situation, len(here.prompts))
    parts: list[Part] = [_goal(view)] if view.visit == 0 else [*_parting(situation, pack)]
    parts += _story(here, turned)
    if turned < len(here.prompts):
        parts.append(Zone("World cards", [_BACK] * (len(here.prompts) - turned)))
        turn = Offer("Turn up the next World card", step=steps.TURNING_UP[turned])
        return Page(parts, "Five cards describe this world.", [turn])
    parts += [*fields, *_own_cards(view)]
    if not offers:
        return Page(parts)
    answers = []
    for (step, number), field in zip(steps.ANSWERS.items(), fields, strict=True):
        if ANSWER in situation.actions and step in situation.awaited:
            label = f"Answer question {number}, and draw a card"
            answers.append(Offer(label, ANSWER, step=step, field=field.key))
    others = [offer for offer in offers if offer.action != str(ANSWER) or not answers]
    return Page(parts, f"Each answer draws a card. {wording.chances(view)}", [*answers, *others])


def _turned_up(situation: Situation[Action, View], cards: int) -> int:
    """Count the World cards to show. One who arrives turns them up, unless they are real ones."""
    view = situation.view
    place = place_name(view.visit, view.rules)
    begun = view.answers or any(key.startswith(f"{place} question") for key in situation.writing)
    if begun or not situation.actions or steps.CORRECT in situation.awaited:
        return cards
    return sum(step in situation.taken for step in steps.TURNING_UP)


def _paying(view: View, offers: Sequence[Offer], pack: Pack) -> Page:
    here = scene(view, pack)
    parts: list[Part] = [*_story(here, len(here.prompts), minor=True)]
    parts += [*_challenges(view), *_own_cards(view)]
    if not offers:
        return Page(parts)
    told = wording.why_unpaid(view)
    parts.append(Prose(" ".join(told)))
    first: list[Offer] = []
    for challenge in open_challenges(view):
        payments = [offer for offer in offers if offer.action.startswith(f"spend {challenge}")]
        # Those that leave enough for the other challenge say so, and are the likeliest wanted.
        first += sorted(payments, key=lambda offer: "too)" not in offer.label)[:_FIRST_PAYMENTS]
    if not first:
        return Page(parts, "There is nothing that you can pay for.", offers)
    first += [offer for offer in offers if offer.action == str(DEPART)]
    question = "Choose cards that add up to a cost. Each counts as one of the numbers on it."
    return Page(parts, question, first + [offer for offer in offers if offer not in first])


def _fate(view: View, pack: Pack, leaving: Offer) -> Page:
    here = scene(view, pack)
    field = Field(Piece(view.visit, FATE).key(view.rules), here.fate)
    told = wording.why_unpaid(view) or ["You have won both challenges."]
    parts: list[Part] = [
        *_story(here, len(here.prompts), minor=True),
        *_challenges(view),
        *_own_cards(view),
        Prose(" ".join(told)),
        field,
    ]
    question = "Tell this world's fate, and then travel on."
    return Page(parts, question, [attrs.evolve(leaving, field=field.key)])


def _naming(situation: Situation[Action, View], batch: Batch, pack: Pack) -> Page:
    """The view holds stand-ins for the cards that are asked for, so none of its cards is shown."""
    view, parts = situation.view, list[Part]()
    if batch == "world" and view.visit == 0:
        parts += [_goal(view), Prose(f"You need two decks. {setting_up(view.rules)}")]
    elif batch == "world":
        parts += _parting(situation, pack)
    if situation.seat is None:
        return Page(parts)
    parts.append(Field(steps.CARDS, REQUESTS[batch], brief=True))
    naming = Offer(
        "Name it" if SIZES[batch] == 1 else "Name them", step=steps.NAMING[batch], field=steps.CARDS
    )
    return Page(parts, "Type a card by its name, or like 8H or QS.", [naming])


def _ending(situation: Situation[Action, View], pack: Pack) -> Page:
    view, needed = situation.view, situation.view.rules.needed
    here, ending = scene(view, pack), view.outcome.ending if view.outcome else ""
    parts: list[Part] = [Prose(here.passages, heading=here.title)]
    if ending == "epiphany":
        told = "The journey ended in epiphany. It is won, as the Final was paid for."
    elif ending == "faded":
        last = situation.views[-2] if len(situation.views) > 1 else view
        told = "The journey ended in a vision that faded, as the Final was not won."
        parts = [*_challenges(last), Prose(" ".join(wording.why_unpaid(last))), *parts]
    else:
        won = f"{counted(view.crises_won, 'Crisis card')} and "
        won += counted(view.companions_won, "Companion")
        told = f"The journey ended in homecoming, with {won}. The Final needs {needed} of each."
        parts = [*_parting(situation, pack), *parts]
    return Page(parts, told)


def _challenges(view: View) -> Iterator[Zone]:
    for name, card in open_challenges(view).items():
        yield Zone(f"{name.title()} (costs {view.rules.values.of[card]})", [card])


def _own_cards(view: View) -> Iterator[Zone]:
    readings = view.rules.values.readings
    hand = [pages.Card(card, caption="/".join(map(str, readings[card]))) for card in view.hand]
    yield Zone("Your hand", hand, seat=0, places=view.rules.questions)
    for depth, layer in enumerate(view.draw_layers):
        label = "Draw stack, shuffled" if depth == 0 else "Under those"
        yield Zone(label, layer, seat=0, minor=True)
    if view.discard:
        yield Zone("Your discards", view.discard, seat=0, minor=True)
    if view.lost:
        yield Zone("Lost for good", view.lost, seat=0, minor=True)
