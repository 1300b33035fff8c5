"""Where nothing is random, the engine fills the table that the plain loop and R do."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treekit as tk
from tests.algorithms.engine.tables import assert_same_tree, tables
from treekit.algorithms.engine import search

REFERENCE = Path(__file__).parents[2] / "reference"
OPTIONS = st.fixed_dictionaries(
    {
        "criterion": st.sampled_from(["gini", "entropy"]),
        "max_depth": st.sampled_from([None, None, 1, 3]),
        "min_samples_leaf": st.sampled_from([1, 1, 2, 5]),
        "min_impurity": st.sampled_from([0, 0, 0.1, 0.5]),
        "min_gain": st.sampled_from([0, 0, 1e-9, 0.05]),
    }
)


def assert_engine_equals_plain(X, y, **options):
    engine, plain = tk.TreeClassifier(**options).fit(X, y).tree_, tk.build_tree(X, y, **options)
    assert_same_tree(engine, plain)
    np.testing.assert_array_equal(engine.index, plain.index)


@pytest.mark.parametrize("name", ["kyphosis", "iris"])
def test_reference_table(name):
    table = tk.TreeClassifier(min_impurity=0.1).fit(*tk.load(name)).tree_.table
    expected = pd.read_csv(REFERENCE / f"{name}_table.csv", index_col="node")
    pd.testing.assert_frame_equal(table[expected.columns], expected, atol=1e-10, rtol=0)


def test_reference_index():
    tree = tk.TreeClassifier(min_impurity=0.1).fit(*tk.load("kyphosis")).tree_
    assert tree.index.tolist() == pd.read_csv(REFERENCE / "kyphosis_index.csv")["row"].tolist()


@settings(max_examples=200)
@given(tables(), OPTIONS)
def test_generated_tables(table, options):
    assert_engine_equals_plain(*table[:2], **options)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize(
    ("name", "rows"), [("letter", 600), ("digits", 300), ("breast_cancer", 569)]
)
def test_real_tables(name, rows, criterion):
    X, y = tk.load(name)
    assert_engine_equals_plain(X[:rows], y[:rows], criterion=criterion)


@pytest.mark.parametrize("most_bins", [0, 256])
def test_block_sizes_and_scan_change_nothing(monkeypatch, most_bins):
    monkeypatch.setattr(search, "BLOCK_ROWS", 50)
    monkeypatch.setattr(search, "CELLS_AT_ONCE", 100)
    monkeypatch.setattr(search, "MOST_BINS", most_bins)
    X, y = tk.load("letter")
    assert_engine_equals_plain(X[:300], y[:300])


@pytest.mark.parametrize("n_classes", [7, 150])
def test_many_classes(n_classes):
    rng = np.random.default_rng(0)
    assert_engine_equals_plain(rng.integers(300, size=(300, 3)), rng.integers(n_classes, size=300))


def test_columns_that_are_mostly_zero():
    rng = np.random.default_rng(0)
    X = rng.integers(-3, 4, size=(400, 12)) * (rng.random((400, 12)) < 0.05)
    assert_engine_equals_plain(X, rng.integers(3, size=400), min_samples_leaf=2)


def test_a_gain_made_of_rounding_is_no_gain():
    X, y = [[0]] * 5 + [[1]] * 10, list("aabbb" + "aaaabbbbbb")
    assert tk.TreeClassifier(min_gain=1e-9).fit(X, y).tree_.table["stop"].tolist() == ["min_gain"]
