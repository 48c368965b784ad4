"""How wide a text is in a picture."""

import unicodedata

# An SVG is drawn in whatever font its reader has. These are the wider of DejaVu Sans and Arial.
_LETTERS_BY_EMS = {
    0.28: "'ijl",
    0.32: " \N{NO-BREAK SPACE},.I",
    0.42: "/:;\\|f-()[]t!r",
    0.56: '"*_`?szLcJ',
    0.62: "FTkvxyaeo",
    0.64: "$0123456789bdghnpqu{}",
    0.7: "ABEKPSVXYZ",
    0.8: "CDGHNOQRU&",
    0.88: "#+<=>^~Mw",
    1.02: "%@Wm",
    0.96: "ĦŉωЫжмфшщыюљњ",
    1.12: "ÆæŒœЉЊЖШЩЮبتثطظف",
    1.24: "سشصض",
}
_EMS = {letter: width for width, letters in _LETTERS_BY_EMS.items() for letter in letters}
_BOLDER = 1.18
# Unicode's categories for accents and for formatting characters.
_UNSEEN = ("Mn", "Me", "Cf")


def _is_wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def ems(text: str) -> float:
    """Estimate a line's width as a multiple of its font's size, erring on the wide side."""
    return sum(map(_ems_of, _without_unseen(text)))


def bold_ems(text: str) -> float:
    """Estimate the same in bold, which leaves wide characters as wide as they were."""
    return sum(_ems_of(one) * (1 if _is_wide(one) else _BOLDER) for one in _without_unseen(text))


def _without_unseen(text: str) -> str:
    """Leave out what takes no room of its own, such as an accent."""
    if text.isascii():
        return text
    composed = unicodedata.normalize("NFC", text)
    return "".join(one for one in composed if unicodedata.category(one) not in _UNSEEN)


def _ems_of(character: str) -> float:
    if character in _EMS:
        return _EMS[character]
    kind = unicodedata.category(character)
    if kind == "So":  # A symbol, such as an emoji.
        return 1.4
    if _is_wide(character):
        return 1.0
    if unicodedata.bidirectional(character) in ("R", "AL"):  # Hebrew or Arabic.
        return 0.72
    unaccented = unicodedata.normalize("NFD", character)[0]
    if unaccented in _EMS:
        return _EMS[unaccented]
    if kind == "Ll":  # A small letter.
        return 0.72
    if kind == "Lu":  # A capital.
        return 0.88
    return 1.0
