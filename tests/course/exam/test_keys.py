"""Each key, against a second calculation that sees only what the paper prints."""

import itertools
import math
import re
from collections import Counter

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import minimize_scalar
from scipy.special import logit
from sklearn import metrics
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Perceptron
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import treekit as tk
from treekit.course.exam.papers import KINDS, versions

CALCULATIONS = [kind for kind in KINDS.values() if kind.has_numbers]


def expand(counts):
    return np.repeat(np.arange(len(counts)), counts)


def mismatch(labels):
    return np.mean(labels[:, None] != labels)


def masks(t, said):
    mask = t["x"] <= said[0]
    return mask.mean(), t["y"][mask].sum()


def gini(t, said):
    labels = expand(t["rows"])
    return mismatch(labels), min(np.mean(labels != guess) for guess in range(3))


def split_gain(t, said):
    left, right = expand(t["left child"]), expand(t["right child"])
    after = tk.split_impurity(left, right)
    return after, mismatch(np.r_[left, right]) - after


def best_cut(t, said):
    tree, mirrored = (
        DecisionTreeClassifier(max_depth=1).fit(sign * t["x"][:, None], t["class"]).tree_
        for sign in (1, -1)
    )
    assert tree.threshold[0] == -mirrored.threshold[0], "two cuts tie"
    return tree.threshold[0], tree.impurity[1:] @ tree.n_node_samples[1:] / 6


def running_counts(t, said):
    a, b = (np.repeat(t["x"], t[f"class {c}"]) <= said[-1] for c in "AB")
    return [a.sum(), b.sum()], [(~a).sum(), (~b).sum()]


def index_after_two_splits(t, said):
    right = t["a"] > said[-2]
    return np.argsort(right, stable=True), np.lexsort([right & (t["b"] > said[-1]), right])


def follow_the_table(t, said):
    def visit(node):
        if t["prediction"][node]:
            return [node]
        right = said["ab".index(t["feature"][node])] > int(t["threshold"][node])
        return [
            node,
            *visit(int(t["right child" if right else "left child"][node])),
        ]

    return visit(0), t["prediction"][visit(0)[-1]]


def weakest_link(t, said):
    wrong = t["rows wrong as a leaf"] / said[0]
    prunings = [[0], [1, 5, 6], [3, 4, 2]]  # the leaves that are left after pruning node 0, 1 or 2
    grid = np.arange(5000) / 10_000
    full = wrong[3:].sum() + 4 * grid
    alphas = [grid[np.argmax(wrong[p].sum() + len(p) * grid <= full + 1e-12)] for p in prunings]
    return alphas, only(alphas, min)


def cross_validation(t, said):
    errors = [np.mean(t[f"depth {depth}"] / said[0]) for depth in (2, 4, 8)]
    return (2, 4, 8)[only(errors, min)], min(errors)


def out_of_bag_vote(t, said):
    row = str(int(said[-1]))
    out = np.array([row not in sample for sample in t["sample"]])
    (winner, most), (_, fewer) = Counter(t[f"vote on row {row}"][out]).most_common()
    assert most > fewer
    return t["tree"][out], winner


def three_voters(t, said):
    polynomial = np.prod([np.polynomial.Polynomial([1 - p, p]) for p in t["chance of being right"]])
    return polynomial.coef[3], polynomial.coef[2:].sum()


def features_drawn(t, said):
    pairs = np.array(list(itertools.combinations(range(t["features in all"][0]), 2)))
    return (pairs == 0).any(axis=1).mean(), (pairs >= t["strong features"][0]).all(axis=1).mean()


def paired_comparison(t, said):
    return t["bagging"].mean() - t["forest"].mean(), stats.sem(t["bagging"] - t["forest"])


def precision_and_recall(t, said):
    counts = np.r_[t["really ill"], t["really healthy"]]
    y, predicted = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
    return metrics.precision_score(y, predicted), metrics.recall_score(y, predicted)


def roc_point(t, said):
    y = t["y"]
    alarms, recalls, thresholds = metrics.roc_curve(y, t["score"], drop_intermediate=False)
    assert said[-1] not in t["score"]
    point = np.flatnonzero(thresholds > said[-1])[-1]
    return [alarms[point], recalls[point]], metrics.roc_auc_score(y, t["score"])


def looked_up(t, counts):
    """An entropy from the paper's own table, which must be the true one to two decimals."""
    (entry,) = t["entropy"][np.isclose(t["smaller share"], min(counts) / sum(counts))]
    assert entry == pytest.approx(stats.entropy(counts, base=2), abs=0.005)
    return entry


def information_gain(t, said):
    counts = np.c_[t["yes"], t["no"]]
    after = np.average([looked_up(t, line) for line in counts], weights=counts.sum(axis=1))
    gain = looked_up(t, counts.sum(axis=0)) - after
    exact = metrics.mutual_info_score(None, None, contingency=counts) / math.log(2)
    assert gain == pytest.approx(exact, abs=0.01)
    return after, gain


def gain_ratio(t, said):
    gain = information_gain(t, said)[1]
    ratio = gain / looked_up(t, t["yes"] + t["no"])
    assert round(ratio - 1e-9, 2) == round(ratio + 1e-9, 2), "it could be rounded either way"
    return gain, round(ratio, 2)


def missing_value(t, said):
    sizes = t["yes"] + t["no"]
    return sizes / sizes.sum(), np.average(t["yes"] / sizes, weights=sizes)


def regression_split(t, said):
    X = (t["x"] > said[-1])[:, None]
    predicted = DecisionTreeRegressor().fit(X, t["y"]).predict(X)
    return predicted[[0, -1]], ((predicted - t["y"]) ** 2).sum()


def boosting_stage(t, said):
    X = (t["x"] > said[0])[:, None]
    model = GradientBoostingRegressor(n_estimators=1, learning_rate=said[1]).fit(X, t["y"])
    return t["y"] - model.init_.predict(X), model.predict(X)[[0, 3]]


def margins(t, said):
    votes = [np.repeat(list("ABC"), [t[f"votes for {c}"][row] for c in "ABC"]) for row in (0, 1)]
    return tuple(tk.margins(np.transpose(votes), t["true class"]))


def weighted_vote(t, said):
    totals = [t["weight"] @ (t["vote"] == c) for c in "ABC"]
    return totals, "ABC"[only(totals, max)]


def perceptron_update(t, said):
    model = Perceptron(fit_intercept=False).partial_fit([[0, 0, 0]], [1], classes=[-1, 1])
    model.coef_ = t["w"][None].astype(float)
    score = model.decision_function([t["x"]])[0]
    return score, model.partial_fit([t["x"]], [int(said[0])]).coef_[0]


def leaf_wise_growth(t, said):
    possible = [
        order
        for order in itertools.permutations(range(7), 3)
        if order[0] == 0 and all((order[i] - 1) // 2 in order[:i] for i in (1, 2))
    ]
    greedy = list(max(possible, key=lambda order: t["gain"][list(order)].tolist()))
    return greedy, t["gain"][greedy].sum()


def workers_vote(t, said):
    ranks = stats.rankdata([t[f"worker {n}"] for n in range(1, 5)], axis=1)
    votes = (ranks > 5 - said[0]).sum(axis=0)
    return votes, t["feature"][only(votes, max)]


def permutation_importance(t, said):
    return tuple(np.mean(said[0] / said[1] - t[name] / said[1]) for name in ("age", "income"))


def bias_and_variance(t, said):
    variance = t["prediction"].var()
    return np.mean((t["prediction"] - said[0]) ** 2) - variance, variance


def variance_of_a_forest(t, said):
    covariance = np.where(np.eye(t["B"][0]), 1, t["ρ"][0]) * t["σ²"][0]
    return covariance.mean(), covariance[0, 1]


def adaboost_update(t, said):
    wrong = t["the stump is"] == "wrong"
    error = np.average(wrong, weights=t["weight"])
    after = t["weight"] * np.exp(np.log((1 - error) / error) / 2 * np.where(wrong, 1, -1))
    return error, after / after.sum()


def adaboost_vote(t, said):
    says = logit(1 - t["weighted error"])
    assert t["ln x"] == pytest.approx(np.log(t["x"]), abs=0.005)
    assert np.isin(says.round(2), t["ln x"]).all()
    return says.round(2), [says.round(2) @ t["vote"], np.sign(says @ t["vote"])]


def leaf_weight(t, said):
    def lowest(rows):
        g, h = t["g"][rows], t["h"][rows]
        return minimize_scalar(lambda w: (g * w + h * w**2 / 2).sum() + said[1] * w**2 / 2)

    left, right, parent = map(lowest, (t["x"] <= said[0], t["x"] > said[0], t["x"] > 0))
    return [left.x, right.x], 2 * (parent.fun - left.fun - right.fun)


def brier_score(t, said):
    return t["p"].mean() - t["y"].mean(), metrics.brier_score_loss(t["y"], t["p"])


def threshold_from_costs(t, said):
    def saving(p):
        return p * said[1] - (1 - p) * said[0]

    grid, chances = np.arange(1000) / 1000, t["probability of a fault"]
    assert not np.isclose(saving(chances), 0).any()
    return grid[np.abs(saving(grid)).argmin()], (saving(chances) > 0).sum()


def shapley_values(t, said):
    # Each feature gets its own effect, and half of what the two do only together.
    design = [[1, 0, 0, 0], [1, 1, 0, 0], [1, 0, 1, 0], [1, 1, 1, 1]]
    _, a, b, together = np.linalg.solve(design, t["prediction"])
    return a + together / 2, b + together / 2


def beat_the_baseline(t, said):
    saved = (t["late flights"] - t["the model's mistakes"]) / said[0]
    return saved.mean(), t["month"][saved < 0].item()


def only(values, best):
    (place,) = np.flatnonzero(np.isclose(values, best(values)))
    return place


def as_array(cells):
    values = np.array(list(cells))
    return values.astype(float) if values.dtype == object else values


@pytest.mark.parametrize("kind", CALCULATIONS, ids=lambda kind: kind.name)
def test_the_key_is_the_one_right_answer(kind):
    for question in itertools.islice(versions(kind, 2), 60):
        table = {name: as_array(cells) for t in question.tables for name, cells in t.items()}
        said = [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", question.text.replace("−", "-"))]
        solved = globals()[kind.name](table, said)
        for key, answer in zip(question.parts.values(), solved, strict=True):
            if isinstance(key, str):
                assert key == answer, question
            else:
                assert np.array(key, float) == pytest.approx(answer, abs=1e-6), question


@pytest.mark.parametrize("kind", CALCULATIONS, ids=lambda kind: kind.name)
def test_a_class_gets_different_numbers_for_the_same_work(kind):
    questions = list(itertools.islice(versions(kind, 0), 40))
    assert len({repr((q.text, q.tables)) for q in questions}) == 40
    assert all(a.parts != b.parts for a, b in itertools.pairwise(questions))
    sizes = {
        (*(len(line) for t in q.tables for line in t.values()), len(q.parts), len(q.working))
        for q in questions
    }
    assert len(sizes) == 1


@pytest.mark.parametrize("kind", CALCULATIONS, ids=lambda kind: kind.name)
def test_every_sum_in_the_working_is_true(kind):
    for question in itertools.islice(versions(kind, 1), 20):
        for line in question.working:
            line = line.translate(str.maketrans({"−": "-", "×": "*", "²": "**2"}))
            for left, right in re.findall(
                r"(?:: |, |is |so )([-+*/()\d. ]+) = (-?[\d./]*\d)", line
            ):
                assert eval(left) == pytest.approx(eval(right)), line
