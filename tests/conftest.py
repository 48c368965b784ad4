import pytest
from hypothesis import HealthCheck, Phase, settings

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


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name in ("system", "browser"):
            item.add_marker(pytest.mark.slow)
