from itertools import count

import numpy as np
import pandas as pd
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


def test_divided_row_share():
    tk.check("divided_row_share", 0.55)
    assert fails("divided_row_share", 0.4)
    assert fails("divided_row_share", 0.3)


def ratio(scaled=True, gap_is_branch=True):
    def answer(x, y):
        counts = pd.crosstab(pd.Series(x), pd.Series(y)).to_numpy()
        sizes, H = counts.sum(axis=1), tk.entropy_from_counts
        bits = sizes.sum() * H(counts.sum(axis=0)) - sizes @ H(counts)
        return (
            bits / (len(x) if scaled else sizes.sum()) / H([*sizes, x.count(None) * gap_is_branch])
        )

    return answer


def test_gain_ratio_with_gaps():
    tk.check("gain_ratio_with_gaps", ratio())


@pytest.mark.parametrize(
    "answer",
    [
        lambda x, y: 1.0,
        ratio(scaled=False),
        ratio(gap_is_branch=False),
        tk.gain_ratio,
    ],
)
def test_gain_ratio_with_gaps_mistakes(answer):
    assert fails("gain_ratio_with_gaps", answer)


def estimates(counts, judge=tk.pessimistic_errors):
    each = [judge(sum(row), sum(sorted(row)[:-1])) for row in [*counts, sum(counts)]]
    return [sum(each[:-1]), each[-1]]


def test_pruning_estimates():
    tk.check("pruning_estimates", estimates)
    assert fails("pruning_estimates", lambda counts: (1, 2))
    assert fails("pruning_estimates", lambda counts: estimates(counts)[::-1])
    assert fails("pruning_estimates", lambda c: estimates(c, lambda n, e: e))


def test_copies_to_keep_a_split():
    leaves = np.array([[3, 2]] * 3 + [[2, 3]])
    copies = next(n for n in count(1) if np.diff(estimates(leaves * n))[0] > 0.1)
    tk.check("copies_to_keep_a_split", copies)
    assert fails("copies_to_keep_a_split", 1)
