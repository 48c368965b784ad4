"""What an experiment is made of, to tell whether games that were kept are still its games."""

import platform
from collections.abc import Sequence

import attrs

from cardrites.core.game.protocols import A, S, V
from cardrites.core.release import __version__
from cardrites.lab.contents import Contents
from cardrites.lab.sources import source_digest
from cardrites.lab.trials import Trial


@attrs.frozen
class Fingerprint:
    """The releases of cardrites and Python, and digests of the experiment's values and source."""

    release: str
    values: str
    source: str


def fingerprint_of(trials: Sequence[Trial[S, A, V]]) -> Fingerprint | None:
    """Take a fingerprint, unless some part of the experiment can't be read."""
    contents = Contents([trial.makings for trial in trials])
    if not contents.is_whole:
        return None
    release = f"{__version__} on Python {platform.python_version()}"
    return Fingerprint(release, contents.digest, source_digest(contents.modules))


def doubt(kept: Fingerprint | None, now: Fingerprint | None) -> str:
    """Say why kept games may not be of this experiment, if anything has changed."""
    if now is None:
        return "the game, a bot or the measure holds something that can't be compared"
    if kept is None:
        return "nothing says which code played them"
    if kept.release != now.release:
        return "they were played by another release of cardrites or of Python"
    if kept.values != now.values:
        return "the game, a bot or the measure has changed"
    return "" if kept.source == now.source else "the source of a module has changed"
