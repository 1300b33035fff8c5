import numpy as np
import pytest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import treekit as tk


@pytest.mark.parametrize("stage", [1, 12])
def test_both_ends_draw_the_stages_residuals_and_prediction(stage):
    X, y = tk.load("mcycle")
    model = tk.BoostingRegressor(12, learning_rate=0.3).fit(X, y)
    staged = [y.mean(), *model.staged_predict(X)]
    slider = tk.stage_slider(model, X, y)
    assert (slider.values[0], slider.values[-1]) == (1, 12)
    left, right = slider.draw(stage).axes
    np.testing.assert_allclose(left.collections[0].get_offsets()[:, 1], y - staged[stage - 1])
    ends, heights = right.lines[-1].get_data()
    np.testing.assert_allclose(heights[ends.searchsorted(X["times"])], staged[stage])
    assert f"{np.mean((y - staged[stage]) ** 2):,.4g}" in right.get_title()


def test_rows_with_missing_values_are_left_out():
    X, y = [[1], [2], [None], [4]], [1, 2, 9, 4]
    figure = tk.stage_slider(tk.BoostingRegressor(2).fit(X, y), X, y).draw(2)
    assert figure.axes[1].collections[0].get_offsets().tolist() == [[1, 1], [2, 2], [4, 4]]


def test_a_long_run_has_few_stops_and_keeps_the_start():
    X, y = [[1], [2], [3], [4]], [1, 2, 9, 4]
    stops = tk.stage_slider(tk.BoostingRegressor(100).fit(X, y), X, y, start=77).values
    assert stops[:6] == [1, 2, 3, 4, 5, 6] and stops[-2:] == [77, 100] and len(stops) == 13


def test_a_pipeline_is_drawn_on_the_rows_that_its_model_gets():
    X, y = tk.load("mcycle")
    pipeline = make_pipeline(StandardScaler(), tk.BoostingRegressor(2)).fit(X, y)
    right = tk.stage_slider(pipeline, X, y).draw(2).axes[1]
    assert f"{np.mean((y - pipeline.predict(X)) ** 2):,.4g}" in right.get_title()
    assert right.get_xlabel() == "times"


def test_other_models_are_refused():
    X, y = [[1, 2], [3, 4]], [0, 1]
    with pytest.raises(ValueError, match="one numeric feature"):
        tk.stage_slider(tk.BoostingRegressor(1).fit(X, y), X, y)
    with pytest.raises(TypeError, match="not BoostingClassifier"):
        tk.stage_slider(tk.BoostingClassifier(1).fit(X, y), X, y)
