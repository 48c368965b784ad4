"""The syntax of a record's text: lines in and lines out, with no knowledge of any game."""

import hashlib
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import as_text, check_format, split_lines
from cardrites.core.records.labels import tidied
from cardrites.core.records.links import Intervention
from cardrites.core.records.notes import Note
from cardrites.core.wording import quoted

# Format 2 adds interventions, and 3 adds pieces. A record is written in the first that holds it.
FORMAT = 3
LARGEST_RECORD = 10_000_000
MOST_LINES = 200_000

GOES_ON = "the record ends here, but the text goes on"

_FIRST_LINE = re.compile(
    r"(?P<quotes>(?:>\s*){0,20})cardrites(?P<gap>\s)\s*record\s+(?P<format>[0-9]{1,9})",
    re.IGNORECASE,
)
_LAST_LINE = re.compile(r"end(?:\s+([0-9a-f]{1,8}))?", re.IGNORECASE)
_NAMED = re.compile(r"([A-Za-z_][\w -]{0,60})[:=](.*)")
# A space such as U+00A0, which a mail or a web page may put in place of a plain one.
_OTHER_SPACE = re.compile(r"[^\S\x00-\x7f]")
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

    format: int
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
    question: list[str] = attrs.Factory(list)
    lines: list[str] = attrs.Factory(list)

    def finished(self) -> Note:
        if not self.lines:
            raise FormatError("a note's text goes on the next lines, each after '>'", self.number)
        try:
            question = "\n".join(self.question)
            return Note(self.after, "\n".join(self.lines), self.label, question=question)
        except InvalidArgument as error:
            raise FormatError(str(error), self.number) from None


def checksum(header: Mapping[str, str], steps: Sequence[object]) -> str:
    """Digest all that decides the game. Notes are left out, so prose can be edited freely."""
    lines = [*_header_lines(header), *_step_lines(steps, _format_for(steps))]
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:8]


def write(
    header: Mapping[str, str], steps: Sequence[object], notes: Iterable[Note], least_format: int
) -> str:
    """Write a record, or refuse one that `parse` would not take back."""
    number = max(least_format, _format_for(steps))
    lines = [
        f"cardrites record {number}",
        *_header_lines(header),
        "",
        *_body_lines(steps, notes, number),
        f"end {checksum(header, steps)}",
        "",
    ]
    text = "\n".join(lines)
    if len(lines) > MOST_LINES or len(text.encode()) > LARGEST_RECORD:
        limits = f"{LARGEST_RECORD:,} bytes and {MOST_LINES:,} lines"
        raise InvalidArgument(f"this record is too long to store: the limits are {limits}")
    return text


def _body_lines(steps: Sequence[object], notes: Iterable[Note], number: int) -> Iterator[str]:
    # Group n has the nth action, and the interventions and notes that follow it.
    groups: list[list[str]] = [[]]
    for step, line in zip(steps, _step_lines(steps, number), strict=True):
        if not isinstance(step, Intervention):
            groups.append([])
        groups[-1].append(line)
    for note in notes:
        group = groups[note.after]
        follows_a_note = bool(group) and group[-1].startswith(">")
        if note.label or note.question or follows_a_note:
            group.append(_label_line(note.label, number))
        if note.question:
            group += _marked_lines("?", note.question)
        group += _marked_lines(">", note.text)
    for group in groups:
        yield from group


def _label_line(label: str, format_number: int) -> str:
    text = _OTHER_SPACE.sub(lambda space: escape(space[0]), _value(label))
    if format_number > 2 and tidied(text) != text:  # It only looks like a retyped label of ours.
        text = escape(text[0]) + text[1:]
    return f"note: {text}".rstrip()


def _label_in(value: str, format_number: int) -> str:
    text = _plain_spaces(value.strip())
    return _unescaped(tidied(text) if format_number > 2 else text)


def _marked_lines(mark: str, text: str) -> list[str]:
    return [f"{mark} {_escaped(line)}".rstrip() for line in text.split("\n")]


def _after_mark(line: str) -> str:
    return _unescaped(line[2:] if _plain_spaces(line[1:2]) == " " else line[1:])


def _plain_spaces(text: str) -> str:
    return _OTHER_SPACE.sub(" ", text)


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
        if in_note and line.text.startswith("?") and not drafts[-1].lines:
            drafts[-1].question.append(_after_mark(line.text))
            continue
        if line.text.startswith(">"):
            if not in_note:
                drafts.append(_NoteDraft(line.number, actions, ""))
            drafts[-1].lines.append(_after_mark(line.text))
        elif name == "note":
            drafts.append(_NoteDraft(line.number, actions, _label_in(value, format_number)))
        elif format_number > 1 and line.text.startswith("!"):
            steps.append(Line(line.number, _unescaped(line.text[1:].strip()), intervenes=True))
        elif not name:
            steps.append(Line(line.number, _unescaped(line.text)))
            actions += 1
        elif steps:
            reason = "settings come before the actions, and each line of a note begins with '>'"
            raise FormatError(f"{quoted(line.text)} is out of place: {reason}", line.number)
        else:
            header[name] = _setting(name, Line(line.number, value), header)
        in_note = line.text.startswith(">") or name == "note"
    notes = tuple(draft.finished() for draft in drafts)
    return Parsed(format_number, header, tuple(steps), notes, check, after)


def _setting(name: str, value: Line, earlier: Mapping[str, Line]) -> Line:
    if name in earlier:
        raise FormatError(f"{name} was given on line {earlier[name].number}", value.number)
    if name == "seed" and _DOUBTFUL_SEED.search(value.text):
        raise FormatError(_DOUBTFUL_SEED_ADVICE, value.number)
    return Line(value.number, _unescaped(value.text.strip()))


def has_other_words(data: str | bytes) -> bool:
    """Say whether a record's text has words that `parse` passes over, as in a comment."""
    raw = split_lines(as_text(data, LARGEST_RECORD, "a record"))
    lines, check, _ = _up_to_the_end(_record_lines(raw)[1])
    read = {line.number for line in [*lines, check]}
    return any(re.search(r"\w", text) for number, text in enumerate(raw, 1) if number not in read)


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
    if _OTHER_SPACE.match(gap := first["gap"]):  # Whatever carried the text changed its spaces.
        lines = [Line(line.number, line.text.replace(gap, " ")) for line in lines]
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
    return 2 if any(isinstance(step, Intervention) for step in steps) else 1


def _step_lines(steps: Sequence[object], format_number: int) -> Iterator[str]:
    marks = (">", "#") if format_number == 1 else (">", "#", "!")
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
