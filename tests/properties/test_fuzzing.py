import pytest

from tests.support.fuzzing import fuzz, targets

TARGETS = targets()


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_whatever_the_bytes_the_result_is_a_valid_value_or_our_error(name):
    # Each of these inputs is a whole run of the command, a review, or a page and a journal.
    inputs = 40 if name.endswith(("typing", "reviews")) or name.startswith("theme") else 300
    assert 0 < fuzz(*TARGETS[name], inputs=inputs, seed="quick") < inputs
