import inspect
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

import treekit as tk
from tests.algorithms.multiway.j48 import leaves_of, read_j48

J48 = Path(__file__).parents[2] / "reference" / "j48"


def c45(X, y, **parameters):
    return tk.C45Classifier(**parameters).fit(X, y).tree_


@pytest.mark.parametrize("prune", [True, False])
@pytest.mark.parametrize("name", ["weather", "weather_numeric", "iris", "labor", "housevotes84"])
def test_j48_trees_and_their_leaf_weights(name, prune):
    text = (J48 / f"{name}_{'pruned' if prune else 'unpruned'}.txt").read_text("utf-8")
    tree = c45(*tk.load(name), prune=prune)
    wanted, found = read_j48(text), leaves_of(tree)
    assert found.keys() == wanted.keys()
    for path, leaf in wanted.items():
        assert found[path] == pytest.approx(leaf, abs=0.005)
    assert tree.n_nodes == int(text.split()[-1])


cell = st.sampled_from(["p", "q", "r", None])
row = st.tuples(cell, cell, st.sampled_from([0.0, 1.0, 2.0, 3.0, np.nan]), st.booleans())


@given(st.lists(row, min_size=1, max_size=40), st.booleans())
def test_dividing_rows_loses_no_weight(rows, prune):
    X = pd.DataFrame(rows, columns=["a", "b", "x", "y"])
    y = X.pop("y") | (X["a"] == "p")
    tree = c45(X, y, prune=prune)
    np.testing.assert_allclose(tree.value[tree.leaf].sum(axis=0), y.value_counts().sort_index())
    np.testing.assert_allclose(tree.predict_proba(X).sum(axis=1), 1)


def test_a_gap_or_a_new_category_goes_down_every_branch():
    X, y = tk.load("weather")
    days = X.iloc[[0, 0]].assign(outlook=[None, "foggy"])  # humid and calm: only sunny says no
    np.testing.assert_allclose(c45(X, y).predict_proba(days), [[5 / 14, 9 / 14]] * 2)


def test_an_empty_branch_predicts_its_parents_class():
    tree = c45(*tk.load("labor"), prune=False)
    (empty,) = np.flatnonzero(tree.table["stop"] == "empty")
    assert tree.prediction[empty] == tree.prediction[tree.parent[empty]]


def test_pruning_raises_a_branch():
    X, y = tk.load("labor")
    grown, pruned = c45(X, y, prune=False).table, c45(X, y).table
    assert grown["feature"][2] == "longterm-disability-assistance"
    assert pruned["feature"][2] == grown["feature"][grown["left"][2] + 1] == "statutory-holidays"


def test_parameters_limit_the_tree():
    X, y = tk.load("penguins")
    assert c45(X, y, confidence=1e-4).n_leaves < c45(X, y, confidence=0.5).n_leaves
    tree = c45(X.select_dtypes("number"), y, prune=False, min_branch_size=40)
    assert tree.n_leaves > 1 and tree.weight.min() >= 40


def test_an_id_column_cannot_split():
    X, y = tk.load("weather")
    assert str(c45(X.assign(day=pd.Categorical(range(14))), y)) == str(c45(X, y))


@pytest.mark.parametrize(
    ("X", "y"),
    [
        ({"a": [0, 0, 1, 1] * 10, "b": [0, 1, 0, 1] * 10}, [0, 1, 1, 0] * 10),
        ({"x": np.arange(1500)}, np.arange(1500) % 2),
        ({"colour": ["red", "red", "blue"]}, [0, 0, 1]),
    ],
    ids=["xor", "alternating", "three rows"],
)
def test_no_evidence_gives_one_leaf(X, y):
    assert c45(X, y, prune=False).n_nodes == 1


def test_a_tree_deeper_than_the_stack():
    x = np.arange(80 * 30)
    limit = sys.getrecursionlimit()
    c45({"x": x[:60]}, x[:60] // 30)  # lazy imports need a deep stack
    sys.setrecursionlimit(len(inspect.stack(0)) + 50)
    try:
        tree = c45({"x": x}, x // 30 % 2)
    finally:
        sys.setrecursionlimit(limit)
    assert tree.depth.max() == 79
    assert (tree.predict({"x": x}) == x // 30 % 2).all()


@pytest.mark.parametrize(("n", "errors"), [(1, 0), (6, 0), (16, 1), (50, 7), (400, 100)])
def test_pessimistic_errors_are_the_binomial_limit(n, errors):
    rate = tk.pessimistic_errors(n, errors) / n
    assert binom.cdf(errors, n, rate) == pytest.approx(0.25, abs=0.025 if errors else 1e-12)


def test_pessimistic_errors_refuse_more_errors_than_rows():
    assert tk.pessimistic_errors(0, 0) == 0
    with pytest.raises(ValueError, match="errors must be"):
        tk.pessimistic_errors(1, 5)


def test_the_estimate_is_a_plain_float_whatever_was_asked_before():
    assert type(tk.pessimistic_errors(np.float64(17), np.float64(2))) is float
    assert type(tk.pessimistic_errors(17, 2)) is float
