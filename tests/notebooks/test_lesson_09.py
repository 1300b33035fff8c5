"""What lesson 09 says about its results."""

import numpy as np
import pytest
from sklearn import metrics

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("09_evaluation_and_roc")


def test_accuracy_cannot_tell_the_forest_from_doing_nothing(n):
    forest, baseline = n.by_forest == n.y, n.by_baseline == n.y
    assert round(baseline.mean(), 2) == 0.79 and baseline.mean() >= forest.mean()
    wins, losses = np.sum(forest & ~baseline), np.sum(baseline & ~forest)
    assert abs(wins - losses) < 1.5 * np.sqrt(wins + losses)


def test_the_counts_and_the_curve_are_scikit_learns(n):
    tn, fp, fn, tp = metrics.confusion_matrix(n.y, n.by_forest).ravel()
    assert (n.tp, n.fp, n.fn, n.tn) == (tp, fp, fn, tn) and 0 < tp < fn
    fpr, tpr, _ = metrics.roc_curve(n.is_positive, n.scores, drop_intermediate=False)
    np.testing.assert_allclose(n.points, np.column_stack([fpr, tpr]))
    auc = metrics.roc_auc_score(n.is_positive, n.scores)
    assert n.area_under(n.points) == pytest.approx(auc)
    assert n.in_order == pytest.approx(auc, abs=0.01)


def test_a_low_threshold_finds_most_cases_with_many_false_alarms(n):
    assert n.rates(0.15)["recall"] > 0.6 > n.rates(0.15)["precision"]


def test_the_sample_matters_more_than_the_seed(n):
    low, high = np.percentile(n.by_sample, [2.5, 97.5])
    assert low > 0.5 and high - low > 4 * np.ptp(n.by_seed)
    assert tk.roc_auc(n.is_positive, -n.X["Start"]) >= tk.roc_auc(n.is_positive, n.scores)


def test_rare_positives_change_only_the_precision(n):
    assert tk.roc_auc(n.rare_truth, n.rare_scores) == pytest.approx(n.area_under(n.points))
    assert tk.precision(n.rare_truth, n.rare_scores >= 0.15) < 0.06
