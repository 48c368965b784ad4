"""Star Maker's page: a world card by card, its questions, its challenges, and then its fate."""

from collections.abc import Iterator, Sequence

import attrs

from cardrites import pages
from cardrites.core.wording import counted
from cardrites.packs.entries import theme_of
from cardrites.pages import Field, Offer, Page, Prose, Situation, Tally, Zone
from cardrites.pages.page import Part
from cardrites.starmaker.bots.winnable import leaves_other_payable
from cardrites.starmaker.display import table
from cardrites.starmaker.display.rules_summary import setting_up
from cardrites.starmaker.engine.naming import SIZES, Batch
from cardrites.starmaker.guide import steps, wording
from cardrites.starmaker.guide.fields import (
    answer_field,
    journal_fields,
    names_given,
    world_name_field,
)
from cardrites.starmaker.model.actions import ANSWER, DEPART, FACE, Action, Spend
from cardrites.starmaker.model.state import open_challenges
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.journals import named_title
from cardrites.starmaker.story.keys import FATE, Slot
from cardrites.starmaker.story.pack import Pack, entries_of
from cardrites.starmaker.story.real_cards import REQUESTS
from cardrites.starmaker.story.scenes import Scene, caption, scene

# This many payments for each challenge are listed first, as a terminal has room for no more.
_FIRST_PAYMENTS = 4


def page(situation: Situation[Action, View], offers: Sequence[Offer], pack: Pack) -> Page:
    """Make the page for whatever the journey has come to."""
    shown = situation.view
    if steps.TRAVEL_ON in situation.awaited:
        shown = situation.views[-2]  # The world has been left, but its fate is still to be told.
    stage = _stage(situation, shown, offers, pack)
    parts: list[Part] = [*table.winnings(shown), *stage.parts]
    if shown.visit < shown.rules.visits:
        parts.insert(0, Tally("World", shown.visit + 1, out_of=shown.rules.visits))
    keys_on_page = {field.key for field in stage.fields}
    for field in journal_fields(situation, shown, pack):
        if field.key not in keys_on_page:
            parts.append(field)
    all_offers = list(stage.offers)
    if steps.CORRECT in situation.awaited:
        all_offers.append(Offer("Correct the cards that you last named", step=steps.CORRECT))
    return Page(parts, stage.question, all_offers)


def _stage(
    situation: Situation[Action, View], view: View, offers: Sequence[Offer], pack: Pack
) -> Page:
    """Make the part of the page that differs from one stage of a visit to the next."""
    if steps.TRAVEL_ON in situation.awaited:
        return _fate(situation, view, pack, Offer("Travel on", step=steps.TRAVEL_ON))
    for batch, step in steps.NAMING.items():
        if step in situation.awaited:
            return _naming(situation, batch, pack)
    if view.outcome is not None:
        return _ending(situation, view.outcome.ending, pack)
    if view.phase == "answering":
        return _answering(situation, offers, pack)
    if view.world and list(situation.actions) == [DEPART]:
        return _fate(situation, view, pack, attrs.evolve(offers[0], step=steps.TRAVEL_ON))
    return _paying(situation, offers, pack)


def _ours(text: str, pack: Pack, heading: str = "") -> Prose:
    return Prose(theme_of(pack).say(text), heading=heading)


def _goal(view: View, pack: Pack) -> Prose:
    rules = view.rules
    return _ours(
        f"You visit {counted(rules.visits, 'world', in_words=True)}. On each, every question that "
        "you answer draws a card. You then use those cards to make the exact cost of two "
        f"challenges, a Crisis and a Companion. Win {rules.needed} of each to reach the Final, and "
        "pay for that to win. With fewer, your journey ends without it. Write as much or as little "
        "as you like: an empty answer draws a card too.",
        pack,
        heading="How to win",
    )


def _parting(situation: Situation[Action, View], pack: Pack) -> list[Prose]:
    """Tell how the last world was left."""
    visit = situation.view.visit
    last = next((view for view in reversed(situation.views) if view.visit < visit), None)
    return [] if last is None else [Prose(scene(last, pack).parting)]


def _named_scene(situation: Situation[Action, View], view: View, pack: Pack) -> Scene:
    here, names = scene(view, pack), names_given(situation.writing, view)
    return attrs.evolve(here, title=named_title(here.title, view.visit, names, entries_of(pack)))


def _story(here: Scene, turned: int, pack: Pack, *, minor: bool = False) -> Iterator[Prose]:
    if here.prologue:
        heading = "" if minor else theme_of(pack).say("The journey begins")
        yield Prose(here.prologue, heading=heading, minor=minor)
    yield Prose(here.passages, heading=here.title, minor=minor)
    for prompt in here.prompts[:turned]:
        card = pages.Card(prompt.card, key=f"world {prompt.card}")
        yield Prose(str(prompt), heading=caption(prompt) or prompt.title, card=card, minor=minor)


def _answering(situation: Situation[Action, View], offers: Sequence[Offer], pack: Pack) -> Page:
    view, here = situation.view, _named_scene(situation, situation.view, pack)
    fields = [answer_field(view, number, asked) for number, asked in enumerate(here.questions, 1)]
    turned = _turned_up(situation, len(here.prompts), fields)
    parts: list[Part] = []
    if view.visit == 0:
        parts.append(_goal(view, pack))
    else:
        parts += _parting(situation, pack)
    parts += _story(here, turned, pack)
    if turned < len(here.prompts):
        backs = [table.BACK] * (len(here.prompts) - turned)
        parts.append(Zone("World cards", backs, shape="stack", key="world"))
        turn = Offer("Turn up the next World card", step=steps.TURNING_UP[turned], to="world")
        return Page(parts, "Five cards describe this world.", [turn])
    naming = [world_name_field(view, pack)] if view.world else []
    parts += [*fields, *naming, *table.own_cards(view)]
    if not offers:
        return Page(parts)
    answers = []
    for (step, number), field in zip(steps.ANSWERS.items(), fields, strict=True):
        if ANSWER in situation.actions and step in situation.awaited:
            label = f"Answer question {number}, and draw a card"
            answers.append(Offer(label, ANSWER, step=step, field=field.key))
    if answers:
        # The offers to answer a particular question take the place of the plain one.
        offers = [*answers, *(offer for offer in offers if offer.action != str(ANSWER))]
    if undrawn := [offer for offer in answers if situation.writing.get(offer.field, "").strip()]:
        warning = wording.undrawn(len(undrawn))
        offers = [attrs.evolve(o, warning=warning) if o.action == str(FACE) else o for o in offers]
    return Page(parts, f"Each answer draws a card. {wording.chances(view)}", offers)


def _turned_up(situation: Situation[Action, View], cards: int, fields: Sequence[Field]) -> int:
    """Count the World cards to show. A player who has just arrived turns them up one by one."""
    view = situation.view
    has_written = any(field.key in situation.writing for field in fields)
    only_watches = not situation.actions
    were_just_named = steps.CORRECT in situation.awaited
    if view.answers or has_written or only_watches or were_just_named:
        return cards
    return len([step for step in steps.TURNING_UP if step in situation.taken])


def _paying(situation: Situation[Action, View], offers: Sequence[Offer], pack: Pack) -> Page:
    view, here = situation.view, _named_scene(situation, situation.view, pack)
    parts: list[Part] = [*_story(here, len(here.prompts), pack, minor=True)]
    parts += [*table.challenges(view), *table.own_cards(view)]
    if not offers:
        return Page(parts)
    parts.append(_ours(wording.costs(view), pack))
    first = _likeliest_payments(view, situation.actions, offers)
    if not first:
        return Page(parts, "There is nothing that you can pay for.", offers)
    first += [offer for offer in offers if offer.action == str(DEPART)]
    question = "Choose cards that add up to a cost. Each counts as one of the numbers on it."
    return Page(parts, question, first + [offer for offer in offers if offer not in first])


def _likeliest_payments(
    view: View, actions: Sequence[Action], offers: Sequence[Offer]
) -> list[Offer]:
    """Pick a few payments for each challenge. Those that leave enough for the other come first."""
    offer_of = {offer.action: offer for offer in offers}
    spends = [action for action in actions if isinstance(action, Spend)]
    spends.sort(key=lambda spend: leaves_other_payable(view, spend), reverse=True)
    likeliest: list[Offer] = []
    for challenge in open_challenges(view):
        payments = [offer_of[str(spend)] for spend in spends if spend.challenge == challenge]
        likeliest += payments[:_FIRST_PAYMENTS]
    return likeliest


def _fate(situation: Situation[Action, View], view: View, pack: Pack, leaving: Offer) -> Page:
    here = _named_scene(situation, view, pack)
    field = Field(Slot(view.visit, FATE).key(view.rules), here.fate)
    parts: list[Part] = [
        *_story(here, len(here.prompts), pack, minor=True),
        *table.challenges(view),
        *table.own_cards(view),
        _ours(wording.costs(view, given_up=True) or "You have won both challenges.", pack),
        field,
    ]
    question = "Tell this world's fate, and then travel on."
    return Page(parts, question, [attrs.evolve(leaving, field=field.key)])


def _naming(situation: Situation[Action, View], batch: Batch, pack: Pack) -> Page:
    """Ask for real cards. The view holds stand-ins for those, so none of its cards is shown."""
    view = situation.view
    parts: list[Part] = []
    if batch == "world" and view.visit == 0:
        parts += [_goal(view, pack), _ours(f"You need two decks. {setting_up(view.rules)}", pack)]
    elif batch == "world":
        parts += _parting(situation, pack)
    if situation.seat is None:
        return Page(parts)
    parts.append(Field(steps.CARDS, theme_of(pack).say(REQUESTS[batch]), brief=True))
    label = "Name it" if SIZES[batch] == 1 else "Name them"
    naming = Offer(label, step=steps.NAMING[batch], field=steps.CARDS)
    return Page(parts, "Type a card by its name, or like 8H or QS.", [naming])


def _ending(situation: Situation[Action, View], ending: str, pack: Pack) -> Page:
    view, needed = situation.view, situation.view.rules.needed
    here = scene(view, pack)
    parts: list[Part] = [Prose(here.passages, heading=here.title)]
    if ending == "epiphany":
        told = "The journey ended in epiphany. It is won, as the Final was paid for."
    elif ending == "faded":
        last = situation.views[-2] if len(situation.views) > 1 else view
        told = "The journey ended in a vision that faded, as the Final was not won."
        parts = [*table.challenges(last), _ours(wording.costs(last, given_up=True), pack), *parts]
    else:
        crises = counted(view.crises_won, "Crisis card")
        companions = counted(view.companions_won, "Companion")
        told = (
            f"The journey ended in homecoming, with {crises} and {companions}. "
            f"The Final needs {needed} of each."
        )
        parts = [*_parting(situation, pack), *parts]
    return Page(parts, told)
