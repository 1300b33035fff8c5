"""A student's own split rule and criterion, passed to the public functions."""

import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import treekit as tk


def my_gini(labels):
    return 1 - sum((count / len(labels)) ** 2 for count in Counter(labels.tolist()).values())


def my_splitrule(x, y):
    values = sorted(set(x))
    cuts = [(a + b) / 2 for a, b in zip(values, values[1:], strict=False)]
    scores = [sum(s.mean() * my_gini(y[s]) for s in (x <= t, x > t)) for t in cuts]
    best = np.argmin(np.round(scores, 12))
    return cuts[best], scores[best]


@given(st.integers(0, 10**6), st.sampled_from([0, 0.05]))
def test_own_functions_grow_the_engines_tree(seed, min_gain):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(5, size=(15, 2)), rng.choice(list("abc"), 15)
    wanted = tk.TreeClassifier(min_gain=min_gain).fit(X, y).tree_
    for own in {"splitrule": my_splitrule}, {"criterion": my_gini}, {"criterion": tk.gini}:
        tree = tk.build_tree(X, y, min_gain=min_gain, **own)
        assert str(tree) == str(wanted) and tree.stop.tolist() == wanted.stop.tolist()
        assert tree.impurity == pytest.approx(wanted.impurity)


def test_bagging_with_own_functions_equals_bagging_with_ours():
    X, y = tk.load("kyphosis")
    own = tk.bagging(X, y, 2, 2, splitrule=my_splitrule, criterion=my_gini, random_state=0)
    assert list(map(str, own)) == list(map(str, tk.bagging(X, y, 2, 2, random_state=0)))


def test_a_criterion_gets_the_users_labels_and_decides_the_cut():
    def only_c(labels):
        return my_gini(labels == "c")

    X, y = [[v] for v in range(7)], list("aaabbbc")
    assert tk.build_tree(X, y).threshold[0] == 2.5
    tree = pickle.loads(pickle.dumps(tk.build_tree(X, y, criterion=only_c)))
    assert tree.threshold[0] == 5.5 and tree.criterion == "only_c"


def test_a_rule_decides_the_cut_and_cannot_change_the_table():
    def lowest(x, y):
        x.sort()
        return x[0], 0.5

    X, y = [[4], [3], [2], [1]], list("aabb")
    assert str(tk.build_tree(X, y, splitrule=lowest)).startswith("x0 <= 1: b (1 row)")
    assert tk.build_tree(X, y, splitrule=lowest, min_samples_leaf=2).n_nodes == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"splitrule": lambda x, y: 1.5}, "must return two numbers"),
        ({"splitrule": lambda x, y: (1.5, np.nan)}, "must return two numbers"),
        ({"splitrule": lambda x, y: (x.max(), 0)}, "leaves one side empty"),
        ({"splitrule": lambda x, y, rng: None}, r"splitrule\(x, y\).*rng"),
        ({"criterion": lambda labels: None}, "returned None"),
        ({"criterion": lambda labels: -1}, "at least 0"),
        ({"criterion": lambda left, right: 0}, r"criterion\(labels\)"),
    ],
)
def test_a_faulty_function_is_named_with_its_fault(options, message):
    with pytest.raises(ValueError, match=message):
        tk.build_tree([[1], [2]], ["a", "b"], **options)
