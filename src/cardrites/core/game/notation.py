"""What the games' notations for actions share."""

from cardrites.core.errors import IllegalAction, InvalidArgument, UnknownCard
from cardrites.core.pydantic_fields import PydanticField
from cardrites.core.wording import hint, quoted

LONGEST_ACTION = 1000


class Notated(PydanticField):
    """An action, whose repr is its notation."""

    __slots__ = ()

    @classmethod
    def _verb(cls) -> str:
        """Return the word that the notation of every such action starts with."""
        return cls.__name__.lower()

    def __repr__(self) -> str:
        return f"<{self}>"


class reading_action:  # noqa: N801  It is used as a function is, like `contextlib.suppress`.
    """Turn a fault in an action's parts into the `IllegalAction` that a host expects.

    Every action that is made passes through this, and `contextmanager` would be much slower.
    """

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, UnknownCard):
            raise IllegalAction("unknown_card", str(error)) from None
        if isinstance(error, InvalidArgument):
            raise IllegalAction("bad_notation", str(error)) from None


def split_verb(text: str, verbs: tuple[str, ...]) -> tuple[str, list[str]]:
    """Split an action's text into its verb and the words after it."""
    if not isinstance(text, str):
        raise IllegalAction("bad_notation", f"an action's notation is text, not {quoted(text)}")
    if len(text) > LONGEST_ACTION:
        raise IllegalAction("bad_notation", f"an action has at most {LONGEST_ACTION} characters")
    typed, *rest = text.split() or [""]
    verb = typed.casefold()
    if verb not in verbs:
        raise IllegalAction("bad_notation", f"{quoted(typed)} is no action: {hint(verb, verbs)}")
    return verb, rest
