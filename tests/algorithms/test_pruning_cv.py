import numpy as np
import pytest
from sklearn.base import clone
from sklearn.model_selection import GroupKFold, KFold, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeRegressor

import treekit as tk
from treekit.algorithms.pruning_cv import folds

FIVE = KFold(5, shuffle=True, random_state=0)


def middles(table):
    alphas = table["alpha"].to_numpy()
    return [*(np.sqrt(alphas[:-1]) * np.sqrt(alphas[1:])), 1e30]


def test_errors_equal_scikit_learns_trees_refitted_at_each_alpha():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(60, 1)).astype(np.float32)  # one feature, so that no splits tie
    y = np.sin(2 * X[:, 0]) + rng.normal(size=60) / 3
    table = tk.prune_by_cv(tk.TreeRegressor(), X, y, cv=FIVE).table
    for alpha, row in zip(middles(table), table.itertuples(), strict=True):
        loss = (cross_val_predict(DecisionTreeRegressor(ccp_alpha=alpha), X, y, cv=FIVE) - y) ** 2
        assert (row.error, row.standard_error) == pytest.approx((loss.mean(), loss.std() / 60**0.5))


@pytest.mark.parametrize("cost", ["impurity", "misclassification"])
@pytest.mark.parametrize("model", [tk.TreeClassifier(), tk.ID3Classifier()])
def test_errors_equal_pruning_each_fold_at_each_alpha(model, cost):
    X, y = tk.load("labor")
    weight = np.arange(len(y)) % 3 + 1 if isinstance(model, tk.TreeClassifier) else None
    table = tk.prune_by_cv(model, X, y, cv=FIVE, cost=cost, sample_weight=weight).table
    wrong = np.zeros((len(table), len(y)))
    for train, test in FIVE.split(X):
        own = [] if weight is None else [weight[train]]
        tree = clone(model).fit(X.iloc[train], y.iloc[train], *own).tree_
        for i, alpha in enumerate(middles(table)):
            wrong[i, test] = tk.prune(tree, alpha, cost).predict(X.iloc[test]) != y.iloc[test]
    assert np.allclose(table["error"], np.average(wrong, axis=1, weights=weight))


def test_the_two_rules_and_the_model_that_comes_back():
    X, y = tk.load("environmental")
    model = tk.TreeRegressor()
    lowest, simple = (tk.prune_by_cv(model, X, y, rule=rule) for rule in ("min", "1se"))
    table = simple.table
    best = table.loc[table["error"].idxmin()]
    close = table[table["error"] <= best["error"] + best["standard_error"]]
    assert lowest.tree.n_leaves == best["n_leaves"] > simple.tree.n_leaves
    assert simple.tree.n_leaves == close["n_leaves"].min() == table["n_leaves"][table.chosen].item()
    assert str(clone(simple.model).fit(X, y).tree_) == str(simple.model.tree_) == str(simple.tree)
    assert not hasattr(model, "tree_") and model.ccp_alpha == 0


def test_noise_is_pruned_to_the_root():
    rng = np.random.default_rng(0)
    pruned = tk.prune_by_cv(tk.TreeRegressor(), rng.normal(size=(150, 3)), rng.normal(size=150))
    assert pruned.tree.n_leaves == 1


def test_a_function_a_pipeline_and_an_estimator_agree():
    X, y = tk.load("kyphosis")
    ways = tk.build_tree, tk.TreeClassifier(), make_pipeline(StandardScaler(), tk.TreeClassifier())
    plain, *others = (tk.prune_by_cv(way, X, y, cv=3, rule="min") for way in ways)
    for other in others:
        assert other.tree.n_leaves == plain.tree.n_leaves
        assert (other.model.predict(X) == plain.model.predict(X)).all()


def test_class_weights_count_in_the_error():
    X, y = tk.load("kyphosis")
    pruned = tk.prune_by_cv(tk.TreeClassifier(class_weight={"present": 4}), X, y)
    same = tk.prune_by_cv(tk.TreeClassifier(), X, y, sample_weight=np.where(y == "present", 4, 1))
    assert np.allclose(pruned.table["error"], same.table["error"])


def test_folds_share_out_each_class_even_a_tiny_one():
    target = np.repeat([0, 1, 2], [20, 10, 1])
    held_out = [test for _, test in folds(5, None, target, None, True, 0)]
    assert sorted(np.concatenate(held_out)) == list(range(31))
    assert all(np.bincount(target[rows])[:2].tolist() == [4, 2] for rows in held_out)


def test_bad_input():
    X, y = tk.load("weather")
    with pytest.raises(TypeError, match="with the brackets"):
        tk.prune_by_cv(tk.TreeClassifier, X, y)
    with pytest.raises(TypeError, match="one treekit tree"):
        tk.prune_by_cv(tk.ForestClassifier(2), X, y)
    with pytest.raises(TypeError, match="prunes itself"):
        tk.prune_by_cv(tk.C45Classifier(), X, y)
    with pytest.raises(ValueError, match=r"number of rows \(14\)"):
        tk.prune_by_cv(tk.TreeClassifier(), X, y, cv=15)


@pytest.mark.parametrize("cost", ["impurity", "misclassification"])
@pytest.mark.parametrize(
    "model", [tk.TreeClassifier(), tk.ID3Classifier(), tk.PVTreeClassifier(random_state=0)]
)
def test_a_clone_of_the_pruned_model_fits_the_pruned_tree(model, cost):
    X, y = tk.load("iris")
    pruned = tk.prune_by_cv(model, X, y, cv=3, cost=cost)
    assert pruned.tree.n_leaves < pruned.table["n_leaves"][0]
    assert str(clone(pruned.model).fit(X, y).tree_) == str(pruned.tree)


def test_two_costs_in_one_model_are_refused():
    with pytest.raises(ValueError, match="already prunes by impurity"):
        tk.prune_by_cv(
            tk.TreeClassifier(ccp_alpha=0.01), *tk.load("iris"), cost="misclassification"
        )


def test_groups_keep_a_rows_copies_out_of_its_training_folds():
    rng = np.random.default_rng(0)
    groups = np.arange(60).repeat(4)
    X, y = rng.random((60, 2))[groups], rng.integers(2, size=60)[groups]
    full_trees_error = [
        tk.prune_by_cv(tk.TreeClassifier(), X, y, **how).table["error"][0]
        for how in ({"cv": 5}, {"cv": 5, "groups": groups}, {"cv": GroupKFold(5), "groups": groups})
    ]
    assert full_trees_error[0] < 0.05 and full_trees_error[1] == full_trees_error[2] > 0.3
