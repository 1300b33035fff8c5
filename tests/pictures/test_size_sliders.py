import numpy as np
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline

import treekit as tk


@pytest.fixture(scope="module")
def rows():
    X, y = tk.load("iris")
    X = X.iloc[:, :2]
    return X[::2], y[::2], X[1::2], y[1::2]


def title_for(model, X, y, X_test, y_test):
    training, test = 1 - model.score(X, y), 1 - model.score(X_test, y_test)
    return f"Error: training {training:.3f}, test {test:.3f}"


def test_each_end_of_the_depth_slider_is_the_tree_of_that_depth(rows):
    full = tk.TreeClassifier().fit(*rows[:2])
    slider = tk.depth_slider(full, *rows)
    assert slider.values == list(range(full.get_depth() + 1))
    plane, errors = slider.draw(0).axes
    assert (plane.get_title(), errors.get_title()) == (
        "Depth 0: 1 leaf",
        "Error: training 0.667, test 0.667",
    )
    for depth in 2, slider.values[-1]:
        model = tk.TreeClassifier(max_depth=depth).fit(*rows[:2])
        plane, errors = slider.draw(depth).axes
        assert plane.get_title() == f"Depth {depth}: {model.get_n_leaves()} leaves"
        assert errors.get_title() == title_for(model, *rows)


def test_each_end_of_the_trees_slider(rows):
    forest = tk.ForestClassifier(12, random_state=0).fit(*rows[:2])
    slider = tk.trees_slider(forest, *rows)
    one, everyone = (slider.draw(slider.values[end]).axes for end in (0, -1))
    assert f"test {np.mean(forest.votes(rows[2])[0] != rows[3]):.3f}" in one[1].get_title()
    assert everyone[1].get_title() == title_for(forest, *rows)

    def shades(plane):
        return len(np.unique(plane.collections[-1].get_array().data.reshape(-1, 4), axis=0))

    assert shades(one[0]) == 3 < shades(everyone[0])
    assert slider.frame(12).size == slider.frame(1).size


@pytest.mark.parametrize(
    ("slider", "model"),
    [
        (tk.depth_slider, tk.TreeClassifier()),
        (tk.trees_slider, tk.ForestClassifier(3, random_state=0)),
    ],
)
def test_a_pipeline_is_drawn_in_the_plane_that_its_model_sees(slider, model):
    X, y = tk.load("iris")
    rows = X[::2], y[::2], X[1::2], y[1::2]
    pipeline = make_pipeline(PCA(2), model).fit(*rows[:2])
    made = slider(pipeline, *rows)
    assert made.draw(made.values[-1]).axes[1].get_title() == title_for(pipeline, *rows)


def test_bad_input_is_named(rows):
    X, y = tk.load("iris")
    with pytest.raises(ValueError, match="two features, and X has 4"):
        tk.depth_slider(tk.build_tree(X, y), X, y, X, y)
    with pytest.raises(ValueError, match="not fitted"):
        tk.depth_slider(tk.TreeClassifier(), *rows)
    with pytest.raises(ValueError, match="fitted classification tree"):
        tk.depth_slider(tk.TreeRegressor().fit(rows[0], rows[0].iloc[:, 0]), *rows)
    with pytest.raises(ValueError, match="fitted ForestClassifier"):
        tk.trees_slider(tk.bagging(*rows[:2], n_trees=1), *rows)
