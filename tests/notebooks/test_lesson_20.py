import numpy as np
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("20_adaboost")


def test_the_three_rounds_by_hand(n):
    assert n.heavier == pytest.approx(np.where(n.missed, 1 / 6, 1 / 14))
    wrong = np.array([stump.predict(n.X) != n.y for stump in n.stumps])
    assert wrong.sum(axis=1).tolist() == [3, 3, 3] and wrong.sum(axis=0).max() == 1
    assert (n.history * wrong).sum(axis=1) == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert (np.sign(n.working["F"]) == n.y).all()


def test_the_loop_equals_both_libraries(n):
    assert n.our_says == pytest.approx(n.in_treekit.estimator_weights_)
    assert n.our_says == pytest.approx(n.in_sklearn.estimator_weights_)


def test_the_weights_and_the_say_come_from_the_exponential_loss(n):
    assert n.losses / n.losses.sum() == pytest.approx(n.history[2])
    assert n.tried[np.argmin(n.mean_losses)] == pytest.approx(n.says[2], abs=0.03)


def test_the_test_error_falls_after_the_training_error_is_zero(n):
    training, test = np.array(n.curves["training"]), np.array(n.curves["test"])
    assert n.perfect < 30 and not training[:, n.perfect :].any()
    assert (test[:, -1] < test[:, n.perfect]).all()
    assert n.test_error[-1] < n.test_error[n.perfect] / 2


def test_the_smallest_margin_grows_and_the_easy_rows_pay(n):
    early, late = n.by_rounds[15], n.by_rounds[100]
    assert 1.7 < late.min() / early.min() < 2.5 and early.min() > 0
    assert np.quantile(late, 0.75) < np.quantile(early, 0.75)


def test_wrong_labels_attract_weight_and_hurt_adaboost_more(n):
    assert n.is_changed.mean() == 0.15
    assert n.mean_weight[n.is_changed].sum() == pytest.approx(0.4, abs=0.05)
    (clean_ada, clean_forest), (ada, forest) = n.results[["AdaBoost, rate 1", "forest"]].to_numpy()
    assert clean_ada < clean_forest < min(forest, clean_ada + 0.02) and ada > 1.5 * forest


def test_the_log_loss_is_no_cure_for_wrong_labels(n):
    ada, forest, slow_ada, full_steps, small_steps = n.results.loc["some wrong labels"]
    assert full_steps == pytest.approx(ada, abs=0.02)
    assert forest + 0.01 < small_steps < full_steps - 0.01
    assert small_steps < slow_ada < min(ada - 0.01, small_steps + 0.03)


def test_gini_often_misses_the_stump_of_lowest_weighted_error(n):
    assert n.gaps.min() > -1e-9 and np.sum(n.gaps > 1e-9) == 8
    weights = n.given_weights[n.gaps.argmax()]
    errors = [((x <= x[:, None]) == (n.signs > 0)) @ weights for x in n.cells.to_numpy().T]
    by_brute_force = min(np.min(errors), 1 - np.max(errors))
    assert n.lowest_error(n.cells.to_numpy(), n.signs, weights) == pytest.approx(by_brute_force)


def test_a_round_multiplies_the_loss_by_twice_the_root(n):
    e = 3 / 22
    after = np.exp(-n.y * n.working["F"] / 2).mean()
    assert after / n.losses.mean() == pytest.approx(2 * np.sqrt(e * (1 - e)))


def test_the_books_halved_says_give_the_same_weights(n):
    raised = n.history[1] * np.exp(-n.says[1] / 2 * n.y * n.stumps[1].predict(n.X))
    assert raised / raised.sum() == pytest.approx(n.history[2])
