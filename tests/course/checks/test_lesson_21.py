import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import diagnosis


def running_sums(G, H, G_missing, H_missing, lam, sides=(0, 1)):
    G_all, H_all = sum(G) + G_missing, sum(H) + H_missing
    left = np.concatenate([np.cumsum(G)[:-1] + side * G_missing for side in sides])
    weight = np.concatenate([np.cumsum(H)[:-1] + side * H_missing for side in sides])
    children = left**2 / (weight + lam) + (G_all - left) ** 2 / (H_all - weight + lam)
    return children.max() - G_all**2 / (H_all + lam)


def by_trial(y, low, high, n_inside):
    for d in sorted(abs(d) for d in [0, *(low - y), *(y - high)]):
        if sum((low - d - 1e-12 <= y) & (y <= high + d + 1e-12)) >= n_inside:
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
    ("name", "wrong", "advice"),
    [
        ("second_order_gain_by_hand", 3.77, "Subtract the parent"),
        ("second_order_gain_by_hand", 1.68, "half"),
        ("poisson_gradients", lambda y, F: (0, 1), "same answer"),
        ("poisson_gradients", lambda y, F: (y - np.exp(F), np.exp(F)), "residual"),
        ("best_gain_with_missing", lambda *case: 1.0, "same answer"),
        ("best_gain_with_missing", lambda *case: running_sums(*case, [0]), "Try the left"),
        ("best_gain_with_missing", lambda *case: max(0, running_sums(*case)), "below 0"),
        ("interval_widening", lambda *case: 1.0, "same answer"),
        ("interval_widening", lambda y, a, b, n: by_trial(y, a, b, len(y)), "every row"),
        ("interval_widening", lambda y, a, b, n: sorted((y - b).clip(0))[n - 1], "below it"),
    ],
)
def test_wrong_answers(name, wrong, advice):
    assert advice in diagnosis(name, wrong)
