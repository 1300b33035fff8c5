import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

import treekit as tk
from tests.course.checks.helpers import fails


def test_rows_needed():
    tk.check("test_rows_needed", 6400)
    assert fails("test_rows_needed", 1600)
    assert fails("test_rows_needed", 3200)


def draw_with(pick):
    def draw(y, share, rng):
        classes = [[i for i in range(len(y)) if y[i] == label] for label in set(y.tolist())]
        return [i for rows in classes for i in pick(rows, round(share * len(rows)), rng)]

    return draw


def test_stratified_rows():
    name = "stratified_rows"
    tk.check(name, draw_with(lambda rows, n, rng: rng.permutation(rows)[:n]))
    assert fails(name, lambda y, share, rng: [0, 1])
    assert fails(name, draw_with(lambda rows, n, rng: rows[:n]))
    assert fails(name, draw_with(lambda rows, n, rng: rng.choice(rows, n)))
    assert fails(name, lambda y, share, rng: rng.permutation(len(y))[:2])
    assert fails(name, lambda y, share, rng: y[:2])


def test_own_forest_on_letter():
    X, y = (part.to_numpy() for part in tk.load("letter"))
    forest = RandomForestClassifier(20, random_state=0).fit(X[:800], y[:800])
    tree = tk.TreeClassifier().fit(X[:800], y[:800])
    name = "own_forest_on_letter"
    tk.check(name, list(forest.predict(X[-1000:])))
    assert fails(name, ["A"] * 1000)
    assert fails(name, tree.predict(X[-1000:]))
    assert fails(name, y[-1000:])
    assert fails(name, forest.predict(X[:1000]))
    assert fails(name, y[:20])


@pytest.mark.parametrize(("n_trees", "m"), [(20, None), (8, 4), (20, 1)])
def test_a_weaker_method_does_not_pass_for_a_forest(n_trees, m):
    X, y = (part.to_numpy() for part in tk.load("letter"))
    for seed in range(3):
        model = RandomForestClassifier(n_trees, max_features=m, random_state=seed)
        predictions = model.fit(X[:800], y[:800]).predict(X[-1000:])
        assert fails("own_forest_on_letter", predictions)


@pytest.mark.parametrize("kind, n_trees, m", [("forest", 100, 4), ("bagging", 50, None)])
def test_the_stored_votes_are_those_of_these_forests(kind, n_trees, m):
    X, y = tk.load("letter", as_frame=False)
    model = tk.ForestClassifier(n_trees, max_features=m, random_state=0, progress=False)
    with np.load(tk.dataset_path("letter").with_name("letter_votes.npz")) as stored:
        assert list(stored) == ["forest", "bagging"]
        assert np.array_equal(stored[kind], model.fit(X[:800], y[:800]).votes(X[-1000:]))


def test_rows_to_match_one_tree():
    tk.check("rows_to_match_one_tree", 4000)
    assert fails("rows_to_match_one_tree", 8000)
    assert fails("rows_to_match_one_tree", 3000)
