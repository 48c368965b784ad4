"""Telling a paste from typing.

`input` returns at a paste's first line end, and what waits behind it is taken here. A terminal ends
a paste with a bracket, so what has no bracket was typed ahead. GNU readline could read the brackets
itself, but libedit can't. Windows gives no brackets, so there all that waits is taken as a paste.
"""

import os
import select
import sys
import time

from cardrites.core.files import split_lines

BRACKETS_ON, BRACKETS_OFF = "\x1b[?2004h", "\x1b[?2004l"
_OPENING, _CLOSING = "\x1b[200~", "\x1b[201~"
# In seconds: less than lies between two keys, and more than between two parts of a paste.
_INSTANT, _LULL = 0.02, 0.3
# In seconds: more than lies between the two presses of a double one.
_REST = 0.5


def entries_from(line: str) -> tuple[list[str], str]:
    """List a line that was just read and what waits behind it, and give any unended typing.

    A typed line has no line end. A paste is one entry, with the line ends that it had.
    """
    waiting = _waiting(_INSTANT)
    if "\r\n" in waiting:
        waiting = waiting.removeprefix("\n")  # The second half of the first line's end.
    text = "\n".join([line, *split_lines(waiting)])
    if not text.endswith(_CLOSING):
        *typed, unended = text.split("\n")
        return typed, unended
    before, _, paste = text.removesuffix(_CLOSING).rpartition(_OPENING)
    *typed, start = before.split("\n")
    return ([*typed, start + paste], "") if "\n" in paste else (typed, start + paste)


def drop_keys_until_they_rest() -> None:
    """Throw away what was typed ahead, and wait for a key that is held to be let go."""
    while _waiting(_REST):
        pass


def bindings_that_skip_brackets(*, libedit: bool) -> list[str]:
    """List the settings by which the line editor takes the start of a paste as typing."""
    keys = [bracket.replace("\x1b", r"\e") for bracket in (_OPENING, _CLOSING)]
    return [f'bind "{key}" ed-ignore' if libedit else f'"{key}": ""' for key in keys]


def _waiting(patience: float) -> str:
    """Take what has been typed, or begins to be within so many seconds."""
    return _waiting_on_windows(patience) if sys.platform == "win32" else _waiting_on_posix(patience)


def _waiting_on_posix(patience: float) -> str:
    waiting = bytearray()
    if sys.platform != "win32":
        import termios

        device = sys.stdin.fileno()
        before, mode = termios.tcgetattr(device), termios.tcgetattr(device)
        # Line by line, a terminal holds back an unended line, and cuts a long one short.
        mode[0] &= ~(termios.ICRNL | termios.INLCR)
        mode[3] &= ~(termios.ICANON | termios.ECHO)
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        try:
            termios.tcsetattr(device, termios.TCSANOW, mode)
            # A byte at a time, so as to leave what is typed after the closing bracket.
            while (
                not waiting.endswith(_CLOSING.encode())
                and select.select([device], [], [], _LULL if waiting else patience)[0]
                and (byte := os.read(device, 1))
            ):
                waiting += byte
        finally:
            termios.tcsetattr(device, termios.TCSANOW, before)
    return waiting.decode(sys.stdin.encoding, "surrogateescape")


def _waiting_on_windows(patience: float) -> str:
    waiting = ""
    if sys.platform == "win32":
        import msvcrt

        time.sleep(patience)
        while msvcrt.kbhit():
            while msvcrt.kbhit():
                waiting += msvcrt.getwch()
            time.sleep(_LULL)
    # An emoji comes in two halves.
    whole = waiting.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return whole and whole + _CLOSING
