"""The errors that cardrites raises, one for each kind of cause."""


class CardritesError(Exception):
    """The base of every error that cardrites raises."""


class InvalidArgument(CardritesError, ValueError):
    """A function was given something it can't use, such as seven players or a short deck."""


class UnknownCard(InvalidArgument):
    """Text names no card of the deck. The message suggests the nearest card."""


class ImpossiblePosition(CardritesError, ValueError):
    """A position, built by hand or loaded, could not arise in a game."""


class IllegalAction(CardritesError, ValueError):
    """An action was refused. `str(error)` is a sentence that a player can act on.

    Attributes:
        code: A stable name for the cause, for programs to branch on.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class FormatError(CardritesError, ValueError):
    """Stored text can't be read. The message names the file and the line, where there are any.

    Attributes:
        reason: What is wrong, without the place.
        line: The line, counted from 1, or `None`.
        file: The file's path, or `None`.
    """

    def __init__(self, reason: str, line: int | None = None, file: str | None = None) -> None:
        super().__init__(reason, line, file)
        self.reason = reason
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.reason}" if place else self.reason


class MissingExtra(CardritesError, ModuleNotFoundError):
    """An optional package is not installed. The message says how to install it."""
