"""The errors that cardrites raises, one for each kind of cause."""


class CardritesError(Exception):
    """The base of every error that cardrites raises. Catch it to catch them all."""


class InvalidArgument(CardritesError, ValueError):
    """A function was given something it can't use, such as seven players or a short deck."""


class UnknownCard(InvalidArgument):
    """A text could not be read as cards. The message says why, or suggests a likely card."""


class ImpossiblePosition(CardritesError, ValueError):
    """A state that was built by hand, or loaded, could not arise in any play of the game."""


class IllegalAction(CardritesError, ValueError):
    """The rules do not allow an action now. `str(error)` is a sentence to show to the player.

    Attributes:
        code: A short name for the cause, for programs to test. It is the same in every release,
            while the sentence may change.
    """

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code

    def __str__(self) -> str:
        return str(self.args[1])


class FormatError(CardritesError, ValueError):
    """A save, a pack or a JSON document can't be read. The message names any file and line.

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
        place = []
        if self.file:
            place.append(self.file)
        if self.line:
            place.append(f"line {self.line}")
        return f"{', '.join(place)}: {self.reason}" if place else self.reason


class MissingExtra(CardritesError, ModuleNotFoundError):
    """An optional package is not installed. The message says how to install it."""
