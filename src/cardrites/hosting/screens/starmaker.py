"""Star Maker's screen: the world, card by card, then the questions, and then the sums."""

from collections.abc import Iterator
from typing import TypeAlias

from cardrites import starmaker
from cardrites.core.wording import capitalized, listed, spaced
from cardrites.display import faces
from cardrites.french import Card
from cardrites.hosting.screens import parts
from cardrites.hosting.screens.parts import Sight, element, form, paragraphs, pile, text
from cardrites.starmaker import Action, Pack, Scene, Spend, State, View
from cardrites.starmaker.model.payments import sums
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.story.real_cards import REQUESTS, awaits_naming, unnamed_batch
from cardrites.starmaker.story.scenes import caption
from cardrites.starmaker.story.writing import fate_is_due, writing_in

_Sight: TypeAlias = Sight[State, Action, View]


def starmaker_screen(sight: _Sight, pack: Pack | None) -> str:
    """Draw whatever the journey has come to."""
    record, view = sight.record, sight.view
    chapters = starmaker.journal(record, pack).chapters
    if sight.seat is not None and fate_is_due(record):
        left = starmaker.view(record.undo().state)
        return _tally(left) + _fate(
            left,
            starmaker.scene(left, pack),
            chapters[left.visit - view.visit - (view.outcome is None)],
        )
    if awaits_naming(record) and (batch := unnamed_batch(record)):
        return form(f"{REQUESTS[batch]}.", "cards", "Name them", rows=1)
    scene = starmaker.scene(view, pack)
    left_behind = (
        chapters[-1 if view.outcome else -2 :][0].scene.parting
        if view.visit and not view.answers
        else ""
    )
    story = (
        paragraphs(left_behind * (view.phase != "facing"), scene.prologue * (not view.answers))
        + text("h3", scene.title)
        + paragraphs(*scene.passages)
    )
    if view.outcome is not None:
        ending = text("p", starmaker.Ended(view.outcome), "prompt", data_say="")
        return _tally(view) + element("div", story, kind="story") + ending + _journal(sight)
    turned = _turned(sight, scene)
    story += "".join(_prompts(scene, turned))
    if turned < len(scene.prompts):
        return _tally(view) + element("div", story, kind="story")
    if view.phase == "facing":
        return (
            _tally(view)
            + parts.folded(scene.title, story, kind="story")
            + _paying(sight)
            + _journal(sight)
        )
    return (
        _tally(view) + element("div", story, kind="story") + _asking(sight, scene) + _journal(sight)
    )


def _turned(sight: _Sight, scene: Scene) -> int:
    """Count the World cards that the player has turned up. All are, once the visit is under way."""
    if sight.view.answers or sight.view.phase == "facing" or sight.seat is None:
        return len(scene.prompts)
    return next((n for n in range(6) if sight.selected == f"turned {n}"), 0)


def _prompts(scene: Scene, turned: int) -> Iterator[str]:
    for prompt in scene.prompts[:turned]:
        words = element("div", text("h4", caption(prompt) or prompt.title), paragraphs(str(prompt)))
        yield element("div", _card(prompt.card), words, kind="omen")
    if turned < len(scene.prompts):
        back, size = faces.back(faces.FRENCH_SIZE), faces.FRENCH_SIZE
        following = parts.card(back, size, "Turn up the next World card", f"turned {turned + 1}")
        rest = [parts.card(back, size, "A World card, face down")] * (
            len(scene.prompts) - turned - 1
        )
        yield pile("Turn up the next card", [following, *rest])


def _tally(view: View) -> str:
    counts = {"Crises": view.crises_won, "Companions": view.companions_won}
    scores = (
        text("span", f"{name} {won} of {view.rules.needed}", "score")
        for name, won in counts.items()
    )
    place = f"World {view.visit + 1} of {view.rules.visits}" * (view.visit < view.rules.visits)
    return element("div", *scores, text("span", place, "aside"), kind="head")


def _asking(sight: _Sight, scene: Scene) -> str:
    view, forms = sight.view, []
    if sight.choices:
        numbers = starmaker.open_questions(sight.record)
        for number, asked in enumerate(scene.questions, 1):
            if number in numbers:
                forms.append(form(asked, f"answer {number}", "Answer, and draw a card", rows=2))
        hinted = " hinted" * isinstance(sight.hinted, starmaker.Face)
        forms.append(
            parts.button("Answer no more: face the challenges", "move", "face", "action" + hinted)
        )
    left = view.rules.questions - view.answers
    ask = text("p", f"Each answer draws a card. You may give {left} more.", "prompt")
    return element(
        "div", pile("Your hand", map(_card, view.hand)), _stacks(view), ask, *forms, kind="seat own"
    )


def _paying(sight: _Sight) -> str:
    view, hinted = sight.view, sight.hinted
    named = hinted.cards if isinstance(hinted, Spend) else sight.selected.split()
    chosen = tuple(card for card in view.hand if str(card) in map(str, named))
    challenges = open_challenges(view)
    costs = {name: view.rules.values.of[card] for name, card in challenges.items()}
    face_up = (
        pile(f"{name.title()}: costs {costs[name]}", [_card(challenges[name])]) for name in costs
    )

    def held(card: Card) -> str:
        toggled = spaced(other for other in view.hand if (other in chosen) != (other is card))
        return _card(card, toggled if sight.choices else None, " selected" * (card in chosen))

    def offer(choice: parts.Choice[Action]) -> str:
        lead = (
            f"Pay the {choice.action.challenge.title()}: "
            if isinstance(choice.action, Spend)
            else ""
        )
        return parts.choice_button(
            parts.Choice(choice.action, capitalized(lead + choice.label)), hinted
        )

    spends = [choice for choice in sight.choices if isinstance(choice.action, Spend)]
    fitting = [c for c in spends if isinstance(c.action, Spend) and c.action.cards == chosen]
    working = "Choose cards to pay with. Red adds, black subtracts, and any divisor will do."
    if chosen:
        readings = (
            f"{card} is {listed(view.rules.values.readings[card], 'or')}" for card in chosen
        )
        working = (
            f"{'; '.join(readings)}."
            + f" Together: {listed(sums(chosen, view.rules.values), 'or')}." * (len(chosen) > 1)
        )
    return element(
        "div",
        element("div", *face_up, pile("Your hand", map(held, view.hand)), kind="piles"),
        text("p", working, "prompt", data_say=""),
        element("div", *map(offer, [*fitting, *sight.choices[-1:]]), kind="menu"),
        parts.folded("Every way to pay", element("div", *map(offer, spends), kind="menu")),
        _stacks(view),
        kind="seat own",
    )


def _fate(left: View, scene: Scene, chapter: starmaker.Chapter) -> str:
    lost = (
        pile(f"{name.title()}: lost", [_card(card)]) for name, card in open_challenges(left).items()
    )
    table = element("div", *lost, pile("Your hand", map(_card, left.hand)), kind="piles")
    results = text("p", " ".join(chapter.results), "prompt", data_say="")
    told = form(scene.fate, "fate", "Travel on")
    return element("div", text("h3", scene.title), table, results, told, kind="seat own")


def _journal(sight: _Sight) -> str:
    if sight.seat is None:
        return ""
    pieces, view = writing_in(sight.record), sight.view
    forms = [
        form(what, f"edit {number}", "Keep the change", note.text)
        for number, (what, note) in enumerate(pieces, 1)
    ]
    given = {note.label for _, note in pieces}
    entries = {
        "world": "A name for this world" * bool(view.world),
        "companion": "A name for your newest companion" * bool(view.companions_won),
        "note": "A note",
        **{
            entry: f"The journal's {entry}" * (entry not in given)
            for entry in ("title", "author", "dates")
        },
    }
    adding = (form(asked, entry, "Add it", rows=1) for entry, asked in entries.items() if asked)
    return parts.folded("Your journal: reread it, change it and name things", *forms, *adding)


def _stacks(view: View) -> str:
    layers = ", then ".join(map(spaced, view.draw_layers))
    return text(
        "p",
        f"To draw, in some order: {layers}. Discards: {spaced(view.discard) or 'none'}.",
        "aside",
    )


def _card(card: Card, select: str | None = None, kind: str = "") -> str:
    return parts.card(faces.french_face(card), faces.FRENCH_SIZE, card.name, select, kind=kind)
