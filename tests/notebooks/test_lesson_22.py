import numpy as np
import pytest
from scipy.special import logit
from sklearn import metrics
from sklearn.calibration import CalibratedClassifierCV
from sklearn.linear_model import LogisticRegression

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("22_probabilities")


def test_large_leaves_never_vote_for_the_letter_but_their_shares_rank_well(n):
    assert n.vote_share.max() == 0 and tk.roc_auc(n.positive, n.leaf_share) > 0.9
    assert n.coarse.classes_[0] == n.LETTER and round(n.positive.mean(), 3) == 0.035


def test_the_tree_is_overconfident_and_the_forest_underconfident(n):
    tree, forest, boosting = (
        n.calibration_table(n.positive, n.predicted[name])
        for name in ("tree", "forest", "boosting")
    )
    assert tree["said"].tolist() == [0, 1] and round(tree["came true"].iloc[1], 1) == 0.6
    above = forest["came true"] - forest["said"]
    assert above["up to 0.8"] > 0.15 and (above[:2] < 0).all() and (above[2:] > 0).all()
    assert (boosting["came true"] > boosting["said"]).sum() > 3 and boosting["rows"][2:5].max() < 60


def test_the_losses_are_scikit_learns_and_two_are_proper(n):
    p = n.predicted["forest"].clip(0.001, 0.999)
    assert n.brier_score(n.positive, p) == pytest.approx(metrics.brier_score_loss(n.positive, p))
    assert n.log_loss(n.positive, p) == pytest.approx(metrics.log_loss(n.positive, p))
    assert [n.answers[np.argmin(loss)].round(2) for loss in n.losses.values()] == [0.3, 0.3, 0.02]


def test_how_the_models_compare(n):
    constant, forest, boosting, tree = n.results.values()
    assert round(constant["Brier score"], 3) == 0.034 > tree["Brier score"]
    assert tree["log loss"] > constant["log loss"]
    assert boosting["AUC"] > forest["AUC"] > 0.97
    assert all(boosting[loss] < forest[loss] for loss in ("Brier score", "log loss"))


def test_recalibration_lowers_both_losses_and_keeps_the_ranking(n):
    before, after = n.measure(n.predicted["forest"]), n.measure(n.corrected)
    assert after["AUC"] == pytest.approx(before["AUC"]) and n.a > 1
    for loss in "Brier score", "log loss":
        assert n.results["boosting"][loss] < after[loss] < before[loss]
    table = n.calibration_table(n.positive, n.corrected)
    assert (table["said"] - table["came true"]).abs().max() < 0.15


def test_the_search_finds_scikit_learns_logistic_regression(n):
    log_odds = logit(n.p_spare.clip(0.001, 0.999))[:, None]
    # Stretching the feature makes the default penalty too small to matter.
    peer = LogisticRegression(solver="newton-cholesky", tol=1e-10)
    peer.fit(1000 * log_odds, n.y_spare == n.LETTER)
    assert [n.a, n.b] == pytest.approx([1000 * peer.coef_[0, 0], peer.intercept_[0]], abs=0.02)


def test_scikit_learn_can_recalibrate_a_treekit_forest(n):
    model = CalibratedClassifierCV(tk.ForestClassifier(5, random_state=0), cv=2)
    p = n.probability(model.fit(n.X_train, n.y_train), n.X_test)
    assert n.brier_score(n.positive, p) < n.results["constant"]["Brier score"]


def test_most_of_the_coarse_forests_alarms_are_false(n):
    assert n.counts.recall == pytest.approx(0.8, abs=0.01) and n.counts.precision < 0.3
    assert n.counts.fp + n.counts.tn > 11_000
    assert round(n.counts.fp, -2) == 1700
    assert round(n.counts.fp / (n.counts.fp + n.counts.tn), 2) == 0.15


def test_the_threshold_from_costs_helps_all_but_the_tree(n):
    others = [cost for name, cost in n.costs.items() if name != "tree"]
    assert n.costs["tree"]["at t"] == n.costs["tree"]["at 0.5"]
    assert all(cost["at t"] < cost["at 0.5"] for cost in others)
    assert np.ptp([cost["at t"] for cost in others]) < np.ptp([cost["at 0.5"] for cost in others])


def test_class_weights_act_like_a_threshold_only_in_large_leaves(n):
    _, mean, by_threshold, by_weights = n.comparison["coarse forest"].values()
    assert mean > 4 * n.positive.mean()
    assert by_weights == pytest.approx(by_threshold, rel=0.1)
    _, mean, by_threshold, by_weights = n.comparison["forest"].values()
    assert mean < 0.06 and by_threshold < by_weights < n.costs["forest"]["at 0.5"]


def test_class_weights_change_the_bootstrap(n):
    is_letter = n.y_train == n.LETTER
    assert n.seen[:, is_letter].mean() == pytest.approx(0.63, abs=0.01)
    assert n.seen[:, ~is_letter].mean() < 0.5
    assert (~n.coarse.out_of_bag())[:, ~is_letter].mean() == pytest.approx(0.63, abs=0.01)
