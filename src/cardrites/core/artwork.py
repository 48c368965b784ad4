"""A user's own pictures for cards, and the folder that they are read from."""

import base64
import hashlib
import os
import struct
import zlib
from pathlib import Path, PureWindowsPath
from typing import final

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_path, read_file
from cardrites.core.validation import as_instance
from cardrites.core.wording import quoted

LARGEST_PICTURE, MOST_PIXELS, LARGEST_SET = 5_000_000, 25_000_000, 200_000_000
_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg")
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8"
# The segments of a JPEG that give its size, in the kinds of JPEG that browsers draw.
_FRAMES = (0xC0, 0xC1, 0xC2)


@final
@attrs.frozen(init=False)
class Artwork:
    """An SVG, PNG or JPEG image for a card. It is shown as an image, so no script in it runs.

    Args:
        data: The bytes of the file: at most 5 MB, and at most 25 million pixels.

    Attributes:
        media_type: `image/svg+xml`, `image/png` or `image/jpeg`.
        digest: A name that follows from the bytes. A page's JSON has it in place of them.

    Raises:
        FormatError: If the image is too large, broken or of another kind.
    """

    media_type: str
    digest: str
    data: bytes = attrs.field(eq=False, repr=False)

    def __init__(self, data: bytes) -> None:
        media_type = _media_type(as_instance(data, bytes, "a picture's data"))
        self.__attrs_init__(media_type, hashlib.sha256(data).hexdigest()[:32], data)

    @property
    def url(self) -> str:
        """The whole image as a `data:` address."""
        return f"data:{self.media_type};base64,{base64.b64encode(self.data).decode()}"


class Folder:
    """Reads pictures from one folder, and from nowhere else. Each file is read once."""

    def __init__(self, path: FilePath) -> None:
        self._path = as_path(path)
        self._read: dict[Path, Artwork] = {}

    def picture(self, name: str) -> Artwork:
        """Read the picture at a path within the folder. Any fault is a `FormatError`."""
        path = self._inside(name)
        if path not in self._read:
            try:
                if not path.is_file():  # A pipe would never end.
                    raise FormatError(f"there is no picture {quoted(name)} in {self._path}")
                self._read[path] = read_file(path, LARGEST_PICTURE, Artwork)
            except OSError as error:
                raise FormatError(f"{path}: {error.strerror}") from None
            if sum(len(each.data) for each in self._read.values()) > LARGEST_SET:
                raise FormatError(f"the pictures may have at most {LARGEST_SET:,} bytes in all")
        return self._read[path]

    def listing(self, name: str = ".") -> dict[str, str]:
        """List the pictures in a folder within this one: for each stem, what to give `picture`."""
        path = self._inside(name)
        try:
            files = sorted(path.iterdir())
        except (FileNotFoundError, NotADirectoryError):
            raise FormatError(f"there is no folder {path}") from None
        except OSError as error:
            raise FormatError(f"{quoted(name)}: {error.strerror}") from None
        found: dict[str, str] = {}
        for file in files:
            if file.suffix.casefold() in _SUFFIXES and not file.name.startswith("."):
                if file.stem in found:
                    raise FormatError(f"{path} has two pictures called {quoted(file.stem)}")
                found[file.stem] = Path(name, file.name).as_posix()
        return found

    def _inside(self, name: str) -> Path:
        # Windows' paths take both kinds of slash, so a name means the same on every system.
        written = PureWindowsPath(name)
        path = self._path.joinpath(*written.parts)
        is_plain = not (written.anchor or ".." in written.parts or "\0" in name)
        home = os.path.realpath(self._path)
        try:
            if is_plain and Path(os.path.realpath(path)).is_relative_to(home):
                return path
        except ValueError:
            raise FormatError(f"no file can be called {quoted(name)}") from None
        raise FormatError(f"pictures must lie inside {self._path}, unlike {quoted(name)}")


def as_artwork(given: object, folder: Folder | None) -> Artwork:
    """Take a picture itself, or its path within a folder."""
    if isinstance(given, Artwork):
        return given
    if not isinstance(given, str | os.PathLike):
        raise InvalidArgument(f"a picture is a file's name or an Artwork, not {quoted(given)}")
    if folder is None:
        raise InvalidArgument(f"say which folder of pictures holds {quoted(given)}")
    return folder.picture(os.fspath(given).strip())


def _media_type(data: bytes) -> str:
    if len(data) > LARGEST_PICTURE:
        raise FormatError(f"a picture may have at most {LARGEST_PICTURE:,} bytes")
    if not data.startswith((_PNG, _JPEG)):
        _check_svg(data)
        return "image/svg+xml"
    kind, count = ("png", _png_pixels) if data.startswith(_PNG) else ("jpeg", _jpeg_pixels)
    try:
        pixels = count(data)
    except struct.error:
        pixels = 0
    if not pixels:
        raise FormatError(f"this {kind.upper()} is broken or cut short")
    if pixels > MOST_PIXELS:
        raise FormatError(f"a picture may have at most {MOST_PIXELS:,} pixels")
    return f"image/{kind}"


def _png_pixels(data: bytes) -> int:
    """Count the pixels, or give 0 if a chunk is damaged or missing."""
    at, kinds = len(_PNG), list[bytes]()
    while kinds[-1:] != [b"IEND"]:
        length, kind = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if struct.unpack_from(">I", data, end) != (zlib.crc32(data[at + 4 : end]),):
            return 0
        kinds.append(kind)
        at = end + 4
    width, height = struct.unpack_from(">II", data, len(_PNG) + 8)
    return int(width * height) if kinds[0] == b"IHDR" and b"IDAT" in kinds else 0


def _jpeg_pixels(data: bytes) -> int:
    """Count the pixels, or give 0 if the file has no frame or no end."""
    at = len(_JPEG)
    while True:
        mark, kind, length, _, height, width = struct.unpack_from(">BBHBHH", data, at)
        if mark != 0xFF:
            return 0
        if kind in _FRAMES:
            return int(width * height) if data.find(b"\xff\xd9", at) > 0 else 0
        at += 1 if kind == 0xFF else 2 + length


def _check_svg(data: bytes) -> None:
    from xml.etree import ElementTree

    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise FormatError(f"this is not a PNG, a JPEG or a sound SVG ({error})") from None
    if root.tag != "{http://www.w3.org/2000/svg}svg":
        raise FormatError('an SVG must begin with <svg xmlns="http://www.w3.org/2000/svg">')
