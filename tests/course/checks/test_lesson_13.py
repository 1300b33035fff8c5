import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("ages_at_half_rate", (16.25, 16.25, 23.75, 23.75), [17, 18, 22, 23]),
        ("ages_at_half_rate", [16.25] * 2 + [23.75] * 2, [11.25] * 2 + [18.75] * 2),
        ("newton_step", 0.303, 0.067),
        ("newton_step", 10 / 33, -0.303),
        ("three_switches", {1: 1 / 16, 3: 0}, {1: 0.25, 3: 0}),
    ],
)
def test_values(name, right, wrong):
    tk.check(name, right)
    assert fails(name, wrong)


def booster(start=np.mean, training=lambda rate: rate, new=lambda rate: rate):
    def boost(X, y, X_new, n_stages, rate):
        stumps = []
        for _ in range(n_stages):
            so_far = start(y) + training(rate) * sum(stump.predict(X) for stump in stumps)
            stumps.append(tk.TreeRegressor(max_depth=1).fit(X, y - so_far))
        return list(start(y) + new(rate) * sum(stump.predict(X_new) for stump in stumps))

    return boost


def test_boosting_written_in_other_ways():
    tk.check("boost_new_rows", booster())


@pytest.mark.parametrize(
    "wrong",
    [
        lambda *case: [3.0],
        booster(start=lambda y: 0),
        booster(training=lambda rate: 0),
        booster(training=lambda rate: 1),
        booster(training=lambda rate: 1, new=lambda rate: 1),
        lambda X, y, *rest: booster()(X, y - y.mean(), *rest),
    ],
)
def test_boosting_mistakes(wrong):
    assert fails("boost_new_rows", wrong)
