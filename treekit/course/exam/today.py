"""Exam questions on lessons 19-23."""

from fractions import Fraction
from random import Random

from treekit.course.exam.question import (
    Kind,
    Question,
    added,
    deal,
    mean,
    show,
    shuffled,
    squares,
    tenths,
    term,
)


def bias_and_variance(rng: Random) -> Question | None:
    truth, predictions = rng.randrange(8, 16), rng.sample(range(5, 18), 4)
    centre = mean(predictions)
    if centre.denominator > 1 or centre == truth:
        return None
    bias, variance = (centre - truth) ** 2, mean([(p - centre) ** 2 for p in predictions])
    return Question(
        f"At one point the true value is {truth}. Trees grown on four samples give these "
        "predictions there. For the variance, divide by 4.",
        [{"sample": range(1, 5), "prediction": predictions}],
        {"The squared bias": bias, "The variance": variance},
        [
            f"The mean prediction is {centre}, and ({centre} − {truth})² = {bias}.",
            f"Variance: ({squares(p - centre for p in predictions)}) / 4 = {show(variance)}.",
        ],
    )


def variance_of_a_forest(rng: Random) -> Question | None:
    variance, n_trees = rng.randrange(20, 100, 10), rng.choice([4, 5, 10, 20])
    rho = Fraction(rng.randrange(1, 9), 10)
    floor, rest = rho * variance, (1 - rho) * variance / n_trees
    return Question(
        "A forest averages B trees. Each has the variance σ², and each pair has the correlation ρ.",
        [{"σ²": [variance], "ρ": [rho], "B": [n_trees]}],
        {"The variance of the forest": floor + rest, "Its limit as B grows without end": floor},
        [
            f"ρσ² + (1 − ρ)σ²/B = {show(floor)} + {show(rest)} = {show(floor + rest)}.",
            "Only the second term shrinks as B grows.",
        ],
    )


def adaboost_update(rng: Random) -> Question | None:
    weights = [Fraction(n, 20) for n in deal(rng, 20, 5)]
    results = shuffled(rng, ["wrong"] * 2 + ["right"] * 3)
    missed = [w for w, result in zip(weights, results, strict=True) if result == "wrong"]
    error = missed[0] + missed[1]
    if not Fraction(1, 5) <= error < Fraction(1, 2):
        return None
    totals = {"wrong": error, "right": 1 - error}
    after = [w / (2 * totals[result]) for w, result in zip(weights, results, strict=True)]
    return Question(
        "AdaBoost, with two classes and a learning rate of 1, has just fitted a stump to five "
        "weighted rows.",
        [{"row": range(1, 6), "weight": weights, "the stump is": results}],
        {"The stump's weighted error": error, "The five new weights, which add up to 1": after},
        [
            f"Error: {added(missed)} = {show(error)}.",
            f"Multiply the wrong rows' weights by {show(1 - error)} / {show(error)} = "
            f"{show((1 - error) / error)}.",
            f"The weights now add up to {show(2 * (1 - error))}, so divide each by that.",
        ],
    )


def leaf_weight(rng: Random) -> Question | None:
    g = [*rng.sample(range(-9, 0), 2), *rng.sample(range(1, 10), 2)]
    h, penalty = rng.choices(range(1, 4), k=4), rng.choice([1, 2])
    sums = [(sum(g[part]), sum(h[part]) + penalty) for part in (slice(2), slice(2, 4), slice(4))]
    values = [Fraction(-total, below) for total, below in sums[:2]]
    left, right, parent = (Fraction(total**2, below) for total, below in sums)
    if parent == 0 or any(10 % each.denominator for each in (*values, parent)):
        return None
    gain = left + right - parent
    return Question(
        f"A boosted tree splits four rows at x ≤ 2.5, with λ = {penalty}. Each row has a gradient "
        "g and a hessian h. Leave out the learning rate. Give the gain with no factor ½, "
        "and do not subtract γ.",
        [{"x": range(1, 5), "g": g, "h": h}],
        {"The values of the left leaf and the right leaf": values, "The gain of the split": gain},
        [
            f"{name}: G = {show(total)} and H + λ = {below}."
            for name, (total, below) in zip(("Left", "Right", "Parent"), sums, strict=True)
        ]
        + [
            "A leaf's value is −G / (H + λ).",
            f"Gain, from G² / (H + λ): {show(left)} + {show(right)} − {show(parent)} = "
            f"{show(gain)}.",
        ],
    )


def brier_score(rng: Random) -> Question | None:
    chances, y = tenths(rng.sample(range(1, 10), 5)), shuffled(rng, [0, 0, 0, 1, 1])
    errors = [p - label for p, label in zip(chances, y, strict=True)]
    score = mean([error**2 for error in errors])
    return Question(
        "A model gives each row a probability p that y is 1. Use all five rows, and the Brier "
        "score that runs from 0 to 1.",
        [{"p": chances, "y": y}],
        {
            "The mean of p, minus the share of rows with y = 1": mean(errors),
            "The Brier score": score,
        },
        [
            f"{show(mean(chances))} − 0.4 = {show(mean(errors))}.",
            f"Brier score: ({squares(errors)}) / 5 = {show(score)}.",
        ],
    )


def threshold_from_costs(rng: Random) -> Question | None:
    total = rng.choice([20, 25, 50])
    alarm = rng.randrange(2, total // 2 - 1)
    threshold = Fraction(alarm, total)
    chances = [Fraction(n, 100) for n in rng.sample(range(2, 70), 5)]
    flagged = [row for row, p in enumerate(chances, 1) if p > threshold]
    if threshold in chances or len(flagged) not in (2, 3):
        return None
    return Question(
        f"A false alarm costs {alarm}, a missed fault costs {total - alarm}, and a right answer "
        "costs nothing. The probabilities are well calibrated. Aim for the lowest expected cost.",
        [{"row": range(1, 6), "probability of a fault": chances}],
        {"The best threshold": threshold, "The rows that should raise an alarm": flagged},
        [
            f"Raise an alarm when p × {total - alarm} > (1 − p) × {alarm}.",
            f"That is when p > {alarm}/{total} = {show(threshold)}.",
        ],
    )


def shapley_values(rng: Random) -> Question | None:
    none, a, b, both = rng.sample(range(10, 60, 2), 4)
    if both - b == a - none:
        return None
    steps = {"a": [a - none, both - b], "b": [b - none, both - a]}
    return Question(
        "A model has two features. The table gives its expected prediction for one row, when only "
        "some of that row's features are known.",
        [{"known": ["neither", "a", "b", "a and b"], "prediction": [none, a, b, both]}],
        {f"The Shapley value of {name}": mean(pair) for name, pair in steps.items()},
        [
            f"Feature {name} adds {show(first)} when it comes first, and {show(second)} when it "
            f"comes second: ({term(first)} + {term(second)}) / 2 = {show(mean([first, second]))}."
            for name, (first, second) in steps.items()
        ],
    )


KINDS: dict[Kind, int] = {
    bias_and_variance: 19,
    variance_of_a_forest: 19,
    adaboost_update: 20,
    leaf_weight: 21,
    brier_score: 22,
    threshold_from_costs: 22,
    shapley_values: 23,
}
