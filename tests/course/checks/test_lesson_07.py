import numpy as np
import pytest
from sklearn.datasets import make_circles

import treekit as tk
from tests.course.checks.helpers import fails
from treekit.algorithms.plain import core


def test_feature_on_a_path():
    tk.check("feature_on_a_path", 0.578)
    assert fails("feature_on_a_path", 0.25)
    assert fails("feature_on_a_path", 0.75)


def chooser_with(once=False, replace=False, map_back=True, try_again=True):
    def chooser(choose, m, rng):
        draws = []

        def at_node(X, y):
            draws.append(rng.choice(X.shape[1], m, replace=replace))
            drawn = draws[0 if once else -1]
            found = choose(X[:, drawn], y)
            if found is None:
                return choose(X, y) if try_again else None
            return (drawn[found[0]], found[1]) if map_back else found

        return at_node

    return chooser


def test_random_chooser_may_blank_the_other_columns():
    def blanking(choose, m, rng):
        return lambda X, y: choose(X * (rng.permutation(X.shape[1]) < m), y) or choose(X, y)

    tk.check("random_chooser", blanking)
    tk.check("random_chooser", chooser_with())


@pytest.mark.parametrize(
    "answer",
    [
        chooser_with(once=True),
        chooser_with(replace=True),
        chooser_with(map_back=False),
        chooser_with(try_again=False),
        lambda choose, m, rng: choose,
        lambda choose, m, rng: lambda X, y: choose(X, y),
        lambda choose, m, rng: lambda X, y: (0, 1.0),
        lambda choose, m, rng: (0, 1.0),
    ],
)
def test_random_chooser_mistakes(answer):
    assert fails("random_chooser", answer)


def rule_with(draw, score=core.split_impurity):
    def rule(x, y, rng):
        if len(set(x)) > 1:
            t = draw(x, rng)
            return [t, score(y[x <= t], y[x > t])]

    return rule


def test_extra_trees_cut():
    def even(x, rng):
        return min(x) + rng.random() * np.ptp(x)

    name = "extra_trees_cut"
    tk.check(name, rule_with(even))
    assert fails(name, lambda x, y, rng: (25, 0.3))
    assert fails(name, rule_with(even, lambda a, b: tk.gini(a) + tk.gini(b)))
    for draw in [
        lambda x, rng: x.mean(),
        lambda x, rng: rng.choice(x[x < x.max()]),
        lambda x, rng: np.quantile(x, rng.random()),
        lambda x, rng: rng.uniform(0, x.max()),
    ]:
        assert fails(name, rule_with(draw))


def test_max_features_among_noise():
    X, y = make_circles(1200, noise=0.1, factor=0.5, random_state=0)
    X = np.hstack([X, np.random.default_rng(0).normal(size=(1200, 98))])
    forests = {m: tk.ForestClassifier(100, max_features=m, random_state=7) for m in (1, 10, 50)}
    right = {m: f.fit(X[:200], y[:200]).score(X[200:], y[200:]) for m, f in forests.items()}
    name = "max_features_among_noise"
    tk.check(name, {m: 1 - share for m, share in right.items()})
    assert fails(name, right)
    assert fails(name, dict.fromkeys(right, 0))


def test_the_first_column_drawn_does_not_pass_for_the_one_that_was_chosen():
    def chooser(place):
        def make(choose, m, rng):
            def at_node(X, y):
                drawn = rng.choice(X.shape[1], m, replace=False)
                found = choose(X[:, drawn], y)
                return (drawn[place(found)], found[1]) if found else choose(X, y)

            return at_node

        return make

    tk.check("random_chooser", chooser(lambda found: found[0]))
    assert fails("random_chooser", chooser(lambda found: 0))
    assert fails("random_chooser", chooser(lambda found: -1))
