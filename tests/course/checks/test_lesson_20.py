import math

import numpy as np
import pytest

import treekit as tk
from tests.course.checks.helpers import fails


def unsimplified(e):
    say = math.log((1 - e) / e)
    return (1 - e) * math.exp(-say / 2) + e * math.exp(say / 2)


def by_shares(weights, wrong, n_classes):
    """The wrong rows end with (C - 1) / C of the weight."""
    e, guess = weights @ wrong, 1 - 1 / n_classes
    new = [
        w * (guess / e if miss else (1 - guess) / (1 - e))
        for w, miss in zip(weights, wrong, strict=True)
    ]
    return [math.log((1 / e - 1) * (n_classes - 1)), new]


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("next_weights_by_hand", [0.167, 0.071, 0.333, 0.143, 0.286]),
        ("loss_factor", unsimplified),
        ("samme_round", by_shares),
    ],
)
def test_right_answers(name, right):
    tk.check(name, right)


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("next_weights_by_hand", [0.233, 0.1, 0.467, 0.2, 0.4]),
        ("next_weights_by_hand", [0.13, 0.087, 0.261, 0.174, 0.348]),
        ("loss_factor", lambda e: 1.0),
        ("loss_factor", lambda e: (e - e * e) ** 0.5),
        ("samme_round", lambda *case: (1.0, [0.5, 0.5])),
        ("samme_round", lambda w, wrong, n: by_shares(w, wrong, 2)),
        ("samme_round", lambda w, wrong, n: (by_shares(w, wrong, n)[0], by_shares(w, wrong, 2)[1])),
    ],
)
def test_wrong_answers(name, wrong):
    assert fails(name, wrong)


def test_the_heaviest_tumours_by_the_lessons_loop():
    X, benign = tk.load("breast_cancer")
    changed = np.random.default_rng(0).permutation(len(X))[:5]
    y = benign.to_numpy() ^ np.isin(np.arange(len(X)), changed)
    weights, history = np.full(len(y), 1 / len(y)), []
    for _ in range(50):
        wrong = tk.TreeClassifier(max_depth=1).fit(X, y, weights).predict(X) != y
        weights = np.array(by_shares(weights, wrong, 2)[1])
        history.append(weights)
    order = np.argsort(np.mean(history, axis=0))
    tk.check("heaviest_tumours", order[-5:])
    assert np.isin(order[-5:], changed).sum() == 4  # as the worked solution says
    assert fails("heaviest_tumours", order[:5])
    assert fails("heaviest_tumours", changed)
