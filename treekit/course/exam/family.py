"""Exam questions on lessons 09-18."""

from fractions import Fraction
from math import log2
from random import Random

from treekit.course.exam.question import Question, deal, kind, only_best, redraw_if, shuffled
from treekit.course.exam.working import _, added, dot, mean, show, squares, step, tenths, term

SHARES = sorted({Fraction(n, size) for size in (3, 4, 10) for n in range(size // 2 + 1)})


def entropy_of(a: int, b: int) -> Fraction:
    """The entropy of two counts, to the two decimals that the paper's table gives."""
    return Fraction(round(-100 * sum(n / (a + b) * log2(n / (a + b)) for n in (a, b) if n)), 100)


def entropy_table() -> dict:
    """The same on every paper, so that it gives no hint of which entries are needed."""
    entropies = [entropy_of(p.numerator, p.denominator - p.numerator) for p in SHARES]
    return {_("smaller share"): SHARES, _("entropy"): entropies}


def gain_of(branches: list[list[int]]) -> tuple[Fraction, Fraction, list[str]]:
    """For ten rows of two classes: the entropy after the split, the gain, and their working."""
    a, b = map(sum, zip(*branches, strict=True))
    after = sum((sum(counts) * entropy_of(*counts) for counts in branches), Fraction()) / 10
    terms = " + ".join(f"{sum(counts)}/10 × {show(entropy_of(*counts))}" for counts in branches)
    before = entropy_of(a, b)
    working = [
        _("Before the split, {a} yes and {b} no have the entropy {h}.", a=a, b=b, h=before),
        step(_("After the split"), terms, after),
        step(_("Gain"), f"{show(before)} − {show(after)}", before - after),
    ]
    return after, before - after, working


@kind(lesson=9)
def precision_and_recall(rng: Random) -> Question:
    tp, fp, fn, tn = *rng.sample(range(2, 31), 3), rng.randrange(60, 160, 10)
    precision, recall = Fraction(tp, tp + fp), Fraction(tp, tp + fn)
    redraw_if(100 % precision.denominator or 100 % recall.denominator)
    classes = [_("ill"), _("healthy")]
    return Question(
        _("A model looks for ill patients. The positive class is ill."),
        [{_("predicted"): classes, _("really ill"): [tp, fn], _("really healthy"): [fp, tn]}],
        {_("Its precision"): precision, _("Its recall"): recall},
        [
            step(_("Precision"), f"{tp} / ({tp} + {fp})", precision),
            step(_("Recall"), f"{tp} / ({tp} + {fn})", recall),
        ],
    )


@kind(lesson=9)
def roc_point(rng: Random) -> Question:
    scores = [Fraction(n, 20) for n in sorted(rng.sample(range(1, 20), 9), reverse=True)]
    labels = shuffled(rng, [1] * 4 + [0] * 5)
    flagged = rng.randrange(3, 7)
    threshold = scores[flagged - 1] - Fraction(2, 100)
    tp, fp = labels[:flagged].count(1), labels[:flagged].count(0)
    beaten = [labels[i:].count(0) for i in range(9) if labels[i] == 1]
    redraw_if(not (0 < tp < 4 and 0 < fp < 5 and sum(beaten) > 10))
    point, area = [Fraction(fp, 5), Fraction(tp, 4)], Fraction(sum(beaten), 20)
    return Question(
        _("The model predicts the positive class, y = 1, for a score above {t}.", t=threshold),
        [{_("score"): scores, "y": labels}],
        {
            _("The ROC point, as false-alarm rate and then recall"): point,
            _("The area under the whole ROC curve"): area,
        },
        [
            _("It predicts 1 for {a} of the 5 negatives and {b} of the 4 positives.", a=fp, b=tp),
            _("Count the negatives that each positive outscores. There are 20 pairs in all."),
            step(_("Area"), f"({added(beaten)}) / 20", area),
        ],
    )


@kind(lesson=10)
def information_gain(rng: Random) -> Question:
    branches = [[n, size - n] for size in shuffled(rng, (3, 3, 4)) for n in [rng.randint(0, size)]]
    after, gain, working = gain_of(branches)
    redraw_if(sum(0 in counts for counts in branches) != 1)
    yes, no = zip(*branches, strict=True)
    colours = [_("red"), _("green"), _("blue")]
    return Question(
        _("ID3 tries a split on colour. Take each entropy, in bits, from the second table."),
        [{_("colour"): colours, _("yes"): yes, _("no"): no}, entropy_table()],
        {
            _("The entropy after the split, weighted by size"): after,
            _("The information gain"): gain,
        },
        working,
    )


@kind(lesson=11)
def gain_ratio(rng: Random) -> Question:
    sizes = rng.choice([(4, 6), (6, 4), (2, 8), (8, 2)])
    branches = [[n, size - n] for size in sizes for n in [rng.randint(0, size)]]
    redraw_if(any(Fraction(min(counts), sum(counts)) not in SHARES for counts in branches))
    gain, working = gain_of(branches)[1:]
    information = entropy_of(*sizes)
    redraw_if(gain < Fraction(1, 20) or all(0 in counts for counts in branches))
    redraw_if(100 * gain / information % 1 == Fraction(1, 2))  # it could be rounded either way
    ratio, scale = round(gain / information, 2), rng.randint(1, 5)
    yes, no = ([scale * count for count in line] for line in zip(*branches, strict=True))
    return Question(
        _("C4.5 tries a split on wind. Take each entropy, in bits, from the second table."),
        [{_("wind"): [_("weak"), _("strong")], _("yes"): yes, _("no"): no}, entropy_table()],
        {_("The information gain"): gain, _("The gain ratio, rounded to two decimals"): ratio},
        [
            _("Only shares matter, so count the {n} rows in tenths.", n=10 * scale),
            *working,
            _("Split information: the branches' sizes have the entropy {h}.", h=information),
            _("Gain ratio: {gain} / {h} ≈ {ratio}.", gain=gain, h=information, ratio=ratio),
        ],
    )


@kind(lesson=11)
def missing_value(rng: Random) -> Question:
    sizes = deal(rng, 20, 3)
    redraw_if(min(sizes) < 3)
    yes = [rng.randrange(1, size) for size in sizes]
    weights, chance = [Fraction(size, 20) for size in sizes], Fraction(sum(yes), 20)
    terms = " + ".join(f"{size}/20 × {n}/{size}" for n, size in zip(yes, sizes, strict=True))
    no = [size - n for n, size in zip(yes, sizes, strict=True)]
    return Question(
        _(
            "A C4.5 tree has one split, on outlook. The table gives the training rows in its three "
            "leaves. In a new row, outlook is missing."
        ),
        [{_("outlook"): [_("sunny"), _("cloudy"), _("rainy")], _("yes"): yes, _("no"): no}],
        {
            _("The weight that the row sends to each leaf, in order"): weights,
            _("Its predicted probability of yes"): chance,
        },
        [_("The leaves hold {n} of the 20 rows.", n=sizes), step(_("Probability"), terms, chance)],
    )


@kind(lesson=12)
def regression_split(rng: Random) -> Question:
    left, right = rng.sample(range(1, 12), 3), rng.sample(range(8, 20), 3)
    means = [mean(left), mean(right)]
    redraw_if(any(value.denominator > 1 for value in means) or means[0] == means[1])
    residuals = [y - mean(side) for side in (left, right) for y in side]
    total = sum(residual**2 for residual in residuals)
    return Question(
        _("A regression tree has one split, at x ≤ 3.5."),
        [{"x": range(1, 7), "y": left + right}],
        {
            _("The predictions on the left and on the right"): means,
            _("The sum of squared errors"): total,
        },
        [
            step(_("Left leaf"), f"({added(left)}) / 3", means[0]),
            step(_("Right leaf"), f"({added(right)}) / 3", means[1]),
            step(_("The sum of squared errors"), squares(residuals), total),
        ],
    )


@kind(lesson=13)
def boosting_stage(rng: Random) -> Question:
    y, rate = rng.sample(range(2, 30, 2), 4), Fraction(rng.choice([1, 2, 3, 4]), 10)
    start = mean(y)
    residuals = [value - start for value in y]
    leaves = [mean(residuals[:2]), mean(residuals[2:])]
    redraw_if(start.denominator > 1 or abs(leaves[0]) < 3)
    after = [start + rate * leaf for leaf in leaves]
    sums = [f"{start} + {show(rate)} × {term(leaf)}" for leaf in leaves]
    return Question(
        _(
            "Gradient boosting with squared error starts from the best constant. Its first tree "
            "has one split, at x ≤ 2.5. The learning rate is {rate}.",
            rate=rate,
        ),
        [{"x": range(1, 5), "y": y}],
        {
            _("The four residuals that the first tree is fitted to"): residuals,
            _("The model's predictions at x = 1 and at x = 4, after that tree"): after,
        },
        [
            _("The start is the mean, {start}. A residual is y − {start}.", start=start),
            _("Each leaf holds its rows' mean residual: {means}.", means=leaves),
            *map(step, (_("Left leaf"), _("Right leaf")), sums, after),
        ],
    )


@kind(lesson=14)
def margins(rng: Random) -> Question:
    rows, truth = [deal(rng, 20, 3), deal(rng, 20, 3)], rng.choices(range(3), k=2)
    pairs = [(row[c], max(row[:c] + row[c + 1 :])) for row, c in zip(rows, truth, strict=True)]
    values = [Fraction(right - other, 20) for right, other in pairs]
    redraw_if(values[0] * values[1] >= 0)
    votes = {_("votes for {c}", c="ABC"[c]): [row[c] for row in rows] for c in range(3)}
    tasks = [_("The margin of row {n}", n=n) for n in (1, 2)]
    return Question(
        _("Twenty trees vote on two rows. Work with shares of the votes."),
        [{_("row"): [1, 2], _("true class"): ["ABC"[c] for c in truth], **votes}],
        dict(zip(tasks, values, strict=True)),
        [
            _("A margin is the true class's share minus the best other class's share."),
            *map(step, tasks, (f"({a} − {b}) / 20" for a, b in pairs), values),
        ],
    )


@kind(lesson=15)
def weighted_vote(rng: Random) -> Question:
    votes, weights = shuffled(rng, "AABBCC"), tenths(rng.sample(range(1, 10), 6))
    cast = {c: [w for v, w in zip(votes, weights, strict=True) if v == c] for c in "ABC"}
    totals = {label: sum(given) for label, given in cast.items()}
    winner = only_best(totals, max)
    return Question(
        _("Six voters take a weighted vote."),
        [{_("voter"): range(1, 7), _("vote"): votes, _("weight"): weights}],
        {_("The total weights of A, B and C"): [*totals.values()], _("The winning class"): winner},
        [step(label, added(given), totals[label]) for label, given in cast.items()],
        letters="ABC",
    )


@kind(lesson=15)
def perceptron_update(rng: Random) -> Question:
    w, x = (rng.sample([-4, -3, -2, -1, 1, 2, 3, 4, 5], 3) for name in "wx")
    score = sum(a * b for a, b in zip(w, x, strict=True))
    redraw_if(score == 0)
    y = -1 if score > 0 else 1
    after = [a + y * b for a, b in zip(w, x, strict=True)]
    return Question(
        _("A perceptron with weights w and no intercept meets the row x, of class y = {y}.", y=y),
        [{_("feature"): range(1, 4), "w": w, "x": x}],
        {_("The value of w · x"): score, _("The weights after this row"): after},
        [step("w · x", dot(w, x), score), _("Its sign is not that of y, so w becomes w + y x.")],
    )


@kind(lesson=16)
def leaf_wise_growth(rng: Random) -> Question:
    gains = rng.sample(range(2, 40), 7)
    leaves, order, lines = [0], [], []
    for _split in range(3):
        node = max(leaves, key=gains.__getitem__)
        lines.append(_("Of the leaves {leaves}, node {n} gains most.", leaves=leaves, n=node))
        order.append(node)
        leaves = sorted({*leaves, 2 * node + 1, 2 * node + 2} - {node})
        redraw_if(len(order) < 3 and max(leaves) > 6)
    redraw_if(order[2] < 3)
    total = sum(gains[node] for node in order)
    return Question(
        _(
            "A tree grows leaf-wise until it has four leaves. Node 0 is the root. Its children "
            "are 1 and 2, node 1's are 3 and 4, and node 2's are 5 and 6. The table gives how much "
            "each node's best split would lower the whole tree's loss."
        ),
        [{_("node"): range(7), _("gain"): gains}],
        {_("The nodes that are split, in order"): order, _("Their total gain"): total},
        [*lines, step(_("Total"), added(gains[node] for node in order), total)],
    )


@kind(lesson=17)
def workers_vote(rng: Random) -> Question:
    features = "abcde"
    gains = [rng.sample(range(1, 30), 5) for worker in range(4)]
    ballots = [sorted(features[line.index(g)] for g in sorted(line)[-2:]) for line in gains]
    counts = {name: sum(name in ballot for ballot in ballots) for name in features}
    winner = only_best(counts, max)
    return Question(
        _(
            "In PV-Tree, each of four workers votes for its k = 2 best features. The table gives "
            "each feature's best gain on each worker's own rows."
        ),
        [{_("feature"): features, **{_("worker {n}", n=n + 1): gains[n] for n in range(4)}}],
        {
            _("The votes for a, b, c, d and e"): [*counts.values()],
            _("The feature with the most votes"): winner,
        },
        [_("Worker {n} votes for {names}.", n=n + 1, names=ballots[n]) for n in range(4)],
        letters=features,
    )


@kind(lesson=18)
def permutation_importance(rng: Random) -> Question:
    base = rng.randrange(78, 96)
    runs = {name: rng.sample(range(base - 16, base + 2), 3) for name in (_("age"), _("income"))}
    drops = {name: (base - mean(right)) / 100 for name, right in runs.items()}
    redraw_if(any(100 % drop.denominator for drop in drops.values()))
    return Question(
        _(
            "A model gets {n} of 100 test rows right. Each feature is then shuffled three times. "
            "The table counts the right rows for each shuffle. Use accuracy, from 0 to 1.",
            n=base,
        ),
        [{_("shuffle"): range(1, 4), **runs}],
        {_("The permutation importance of {name}", name=name): drops[name] for name in runs},
        [step(name, f"({base} − ({added(runs[name])}) / 3) / 100", drops[name]) for name in runs],
    )
