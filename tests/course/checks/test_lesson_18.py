import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score

import treekit as tk
from tests.course.checks.helpers import fails

TYPED = pd.DataFrame(
    {
        "late": pd.Categorical(["yes", "no", "no", "yes", "no", "yes"]),
        "mass_kg": pd.array([2.5, 0.75, None, 12, 3.2, 1.1], dtype="Float64"),
        "distance_km": [1200.0, 35, 860, 2450, 410, 1005],
    }
)


def test_follow_gaps_and_new_categories():
    name = "follow_gaps_and_new_categories"
    tk.check(name, ("chinstrap", "chinstrap", "gentoo"))
    assert fails(name, ["Adelie", "Chinstrap", "Adelie"])
    assert fails(name, ["Chinstrap", "Adelie", "Gentoo"])


def test_parcels_mended_in_another_way():
    tk.check("mend_the_parcels", TYPED)


@pytest.mark.parametrize(
    "answer",
    [
        0,
        pd.DataFrame({"a;b": []}),
        pd.DataFrame({"Parcels": [], "Unnamed: 1": []}),
        TYPED.assign(parcel="P1"),
        TYPED.assign(mass_kg="2,5"),
        TYPED.assign(late="?"),
        TYPED.dropna(),
        TYPED.assign(distance_km=1.2),
        TYPED.assign(mass_kg=TYPED["mass_kg"].fillna(0)),
        TYPED.assign(late="Yes"),
        TYPED.assign(late=" no"),
        TYPED.assign(late="y"),
    ],
)
def test_parcels_half_mended(answer):
    assert fails("mend_the_parcels", answer)


def test_shuffled_column_importance():
    def right(predict, X, y, column, order):
        other = X.reset_index(drop=True)
        other[column] = [X[column].iloc[i] for i in order]
        return accuracy_score(y, predict(X)) - accuracy_score(y, predict(other))

    def realigned(predict, X, y, column, order):
        other = X.assign(**{column: X[column].iloc[order]})
        return np.mean(predict(X) == y) - np.mean(predict(other) == y)

    def no_copy(predict, X, y, column, order):
        before = np.mean(predict(X) == y)
        X[column] = X[column].to_numpy()[order]
        return before - np.mean(predict(X) == y)

    def whole_rows(predict, X, y, column, order):
        return np.mean(predict(X) == y) - np.mean(predict(X.iloc[order]) == y)

    name = "shuffled_column_importance"
    tk.check(name, right)
    assert fails(name, lambda *arguments: 0.5)
    assert fails(name, realigned)
    assert fails(name, no_copy)
    assert fails(name, whole_rows)
    assert fails(name, lambda *arguments: -right(*arguments))


def test_find_the_leak():
    X, y = tk.load("penguins")
    old = X.index % 3 > 0
    honest = tk.TreeClassifier(max_depth=3).fit(X[old], y[old]).score(X[~old], y[~old])
    leaky = (y[~old] != "Adelie").mean()  # only low sample numbers are called Adelie
    right = {"leak": "Sample", "with": round(leaky, 2), "without": round(honest, 2)}
    tk.check("find_the_leak", right)
    assert fails("find_the_leak", right | {"leak": "year"})
    assert fails("find_the_leak", right | {"with": 1.0})
