"""What lesson 10 says about its results."""

import pytest

import treekit as tk

pytestmark = pytest.mark.slow


@pytest.fixture
def n(lesson):
    return lesson("10_entropy_and_id3")


def test_our_measures_are_treekits(n):
    for name in n.X:
        assert n.information_gain(n.X[name], n.y) == pytest.approx(
            tk.information_gain(n.X[name], n.y)
        )
    assert n.entropy(n.pairs) == pytest.approx(tk.joint_entropy(n.outlook, n.y))
    assert n.entropy(list("aaaabbcd")) == 1.75
    assert n.information_gain(n.y, n.outlook) == pytest.approx(0.2467, abs=1e-4)


def test_our_id3_predicts_as_treekits_does(n):
    def predict(tree, row):
        return predict(tree[1][row[tree[0]]], row) if isinstance(tree, tuple) else tree

    ours = [predict(n.id3(n.X, n.y), row) for row in n.X.to_dict("records")]
    assert ours == list(n.model.predict(n.X)) == list(n.y)
    assert n.model.get_n_leaves() == 5
    assert "temperature" not in str(n.id3(n.X, n.y))


def test_names_win_and_predict_nothing(n):
    feature, branches = n.id3(n.with_names, n.y)
    assert (feature, len(branches)) == ("day", 14)
    assert n.right_when_hidden(n.with_names, n.y) < 9 < n.right_when_hidden(n.X, n.y)


def test_a_die_with_enough_sides_beats_the_outlook(n):
    assert n.noise[0] < n.information_gain(n.outlook, n.y) < n.noise[-1]
