import numpy as np
from sklearn.model_selection import PredefinedSplit, cross_validate

import treekit as tk
from tests.course.checks.helpers import fails


def test_break_even_prices():
    name = "break_even_prices"
    tk.check(name, {"E": 0.05, "B": 0.03, "C": 0.025})
    assert fails(name, {"B": 0.015, "C": 0.0167, "E": 0.025})
    assert fails(name, {"B": 3, "C": 2.5, "E": 5})
    assert fails(name, {"B": 0.03, "C": 0.05, "E": 0.05})
    assert fails(name, {"B": 0.03, "C": 0.07, "E": 0.05})


def test_best_pruning_score():
    def recursive(left, right, cost, alpha, node=0):
        if left[node] < 0:
            return cost[node] + alpha
        sides = (recursive(left, right, cost, alpha, child[node]) for child in (left, right))
        return min(cost[node] + alpha, sum(sides))

    def greedy(left, right, cost, alpha, node=0):
        if left[node] < 0 or cost[node] <= cost[left[node]] + cost[right[node]] + alpha:
            return cost[node] + alpha
        return sum(greedy(left, right, cost, alpha, child[node]) for child in (left, right))

    name = "best_pruning_score"
    tk.check(name, recursive)
    assert fails(name, greedy)
    assert fails(name, lambda left, right, cost, alpha: 0.35)
    assert fails(name, lambda left, right, cost, alpha: cost[0] + alpha)
    assert fails(name, lambda left, _, cost, a: (cost + a)[left < 0].sum())
    assert fails(name, lambda left, _, cost, a: cost[left < 0].sum())


def test_leaf_size_by_cross_validation():
    X, y = (part[:300] for part in tk.load("breast_cancer"))
    settings = {"cv": PredefinedSplit(np.arange(300) % 5), "return_train_score": True}
    scores = {
        size: cross_validate(tk.TreeClassifier(min_samples_leaf=size), X, y, **settings)
        for size in (1, 5, 20, 80)
    }
    name = "leaf_size_by_cross_validation"
    tk.check(name, {size: round(1 - s["test_score"].mean(), 3) for size, s in scores.items()})
    training = {size: 1 - s["train_score"].mean() for size, s in scores.items()}
    assert fails(name, training)
    assert fails(name, dict.fromkeys(scores, 0.1))


def test_greedy_trap():
    name = "greedy_trap"
    tk.check(name, [(0, 0, 0, 0), (0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 1, 0), (1, 0, 1, 1)])
    xor = [[a, b, 0, a ^ b] for a in (0, 1) for b in (0, 1)]
    parity = [[a, b, c, a ^ b ^ c] for a in (0, 1) for b in (0, 1) for c in (0, 1)]
    assert fails(name, xor)
    assert fails(name, parity)
    assert fails(name, [[0, 0, 0, 0], [0, 0, 0, 1]])
    assert fails(name, [[0, 2, 0, 0]])
    assert fails(name, [0, 1, 0, 1])
