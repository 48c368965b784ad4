"""The syntax of a record's text: lines in and lines out, with no knowledge of any game."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import as_text, check_format, split_lines
from cardrites.core.records.links import Intervention
from cardrites.core.records.notes import Note
from cardrites.core.wording import quoted

# Format 2 adds interventions. A record that has none is written in format 1.
FORMAT = 2
LARGEST_RECORD = 10_000_000
MOST_LINES = 200_000

GOES_ON = "the record ends here, but the text goes on"

_FIRST_LINE = re.compile(
    r"(?P<quotes>(?:>\s*){0,20})cardrites\s+record\s+(?P<format>[0-9]{1,9})", re.IGNORECASE
)
_LAST_LINE = re.compile(r"end(?:\s+([0-9a-f]{1,8}))?", re.IGNORECASE)
_NAMED = re.compile(r"([A-Za-z_][\w -]{0,60})[:=](.*)")
_ESCAPE = re.compile(r"\\u\{([0-9a-fA-F]{0,5}|10[0-9a-fA-F]{4})\}")
_DOUBTFUL_SEED = re.compile(r"\A\s*\Z|\s#")
_DOUBTFUL_SEED_ADVICE = (
    "a seed is all the rest of its line, so it can't be blank or be followed by a comment. "
    "Write a '#' that is part of it as \\u{23}, and an empty seed as \\u{}"
)
# Whatever an editor or a terminal might act on, and a backslash that would begin an escape.
_UNSAFE = re.compile(
    r"[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]|\\(?=u\{)|\s\Z"
)


@attrs.frozen
class Line:
    """A header's value or a step, and where it stands."""

    number: int
    text: str
    intervenes: bool = False


@attrs.frozen
class Parsed:
    """A record's text, taken apart.

    `check` has the checksum, if there is one, and `after` is any first line past the record's end.
    """

    header: Mapping[str, Line]
    steps: tuple[Line, ...]
    notes: tuple[Note, ...]
    check: Line
    after: Line | None


@attrs.define
class _NoteDraft:
    """A note that is being read, and the number of the line on which it starts."""

    number: int
    after: int
    label: str
    lines: list[str] = attrs.Factory(list)

    def finished(self) -> Note:
        if not self.lines:
            raise FormatError("a note's text goes on the next lines, each after '>'", self.number)
        try:
            return Note(self.after, "\n".join(self.lines), self.label)
        except InvalidArgument as error:
            raise FormatError(str(error), self.number) from None


def checksum(header: Mapping[str, str], steps: Sequence[object]) -> str:
    """Digest all that decides the game. Notes are left out, so prose can be edited freely."""
    lines = [*_header_lines(header), *_step_lines(steps)]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:8]


def write(header: Mapping[str, str], steps: Sequence[object], notes: Iterable[Note]) -> str:
    """Write a record, or refuse one that `parse` would not take back."""
    lines = [
        f"cardrites record {_format_for(steps)}",
        *_header_lines(header),
        "",
        *_body_lines(steps, notes),
        f"end {checksum(header, steps)}",
        "",
    ]
    text = "\n".join(lines)
    if len(lines) > MOST_LINES or len(text.encode()) > LARGEST_RECORD:
        limits = f"{LARGEST_RECORD:,} bytes and {MOST_LINES:,} lines"
        raise InvalidArgument(f"this record is too long to store: the limits are {limits}")
    return text


def _body_lines(steps: Sequence[object], notes: Iterable[Note]) -> Iterator[str]:
    # Group n has the nth action, and the interventions and notes that follow it.
    groups: list[list[str]] = [[]]
    for step, line in zip(steps, _step_lines(steps), strict=True):
        if not isinstance(step, Intervention):
            groups.append([])
        groups[-1].append(line)
    for note in notes:
        group = groups[note.after]
        follows_a_note = bool(group) and group[-1].startswith(">")
        if note.label or follows_a_note:
            group.append(f"note: {_value(note.label)}".rstrip())
        group.extend(f"> {_escaped(line)}".rstrip() for line in note.text.split("\n"))
    for group in groups:
        yield from group


def parse(data: str | bytes) -> Parsed:
    """Take a record's text apart."""
    format_number, lines = _record_lines(split_lines(as_text(data, LARGEST_RECORD, "a record")))
    lines, check, after = _up_to_the_end(lines)
    header: dict[str, Line] = {}
    steps: list[Line] = []
    drafts: list[_NoteDraft] = []
    actions = 0
    in_note = False
    for line in lines[1:]:
        name, value = _name_and_value(line.text)
        if line.text.startswith(">"):
            if not in_note:
                drafts.append(_NoteDraft(line.number, actions, ""))
            drafts[-1].lines.append(_unescaped(line.text[1:].removeprefix(" ")))
        elif name == "note":
            drafts.append(_NoteDraft(line.number, actions, _unescaped(value.strip())))
        elif format_number > 1 and line.text.startswith("!"):
            steps.append(Line(line.number, _unescaped(line.text[1:].strip()), intervenes=True))
        elif not name:
            steps.append(Line(line.number, _unescaped(line.text)))
            actions += 1
        elif steps:
            reason = "settings come before the actions, and each line of a note begins with '>'"
            raise FormatError(f"{quoted(line.text)} is out of place: {reason}", line.number)
        elif name in header:
            raise FormatError(f"{name} was given on line {header[name].number}", line.number)
        elif name == "seed" and _DOUBTFUL_SEED.search(value):
            raise FormatError(_DOUBTFUL_SEED_ADVICE, line.number)
        else:
            header[name] = Line(line.number, _unescaped(value.strip()))
        in_note = line.text.startswith(">") or name == "note"
    notes = tuple(draft.finished() for draft in drafts)
    return Parsed(header, tuple(steps), notes, check, after)


def _name_and_value(text: str) -> tuple[str, str]:
    """Split "Deck size: 7" into `deck_size` and the rest. Any other line gives empty texts."""
    named = _NAMED.fullmatch(text)
    if named is None:
        return "", ""
    return re.sub(r"[ -]+", "_", named[1].strip().casefold()), named[2]


def _record_lines(raw: list[str]) -> tuple[int, list[Line]]:
    """Return the format, and the lines from the record's first on, less blanks and comments."""
    if len(raw) > MOST_LINES:
        raise FormatError(f"this is too long: a record may have at most {MOST_LINES:,} lines")
    lines = [Line(number, text.strip()) for number, text in enumerate(raw, 1)]
    firsts = _matching(_FIRST_LINE, lines)
    if not firsts:
        raise FormatError("this is not a record: it lacks the line 'cardrites record 1'", 1)
    # A mail may quote older records too, so the one that is quoted least is meant.
    start, first = min(firsts, key=lambda found: found[1]["quotes"].count(">"))
    format_number = int(first["format"])
    nearest_known = min(max(format_number, 1), FORMAT)
    check_format(format_number, nearest_known, "format", lines[start].number)
    lines = lines[start:]
    if depth := first["quotes"].count(">"):
        quotes = re.compile(rf"\A(?:>\s*){{1,{depth}}}")
        lines = [Line(line.number, quotes.sub("", line.text)) for line in lines]
    return format_number, [line for line in lines if line.text and not line.text.startswith("#")]


def _up_to_the_end(lines: list[Line]) -> tuple[list[Line], Line, Line | None]:
    """Return the record's lines, its checksum, and the first line of whatever follows it."""
    ends = _matching(_LAST_LINE, lines)
    if not ends:
        reason = "the record stops short: it was cut off, or its last line, 'end', is missing"
        raise FormatError(reason, lines[-1].number)
    at, end = ends[0]
    rest = lines[at + 1 :]
    after = rest[0] if rest else None
    # A signature may follow, but not what looks like more of a record, which would be lost.
    note_follows = after is not None and after.text.casefold().startswith((">", "note:"))
    if note_follows or len(ends) > 1 or _matching(_FIRST_LINE, rest):
        raise FormatError(GOES_ON, lines[at].number)
    return lines[:at], Line(lines[at].number, (end[1] or "").lower()), after


def _matching(pattern: re.Pattern[str], lines: list[Line]) -> list[tuple[int, re.Match[str]]]:
    """Return the index and the match of each line that is all this pattern."""
    matches = [pattern.fullmatch(line.text) for line in lines]
    return [(at, match) for at, match in enumerate(matches) if match]


def _header_lines(header: Mapping[str, str]) -> Iterator[str]:
    for name, value in header.items():
        text = seed_line(value) if name == "seed" else _value(value)
        yield f"{name}: {text}".rstrip()


def seed_line(seed: str) -> str:
    """Write a seed as a record's header has it."""
    return _value(seed).replace("#", escape("#")) or "\\u{}"


def _format_for(steps: Sequence[object]) -> int:
    return FORMAT if any(isinstance(step, Intervention) for step in steps) else 1


def _step_lines(steps: Sequence[object]) -> Iterator[str]:
    marks = (">", "#") if _format_for(steps) == 1 else (">", "#", "!")
    for step in steps:
        if isinstance(step, Intervention):
            yield _value(str(step))
        else:
            yield _action_line(str(step), marks)


def _action_line(text: str, marks: tuple[str, ...]) -> str:
    """Write an action, with its first character escaped if it would read as something else."""
    line = _value(text)
    if line.startswith(marks) or _NAMED.fullmatch(line) or _LAST_LINE.fullmatch(line):
        return escape(line[0]) + line[1:]
    return line


def _value(text: str) -> str:
    line = _escaped(text)
    return escape(line[0]) + line[1:] if line[:1].isspace() else line


def escape(char: str) -> str:
    """Write a character by its code."""
    return f"\\u{{{ord(char):x}}}"


def _escaped(text: str) -> str:
    return _UNSAFE.sub(lambda match: escape(match[0]), text)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: chr(int(match[1], 16)) if match[1] else "", text)
