"""Damage text and JSON at random, in small ways."""

import json
import re

NUMBERS = "-1 0 1 2 7 10 -0 +1 1e999 NaN 0x1 1_0 ٣ ² ½ true null yes"
MARKS = '[] {} "" ? end note: > # \' " {0} {x} ; , | : = \\u{d800} \\u{110000} \\u{'
CHARACTERS = "\0\x1b\ufeff\ud800\u2028\r\n\tİß🂺♥"
ODD_WORDS = [*NUMBERS.split(), *MARKS.split(), *CHARACTERS, "9" * 5000, "[" * 2000, "a." * 2000]
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    3,
    6,
    10,
    11,
    10**30,
    0.5,
    "",
    "\ud800",
    "7W",
    "8H",
    [],
    {},
    [[]],
]


def mangle_text(text, rng):
    pattern = rng.choice([r".", r"\w+|\W", r"\w+|\W", r".*\n|.+"])
    parts = re.findall(pattern, text, re.DOTALL if pattern == "." else 0) or [""]
    for _ in range(rng.choice([1, 1, 1, 2, 5])):
        at, other = rng.randrange(len(parts)), rng.choice(parts)
        new = [[""], [other], [parts[at], other], [rng.choice(ODD_WORDS)], [parts[at].swapcase()]]
        parts[at : rng.choice([at + 1] * 20 + [None])] = rng.choice(new)
    return "".join(parts)


def mangle_json(text, rng):
    """Keep the syntax good, so that the checks behind it are reached."""

    def places(node):
        keys = (
            node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
        )
        return [place for key in keys for place in [(node, key), *places(node[key])]]

    data = json.loads(text)
    for _ in range(rng.choice([1, 1, 2, 3])):
        if not (found := places(data)):
            break
        (node, key), (other, other_key) = rng.choice(found), rng.choice(found)
        mine, theirs = json.loads(json.dumps([node[key], other[other_key]]))
        match rng.randrange(5):
            case 0:
                node[key], other[other_key] = theirs, mine
            case 1 if isinstance(node, list) and isinstance(other, list):
                other.append(node.pop(key))
            case 1 | 2:
                del node[key]
            case _:
                node[key] = json.loads(json.dumps(rng.choice([theirs, *ODD_VALUES])))
    return json.dumps(data)


def mangle(text, rng):
    if isinstance(text, bytes):
        return mangle_text(text.decode("latin-1"), rng).encode("latin-1", "replace")
    if text.startswith(("{", "[")) and rng.random() < 0.8:
        lines = text.split("\n")
        at = rng.choice([at for at, line in enumerate(lines) if line])
        text = "\n".join([*lines[:at], mangle_json(lines[at], rng), *lines[at + 1 :]])
    else:
        text = mangle_text(text, rng)
    data = bytearray(text.encode("utf-16" if rng.random() < 0.02 else "utf-8", "surrogatepass"))
    if data and rng.random() < 0.1:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return bytes(data)
