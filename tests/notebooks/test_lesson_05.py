"""What lesson 05 says about its results."""

import numpy as np
import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("05_overfitting_and_pruning")


@pytest.mark.parametrize("seed", [0, 1, 7])
def test_a_full_tree_overfits_with_each_invited_seed(n, seed):
    X, y = n.moons(200, seed)
    *limited, full = (tk.TreeClassifier(max_depth=d).fit(X, y) for d in [2, 3, 4, 5, 6, None])
    assert n.error(full, X, y) == 0 and n.error(full, n.X_test, n.y_test) > 1 / 7
    assert np.argmin([n.error(tree, n.X_test, n.y_test) for tree in limited]) == 0
    assert n.error(limited[-1], X, y) < n.error(limited[0], X, y)


def test_the_best_depth_is_two_or_three(n):
    errors = [n.mean_test_error(depth) for depth in n.depths]
    assert n.depths[np.argmin(errors)] in (2, 3) and min(errors) > 0.1


def test_stopping_rules_miss_the_rare_class_and_xor(n):
    assert tk.build_tree({"heat": n.heat}, n.state, min_impurity=0.1).n_leaves == 1
    assert tk.build_tree(n.switches, n.lamp, min_gain=0.001).n_leaves == 1


def test_the_prices_by_hand(n):
    assert n.wrong_as_leaf(n.small).tolist() == [47, 8, 6, 1, 4, 4, 0, 0, 0, 0, 4, 4, 0]
    prices = [n.break_even(n.small, node) for node in range(1, 6)]
    assert prices == pytest.approx([0.04 / 3, 0.01, 0.01, 0, 0])


def test_the_loop_passes_the_six_trees_that_rpart_finds(n):
    path = tk.pruning_path(n.kyphosis_tree, cost="misclassification")
    leaves = [n.prune(n.kyphosis_tree, alpha + 1e-6).n_leaves for alpha in path["alpha"]]
    assert leaves == [17, 11, 6, 3, 2, 1]


def test_pruning_helps_on_every_sample_shown(n):
    pairs = [(n.tree, n.best_tree)]
    for rows in (n.moons(200, seed) for seed in range(1, 7)):
        chosen = tk.prune_by_cv(tk.TreeClassifier(), *rows, cost="misclassification")
        pairs.append((tk.build_tree(*rows), chosen.tree))
    for full, pruned in pairs:
        assert pruned.n_leaves < full.n_leaves / 4
        assert n.error(pruned, n.X_test, n.y_test) < n.error(full, n.X_test, n.y_test)
