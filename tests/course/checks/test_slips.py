"""Near misses that any check should name for what they are."""

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import diagnosis
from treekit.algorithms.plain import core
from treekit.course.checks.lesson_12 import span_rmse


def only_with_a_gain(x, y):
    split = tk.splitrule_naive(x, y)
    return split if split and split.impurity < tk.gini(y) - 1e-9 else None


@pytest.mark.parametrize(
    ("name", "answer", "advice"),
    [
        ("gini", lambda y: round(tk.gini(y), 3), "Do not round"),
        ("splitrule", only_with_a_gain, "gains nothing"),
        ("bootstrap", lambda n, rng: np.random.default_rng().integers(n, size=n), "same seed"),
        ("three_switches", {1: 0.06, 3: 0}, "more decimal places"),
        ("three_switches", {"stump": 0.06}, "keys should be 1, 3"),
        ("leaf_wise_lead_on_noise", [3.6, -4.1], "percentage"),
        ("id3_predict", lambda t, row, default: t if isinstance(t, str) else None, "yours is None"),
    ],
)
def test_the_slip_is_named(name, answer, advice):
    assert advice in diagnosis(name, answer)


def test_right_numbers_inside_arrays():
    answer = {span: np.array([error]) for span, error in span_rmse(True).items()}
    assert "should be a number" in diagnosis("span_by_leaving_one_out", answer)


def test_sampling_from_the_last_sample():
    def bagging(X, y, n_trees, build, rng):
        trees = []
        for _ in range(n_trees):
            rows = core.bootstrap(len(y), rng)
            X, y = X[rows], y[rows]
            trees.append(build(X, y))
        return trees

    assert "from the one before" in diagnosis("bagging", bagging)
