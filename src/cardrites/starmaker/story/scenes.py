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
"""The name of a look-up table, which says what each World card means for one side of a world.

For example, the table `planet` gives a kind of planet for each card.
"""

TABLES: Final[tuple[Table, ...]] = get_args(Table)
"""The names of the 13 look-up tables."""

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
    """What one World card means on one look-up table, for the player to imagine a world from.

    `str(prompt)` gives the lead and then the text.

    Attributes:
        card: The card.
        table: The table's name, which is one of `TABLES`.
        title: The table's title, for the player to read.
        text: A sentence that says what the card means on this table.
        lead: A sentence that leads up to the text. It is empty except on a section's first visit.
        label: What the card describes in its scene, such as "Their two natures". It is empty
            outside a scene, and with a pack whose `format` is 1.
        words: A few words for the card's rank and a few for its suit, of which `text` is only one
            interpretation. There are none with a pack whose `format` is 1.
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
    """What the player reads at one moment of a journey. Get one from `scene`.

    `str(scene)` gives it as plain text, without the fate and the parting.

    Attributes:
        title: The title of the world, the Final or the ending.
        prologue: The passage that begins the journey. It is empty after the first visit.
        passages: The paragraphs that tell of the arrival, or of the ending once the game is over.
            On the first visit to the section `collectives`, an interlude comes first.
        prompts: What each of the five World cards means. There are none after the last visit.
        questions: The five questions that may be answered. There are none once the game is over.
        fate: A request to tell what becomes of the world if the player departs now. It is empty
            until the world's challenges are face up.
        parting: A passage on whether a Companion comes along if the player departs now. It too is
            empty until the world's challenges are face up.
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
        parts.append("\n".join(self.questions))
        return "\n\n".join(part for part in parts if part)


def look_up(table: Table, card: Card | str, pack: Pack | None = None) -> Prompt:
    """Say what a card means on one look-up table. This needs no game, so it suits real decks.

    Args:
        table: The table's name, which is one of `TABLES`.
        card: A card of the ordinary deck, or its text, such as `"5C"`.
        pack: Your own prose, from `load_pack`. Leave it out to use ours.

    Raises:
        InvalidArgument: If there is no such table or card, or the card is a joker.
    """
    prose = entries_of(pack)
    table = one_of(table, TABLES, "a table")
    (card,) = distinct_cards([card], "the look-up")
    rank, suit = str(card)[:-1], str(card)[-1]
    key = f"tables.{table}"
    title = prose.text(f"{key}.title")
    if prose.edition == 1:
        # The first edition has no sentence for each card, but joins a phrase for its rank and suit.
        for_rank, for_suit = prose.text(f"{key}.ranks.{rank}"), prose.text(f"{key}.suits.{suit}")
        return Prompt(card, table, title, prose.text(f"{key}.prompt", rank=for_rank, suit=for_suit))
    words = prose.text(f"{key}.rank_words.{rank}"), prose.text(f"{key}.suit_words.{suit}")
    return Prompt(card, table, title, prose.text(f"{key}.cards.{card}"), words=words)


def caption(prompt: Prompt) -> str:
    """Say what a card describes, and give its bare words."""
    return f"{prompt.label}: {', '.join(prompt.words)}" if prompt.label else ""


def tables_of(section: Section) -> tuple[Table, ...]:
    """List the tables on which a section reads its five cards."""
    return (*_FIRST_TABLES[section], "crisis", "trigger")


def questions_of(section: Section, prose: Entries) -> tuple[str, ...]:
    """Return the five questions of a section's visits."""
    return prose.texts("questions" if prose.edition == 1 else f"sections.{section}.questions")


def fate_of(view: View, prose: Entries) -> str:
    """Ask what becomes of a world whose challenges are face up."""
    return prose.text("fates.falls" if view.crisis else "fates.rises", view.visit)


def scene(view: View, pack: Pack | None = None) -> Scene:
    """Return the story that the player reads at this moment: the world, its cards and questions.

    Args:
        view: The player's view, from `starmaker.view(state)`.
        pack: The prose to use. Leave it out for our newest. For a saved game, pass
            `pack_of(record)`, so that the questions are those that the player has been answering.

    Examples:
        >>> from cardrites import starmaker
        >>> scene = starmaker.scene(starmaker.view(starmaker.new_game(seed=8)))
        >>> len(scene.prompts), len(scene.questions)
        (5, 5)
    """
    prose = entries_of(pack)
    outcome = as_instance(view, View, "the view").outcome
    if outcome is not None:
        ending = prose.text(f"endings.{outcome.ending}")
        return Scene(prose.text("words.ending"), passages=(ending, prose.text("endings.home")))
    if view.visit == view.rules.visits:
        arrival, questions = prose.text("final.arrival"), prose.texts("final.questions")
        return Scene(prose.text("final.title"), passages=(arrival,), questions=questions)
    section = prose.text(f"sections.{view.section}.title")
    fate = parting = ""
    if view.phase == "facing":
        fate = fate_of(view, prose)
        parting = prose.text("fates.alone" if view.companion else "fates.accompanied", view.visit)
    return Scene(
        title=prose.text("words.world", number=view.visit + 1, section=section),
        prologue=prose.text("prologue") if view.visit == 0 else "",
        passages=_arrival(view, prose),
        prompts=_prompts(view, pack),
        questions=questions_of(view.section, prose),
        fate=fate,
        parting=parting,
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
