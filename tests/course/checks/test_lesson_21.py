from operator import le, lt

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


def running_sums(G, H, G_missing, H_missing, lam, sides=(0, 1)):
    G_all, H_all = sum(G) + G_missing, sum(H) + H_missing
    left = np.concatenate([np.cumsum(G)[:-1] + side * G_missing for side in sides])
    weight = np.concatenate([np.cumsum(H)[:-1] + side * H_missing for side in sides])
    children = left**2 / (weight + lam) + (G_all - left) ** 2 / (H_all - weight + lam)
    return children.max() - G_all**2 / (H_all + lam)


def by_trial(y, low, high, n_inside, within=le):
    """The exercise's own inequality, with no allowance for rounding."""
    for d in sorted(abs(d) for d in [0, *(low - y), *(y - high)]):
        if sum(within(low - d, y) & within(y, high + d)) >= n_inside:
            return d


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("second_order_gain_by_hand", 3.36),
        ("poisson_gradients", lambda y, F: [np.e**F - y, np.e**F]),
        ("best_gain_with_missing", running_sums),
        ("interval_widening", by_trial),
    ],
)
def test_right_answers(name, right):
    tk.check(name, right)


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("second_order_gain_by_hand", 3.77),
        ("second_order_gain_by_hand", 1.68),
        ("poisson_gradients", lambda y, F: (0, 1)),
        ("poisson_gradients", lambda y, F: (y - np.exp(F), np.exp(F))),
        ("best_gain_with_missing", lambda *case: 1.0),
        ("best_gain_with_missing", lambda *case: running_sums(*case, [0])),
        ("best_gain_with_missing", lambda *case: max(0, running_sums(*case))),
        ("interval_widening", lambda *case: 1.0),
        ("interval_widening", lambda *case: by_trial(*case, within=lt)),
        ("interval_widening", lambda y, a, b, n: by_trial(y, a, b, len(y))),
        ("interval_widening", lambda y, a, b, n: sorted((y - b).clip(0))[n - 1]),
    ],
)
def test_wrong_answers(name, wrong):
    assert fails(name, wrong)
