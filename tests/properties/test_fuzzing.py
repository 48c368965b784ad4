import pytest

from tests.support.fuzzing import fuzz, targets

TARGETS = targets()


@pytest.mark.slow
@pytest.mark.parametrize("name", TARGETS)
def test_whatever_the_bytes_the_result_is_a_valid_value_or_our_error(name):
    assert 0 < fuzz(*TARGETS[name], inputs=300, seed="quick") < 300
