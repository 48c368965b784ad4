"""A file of JSON lines that only grows, in whatever encoding it was last saved."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import BinaryIO

from cardrites.core.errors import FormatError, InvalidArgument

_LONGEST_LINE = 1_000_000
_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class LineFile:
    """Read it to the end, and then add to it. Until then, the file is not changed."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        file.seek(0)
        self._encoding = _ENCODINGS.get(file.read(2), "utf-8")
        self._end_of_whole_lines: int | None = None
        self._lacks_line_end = False
        self.line_number = 0

    def values(self) -> Iterator[object]:
        """Yield each line's value. A last line that was cut short is left out."""
        end = 0
        for line in self._lines():
            self.line_number += 1
            if len(line) >= _LONGEST_LINE:
                raise FormatError(f"a line must be under {_LONGEST_LINE:,} bytes")
            if not line.endswith(("\r", "\n")):
                if end:
                    self._end_of_whole_lines = end
                    return
                self._lacks_line_end = True
            if "\N{REPLACEMENT CHARACTER}" in line or "\0" in line[:2]:
                raise FormatError("this is not UTF-8 text: save it again as UTF-8")
            end += len(line.encode(self._encoding))
            text = line.removeprefix("\ufeff").strip()
            if text:
                yield json.loads(text)

    def add(self, values: list[object]) -> None:
        """Write a line for each value, in place of any that was cut short."""
        text = "".join(map(_line, values))
        if self._end_of_whole_lines is not None:
            self._file.truncate(self._end_of_whole_lines)
        if self._lacks_line_end:
            text = "\n" + text
        self._end_of_whole_lines, self._lacks_line_end = None, False
        self._file.seek(0, io.SEEK_END)
        self._file.write(text.encode(self._encoding))
        self._file.flush()

    def _lines(self) -> Iterator[str]:
        self._file.seek(0)
        # A kill can cut a character in two, so bad bytes are judged line by line.
        text = io.TextIOWrapper(self._file, self._encoding, errors="replace", newline="")
        try:
            while line := text.readline(_LONGEST_LINE):
                yield line
        finally:
            if not self._file.closed:
                text.detach()  # Otherwise it would close the file.


def _line(value: object) -> str:
    line = json.dumps(value, separators=(",", ":")) + "\n"
    if len(line) >= _LONGEST_LINE - 1:
        raise InvalidArgument(f"a checkpoint's line must be under {_LONGEST_LINE:,} bytes")
    return line
