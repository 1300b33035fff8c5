"""Exam questions on lessons 09-18."""

from fractions import Fraction
from math import log2
from random import Random

from treekit.course.exam.question import (
    Kind,
    Question,
    Table,
    added,
    deal,
    mean,
    only_best,
    show,
    shuffled,
    squares,
    tenths,
    term,
)

ENTROPY_NOTE = "Take each entropy from the second table, which gives it in bits for two shares."


def entropy_of(a: int, b: int) -> Fraction:
    """The entropy of two counts, to the two decimals that the paper's table gives."""
    return Fraction(round(-100 * sum(n / (a + b) * log2(n / (a + b)) for n in (a, b) if n)), 100)


def entropy_table() -> Table:
    """The same on every paper, so that it gives no hint of which entries are needed."""
    shares = sorted({Fraction(n, size) for size in (3, 4, 10) for n in range(size // 2 + 1)})
    return {
        "smaller share": shares,
        "entropy": [entropy_of(p.numerator, p.denominator - p.numerator) for p in shares],
    }


def gain_of(branches: list[list[int]]) -> tuple[Fraction, Fraction, list[str]]:
    """For ten rows of two classes: the entropy after the split, the gain, and their working."""
    a, b = map(sum, zip(*branches, strict=True))
    after = sum((sum(counts) * entropy_of(*counts) for counts in branches), Fraction()) / 10
    terms = " + ".join(f"{sum(counts)}/10 × {show(entropy_of(*counts))}" for counts in branches)
    before = entropy_of(a, b)
    working = [
        f"Before the split, {a} yes and {b} no: entropy {show(before)}.",
        f"After: {terms} = {show(after)}.",
        f"Gain: {show(before)} − {show(after)} = {show(before - after)}.",
    ]
    return after, before - after, working


def precision_and_recall(rng: Random) -> Question | None:
    tp, fp, fn, tn = *rng.sample(range(2, 31), 3), rng.randrange(60, 160, 10)
    precision, recall = Fraction(tp, tp + fp), Fraction(tp, tp + fn)
    if 100 % precision.denominator or 100 % recall.denominator:
        return None
    return Question(
        "A model looks for ill patients. The positive class is ill.",
        [{"predicted": ["ill", "well"], "really ill": [tp, fn], "really well": [fp, tn]}],
        {"Its precision": precision, "Its recall": recall},
        [
            f"Precision: {tp} / ({tp} + {fp}) = {show(precision)}.",
            f"Recall: {tp} / ({tp} + {fn}) = {show(recall)}.",
        ],
    )


def roc_point(rng: Random) -> Question | None:
    scores = [Fraction(n, 20) for n in sorted(rng.sample(range(1, 20), 9), reverse=True)]
    labels = shuffled(rng, ["yes"] * 4 + ["no"] * 5)
    flagged = rng.randrange(3, 7)
    threshold = scores[flagged - 1] - Fraction(2, 100)
    hits, alarms = (labels[:flagged].count(label) for label in ("yes", "no"))
    beaten = [labels[i:].count("no") for i in range(9) if labels[i] == "yes"]
    if not (0 < hits < 4 and 0 < alarms < 5 and sum(beaten) > 10):
        return None
    return Question(
        f"The model says yes when a row's score is above {show(threshold)}. The positive class "
        "is yes.",
        [{"score": scores, "true class": labels}],
        {
            "The ROC point, as false-alarm rate and then recall": [
                Fraction(alarms, 5),
                Fraction(hits, 4),
            ],
            "The area under the whole ROC curve": Fraction(sum(beaten), 20),
        },
        [
            f"Above the threshold are {alarms} of the 5 no rows, and {hits} of the 4 yes rows.",
            f"Each yes row outscores some no rows: {added(beaten)} = {sum(beaten)} of 20 pairs.",
        ],
    )


def information_gain(rng: Random) -> Question | None:
    branches = [[n, size - n] for size in shuffled(rng, (3, 3, 4)) for n in [rng.randint(0, size)]]
    after, gain, working = gain_of(branches)
    if sum(0 in counts for counts in branches) != 1:
        return None
    yes, no = zip(*branches, strict=True)
    return Question(
        f"ID3 tries a split on colour. {ENTROPY_NOTE}",
        [{"colour": ["red", "green", "blue"], "yes": yes, "no": no}, entropy_table()],
        {"The entropy after the split, weighted by size": after, "The information gain": gain},
        working,
    )


def gain_ratio(rng: Random) -> Question | None:
    sizes = rng.choice([(4, 6), (6, 4), (2, 8), (8, 2)])
    branches = [[n, size - n] for size in sizes for n in [rng.randint(0, size)]]
    listed = entropy_table()["smaller share"]
    if any(Fraction(min(counts), sum(counts)) not in listed for counts in branches):
        return None
    _, gain, working = gain_of(branches)
    information = entropy_of(*sizes)
    if gain < Fraction(1, 20) or all(0 in counts for counts in branches):
        return None
    if 100 * gain / information % 1 == Fraction(1, 2):
        return None  # it could be rounded either way
    ratio, scale = round(gain / information, 2), rng.randint(1, 5)
    yes, no = ([scale * count for count in line] for line in zip(*branches, strict=True))
    return Question(
        f"C4.5 tries a split on wind. {ENTROPY_NOTE}",
        [{"wind": ["weak", "strong"], "yes": yes, "no": no}, entropy_table()],
        {"The information gain": gain, "The gain ratio, rounded to two decimals": ratio},
        [
            f"Only shares matter, so count the {10 * scale} rows in tenths.",
            *working,
            f"Split information: the branches' sizes have the entropy {show(information)}.",
            f"Gain ratio: {show(gain)} / {show(information)} ≈ {show(ratio)}.",
        ],
    )


def missing_value(rng: Random) -> Question | None:
    sizes = deal(rng, 20, 3)
    if min(sizes) < 3:
        return None
    yes = [rng.randrange(1, size) for size in sizes]
    weights, chance = [Fraction(size, 20) for size in sizes], Fraction(sum(yes), 20)
    terms = " + ".join(f"{size}/20 × {n}/{size}" for n, size in zip(yes, sizes, strict=True))
    no = [size - n for n, size in zip(yes, sizes, strict=True)]
    return Question(
        "A C4.5 tree has one split, on outlook. The table gives the training rows in its three "
        "leaves. In a new row, outlook is missing.",
        [{"outlook": ["sunny", "cloudy", "rainy"], "yes": yes, "no": no}],
        {
            "The weight that the row sends to each leaf, in order": weights,
            "Its predicted probability of yes": chance,
        },
        [f"The leaves hold {show(sizes)} of the 20 rows.", f"Yes: {terms} = {show(chance)}."],
    )


def regression_split(rng: Random) -> Question | None:
    left, right = rng.sample(range(1, 12), 3), rng.sample(range(8, 20), 3)
    means = [mean(left), mean(right)]
    if any(value.denominator > 1 for value in means) or means[0] == means[1]:
        return None
    residuals = [y - mean(side) for side in (left, right) for y in side]
    total = sum(residual**2 for residual in residuals)
    return Question(
        "A regression tree has one split, at x ≤ 3.5.",
        [{"x": range(1, 7), "y": left + right}],
        {"The predictions on the left and on the right": means, "The sum of squared errors": total},
        [
            f"Left: ({added(left)}) / 3 = {means[0]}. Right: ({added(right)}) / 3 = {means[1]}.",
            f"Squared errors: {squares(residuals)} = {total}.",
        ],
    )


def boosting_stage(rng: Random) -> Question | None:
    y, rate = rng.sample(range(2, 30, 2), 4), Fraction(rng.choice([1, 2, 3, 4]), 10)
    start = mean(y)
    residuals = [value - start for value in y]
    steps = [mean(residuals[:2]), mean(residuals[2:])]
    if start.denominator > 1 or abs(steps[0]) < 3:
        return None
    after = [start + rate * step for step in steps]
    return Question(
        "Gradient boosting with squared error starts from the best constant. Its first tree has "
        f"one split, at x ≤ 2.5. The learning rate is {show(rate)}.",
        [{"x": range(1, 5), "y": y}],
        {
            "The four residuals that the first tree is fitted to": residuals,
            "The model's predictions at x = 1 and at x = 4, after that tree": after,
        },
        [f"The start is the mean, {start}. A residual is y − {start}."]
        + [
            f"{side} leaf: mean residual {show(step)}, so {start} + {show(rate)} × {term(step)} = "
            f"{show(value)}."
            for side, step, value in zip(("Left", "Right"), steps, after, strict=True)
        ],
    )


def margins(rng: Random) -> Question | None:
    rows, truth = [deal(rng, 20, 3) for _ in range(2)], rng.choices(range(3), k=2)
    pairs = [(row[c], max(row[:c] + row[c + 1 :])) for row, c in zip(rows, truth, strict=True)]
    values = [Fraction(right - other, 20) for right, other in pairs]
    if values[0] * values[1] >= 0:
        return None
    votes = {f"votes for {name}": [row[c] for row in rows] for c, name in enumerate("ABC")}
    return Question(
        "Twenty trees vote on two rows. Work with shares of the votes.",
        [{"row": [1, 2], "true class": ["ABC"[c] for c in truth], **votes}],
        {"The margin of row 1": values[0], "The margin of row 2": values[1]},
        [
            f"Row {row}: true class minus best other class, ({a} − {b}) / 20 = {show(value)}."
            for row, (a, b), value in zip((1, 2), pairs, values, strict=True)
        ],
    )


def weighted_vote(rng: Random) -> Question | None:
    votes, weights = shuffled(rng, "AABBCC"), tenths(rng.sample(range(1, 10), 6))
    cast = {c: [w for v, w in zip(votes, weights, strict=True) if v == c] for c in "ABC"}
    totals = {label: sum(given) for label, given in cast.items()}
    if (winner := only_best(totals, max)) is None:
        return None
    return Question(
        "Six voters take a weighted vote.",
        [{"voter": range(1, 7), "vote": votes, "weight": weights}],
        {"The total weights of A, B and C": [*totals.values()], "The class that wins": winner},
        [f"{label}: {added(given)} = {show(totals[label])}." for label, given in cast.items()],
    )


def perceptron_update(rng: Random) -> Question | None:
    w, x = (rng.sample([-4, -3, -2, -1, 1, 2, 3, 4, 5], 3) for _ in range(2))
    score = sum(a * b for a, b in zip(w, x, strict=True))
    if score == 0:
        return None
    y = -1 if score > 0 else 1
    after = [a + y * b for a, b in zip(w, x, strict=True)]
    terms = " + ".join(f"{term(a)} × {term(b)}" for a, b in zip(w, x, strict=True))
    return Question(
        f"A perceptron with the weights w and no intercept meets the row x, whose class is y = "
        f"{show(y)}.",
        [{"feature": range(1, 4), "w": w, "x": x}],
        {"The value of w · x": score, "The weights after this row": after},
        [f"w · x = {terms} = {show(score)}.", "Its sign is not that of y, so w becomes w + y x."],
    )


def leaf_wise_growth(rng: Random) -> Question | None:
    gains = rng.sample(range(2, 40), 7)
    leaves, order, lines = [0], [], []
    for _ in range(3):
        node = max(leaves, key=gains.__getitem__)
        lines.append(f"Of the leaves {show(leaves)}, node {node} gains most.")
        order.append(node)
        leaves = sorted({*leaves, 2 * node + 1, 2 * node + 2} - {node})
        if len(order) < 3 and max(leaves) > 6:
            return None
    if order[2] < 3:
        return None
    total = sum(gains[node] for node in order)
    return Question(
        "A tree grows leaf-wise until it has four leaves. Node 0 is the root. Its children are 1 "
        "and 2, node 1's are 3 and 4, and node 2's are 5 and 6. The table gives how much each "
        "node's best split would lower the whole tree's loss.",
        [{"node": range(7), "gain": gains}],
        {"The nodes that are split, in order": order, "Their total gain": total},
        [*lines, f"Total: {added(gains[node] for node in order)} = {total}."],
    )


def workers_vote(rng: Random) -> Question | None:
    features = "abcde"
    gains = [rng.sample(range(1, 30), 5) for _ in range(4)]
    ballots = [sorted(features[line.index(g)] for g in sorted(line)[-2:]) for line in gains]
    counts = {name: sum(name in ballot for ballot in ballots) for name in features}
    if (winner := only_best(counts, max)) is None:
        return None
    return Question(
        "In PV-Tree, each of four workers votes for its k = 2 best features. The table gives each "
        "feature's best gain on each worker's own rows.",
        [{"feature": features, **{f"worker {n}": line for n, line in enumerate(gains, 1)}}],
        {
            "The votes for a, b, c, d and e": [*counts.values()],
            "The feature with the most votes": winner,
        },
        [f"Worker {n} votes for {show(ballot)}." for n, ballot in enumerate(ballots, 1)],
    )


def permutation_importance(rng: Random) -> Question | None:
    base = rng.randrange(78, 96)
    runs = {name: rng.sample(range(base - 16, base + 2), 3) for name in ("age", "income")}
    drops = {name: (base - mean(right)) / 100 for name, right in runs.items()}
    if any(100 % drop.denominator for drop in drops.values()):
        return None
    return Question(
        f"A model gets {base} of 100 test rows right. Each feature is then shuffled three times. "
        "The table gives the rows that are right after each shuffle. Use accuracy, from 0 to 1.",
        [{"shuffle": range(1, 4), **runs}],
        {f"The permutation importance of {name}": drop for name, drop in drops.items()},
        [
            f"For {name}: ({base} − ({added(right)}) / 3) / 100 = {show(drops[name])}."
            for name, right in runs.items()
        ],
    )


KINDS: dict[Kind, int] = {
    precision_and_recall: 9,
    roc_point: 9,
    information_gain: 10,
    gain_ratio: 11,
    missing_value: 11,
    regression_split: 12,
    boosting_stage: 13,
    margins: 14,
    weighted_vote: 15,
    perceptron_update: 15,
    leaf_wise_growth: 16,
    workers_vote: 17,
    permutation_importance: 18,
}
