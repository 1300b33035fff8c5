import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import accuracy_score

import treekit as tk
from tests.course.checks.helpers import diagnosis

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
    assert "heavier" in diagnosis(name, ["Adelie", "Chinstrap", "Adelie"])
    assert "position 1" in diagnosis(name, ["Chinstrap", "Adelie", "Gentoo"])


def test_parcels_mended_in_another_way():
    tk.check("mend_the_parcels", TYPED)


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (0, "DataFrame"),
        (pd.DataFrame({"a;b": []}), "separator"),
        (pd.DataFrame({"Parcels": [], "Unnamed: 1": []}), "above the header"),
        (TYPED.assign(parcel="P1"), "not one of the three"),
        (TYPED.assign(mass_kg="2,5"), "still holds text"),
        (TYPED.assign(late="?"), "no label"),
        (TYPED.dropna(), "missing value in a feature"),
        (TYPED.assign(distance_km=1.2), "holds 1.2 at position 0"),
        (TYPED.assign(mass_kg=TYPED["mass_kg"].fillna(0)), "stay missing"),
        (TYPED.assign(late="Yes"), "capital letter"),
        (TYPED.assign(late=" no"), "a space in it"),
        (TYPED.assign(late="y"), "'yes' or 'no'"),
    ],
)
def test_parcels_half_mended(answer, advice):
    assert advice in diagnosis("mend_the_parcels", answer)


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
    assert "same answer" in diagnosis(name, lambda *arguments: 0.5)
    assert "lines up" in diagnosis(name, realigned)
    assert "Shuffle a copy" in diagnosis(name, no_copy)
    assert "every column" in diagnosis(name, whole_rows)
    assert "sign" in diagnosis(name, lambda *arguments: -right(*arguments))


def test_find_the_leak():
    X, y = tk.load("penguins")
    old = X.index % 3 > 0
    honest = tk.TreeClassifier(max_depth=3).fit(X[old], y[old]).score(X[~old], y[~old])
    leaky = (y[~old] != "Adelie").mean()  # only low sample numbers are called Adelie
    right = {"leak": "Sample", "with": round(leaky, 2), "without": round(honest, 2)}
    tk.check("find_the_leak", right)
    assert "Look again at 'leak'" in diagnosis("find_the_leak", right | {"leak": "year"})
    assert "Look again at 'with'" in diagnosis("find_the_leak", right | {"with": 1.0})
