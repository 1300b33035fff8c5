import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import treekit as tk
from tests.course.checks.helpers import fails


def test_screening_precision():
    tk.check("screening_precision", 0.269)
    assert fails("screening_precision", 0.9)
    assert fails("screening_precision", 0.265)


def test_auc_by_pairs():
    tk.check("auc_by_pairs", roc_auc_score)
    assert fails("auc_by_pairs", lambda p, s: 0.5)
    assert fails("auc_by_pairs", lambda p, s: np.mean(s[p, None] > s[~p]))
    assert fails("auc_by_pairs", lambda p, s: np.mean(s[p, None] >= s[~p]))
    assert fails("auc_by_pairs", lambda p, s: roc_auc_score(p, -s))


def search(order=-1, extra=(np.inf,), alarm=np.greater_equal):
    def cheapest(is_positive, scores, miss_cost):
        def cost(t):
            counts = tk.confusion_counts(is_positive, alarm(scores, t))
            return miss_cost * counts.fn + counts.fp

        return min(sorted([*scores, *extra])[::order], key=cost)

    return cheapest


def test_cheapest_threshold():
    tk.check("cheapest_threshold", search())


@pytest.mark.parametrize(
    "answer",
    [
        lambda p, s, cost: 0.5,
        search(order=1),
        search(extra=()),
        search(alarm=np.greater),
    ],
)
def test_cheapest_threshold_mistakes(answer):
    assert fails("cheapest_threshold", answer)


def test_best_single_feature_auc():
    X, y = tk.load("kyphosis")
    tk.check("best_single_feature_auc", roc_auc_score(y, -X["Start"]))
    assert fails("best_single_feature_auc", roc_auc_score(y, X["Number"]))
