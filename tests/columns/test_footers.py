import numpy as np
import pandas as pd
import pytest

import treekit as tk

pytestmark = pytest.mark.filterwarnings("error")

PENGUINS = pd.read_csv(tk.dataset_path("penguins")).dropna(subset="body_mass_g")
REGRESSORS = [
    tk.TreeRegressor(),
    tk.ForestRegressor(2),
    tk.BoostingRegressor(2),
    tk.HistBoostingRegressor(2),
]


def with_footer(word, target, sign=1):
    """The penguins and a row of totals, shuffled, with a quarter of the penguins left out."""
    footer = pd.DataFrame([{"species": word, **PENGUINS.select_dtypes("number").sum()}])
    df = pd.concat([PENGUINS.sample(frac=0.75, random_state=0), footer], ignore_index=True)
    df = df.assign(body_mass_g=sign * df["body_mass_g"]).sample(frac=1, random_state=0)
    return df.drop(columns=target), df[target]


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("model", REGRESSORS, ids=repr)
def test_a_regressor_refuses_a_total_anywhere_among_its_rows(model, sign):
    X, y = with_footer("Total", "body_mass_g", sign)
    row = X["species"].tolist().index("Total")
    with pytest.raises(ValueError, match=f"1,437,000 at position {row},"):
        model.fit(X, y)


def test_a_rounded_total_is_found():
    y = np.r_[np.full(20, 10.002), 200]
    with pytest.raises(ValueError, match="row of totals"):
        tk.TreeRegressor().fit(np.arange(21)[:, None], y)


@pytest.mark.parametrize("word", ["Total", "Average", "Source: Palmer Station"])
@pytest.mark.parametrize("model", [tk.TreeClassifier(), tk.C45Classifier()], ids=repr)
def test_a_classifier_refuses_a_footer_among_its_labels(model, word):
    with pytest.raises(ValueError, match=f"has the label '{word}'"):
        model.fit(*with_footer(word, "species"))


@pytest.mark.parametrize(
    ("model", "y"),
    [
        (tk.TreeRegressor(), [0] * 29 + [10]),
        (tk.TreeRegressor(), [2**n for n in range(20)]),
        (tk.TreeRegressor(), [1] * 29 + [20]),
        (tk.TreeRegressor(), [5]),
        (tk.TreeClassifier(), ["Good"] * 20 + ["Average"] * 2 + ["Poor"]),
    ],
)
def test_ordinary_targets_are_fitted_without_a_warning(model, y):
    X = np.arange(len(y))[:, None]
    assert model.fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize(
    ("model", "last"), [(tk.TreeRegressor(), 1000), (tk.TreeClassifier(), "Average")]
)
def test_one_sign_alone_may_be_a_real_example(model, last):
    y = ([1, 2] if last == 1000 else ["Good", "Poor"]) * 15 + [last]
    X = np.arange(31)[:, None]
    with pytest.warns(UserWarning, match="position 30.*row of totals") as caught:
        assert model.fit(X, y).predict(X).tolist() == y
    assert caught[0].filename == __file__


def test_a_footnote_has_no_features():
    df = pd.concat([PENGUINS, pd.DataFrame({"species": ["Note: wet birds"]})])
    with pytest.raises(ValueError, match="footnote"):
        tk.TreeClassifier().fit(df.drop(columns="species"), df["species"])
