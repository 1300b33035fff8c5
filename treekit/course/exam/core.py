"""Exam questions on lessons 01-08."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt, prod
from random import Random

from treekit.course.exam.question import (
    Kind,
    Question,
    added,
    deal,
    mean,
    only_best,
    show,
    shuffled,
    squares,
    tenths,
)

CUT_RULE = "A row goes left if its value is at most the threshold."


def gini_of(counts: Sequence[int]) -> Fraction:
    return 1 - Fraction(sum(count**2 for count in counts), sum(counts) ** 2)


def gini_working(counts: Sequence[int]) -> str:
    shares = " − ".join(f"({count}/{sum(counts)})²" for count in counts)
    return f"1 − {shares} = {show(gini_of(counts))}"


def weighted_gini(left: Sequence[int], right: Sequence[int]) -> tuple[Fraction, str]:
    """The children's weighted gini, and the sum that gives it."""
    n = sum(left) + sum(right)
    value = (sum(left) * gini_of(left) + sum(right) * gini_of(right)) / n
    terms = " + ".join(f"{sum(side)}/{n} × {show(gini_of(side))}" for side in (left, right))
    return value, f"{terms} = {show(value)}"


def gini(rng: Random) -> Question | None:
    counts = deal(rng, 20, 3)
    if len(set(counts)) < 3:
        return None
    error = 1 - Fraction(max(counts), 20)
    return Question(
        "A node holds rows of three classes.",
        [{"class": "ABC", "rows": counts}],
        {"Its gini": gini_of(counts), "The share of its rows that it gets wrong as a leaf": error},
        [
            f"Gini: {gini_working(counts)}.",
            f"A leaf predicts its largest class: 1 − {max(counts)}/20 = {show(error)}.",
        ],
    )


def split_gain(rng: Random) -> Question | None:
    left, right = (deal(rng, size, 2) for size in rng.choice([(4, 16), (16, 4), (5, 15), (15, 5)]))
    parent = [a + b for a, b in zip(left, right, strict=True)]
    after, working = weighted_gini(left, right)
    gain = gini_of(parent) - after
    if gain == 0 or gain.denominator > 400 or left[0] == left[1] or right[0] == right[1]:
        return None
    return Question(
        "A split sends the rows of a node to two children.",
        [{"class": "AB", "left child": left, "right child": right}],
        {"The children's gini, weighted by size": after, "The gain of the split": gain},
        [
            f"Left: {gini_working(left)}. Right: {gini_working(right)}.",
            f"Weighted: {working}.",
            f"Parent: {gini_working(parent)}.",
            f"Gain: {show(gini_of(parent))} − {show(after)} = {show(gain)}.",
        ],
    )


def best_cut(rng: Random) -> Question | None:
    x, y = rng.sample(range(2, 42, 2), 6), shuffled(rng, "AAABBB")
    values, labels = zip(*sorted(zip(x, y, strict=True)), strict=True)
    scores, lines = {}, [f"Sorted by x, the classes are {' '.join(labels)}."]
    for i in range(1, 6):
        threshold = (values[i - 1] + values[i]) // 2
        sides = ([side.count(label) for label in "AB"] for side in (labels[:i], labels[i:]))
        scores[threshold], working = weighted_gini(*sides)
        lines.append(f"x ≤ {threshold}: {working}.")
    best = only_best(scores)
    if best is None or scores[best] == 0:
        return None
    return Question(
        "Find the best cut on x. A threshold lies halfway between two neighbouring values.",
        [{"x": x, "class": y}],
        {"The best threshold": best, "Its children's gini, weighted by size": scores[best]},
        lines,
    )


def running_counts(rng: Random) -> Question | None:
    values, a, b = sorted(rng.sample(range(2, 40, 2), 5)), deal(rng, 18, 5), deal(rng, 14, 5)
    threshold = (values[2] + values[3]) // 2
    left, right = [sum(a[:3]), sum(b[:3])], [sum(a[3:]), sum(b[3:])]
    return Question(
        f"The table counts the rows of each class at each value of x. Cut at x ≤ {threshold}.",
        [{"x": values, "class A": a, "class B": b}],
        {"The rows of A and of B on the left": left, "The rows of A and of B on the right": right},
        [
            f"Left: A is {added(a[:3])} = {left[0]}, and B is {added(b[:3])} = {left[1]}.",
            f"Right: A is 18 − {left[0]} = {right[0]}, and B is 14 − {left[1]} = {right[1]}.",
        ],
    )


def index_after_two_splits(rng: Random) -> Question | None:
    a, b = rng.sample(range(1, 20), 8), rng.sample(range(1, 20), 8)
    first = sorted(a)[2] + Fraction(1, 2)
    left, right = ([row for row in range(8) if (a[row] > first) == side] for side in (False, True))
    second = sorted(b[row] for row in right)[1] + Fraction(1, 2)
    final = left + sorted(right, key=lambda row: b[row] > second)
    if left + right in (final, list(range(8))):
        return None
    return Question(
        f"The index starts as 0, 1, ..., 7. The root splits on a ≤ {show(first)}. Then its right "
        f"child splits on b ≤ {show(second)}. Each split moves its left rows to the front of its "
        "slice, and keeps the order within each side.",
        [{"row": range(8), "a": a, "b": b}],
        {"The index after one split": left + right, "The index after both splits": final},
        [
            f"Rows {show(left)} go left. The right child is the slice [3:8]: rows {show(right)}.",
            f"Of those, rows {show(final[3:5])} go left and rows {show(final[5:])} go right.",
        ],
    )


def follow_the_table(rng: Random) -> Question | None:
    features = shuffled(rng, "ab") + rng.sample("ab", 2)
    thresholds = rng.sample(range(3, 18), 4)
    parents = [0, 1, 2, rng.randrange(3, 7)]
    row = dict(zip("ab", rng.sample(range(1, 20), 2), strict=True))
    splits = {
        node: (2 * number + 1, 2 * number + 2, features[number], thresholds[number])
        for number, node in enumerate(parents)
    }
    low, high, path, lines = {"a": 0, "b": 0}, {"a": 20, "b": 20}, [0], []
    while path[-1] in splits:
        left, right, feature, threshold = splits[path[-1]]
        if not low[feature] < threshold < high[feature]:
            return None  # no tree asks a question whose answer it already knows
        goes_left = row[feature] <= threshold
        (high if goes_left else low)[feature] = threshold
        sign, child = ("≤", left) if goes_left else (">", right)
        lines.append(f"Node {path[-1]}: {feature} = {row[feature]} {sign} {threshold}, so {child}.")
        path.append(child)
    if len(path) < 4 or features[2] == features[0]:
        return None
    names = ("left", "right", "feature", "threshold")
    lines_of_table = {
        name: [splits[node][place] if node in splits else "" for node in range(9)]
        for place, name in enumerate(names)
    }
    prediction = ["" if node in splits else "AB"[node % 2] for node in range(9)]
    return Question(
        f"Send a row with a = {row['a']} and b = {row['b']} down this tree. {CUT_RULE}",
        [{"node": range(9), **lines_of_table, "prediction": prediction}],
        {"The nodes that it visits, in order": path, "Its prediction": prediction[path[-1]]},
        lines,
    )


def weakest_link(rng: Random) -> Question | None:
    leaves = [rng.randrange(6) for _ in range(4)]
    one, two = (sum(pair) + rng.randrange(1, 10) for pair in (leaves[:2], leaves[2:]))
    wrong = [one + two + rng.randrange(1, 12), one, two, *leaves]
    below = {0: leaves, 1: leaves[:2], 2: leaves[2:]}
    alphas = {n: Fraction(wrong[n] - sum(ends), 100 * (len(ends) - 1)) for n, ends in below.items()}
    weakest = only_best(alphas)
    if weakest is None or 100 % alphas[0].denominator or wrong[0] >= 50:
        return None
    return Question(
        "A tree was grown on 100 rows. Node 0 has the children 1 and 2, node 1 has the leaves 3 "
        "and 4, and node 2 has the leaves 5 and 6. The cost of a tree is the share of all rows "
        "that it gets wrong, plus α for each leaf.",
        [{"node": range(7), "rows wrong as a leaf": wrong}],
        {
            "The α at which the branch below each of nodes 0, 1 and 2 breaks even": [
                *alphas.values()
            ],
            "The node that is the weakest link": weakest,
        },
        [
            f"Node {n}: ({wrong[n]} − {sum(ends)}) / 100 / ({len(ends)} − 1) = {show(alphas[n])}."
            for n, ends in below.items()
        ]
        + ["The weakest link has the lowest α."],
    )


def cross_validation(rng: Random) -> Question | None:
    folds = {depth: [rng.randrange(1, 9) for _ in range(5)] for depth in (2, 4, 8)}
    errors = {depth: Fraction(sum(wrong), 100) for depth, wrong in folds.items()}
    if (best := only_best(errors)) is None:
        return None
    return Question(
        "Cross-validation has five folds of 20 rows. The table gives the held-out rows that a "
        "tree of each depth got wrong.",
        [{"fold": range(1, 6), **{f"depth {depth}": wrong for depth, wrong in folds.items()}}],
        {
            "The depth with the lowest cross-validated error": best,
            "That error, as a share of the rows": errors[best],
        },
        [f"Depth {d}: ({added(wrong)}) / 100 = {show(errors[d])}." for d, wrong in folds.items()],
    )


def out_of_bag_vote(rng: Random) -> Question | None:
    samples = [sorted(rng.choices(range(5), k=5)) for _ in range(7)]
    row, votes = rng.randrange(5), shuffled(rng, "AAABBB" + rng.choice("AB"))
    trees = [tree for tree, sample in enumerate(samples, 1) if row not in sample]
    cast = [votes[tree - 1] for tree in trees]
    if len(trees) != 3 or len(set(cast)) == 1:
        return None
    winner = max("AB", key=cast.count)
    listed = [" ".join(map(str, sample)) for sample in samples]
    return Question(
        "Seven trees were grown on bootstrap samples of rows 0 to 4. Find the out-of-bag "
        f"prediction for row {row}.",
        [{"tree": range(1, 8), "sample": listed, f"vote on row {row}": votes}],
        {"The trees that may vote": trees, "The out-of-bag prediction": winner},
        [f"Only trees {show(trees)} did not see row {row}. They vote {show(cast)}."],
    )


def three_voters(rng: Random) -> Question | None:
    chances = tenths(rng.sample(range(4, 10), 3))
    ways = [[1 - p if i == wrong else p for i, p in enumerate(chances)] for wrong in (-1, 0, 1, 2)]
    products = [Fraction(prod(way)) for way in ways]
    names = ["All right", *(f"Only tree {tree} wrong" for tree in (1, 2, 3))]
    return Question(
        "Three trees vote between two classes. Their mistakes are independent.",
        [{"tree": range(1, 4), "chance of being right": chances}],
        {
            "The chance that all three are right": products[0],
            "The chance that the majority is right": sum(products),
        },
        [
            f"{name}: {' × '.join(map(show, way))} = {show(product)}."
            for name, way, product in zip(names, ways, products, strict=True)
        ]
        + [f"Majority: {added(products)} = {show(sum(products))}."],
    )


def features_drawn(rng: Random) -> Question | None:
    k, strong = rng.randrange(7, 26), rng.randrange(2, 6)
    weak = k - strong
    none = Fraction(weak * (weak - 1), k * (k - 1))
    return Question(
        "At each node, a random forest draws two different features at random.",
        [{"features in all": [k], "strong features": [strong]}],
        {
            "The chance that one given feature is drawn at a node": Fraction(2, k),
            "The chance that no strong feature is drawn at a node": none,
        },
        [
            f"Two of the {k} are drawn, so each has the chance 2/{k}.",
            f"Both draws must be weak: {weak}/{k} × {weak - 1}/{k - 1} = {show(none)}.",
        ],
    )


def paired_comparison(rng: Random) -> Question | None:
    forest = rng.sample(range(20, 45), 4)
    differences = [rng.randrange(-3, 10) for _ in range(4)]
    centre = mean(differences)
    total = sum((d - centre) ** 2 for d in differences)
    sd = isqrt(int(total / 3))
    if centre.denominator > 1 or sd == 0 or 3 * sd**2 != total:
        return None
    bagging = [a + d for a, d in zip(forest, differences, strict=True)]
    return Question(
        "Two models were tested on the same rows, for each of four seeds. The table gives the "
        "rows that each got wrong. Take each difference as bagging minus forest. For the standard "
        "deviation, divide by n − 1.",
        [{"seed": range(4), "bagging": bagging, "forest": forest}],
        {"The mean difference": centre, "The standard error of that mean": Fraction(sd, 2)},
        [
            f"The differences are {show(differences)}, and their mean is {show(centre)}.",
            f"Variance: ({squares(d - centre for d in differences)}) / 3 = {sd**2}.",
            f"Standard error: √{sd**2} / √4 = {show(Fraction(sd, 2))}.",
        ],
    )


KINDS: dict[Kind, int] = {
    gini: 1,
    split_gain: 1,
    best_cut: 2,
    running_counts: 3,
    index_after_two_splits: 4,
    follow_the_table: 4,
    weakest_link: 5,
    cross_validation: 5,
    out_of_bag_vote: 6,
    three_voters: 6,
    features_drawn: 7,
    paired_comparison: 8,
}
