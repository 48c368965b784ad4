"""The settings that change the rules."""

import math
from collections.abc import Iterable, Mapping

import attrs

from cardrites import french
from cardrites.core.cards import canonical, repeated
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.variants import Usual, Variant, rule
from cardrites.core.validation import as_instance, as_int
from cardrites.french import Card
from cardrites.starmaker.model.values import RankValues, as_values

MOST_VISITS = 10
QUESTIONS = 5


def distinct_cards(cards: str | Iterable[Card | str], name: str) -> tuple[Card, ...]:
    """Read cards of one 52-card deck, in canonical order."""
    if isinstance(cards, set | frozenset):
        cards = tuple(cards)  # A set is usually refused, but these cards are about to be sorted.
    read = canonical(french.cards(cards))
    if twice := repeated(read):
        raise InvalidArgument(f"{name} has {twice} twice")
    if read and read[-1] in french.JOKERS:
        raise InvalidArgument(f"{name} has a joker, and Star Maker uses none")
    return read


def _starter(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    starter = distinct_cards(cards, "the starter deck")
    if not 10 <= len(starter) <= 31:
        raise InvalidArgument(f"the starter deck must have 10 to 31 cards, not {len(starter)}")
    return starter


@attrs.frozen(kw_only=True, repr=False)
class Rules(Variant):
    """The rules of Star Maker. `Rules()` is the standard game, and each argument is a house rule.

    Attributes:
        starter: The cards that the player starts with, as the first Draw stack. Give from 10 to 31
            different cards, or their text.
        needed: How many Crisis cards the player must win to reach the Final, and also how many
            Companions. It is from 0 to `visits`. If you leave it out, it is 60% of `visits`,
            rounded up.
        visits: How many worlds are visited, from 1 to 10.
        questions: The most questions that may be answered on a visit or at the Final, from 1 to 5.
        values: What the ranks are worth, from 1 to 30. Give only the changes, as in
            `{"courts": 10, "A": 11}`. A key is a rank, such as `"J"`, `"jacks"` or `11`, or
            `"courts"` for the jack, queen and king together.

    Raises:
        InvalidArgument: If a value is not one that its rule can take.

    Examples:
        >>> from cardrites import starmaker
        >>> rules = starmaker.Rules(visits=5, values={"courts": 10})
        >>> rules.needed, rules.values["K"]
        (3, 10)
    """

    starter: tuple[Card, ...] = attrs.field(
        default="8H 2H AH 8D 2D AD 8C AC 8S AS",
        converter=_starter,
        metadata=rule("The first Draw stack: 10 to 31 distinct cards, or their text."),
    )
    needed: int = attrs.field(
        default=Usual(6),
        metadata=rule(
            "How many Crisis cards, and how many Companions, lead to the Final: 0 to `visits`. "
            "Left out, it is 60% of `visits`, rounded up.",
            between=(0, MOST_VISITS),
        ),
    )
    visits: int = attrs.field(
        default=MOST_VISITS,
        metadata=rule("How many worlds are visited: 1 to 10.", between=(1, MOST_VISITS)),
    )
    questions: int = attrs.field(
        default=QUESTIONS,
        metadata=rule(
            "The most answers on a visit, and at the Final: 1 to 5.", between=(1, QUESTIONS)
        ),
    )
    values: RankValues = attrs.field(
        default=None,
        converter=as_values,
        metadata=rule(
            "Values from 1 to 30, for ranks such as `J` or `aces`, or for `courts`. "
            "As text: `courts=10 A=11`."
        ),
    )

    def __attrs_post_init__(self) -> None:
        left_out = isinstance(self.needed, Usual)
        super().__attrs_post_init__()
        if left_out:
            self._set("needed", _usually_needed(self.visits))
        if self.needed > self.visits:
            raise InvalidArgument(
                f"needed is {self.needed}, which is more than visits, {self.visits}"
            )

    def _defaults(self) -> Mapping[str, object]:
        return {**super()._defaults(), "needed": _usually_needed(self.visits)}


def _usually_needed(visits: int) -> int:
    return math.ceil(visits * 3 / 5)


STANDARD_RULES = Rules()


def as_rules(rules: Rules | None) -> Rules:
    """Check a `rules` argument."""
    return STANDARD_RULES if rules is None else as_instance(rules, Rules, "rules")


def as_players(players: int) -> int:
    """Check a `players` argument."""
    return as_int(players, "players", 1, 1)
