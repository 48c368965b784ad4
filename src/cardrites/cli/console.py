"""The terminal: wrapping, colour, and consoles or pipes that can't take everything."""

import atexit
import contextlib
import io
import math
import os
import shutil
import sys
from collections.abc import Callable, Mapping
from typing import Literal

from cardrites.cli import pasting
from cardrites.display.columns import WIDTH, columns, padded, wrap
from cardrites.display.escaping import visible

_STYLES = {"heading": "\x1b[1m", "aside": "\x1b[2m", "warning": "\x1b[33m"}
_END_OF_STYLE = "\x1b[0m"
_CLEAR_SCREEN_AND_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_ROOM_FOR_NUMBER = 6
_LONGEST_SINGLE_COLUMN = 6


class Console:
    """Standard input and output. All that it prints is made safe for a terminal."""

    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="surrogateescape")
        self._terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        if self._terminal and sys.platform == "win32":
            os.system("")  # Running any command turns on the classic console's escape codes.
        self._colour = self._terminal and not os.environ.get("NO_COLOR")
        self.at_a_keyboard = sys.stdin is not None and sys.stdin.isatty()
        self._entries: list[str] = []
        self._unended = ""
        self._has_line_editor = self._is_bracketing = self._is_paste_unended = False
        self._forget_history: Callable[[], None] = lambda: None
        if self.at_a_keyboard and self._terminal:
            with contextlib.suppress(ImportError):
                # Importing it gives `input` its line editing, and a history.
                import readline

                self._forget_history = readline.clear_history
                self._has_line_editor = True
                libedit = "libedit" in (readline.__doc__ or "")
                for binding in pasting.bindings_that_skip_brackets(libedit=libedit):
                    readline.parse_and_bind(binding)

    @property
    def width(self) -> int:
        """The number of columns to fill."""
        return max(30, min(WIDTH, shutil.get_terminal_size().columns)) - 1

    def say(
        self,
        text: object = "",
        style: Literal["plain", "heading", "aside", "warning"] = "plain",
        lead: str = "",
    ) -> None:
        """Print prose, wrapped. `lead` begins the first line, and the rest are indented as far."""
        for paragraph in visible(str(text)).split("\n"):
            block = "\n".join(wrap(paragraph, self.width, lead, whole_words=True))
            if self._colour and style != "plain":
                block = _STYLES[style] + block + _END_OF_STYLE
            print(block)
            lead = " " * columns(lead)

    def paragraphs(self, *texts: object) -> None:
        """Print each text that is not empty, after a blank line."""
        for text in filter(None, texts):
            self.say()
            self.say(text)

    def show(self, picture: object) -> None:
        """Print what is already laid out."""
        print(visible(str(picture)))

    def menu(self, labels: Mapping[int, str]) -> None:
        """Print numbered choices, in columns if they are many and short."""
        cell_width = max(columns(visible(label)) for label in labels.values()) + _ROOM_FOR_NUMBER
        across = self.width // cell_width
        if across < 2 or len(labels) <= _LONGEST_SINGLE_COLUMN:
            for number, label in labels.items():
                self.say(label, lead=f"{number:3}  ")
            return
        cells = [f"{number:3}  {visible(label)}" for number, label in labels.items()]
        rows = math.ceil(len(cells) / across)
        for row in range(rows):
            self.show("".join(padded(cell, cell_width) for cell in cells[row::rows]).rstrip())

    def ask(self, prompt: str) -> str:
        """Read a line, or a whole paste, in which every line has its line end.

        Raises `EOFError` at the end of input.
        """
        if not self._entries:
            self._read(prompt)
        else:
            self._echo(prompt, self._entries[0])
        entry = self._entries.pop(0)
        follows_unended_paste = self._is_paste_unended
        self._is_paste_unended = "\n" in entry and not entry.endswith("\n")
        if follows_unended_paste and not entry:  # This Enter only ended the paste's last line.
            return self.ask(prompt)
        return entry + "\n" if self._is_paste_unended else entry

    def _read(self, prompt: str) -> None:
        if sys.stdin is None:
            raise EOFError
        self._bracket_pastes()
        begun, self._unended = self._unended, ""
        line = begun + input(visible(prompt + begun)).removesuffix("\r").removeprefix("\ufeff")
        if not self.at_a_keyboard:
            self._entries = [_mended(line)]
            self.show(self._entries[0])
            return
        entries, self._unended = pasting.entries_from(line)
        self._entries = [_mended(entry) for entry in entries]
        if rest := self._entries[0].partition("\n")[2]:
            self._echo(prompt.lstrip("\n"), rest)

    def _echo(self, prompt: str, entry: str) -> None:
        for line in entry.removesuffix("\n").split("\n"):
            self.show(prompt + line)

    def _bracket_pastes(self) -> None:
        # It stays on between prompts, since a paste may come while a bot thinks.
        if self._has_line_editor and not self._is_bracketing:
            self._is_bracketing = True
            atexit.register(self.release)
            print(pasting.BRACKETS_ON, end="", flush=True)

    def release(self) -> None:
        """Leave the terminal as it was found, for the shell or an editor, until the next prompt."""
        if self._is_bracketing:
            self._is_bracketing = False
            atexit.unregister(self.release)
            with contextlib.suppress(OSError):  # The terminal may have been closed.
                print(pasting.BRACKETS_OFF, end="", flush=True)

    def put_back(self, line: str) -> None:
        """Have the next prompt read this line, which was not meant for the last one."""
        self._entries.insert(0, line)

    def clear(self) -> None:
        """Hide all that has been printed or typed, or mark the place if this is no terminal.

        No key that was meant for the old screen acts on the new one.
        """
        self._forget_history()
        print(_CLEAR_SCREEN_AND_SCROLLBACK if self._terminal else "\n" + "=" * self.width)
        if self.at_a_keyboard:
            self._entries, self._unended = [], ""
            pasting.drop_keys_until_they_rest()

    def write_document(self, text: str) -> None:
        """Print a file's content. Into a pipe it goes as UTF-8, whatever the locale."""
        sys.stdout.flush()
        if sys.stdout.isatty():
            sys.stdout.write(text)
        else:
            sys.stdout.buffer.write(text.encode())

    @staticmethod
    def complain(message: str) -> None:
        """Report an error."""
        print(f"cardrites: {visible(message)}", file=sys.stderr)


def _mended(text: str) -> str:
    """An ASCII console hands over UTF-8 as stray bytes. Put them together again."""
    try:
        return text.encode("utf-8", "surrogateescape").decode()
    except UnicodeError:
        return text
