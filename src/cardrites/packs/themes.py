"""A pack's title, terms, names and pictures, and how its words are put into our sentences."""

import re
from collections.abc import Mapping
from functools import cached_property

import attrs

from cardrites.core.artwork import Artwork
from cardrites.core.cards import BaseCard
from cardrites.core.wording import capitalized

_ARTICLE = re.compile(r"(an?) (.+)")


@attrs.frozen(slots=False)
class Theme:
    """All that a pack changes besides the prose. Each mapping holds only what is changed.

    Attributes:
        title: The game's title, or nothing for ours.
        terms: The pack's word for each form of each of our terms.
        names: The pack's names for cards.
        pictures: The pack's pictures for cards.
        back: The picture for their backs.
    """

    title: str = ""
    terms: Mapping[str, str] = attrs.field(factory=dict, hash=False)
    names: Mapping[BaseCard, str] = attrs.field(factory=dict, hash=False)
    pictures: Mapping[BaseCard, Artwork] = attrs.field(factory=dict, hash=False)
    back: Artwork | None = None

    def say(self, text: str) -> str:
        """Reword a text of ours. It must hold no writing, no name of a player and no pack's prose.

        There is one pass, so a word that has been put in is never replaced in its turn.
        """
        return self._pattern.sub(self._reworded, text) if self.terms or self.names else text

    def title_of(self, card: BaseCard) -> str:
        """Return a card's new name, or nothing if it keeps its own."""
        name = self.names.get(card) or self.say(card.name)
        return "" if name == card.name else name

    @cached_property
    def _cased_terms(self) -> dict[str, tuple[str, str]]:
        """Give each way that we write a term the pack's article, and its word in the same case."""
        cased = {}
        for ours, word in self.terms.items():
            article = "an" if word[0].casefold() in "aeiou" else "a"
            if given := _ARTICLE.fullmatch(word):
                article, word = given.groups()
            for case in (str.upper, str, capitalized):
                cased[case(ours)] = article, case(word)
        return cased

    @cached_property
    def _bare_names(self) -> dict[str, str]:
        return {card.name.removeprefix("The "): name for card, name in self.names.items()}

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        names, terms = (
            "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
            for words in (self._bare_names, self._cased_terms)
        )
        # A word after a brace is a placeholder.
        return re.compile(
            rf"(?<![\w{{])(?:(?:[Tt]he )?(?P<name>{names})|(?P<a>[Aa]n? )?(?P<term>{terms}))\b"
        )

    def _reworded(self, found: re.Match[str]) -> str:
        if found["name"]:
            name = self._bare_names[found["name"]]
            if found.start() == 0 or found.string.endswith(". ", 0, found.start()):
                return capitalized(name)
            return re.sub(r"^(The|An?) ", lambda article: article[0].lower(), name)
        article, word = self._cased_terms[found["term"]]
        return f"{found['a'][0]}{article[1:]} {word}" if found["a"] else word


PLAIN = Theme()
