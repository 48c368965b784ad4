import hashlib
import itertools
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import InvalidArgument, Rng, french
from tests.support.helpers import text


def test_pinned_vectors():
    rng, rolls = Rng(7), []
    for bound in (6, 6, 100, 1, 2**64, 1000):
        roll, rng = rng.below(bound)
        rolls.append(roll)
    assert rolls == [3, 0, 76, 0, 2847071237205164493, 797]
    assert text(Rng(7).shuffle(french.DECK)[0][:10]) == "9H 9S 3H 4C QC 6D AS JS JD 8C"
    assert Rng("étoile ✦").below(10**9)[0] == 572918338
    assert Rng(7).split("weather").split(3).below(10**9)[0] == 571867441
    assert Rng(-1).choice("abcdefghij")[0] == "b"


def test_the_documented_recipe_gives_the_same_shuffle():
    key = hashlib.shake_256(b"cardrites.Rng:7").digest(32)
    key = hashlib.shake_256(key + b"split:weather").digest(32)
    data = hashlib.shake_256(key + b"draw").digest(32 + 8 * 52)[32:]
    expected = sorted(range(52), key=lambda item: data[8 * item : 8 * item + 8])
    assert list(Rng(7).split("weather").shuffle(range(52))[0]) == expected


def test_an_int_seed_means_its_digits():
    assert Rng(7) == Rng("7") != Rng("07")
    assert Rng(7).seed == "7"
    assert hash(Rng(7)) == hash(Rng("7"))


def test_with_no_seed_128_bits_are_made_and_can_be_read_back():
    rng = Rng()
    assert len(bytes.fromhex(rng.seed)) == 16
    assert Rng(rng.seed) == rng != Rng()


@pytest.mark.parametrize("seed", [1.5, True, b"7", [7], Rng(7)])
def test_a_seed_of_the_wrong_type_is_refused(seed):
    with pytest.raises(InvalidArgument, match="a seed must be text or a whole number"):
        Rng(seed)


def test_a_seed_is_valid_text_of_limited_length():
    assert Rng("x" * 1000).seed == "x" * 1000
    assert Rng(10**1000 - 1).seed == "9" * 1000
    for seed in ("x" * 1001, 10**5000, -(10**5000)):
        with pytest.raises(InvalidArgument, match="at most 1000 characters"):
            Rng(seed)
    for seed in ("\ud800", "a\udfff"):
        with pytest.raises(InvalidArgument, match="valid Unicode"):
            Rng(seed)


def test_a_generator_never_changes():
    rng = Rng(1)
    assert rng.shuffle(range(9)) == rng.shuffle(range(9))
    assert rng == Rng(1) != rng.below(6)[1]
    with pytest.raises(AttributeError):
        rng.seed = "2"
    later = rng.below(6)[1]
    assert pickle.loads(pickle.dumps(later)) == later
    assert later.seed == "1"


def test_streams_differ_by_label_path_and_point():
    rng = Rng(1)
    streams = [rng, rng.split("a"), rng.split("b"), rng.split("ab"), rng.split("a").split("b")]
    streams.append(rng.below(2)[1].split("a"))
    assert len({stream.below(2**64)[0] for stream in streams}) == len(streams)
    assert rng.split(3) == rng.split("3")


def chi_square(counts, outcomes):
    expected = sum(counts.values()) / len(outcomes)
    return sum((counts[outcome] - expected) ** 2 / expected for outcome in outcomes)


def test_shuffles_are_uniform():
    rng, counts = Rng("uniform"), Counter()
    for _ in range(24_000):
        order, rng = rng.shuffle("abcd")
        counts[order] += 1
    # The 99.9th percentile at 23 degrees of freedom.
    assert chi_square(counts, list(itertools.permutations("abcd"))) < 49.7


def test_every_card_is_as_likely_to_be_on_top_for_neighbouring_seeds():
    counts = Counter(Rng(seed).shuffle(french.DECK)[0][0] for seed in range(5200))
    assert chi_square(counts, french.DECK) < 88.0


@pytest.mark.parametrize("bound", [192, 3 * 2**62])
def test_below_has_no_modulo_bias(bound):
    # A remainder would give the lowest third half of all the draws.
    counts = Counter(Rng(seed).below(bound)[0] * 3 // bound for seed in range(6000))
    assert chi_square(counts, range(3)) < 13.8


@given(st.integers(1, 2**200), st.text(max_size=20))
def test_below_stays_below(bound, seed):
    assert 0 <= Rng(seed).below(bound)[0] < bound


@given(st.lists(st.integers(0, 3)))
def test_a_shuffle_keeps_every_item_and_every_twin(items):
    assert sorted(Rng(1).shuffle(items)[0]) == sorted(items)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda rng: rng.below(0), "the bound must be at least 1, not 0"),
        (lambda rng: rng.below(2.0), "the bound must be a whole number"),
        (lambda rng: rng.choice([]), "nothing to choose from"),
        (lambda rng: rng.shuffle({1, 2}), "a set has none"),
        (lambda rng: rng.shuffle(5), "must be a sequence"),
        (lambda rng: rng.split(None), "a label must be text"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(InvalidArgument, match=message):
        call(Rng(1))


def test_repr():
    assert repr(Rng(7)) == "Rng('7')"
    assert repr(Rng(7).split("a")).startswith("<Rng from '7' at ")


def test_an_integer_of_another_library_counts_as_its_number():
    class Six:
        def __index__(self):
            return 6

    assert Rng(Six()).below(Six()) == Rng(6).below(6)
