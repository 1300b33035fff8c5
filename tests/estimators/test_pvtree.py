import pickle
from collections import Counter

import joblib
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import treekit as tk
from treekit.algorithms.pvtree import server
from treekit.algorithms.pvtree.worker import Worker

seeds = st.integers(0, 10_000)
options = st.fixed_dictionaries(
    {
        "criterion": st.sampled_from(["gini", "entropy"]),
        "max_depth": st.sampled_from([None, 3]),
        "max_leaf_nodes": st.sampled_from([None, 2, 6]),
        "min_samples_leaf": st.sampled_from([1, 4]),
    }
)


def table(seed, n_rows=60, n_features=6):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 5, (n_rows, n_features))
    return X, (X[:, -1] + X[:, 1] + rng.integers(0, 4, n_rows)) // 4


def assert_same_tree(a, b):
    pd.testing.assert_frame_equal(a.tree_.table, b.tree_.table, check_exact=True)


@given(seeds, st.integers(1, 20), st.integers(3, 8), options)
def test_equals_merging_everything_when_2k_covers_the_features(seed, n_workers, top_k, options):
    X, y = table(seed)
    voting = tk.PVTreeClassifier(n_workers=n_workers, top_k=top_k, random_state=seed, **options)
    merging = tk.PVTreeClassifier(n_workers=1, top_k=None, **options)
    assert_same_tree(voting.fit(X, y), merging.fit(X, y))


@given(seeds, options)
def test_merging_everything_divides_the_rows_as_cart_does(seed, options):
    X, y = table(seed)
    merging = tk.PVTreeClassifier(top_k=None, **options).fit(X, y)
    cart = tk.TreeClassifier(**options).fit(X, y)
    assert merging.tree_.feature.tolist() == cart.tree_.feature.tolist()
    assert merging.apply(X).tolist() == cart.apply(X).tolist()
    np.testing.assert_allclose(merging.tree_.impurity, cart.tree_.impurity, atol=1e-12)


def ranked(X, y, features):
    """The features that can cut these rows, best first, by the plain split rule."""
    splits = {j: tk.splitrule_naive(X[:, j], y) for j in features}
    return sorted((j for j in features if splits[j]), key=lambda j: round(splits[j].impurity, 10))


@pytest.mark.parametrize("seed", range(6))
def test_every_node_follows_the_method_done_by_brute_force(seed):
    X, y = table(seed, 90, 9)
    n_workers, top_k = 3 + seed, 1 + seed % 2
    model = tk.PVTreeClassifier(n_workers=n_workers, top_k=top_k, max_depth=3, shuffle=False)
    tree = model.fit(X, y).tree_
    paths = [tree.path_to(leaf) for leaf in model.apply(X)]
    for node in np.flatnonzero(~tree.leaf):
        here = np.array([node in path for path in paths])
        tally = Counter()
        for shard in np.array_split(np.arange(90), n_workers):
            rows = shard[here[shard]]
            if len(set(y[rows])) > 1:
                tally.update(ranked(X[rows], y[rows], range(9))[:top_k])
        elected = sorted(sorted(range(9), key=lambda j: -tally[j])[: 2 * top_k])
        assert tree.feature[node] == ranked(X[here], y[here], elected)[0]
        assert tree.size[node] == here.sum()


def test_histogram_traffic_per_node_does_not_grow_with_the_features():
    for n_features in (6, 60, 600):
        X, y = table(0, 200, n_features)
        for top_k, merged in [(2, 4), (None, n_features)]:
            model = tk.PVTreeClassifier(n_workers=3, top_k=top_k, max_depth=3).fit(X, y)
            assert model.traffic_["histograms"] == model.n_searched_ * 3 * merged * 5 * len(set(y))


def test_the_count_is_what_the_workers_return(monkeypatch):
    returned = Counter()

    def spy(message, method):
        def call(*arguments):
            result = method(*arguments)
            returned[message] += result.size
            return result

        return call

    X, y = table(1)
    monkeypatch.setattr(Worker, "histograms", spy("histograms", Worker.histograms))
    model = tk.PVTreeClassifier(top_k=None).fit(X, y)
    assert model.traffic_[["votes", "histograms"]].tolist() == [0, returned["histograms"]]
    monkeypatch.setattr(Worker, "vote", spy("votes", Worker.vote))
    assert tk.PVTreeClassifier(top_k=2).fit(X, y).traffic_["votes"] == returned["votes"] > 0


def test_jobs_and_memory_limit_do_not_change_the_tree(monkeypatch):
    X, y = table(2, 300, 12)
    first = tk.PVTreeClassifier(top_k=1, random_state=0).fit(X, y)
    assert_same_tree(first, tk.PVTreeClassifier(top_k=1, random_state=0, n_jobs=2).fit(X, y))
    monkeypatch.setattr(server, "COUNTS_AT_ONCE", 1)
    with joblib.parallel_config(n_jobs=2):
        again = tk.PVTreeClassifier(top_k=1, random_state=0).fit(X, y)
    assert_same_tree(first, again)
    assert first.traffic_.equals(again.traffic_)


def test_the_default_deal_survives_a_file_sorted_by_class():
    X, _ = table(3, 400, 30)
    y = np.arange(400) >= 200
    X[:, -1] = y
    assert tk.PVTreeClassifier(max_depth=1, random_state=0).fit(X, y).score(X, y) == 1
    assert tk.PVTreeClassifier(max_depth=1, shuffle=False).fit(X, y).score(X, y) < 0.7


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([[0, 0, 7], [0, 1, 7], [1, 0, 7], [1, 1, 7]], ["a", "b", "b", "a"]),
        ([[1.0000000000000002], [1.0000000000000004]] * 2, [False, True] * 2),
        ([[1]] * 4, [5] * 4),
    ],
)
def test_small_hard_tables_are_learnt(X, y):
    assert tk.PVTreeClassifier().fit(X, y).predict(X).tolist() == y


def test_identical_rows_with_different_labels_make_one_leaf():
    model = tk.PVTreeClassifier().fit([[1]] * 4, list("abba"))
    assert model.tree_.table["stop"].tolist() == ["no_split"]


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"n_workers": 61}, "more workers than rows"),
        ({"top_k": 0}, "top_k must be a whole number of at least 1"),
        ({"n_workers": 0}, "n_workers"),
        ({"max_bins": 1}, "max_bins"),
        ({"max_leaf_nodes": 1}, "max_leaf_nodes"),
        ({"shuffle": "no"}, "shuffle"),
        ({"n_jobs": 0}, "n_jobs"),
    ],
)
def test_bad_parameters_are_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        tk.PVTreeClassifier(**parameters).fit(*table(0))


def test_categories_are_refused_by_name():
    with pytest.raises(ValueError, match="'outlook' holds categories"):
        tk.PVTreeClassifier().fit(*tk.load("weather"))


def test_scikit_learns_checks():
    results = check_estimator(tk.PVTreeClassifier(), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 40


def test_grid_search_in_a_pipeline_and_pickle():
    X, y = tk.load("iris")
    pipeline = make_pipeline(tk.PVTreeClassifier(top_k=1, random_state=0))
    search = GridSearchCV(pipeline, {"pvtreeclassifier__max_depth": [1, 3]}, cv=3).fit(X, y)
    assert pickle.loads(pickle.dumps(search)).score(X, y) > 0.9


@pytest.mark.slow
def test_the_multiprocessing_backend_gives_the_same_tree():
    X, y = tk.load("iris")
    model = tk.PVTreeClassifier(max_depth=2, random_state=0)
    alone = str(model.fit(X, y).tree_)
    with joblib.parallel_config("multiprocessing"):
        assert str(model.set_params(n_jobs=2).fit(X, y).tree_) == alone
