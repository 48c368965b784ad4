"""The packed whole-number networks give what plain arithmetic does."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites.bots.networks import SCALE, Inputs, Network

ROWS = st.lists(st.integers(-20 * SCALE, 20 * SCALE), min_size=5, max_size=5)
GROUPS = st.tuples(st.lists(st.integers(0, 5), max_size=4), st.sampled_from([0, 0.25, 1 / 3, 1]))


@given(st.lists(ROWS, min_size=6, max_size=6), st.integers(0, 5), st.lists(GROUPS, max_size=3))
def test_a_network_adds_some_rectified_units_and_subtracts_the_others(weights, adding, groups):
    units = [
        max(0, sum(weights[at][unit] * share for inputs, share in groups for at in inputs)) / SCALE
        for unit in range(5)
    ]
    network = Network(weights, adding)
    found = network.output(sum(network.weighted_sum(inputs, share) for inputs, share in groups))
    assert found == pytest.approx(sum(units[:adding]) - sum(units[adding:]), abs=1e-9)


def test_a_quantity_beyond_a_scale_counts_as_its_end():
    inputs = Inputs()
    kinds, scale = inputs.kinds(2), inputs.scale(-2, 4, step=2)
    assert [*kinds, inputs.count] == [1, 2, 7]
    assert [scale[n] for n in (-9, -2, -1, 0, 3, 4, 99)] == [3, 3, 3, 4, 5, 6, 6]
