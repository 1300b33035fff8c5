import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.inspection import permutation_importance
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

import treekit as tk

X, Y = tk.load("kyphosis")


def bars(ax):
    names = [label.get_text() for label in ax.get_yticklabels()]
    return dict(zip(names, [bar.get_width() for bar in ax.patches], strict=True))


def test_impurity_importance_equals_scikit_learns_and_is_sorted():
    model = tk.TreeClassifier(max_depth=3).fit(X, Y)
    other = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, Y)
    for source in (model, model.tree_, make_pipeline(model), other):
        drawn = bars(tk.plot_importance(source))
        assert drawn == pytest.approx(dict(zip(X, other.feature_importances_, strict=True)))
        assert list(drawn.values()) == sorted(drawn.values(), reverse=True)


def test_permutation_importance_shows_each_shuffle():
    result = permutation_importance(tk.TreeClassifier().fit(X, Y), X, Y, random_state=0)
    ax = tk.plot_importance(result, X.columns)
    assert bars(ax) == pytest.approx(dict(zip(X, result.importances_mean, strict=True)))
    assert sorted(ax.lines[0].get_xdata()) == sorted(result.importances.flat)
    with pytest.raises(ValueError, match="names=X.columns"):
        tk.plot_importance(result)
    with pytest.raises(ValueError, match="1 names for 3"):
        tk.plot_importance(result, ["Age"])


def test_many_features_and_awkward_names():
    ax = tk.plot_importance(pd.Series(range(40), [*range(38), "long" * 20, "$a_$"]), top=3)
    ax.figure.canvas.draw()
    assert list(bars(ax)) == ["$a_$", "long" * 5 + "…ong" + "long" * 4, "37"]
    assert "3 of 40" in ax.get_ylabel()


def test_what_has_no_importance():
    with pytest.raises(NotFittedError):
        tk.plot_importance(tk.ForestClassifier())
    with pytest.raises(ValueError, match="list has no importances"):
        tk.plot_importance([1, 2])


def test_long_names_leave_the_bars_their_width():
    widths = []
    for name in ("a", "HOW MANY HOURS A WEEK DO YOU WORK FROM HOME?"):
        ax = tk.plot_importance(pd.Series([2, 1], [name, "b"], name="rise in error"))
        ax.figure.canvas.draw()
        widths.append(ax.get_window_extent().width)
    assert widths[1] == pytest.approx(widths[0], rel=0.03) and ax.get_xlabel() == "rise in error"


def test_long_names_that_differ_only_in_the_middle_stay_apart():
    names = [f"On a scale from 1 to 5, how was the {it} during your stay with us?" for it in "AB"]
    assert list(bars(tk.plot_importance(pd.Series([2, 1], names)))) == names
