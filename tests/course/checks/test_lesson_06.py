from collections import Counter

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier

import treekit as tk
from tests.course.checks.helpers import diagnosis


def test_unequal_voters():
    tk.check("unequal_voters", 0.208)
    assert "all three" in diagnosis("unequal_voters", 0.192)
    assert "average voter" in diagnosis("unequal_voters", 0.3)


def test_bootstrap_in_other_ways():
    tk.check("bootstrap", lambda n, rng: [int(rng.random() * n) for _ in range(n)])
    tk.check("bootstrap", lambda n, rng: np.arange(n).repeat(rng.multinomial(n, [1 / n] * n)))


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        (lambda n, rng: rng.choice(n, n, replace=False), "without replacement"),
        (lambda n, rng: np.zeros(n, int), "Every sample is the same"),
        (lambda n, rng: [0, 0, 1], "as many rows"),
        (lambda n, rng: np.random.default_rng(0).integers(n, size=n), "Every sample is the same"),
        (lambda n, rng: np.unique(rng.integers(n, size=n)), "as many rows"),
        (lambda n, rng: rng.integers(1, n + 1, size=n), "from 0 to n - 1"),
        (lambda n, rng: rng.integers(max(1, n - 1), size=n), "Row 9 of 10 was never drawn"),
        (lambda n, rng: np.full(n, rng.integers(n)), "the same chance"),
    ],
)
def test_bootstrap_mistakes(answer, advice):
    assert advice in diagnosis("bootstrap", answer)


def bagging_with(draw):
    def bagging(X, y, n_trees, build, rng):
        return tuple(build(X[rows], y[rows]) for rows in draw(len(y), n_trees, rng))

    return bagging


def test_bagging():
    def apart(X, y, n_trees, build, rng):
        return [build(rng.choice(X, len(y)), rng.choice(y, len(y))) for _ in range(n_trees)]

    tk.check("bagging", bagging_with(lambda n, trees, rng: rng.integers(n, size=(trees, n))))
    assert "come apart" in diagnosis("bagging", apart)
    assert "called build 0 times" in diagnosis("bagging", lambda X, y, n_trees, build, rng: [])
    for advice, draw in {
        "without replacement": lambda n, trees, rng: [rng.permutation(n) for _ in range(trees)],
        "Every sample is the same": lambda n, trees, rng: [rng.integers(n, size=n)] * trees,
        "table as it is": lambda n, trees, rng: [np.arange(n)] * trees,
        "as large as the table": lambda n, trees, rng: rng.integers(n, size=(trees, n // 2)),
    }.items():
        assert advice in diagnosis("bagging", bagging_with(draw))


def majority(labels):
    return max(sorted(set(labels)), key=list(labels).count)


def test_ensemble_vote():
    name = "ensemble_vote"
    tk.check(name, lambda votes: [majority(column) for column in zip(*votes, strict=True)])
    assert "same answer" in diagnosis(name, lambda votes: ["a"])
    assert "per tree" in diagnosis(name, lambda votes: [majority(line) for line in votes])
    assert "tied" in diagnosis(name, lambda v: [Counter(c).most_common(1)[0][0] for c in v.T])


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
    assert "same answer" in diagnosis(name, lambda votes, y, samples: 0.37)
    assert "training error" in diagnosis(name, error_with(lambda i, sample: True))
    assert "only the trees that saw" in diagnosis(name, error_with(lambda i, sample: i in sample))
    assert "no voters" in diagnosis(name, error_with(lambda i, sample: i not in sample, True))


def test_out_of_bag_with_copies():
    X, y = (part.to_numpy() for part in tk.load("letter"))
    rows = np.arange(300).repeat(4)
    model = RandomForestClassifier(50, max_features=None, oob_score=True, random_state=0)
    error = 1 - model.fit(X[rows], y[rows]).score(X[-2000:], y[-2000:])
    name = "out_of_bag_with_copies"
    tk.check(name, {"out of bag": 1 - model.oob_score_, "test": error})
    assert "no copies" in diagnosis(name, {"out of bag": error, "test": error})
    assert "Look again at 'test'" in diagnosis(name, {"out of bag": 0, "test": 0})
