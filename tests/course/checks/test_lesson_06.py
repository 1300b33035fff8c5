from collections import Counter

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

import treekit as tk
from tests.course.checks.helpers import fails


def test_unequal_voters():
    tk.check("unequal_voters", 0.208)
    assert fails("unequal_voters", 0.192)
    assert fails("unequal_voters", 0.3)


def test_bootstrap_in_other_ways():
    tk.check("bootstrap", lambda n, rng: [int(rng.random() * n) for _ in range(n)])
    tk.check("bootstrap", lambda n, rng: np.arange(n).repeat(rng.multinomial(n, [1 / n] * n)))


@pytest.mark.parametrize(
    "answer",
    [
        lambda n, rng: rng.choice(n, n, replace=False),
        lambda n, rng: np.zeros(n, int),
        lambda n, rng: [0, 0, 1],
        lambda n, rng: np.random.default_rng(0).integers(n, size=n),
        lambda n, rng: np.unique(rng.integers(n, size=n)),
        lambda n, rng: rng.integers(1, n + 1, size=n),
        lambda n, rng: rng.integers(max(1, n - 1), size=n),
        lambda n, rng: np.full(n, rng.integers(n)),
    ],
)
def test_bootstrap_mistakes(answer):
    assert fails("bootstrap", answer)


def bagging_with(draw):
    def bagging(X, y, n_trees, build, rng):
        return tuple(build(X[rows], y[rows]) for rows in draw(len(y), n_trees, rng))

    return bagging


def test_bagging():
    def apart(X, y, n_trees, build, rng):
        return [build(rng.choice(X, len(y)), rng.choice(y, len(y))) for _ in range(n_trees)]

    tk.check("bagging", bagging_with(lambda n, trees, rng: rng.integers(n, size=(trees, n))))
    assert fails("bagging", apart)
    assert fails("bagging", lambda X, y, n_trees, build, rng: [])
    for draw in [
        lambda n, trees, rng: [rng.permutation(n) for _ in range(trees)],
        lambda n, trees, rng: [rng.integers(n, size=n)] * trees,
        lambda n, trees, rng: [np.arange(n)] * trees,
        lambda n, trees, rng: rng.integers(n, size=(trees, n // 2)),
    ]:
        assert fails("bagging", bagging_with(draw))


def majority(labels):
    return max(sorted(set(labels)), key=list(labels).count)


def test_ensemble_vote():
    name = "ensemble_vote"
    tk.check(name, lambda votes: [majority(column) for column in zip(*votes, strict=True)])
    assert fails(name, lambda votes: ["a"])
    assert fails(name, lambda votes: [majority(line) for line in votes])
    assert fails(name, lambda v: [Counter(c).most_common(1)[0][0] for c in v.T])


def error_with(may_vote, divide_by_all=False):
    def error(votes, y, samples):
        trees = list(zip(votes, samples, strict=True))
        ballots = [
            [line[i] for line, sample in trees if may_vote(i, sample)] for i in range(len(y))
        ]
        wrong = [majority(b) != label for b, label in zip(ballots, y, strict=True) if b]
        return sum(wrong) / len(y if divide_by_all else wrong)

    return error


def test_out_of_bag_error():
    name = "out_of_bag_error"
    tk.check(name, error_with(lambda i, sample: i not in sample))
    assert fails(name, lambda votes, y, samples: 0.37)
    assert fails(name, error_with(lambda i, sample: True))
    assert fails(name, error_with(lambda i, sample: i in sample))
    assert fails(name, error_with(lambda i, sample: i not in sample, True))


def test_out_of_bag_with_copies():
    X, y = (part.to_numpy() for part in tk.load("letter"))
    rows = np.arange(300).repeat(4)
    model = RandomForestClassifier(50, max_features=None, oob_score=True, random_state=0)
    error = 1 - model.fit(X[rows], y[rows]).score(X[-2000:], y[-2000:])
    name = "out_of_bag_with_copies"
    tk.check(name, {"out of bag": 1 - model.oob_score_, "test": error})
    assert fails(name, {"out of bag": error, "test": error})
    assert fails(name, {"out of bag": 0, "test": 0})
