"""Saying what to install when an optional package is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardrites.core.errors import MissingExtra


@contextmanager
def needing(extra: str | None) -> Iterator[None]:
    """Guard the import of a package that comes with an extra or, for `None`, with none."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = (error.name or "").partition(".")[0].replace("pyspiel", "open-spiel")
        whole = f', or in a clone of cardrites: pip install ".[{extra}]"' if extra else ""
        advice = f"this needs {package}. Run: pip install {package}{whole}"
        raise MissingExtra(advice, name=error.name) from error
