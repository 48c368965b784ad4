"""The story of a journey: the scene that a pack gives a view."""

from typing import Final, Literal, TypeAlias, final, get_args

import attrs

from cardrites.core.validation import as_instance, one_of
from cardrites.french import Card
from cardrites.packs.entries import Entries
from cardrites.starmaker.model.rules import distinct_cards
from cardrites.starmaker.model.state import WORLD_CARDS, Section
from cardrites.starmaker.model.views import View
from cardrites.starmaker.story.pack import Pack, entries_of

Table: TypeAlias = Literal[
    "planet",
    "body",
    "mind",
    "crisis",
    "trigger",
    "habitat",
    "relationship",
    "symbiosis",
    "collective",
    "plant",
    "place",
    "form",
    "humanity",
]
"""A table on which a World card is read."""

TABLES: Final[tuple[Table, ...]] = get_args(Table)
"""The 13 tables."""

_FIRST_TABLES: dict[Section, tuple[Table, Table, Table]] = {
    "earths": ("planet", "body", "mind"),
    "creatures": ("planet", "habitat", "relationship"),
    "symbiotes": ("planet", "symbiosis", "symbiosis"),
    "collectives": ("planet", "relationship", "collective"),
    "vegetatives": ("planet", "plant", "relationship"),
    "unimaginables": ("place", "form", "humanity"),
}


@final
@attrs.frozen
class Prompt:
    """A World card, read on a table.

    Attributes:
        card: The card.
        table: The table's name.
        title: The table's title in the pack.
        text: What the card says there.
        lead: A sentence that leads up to it on a section's first visit. Otherwise empty.
        label: In a scene, what the card describes, such as "Their two natures".
        words: The bare words for the card's rank and suit. `text` is just one way to read them.
            A pack of format 1 has no labels and no words.
    """

    card: Card
    table: Table
    title: str
    text: str
    lead: str = ""
    label: str = ""
    words: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.lead} {self.text}".lstrip()


@final
@attrs.frozen
class Scene:
    """What there is to read at one point of a journey. `str` gives it as plain text.

    Attributes:
        title: The world's title, or the Final's, or the ending's.
        prologue: The passage on the hill, on the first visit. Otherwise empty.
        passages: The arrival, after the interlude if that is due. At the end, the ending.
        prompts: The five World cards, read. None after the last visit.
        questions: The five questions. None at the end.
        fate: While a world's challenges are face up: what to tell of it, were you to depart now.
        parting: Likewise, whether anyone comes with you.
    """

    title: str
    prologue: str = ""
    passages: tuple[str, ...] = ()
    prompts: tuple[Prompt, ...] = ()
    questions: tuple[str, ...] = ()
    fate: str = ""
    parting: str = ""

    def __str__(self) -> str:
        parts = [self.prologue, self.title, *self.passages]
        parts += [f"{caption(prompt)}\n{prompt}".lstrip() for prompt in self.prompts]
        return "\n\n".join(map(str, filter(None, [*parts, "\n".join(self.questions)])))


def look_up(table: Table, card: Card | str, pack: Pack | None = None) -> Prompt:
    """Read any card on any table, for a game with real decks."""
    prose, name = entries_of(pack), one_of(table, TABLES, "a table")
    (face,) = distinct_cards([card], "the look-up")
    title, rank, suit = prose.text(f"tables.{name}.title"), str(face)[:-1], str(face)[-1]
    if prose.edition > 1:
        words = tuple(
            prose.text(f"tables.{name}.{key}")
            for key in (f"rank_words.{rank}", f"suit_words.{suit}")
        )
        return Prompt(face, name, title, prose.text(f"tables.{name}.cards.{face}"), words=words)
    rank = prose.text(f"tables.{name}.ranks.{rank}")
    suit = prose.text(f"tables.{name}.suits.{suit}")
    return Prompt(face, name, title, prose.text(f"tables.{name}.prompt", rank=rank, suit=suit))


def caption(prompt: Prompt) -> str:
    """Say what a card describes, and give its bare words."""
    return f"{prompt.label}: {', '.join(prompt.words)}" if prompt.label else ""


def tables_of(section: Section) -> tuple[Table, ...]:
    """List the tables on which a section reads its five cards."""
    return (*_FIRST_TABLES[section], "crisis", "trigger")


def questions_of(section: Section, prose: Entries) -> tuple[str, ...]:
    """Return the five questions of a section's visits."""
    return prose.texts("questions" if prose.edition == 1 else f"sections.{section}.questions")


def scene(view: View, pack: Pack | None = None) -> Scene:
    """Return the scene that a view is in."""
    prose, outcome = entries_of(pack), as_instance(view, View, "the view").outcome
    if outcome is not None:
        ending = prose.text(f"endings.{outcome.ending}")
        return Scene(prose.text("words.ending"), passages=(ending, prose.text("endings.home")))
    if view.visit == view.rules.visits:
        arrival, questions = prose.text("final.arrival"), prose.texts("final.questions")
        return Scene(prose.text("final.title"), passages=(arrival,), questions=questions)
    section = prose.text(f"sections.{view.section}.title")
    fate = parting = ""
    if view.phase == "facing":
        fate = prose.text("fates.falls" if view.crisis else "fates.rises", view.visit)
        parting = prose.text("fates.alone" if view.companion else "fates.accompanied", view.visit)
    return Scene(
        prose.text("words.world", number=view.visit + 1, section=section),
        prose.text("prologue") if view.visit == 0 else "",
        _arrival(view, prose),
        _prompts(view, pack),
        questions_of(view.section, prose),
        fate,
        parting,
    )


def _arrival(view: View, prose: Entries) -> tuple[str, ...]:
    if view.section_visit:
        return (prose.text(f"sections.{view.section}.returns", view.section_visit - 1),)
    arrival = prose.text(f"sections.{view.section}.arrival")
    return (prose.text("interlude"), arrival) if view.section == "collectives" else (arrival,)


def _prompts(view: View, pack: Pack | None) -> tuple[Prompt, ...]:
    prose, section = entries_of(pack), f"sections.{view.section}"
    leads = ("",) * WORLD_CARDS if view.section_visit else prose.texts(f"{section}.reveals")
    labels = ("",) * WORLD_CARDS if prose.edition == 1 else prose.texts(f"{section}.labels")
    return tuple(
        attrs.evolve(look_up(table, card, pack), lead=lead, label=label)
        for table, card, lead, label in zip(
            tables_of(view.section), view.world, leads, labels, strict=True
        )
    )
