import pandas as pd
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline

import treekit as tk


@pytest.mark.parametrize(
    "kind", [tk.TreeClassifier, tk.ForestClassifier, tk.HistBoostingClassifier]
)
def test_a_warning_from_predict_points_at_the_users_line(kind):
    model = make_pipeline(kind()).fit(pd.DataFrame({"size": ["S", "L"] * 9}), [0, 1] * 9)
    with pytest.warns(UserWarning, match="Every value is new") as caught:
        model.predict(pd.DataFrame({"size": ["small", "large"]}))
    assert {warning.filename for warning in caught} == {__file__}


def test_a_warning_from_fit_passes_through_cross_validation():
    X = pd.DataFrame({"name": [f"row {i}" for i in range(40)], "x": range(40)})
    with pytest.warns(UserWarning, match="like an ID") as caught:
        cross_val_score(make_pipeline(tk.ID3Classifier()), X, X["x"] > 20, cv=2)
    assert {warning.filename for warning in caught} == {__file__}
