from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings

SLOW_FOLDERS = [Path(__file__).with_name(name) for name in ("browser", "system")]

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
# Run with --hypothesis-profile=thorough for new examples, and many more.
settings.register_profile(
    "thorough", settings.get_profile("quick"), derandomize=False, max_examples=2000
)
# For mutation testing, where the tests are run thousands of times.
settings.register_profile(
    "brief", settings.get_profile("quick"), max_examples=8, phases=[Phase.generate]
)
settings.load_profile("quick")


def in_a_slow_folder(path):
    return any(path.is_relative_to(folder) for folder in SLOW_FOLDERS)


def pytest_ignore_collect(collection_path, config):
    """A quick run doesn't even import the slow folders, since their packages may be missing."""
    if config.option.markexpr == "not slow" and in_a_slow_folder(collection_path):
        return True
    return None


def pytest_collection_modifyitems(items):
    for item in items:
        if in_a_slow_folder(item.path):
            item.add_marker(pytest.mark.slow)
