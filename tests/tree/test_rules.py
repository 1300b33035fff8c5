from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import treekit as tk
from treekit.tree import rules
from treekit.tree.thresholds import midpoint

FLOATS = st.floats(allow_nan=False, allow_infinity=False)


def stump(x, y):
    return tk.TreeClassifier(max_depth=1).fit(pd.DataFrame({"x": x}), y).tree_


@given(FLOATS, FLOATS, st.booleans())
def test_the_printed_threshold_is_the_one_in_use(a, b, adjacent):
    low = min(a, b)
    high = np.nextafter(low, max(a, b)) if adjacent else max(a, b)
    assume(low < high)
    tree = stump([low, high], ["a", "b"])
    printed = float(str(tree).split()[2].rstrip(":"))
    probes = pd.DataFrame({"x": [low, printed, np.nextafter(printed, np.inf), high]})
    assert tree.predict(probes).tolist() == ["a", "a", "b", "b"]
    assert low <= float(rules.threshold_text(tree, 0, brief=True)) < high


@given(st.integers(-(10**7), 10**7), st.integers(1, 10**4), st.integers(0, 6))
def test_the_midpoint_of_typed_decimals_is_the_exact_decimal(low, step, places):
    exact = Fraction(2 * low + step, 2 * 10**places)
    assert midpoint(low / 10**places, (low + step) / 10**places) == float(exact)


@pytest.mark.parametrize(
    ("x", "left", "right"),
    [
        ([1760000001, 1760000001, 1760000002], "<= 1760000001.5", "> 1760000001.5"),
        ([1, np.nan, 2], "<= 1.5 or missing", "> 1.5"),
        ([1, 2, np.nan], "is not missing", "is missing"),
        (["red", "blue", "green"], "in {blue, red}", "= green"),
        ([True, True, False], "= True", "= False"),
        (
            pd.to_datetime(["2024-03-01", "2024-03-02", "2024-03-06"]),
            "<= 2024-03-04",
            "> 2024-03-04",
        ),
    ],
)
def test_rules_of_each_kind(x, left, right):
    assert str(stump(x, ["a", "a", "b"])) == f"x {left}: a (2 rows)\nx {right}: b (1 row)"


def test_names_stay_text_in_html():
    tree = tk.TreeClassifier().fit(pd.DataFrame({"<b>$a_$": [0, 1]}), ["<i>", "x"]).tree_
    html = tree._repr_html_()
    assert "&lt;b&gt;$a_$" in html and "<i>" not in html and "mathjax_ignore" in html


def test_a_huge_tree_is_folded_and_says_how_to_see_it_all():
    X, y = tk.load("letter")
    tree = tk.TreeClassifier().fit(X[:2000], y[:2000]).tree_
    *shown, hint = str(tree).splitlines()
    whole = tree.rules().splitlines()
    assert len(shown) <= 70 and len(whole) == tree.n_nodes - 1 and "print(tree.rules())" in hint
    deepest = max(line.count("|") for line in shown)
    top = [line for line in whole if line.count("|") <= deepest]
    assert [line.split(": ...")[0] for line in shown] == top
    assert sum(int(line.split("(")[1].split()[0]) for line in shown if "(" in line) == 2000


def test_a_split_on_very_many_categories_is_folded():
    X = pd.DataFrame({"shop": pd.Categorical(np.arange(3000) // 3)})
    for model in (tk.TreeClassifier(), tk.ID3Classifier()):
        tree = model.fit(X, np.arange(3000) // 3 % 2).tree_
        assert len(str(tree)) < 3000 < len(tree.rules()) and "tree.rules()" in str(tree)
