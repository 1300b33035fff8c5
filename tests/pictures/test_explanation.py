import numpy as np
import pandas as pd
import pytest

import treekit as tk


def test_the_bars_run_from_the_baseline_to_the_prediction():
    X, y = tk.load("environmental")
    forest = tk.ForestRegressor(5, random_state=0).fit(X, y)
    bars = tk.plot_explanation(forest, X.iloc[7]).patches
    starts, ends = np.transpose([(bar.get_x(), bar.get_x() + bar.get_width()) for bar in bars])
    assert starts[0] == pytest.approx(tk.shap_values(forest, X[:1]).baseline)
    assert np.allclose(starts[1:], ends[:-1]) and ends[-1] == pytest.approx(forest.predict(X)[7])


def test_names_are_drawn_as_typed():
    X = pd.DataFrame({"$a_$": ["$1 or $2", "b"]})
    model = tk.TreeClassifier().fit(X, ["$x^$", "y"])
    ax = tk.plot_explanation(model, X.iloc[0])
    ax.figure.canvas.draw()
    assert ax.get_yticklabels()[1].get_text() == "$a_$ is $1 or $2"
    tk.plot_partial_dependence(model, X, "$a_$", positive="$x^$").figure.canvas.draw()


@pytest.mark.parametrize("cells", [[3, 1, 2, None], pd.to_datetime([3, 1, 2, None], unit="D")])
def test_the_mean_is_a_line_and_missing_is_a_dot_beside_it(cells):
    X = pd.DataFrame({"x": cells})
    ax = tk.plot_partial_dependence(tk.TreeRegressor().fit(X, [30, 10, 20, 5]), X, "x", n_curves=0)
    line, dot = ax.lines
    assert (line.get_ydata().tolist(), dot.get_ydata().tolist()) == ([10, 20, 30], [5])
    assert ax.get_xticklabels()[-1].get_text() == "missing"
    assert ax.get_xticks()[-1] == dot.get_xdata()[0] > line.get_xdata().max()
