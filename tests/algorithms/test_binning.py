import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from treekit.algorithms.binning import Bins


@given(
    st.lists(st.floats(-1e300, 1e300) | st.sampled_from([0.0, 1.0]), min_size=1), st.integers(2, 9)
)
def test_bins_agree_with_their_cuts_and_none_is_empty(x, max_bins):
    x = np.array(x)
    bins = Bins.learn(x, max_bins)
    assigned = bins.assign(x)
    assert set(assigned) == set(range(len(bins.cuts) + 1))
    assert min(2, len(set(x))) <= len(bins.cuts) + 1 <= max_bins
    for b, cut in enumerate(bins.cuts):
        assert ((x <= cut) == (assigned <= b)).all()
        assert bins.above[b] == x[x > cut].min()


def test_bins_hold_equal_numbers_of_rows():
    x = np.random.default_rng(0).exponential(size=1000)
    assert np.bincount(Bins.learn(x, 8).assign(x)).tolist() == [125] * 8


def test_a_common_value_takes_only_one_bin():
    x = np.append(np.zeros(10_000), np.arange(1, 71))
    assert np.bincount(Bins.learn(x, 8).assign(x)).tolist() == [10_000] + [10] * 7
