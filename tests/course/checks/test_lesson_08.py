import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

import treekit as tk
from tests.course.checks.helpers import diagnosis
from treekit.algorithms.plain import core


def test_rows_needed():
    tk.check("test_rows_needed", 6400)
    assert "Two standard errors should be" in diagnosis("test_rows_needed", 1600)
    assert "squared too" in diagnosis("test_rows_needed", 3200)


def draw_with(pick):
    def draw(y, share, rng):
        classes = [[i for i in range(len(y)) if y[i] == label] for label in set(y.tolist())]
        return [i for rows in classes for i in pick(rows, round(share * len(rows)), rng)]

    return draw


def test_stratified_rows():
    name = "stratified_rows"
    tk.check(name, draw_with(lambda rows, n, rng: rng.permutation(rows)[:n]))
    assert "should give" in diagnosis(name, lambda y, share, rng: [0, 1])
    assert "gave the same rows" in diagnosis(name, draw_with(lambda rows, n, rng: rows[:n]))
    assert "appears twice" in diagnosis(name, draw_with(lambda rows, n, rng: rng.choice(rows, n)))
    assert "class by class" in diagnosis(name, lambda y, share, rng: rng.permutation(len(y))[:2])
    assert "row positions" in diagnosis(name, lambda y, share, rng: y[:2])


def test_own_forest_on_letter():
    X, y = (part.to_numpy() for part in tk.load("letter"))
    forest = RandomForestClassifier(20, random_state=0).fit(X[:800], y[:800])
    tree = tk.TreeClassifier().fit(X[:800], y[:800])
    name = "own_forest_on_letter"
    tk.check(name, list(forest.predict(X[-1000:])))
    assert "same letter" in diagnosis(name, ["A"] * 1000)
    assert "single tree" in diagnosis(name, tree.predict(X[-1000:]))
    assert "too good" in diagnosis(name, y[-1000:])
    assert "guessing" in diagnosis(name, forest.predict(X[:1000]))
    assert "each of the 1000" in diagnosis(name, y[:20])


@pytest.mark.parametrize(
    ("n_trees", "m", "advice"), [(20, None, "all 16 features"), (8, 4, "weaker"), (20, 1, "weaker")]
)
def test_a_weaker_method_does_not_pass_for_a_forest(n_trees, m, advice):
    X, y = (part.to_numpy() for part in tk.load("letter"))
    for seed in range(3):
        model = RandomForestClassifier(n_trees, max_features=m, random_state=seed)
        predictions = model.fit(X[:800], y[:800]).predict(X[-1000:])
        assert advice in diagnosis("own_forest_on_letter", predictions)


def test_the_spares_alone_make_a_forest():
    X, y = (part.to_numpy() for part in tk.load("letter"))
    rng = np.random.default_rng(0)
    choose = core.random_chooser(lambda X, y: core.choose_split(X, y, core.splitrule), 4, rng)
    tables = core.bagging(X[:800], y[:800], 20, lambda X, y: core.build_tree(X, y, choose), rng)
    votes = np.array([core.predict(table, X[-1000:]) for table in tables])
    tk.check("own_forest_on_letter", core.vote(votes))


def test_rows_to_match_one_tree():
    tk.check("rows_to_match_one_tree", 4000)
    assert "smallest size" in diagnosis("rows_to_match_one_tree", 8000)
    assert "Choose one of" in diagnosis("rows_to_match_one_tree", 3000)
