"""Exam questions on lessons 00-08."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt, prod
from random import Random

from treekit.course.exam.question import Question, deal, kind, only_best, redraw_if, shuffled
from treekit.course.exam.working import _, added, mean, show, squares, step, tenths


def gini_of(counts: Sequence[int]) -> Fraction:
    return 1 - Fraction(sum(count**2 for count in counts), sum(counts) ** 2)


def gini_step(label: str, counts: Sequence[int]) -> str:
    shares = " − ".join(f"({count}/{sum(counts)})²" for count in counts)
    return step(label, f"1 − {shares}", gini_of(counts))


def weighted_gini(left: Sequence[int], right: Sequence[int]) -> tuple[Fraction, str]:
    """The children's weighted gini, and the sum that gives it."""
    n = sum(left) + sum(right)
    value = (sum(left) * gini_of(left) + sum(right) * gini_of(right)) / n
    return value, " + ".join(f"{sum(side)}/{n} × {show(gini_of(side))}" for side in (left, right))


@kind(lesson=0)
def masks(rng: Random) -> Question:
    x, y, cut = rng.sample(range(1, 20), 5), rng.sample(range(1, 10), 5), rng.randrange(5, 15)
    kept = [b for a, b in zip(x, y, strict=True) if a <= cut]
    redraw_if(len(kept) not in (2, 3, 4))
    return Question(
        _("x and y are NumPy arrays, and mask = (x <= {t}). Give each value.", t=cut),
        [{"x": x, "y": y}],
        {"mask.mean()": Fraction(len(kept), 5), "y[mask].sum()": sum(kept)},
        [_("The mask is True in {n} of the 5 places. There y is {y}.", n=len(kept), y=kept)],
    )


@kind(lesson=1)
def gini(rng: Random) -> Question:
    counts = deal(rng, 20, 3)
    redraw_if(len(set(counts)) < 3)
    error = 1 - Fraction(max(counts), 20)
    return Question(
        _("A node holds rows of three classes."),
        [{_("class"): "ABC", _("rows"): counts}],
        {
            _("Its gini"): gini_of(counts),
            _("The share of its rows that it gets wrong as a leaf"): error,
        },
        [
            gini_step(_("Gini"), counts),
            step(_("A leaf predicts its largest class"), f"1 − {max(counts)}/20", error),
        ],
    )


@kind(lesson=1)
def split_gain(rng: Random) -> Question:
    left, right = (deal(rng, size, 2) for size in rng.choice([(4, 16), (16, 4), (5, 15), (15, 5)]))
    parent = [a + b for a, b in zip(left, right, strict=True)]
    after, terms = weighted_gini(left, right)
    gain = gini_of(parent) - after
    redraw_if(gain == 0 or gain.denominator > 400 or left[0] == left[1] or right[0] == right[1])
    return Question(
        _("A split sends the rows of a node to two children."),
        [{_("class"): "AB", _("left child"): left, _("right child"): right}],
        {_("The children's gini, weighted by size"): after, _("The gain of the split"): gain},
        [
            *map(
                gini_step, (_("Parent"), _("Left child"), _("Right child")), (parent, left, right)
            ),
            step(_("Weighted by size"), terms, after),
            step(_("Gain"), f"{show(gini_of(parent))} − {show(after)}", gain),
        ],
    )


@kind(lesson=2)
def best_cut(rng: Random) -> Question:
    x, y = rng.sample(range(2, 42, 2), 6), shuffled(rng, "AAABBB")
    values, labels = zip(*sorted(zip(x, y, strict=True)), strict=True)
    scores, lines = {}, [_("Sorted by x, the classes are {classes}.", classes=list(labels))]
    for i in range(1, 6):
        threshold = (values[i - 1] + values[i]) // 2
        sides = ([side.count(label) for label in "AB"] for side in (labels[:i], labels[i:]))
        scores[threshold], terms = weighted_gini(*sides)
        lines.append(step(f"x ≤ {threshold}", terms, scores[threshold]))
    best = only_best(scores)
    redraw_if(scores[best] == 0)
    return Question(
        _("Find the best cut on x. A threshold lies halfway between two neighbouring values."),
        [{"x": x, _("class"): y}],
        {_("The best threshold"): best, _("The children's gini, weighted by size"): scores[best]},
        lines,
    )


@kind(lesson=3)
def running_counts(rng: Random) -> Question:
    values, a, b = sorted(rng.sample(range(2, 40, 2), 5)), deal(rng, 18, 5), deal(rng, 14, 5)
    cut = (values[2] + values[3]) // 2
    left, right = [sum(a[:3]), sum(b[:3])], [sum(a[3:]), sum(b[3:])]
    return Question(
        _("The table counts the rows of each class at each value of x. Cut at x ≤ {t}.", t=cut),
        [{"x": values, _("class A"): a, _("class B"): b}],
        {
            _("The rows of A and of B on the left"): left,
            _("The rows of A and of B on the right"): right,
        },
        [
            step(_("Class A on the left"), added(a[:3]), left[0]),
            step(_("Class B on the left"), added(b[:3]), left[1]),
            step(_("Class A on the right"), f"18 − {left[0]}", right[0]),
            step(_("Class B on the right"), f"14 − {left[1]}", right[1]),
        ],
    )


@kind(lesson=4)
def index_after_two_splits(rng: Random) -> Question:
    a, b = rng.sample(range(1, 20), 8), rng.sample(range(1, 20), 8)
    first = sorted(a)[2] + Fraction(1, 2)
    left, right = ([row for row in range(8) if (a[row] > first) == side] for side in (False, True))
    second = sorted(b[row] for row in right)[1] + Fraction(1, 2)
    final = left + sorted(right, key=lambda row: b[row] > second)
    redraw_if(left + right in (final, list(range(8))))
    return Question(
        _(
            "The index starts as 0, 1, ..., 7. The root splits on a ≤ {a}. Then its right child "
            "splits on b ≤ {b}. Each split moves its left rows to the front of its slice, and "
            "keeps the order within each side.",
            a=first,
            b=second,
        ),
        [{_("row"): range(8), "a": a, "b": b}],
        {_("The index after one split"): left + right, _("The index after both splits"): final},
        [
            _("Rows {a} go left. The right child is the slice [3:8]: rows {b}.", a=left, b=right),
            _("Of those, rows {a} go left and rows {b} go right.", a=final[3:5], b=final[5:]),
        ],
    )


@kind(lesson=4)
def follow_the_table(rng: Random) -> Question:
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
        redraw_if(not low[feature] < threshold < high[feature])  # the tree knows this already
        goes_left = row[feature] <= threshold
        (high if goes_left else low)[feature] = threshold
        sign, child = ("≤", left) if goes_left else (">", right)
        test = f"{feature} = {row[feature]} {sign} {threshold}"
        lines.append(_("Node {n}: {test}, so go to node {to}.", n=path[-1], test=test, to=child))
        path.append(child)
    redraw_if(len(path) < 4 or features[2] == features[0])
    names = _("left child"), _("right child"), _("feature"), _("threshold")
    lines_of_table = {
        name: [splits[node][place] if node in splits else "" for node in range(9)]
        for place, name in enumerate(names)
    }
    prediction = ["" if node in splits else "AB"[node % 2] for node in range(9)]
    return Question(
        _(
            "Send a row with a = {a} and b = {b} down this tree. A row goes left if its value is "
            "at most the threshold.",
            **row,
        ),
        [{_("node"): range(9), **lines_of_table, _("prediction"): prediction}],
        {_("The nodes that it visits, in order"): path, _("Its prediction"): prediction[path[-1]]},
        lines,
    )


@kind(lesson=5)
def weakest_link(rng: Random) -> Question:
    leaves = rng.choices(range(6), k=4)
    one, two = (sum(pair) + rng.randrange(1, 10) for pair in (leaves[:2], leaves[2:]))
    wrong = [one + two + rng.randrange(1, 12), one, two, *leaves]
    below = {0: leaves, 1: leaves[:2], 2: leaves[2:]}
    alphas = {n: Fraction(wrong[n] - sum(ends), 100 * (len(ends) - 1)) for n, ends in below.items()}
    weakest = only_best(alphas)
    redraw_if(100 % alphas[0].denominator or wrong[0] >= 50)
    lines = [
        step(_("Node {n}", n=n), f"({wrong[n]} − {sum(b)}) / 100 / ({len(b)} − 1)", alphas[n])
        for n, b in below.items()
    ]
    task = _("The α at which the branch below each of nodes 0, 1 and 2 breaks even")
    return Question(
        _(
            "A tree was grown on 100 rows. Node 0 has the children 1 and 2, node 1 has the leaves "
            "3 and 4, and node 2 has the leaves 5 and 6. The cost of a tree is the share of all "
            "rows that it gets wrong, plus α for each leaf."
        ),
        [{_("node"): range(7), _("rows wrong as a leaf"): wrong}],
        {task: [*alphas.values()], _("The node that is the weakest link"): weakest},
        [*lines, _("The weakest link has the lowest α.")],
    )


@kind(lesson=5)
def cross_validation(rng: Random) -> Question:
    folds = {depth: rng.choices(range(1, 9), k=5) for depth in (2, 4, 8)}
    errors = {depth: Fraction(sum(wrong), 100) for depth, wrong in folds.items()}
    best = only_best(errors)
    return Question(
        _(
            "Cross-validation has five folds of 20 rows. The table gives the held-out rows that a "
            "tree of each depth got wrong."
        ),
        [{_("fold"): range(1, 6), **{_("depth {d}", d=d): wrong for d, wrong in folds.items()}}],
        {
            _("The depth with the lowest cross-validated error"): best,
            _("That error, as a share of the rows"): errors[best],
        },
        [step(_("Depth {d}", d=d), f"({added(folds[d])}) / 100", errors[d]) for d in folds],
    )


@kind(lesson=6)
def out_of_bag_vote(rng: Random) -> Question:
    samples = [sorted(rng.choices(range(5), k=5)) for tree in range(7)]
    row, votes = rng.randrange(5), shuffled(rng, "AAABBB" + rng.choice("AB"))
    trees = [tree for tree, sample in enumerate(samples, 1) if row not in sample]
    cast = [votes[tree - 1] for tree in trees]
    redraw_if(len(trees) != 3 or len(set(cast)) == 1)
    winner = max("AB", key=cast.count)
    listed = [" ".join(map(str, sample)) for sample in samples]
    return Question(
        _(
            "Seven trees were grown on bootstrap samples of rows 0 to 4. Find the out-of-bag "
            "prediction for row {row}.",
            row=row,
        ),
        [{_("tree"): range(1, 8), _("sample"): listed, _("vote on row {row}", row=row): votes}],
        {_("The trees that may vote, in order"): trees, _("The out-of-bag prediction"): winner},
        [_("Only trees {trees} did not see the row. They vote {votes}.", trees=trees, votes=cast)],
    )


@kind(lesson=6)
def three_voters(rng: Random) -> Question:
    chances = tenths(rng.sample(range(4, 10), 3))
    ways = [[1 - p if i == wrong else p for i, p in enumerate(chances)] for wrong in (-1, 0, 1, 2)]
    products = [Fraction(prod(way)) for way in ways]
    names = [_("All three are right"), *(_("Only tree {n} is wrong", n=n) for n in (1, 2, 3))]
    lines = map(step, names, (" × ".join(map(show, way)) for way in ways), products)
    return Question(
        _("Three trees vote between two classes. Their mistakes are independent."),
        [{_("tree"): range(1, 4), _("chance of being right"): chances}],
        {
            _("The chance that all three are right"): products[0],
            _("The chance that the majority is right"): sum(products),
        },
        [*lines, step(_("The majority is right"), added(products), sum(products))],
    )


@kind(lesson=7)
def features_drawn(rng: Random) -> Question:
    k, strong = rng.randrange(7, 26), rng.randrange(2, 6)
    weak = k - strong
    none = Fraction(weak * (weak - 1), k * (k - 1))
    return Question(
        _("At each node, a random forest draws two different features at random."),
        [{_("features in all"): [k], _("strong features"): [strong]}],
        {
            _("The chance that one given feature is drawn at a node"): Fraction(2, k),
            _("The chance that no strong feature is drawn at a node"): none,
        },
        [
            _("Two of the {k} are drawn, so each has the chance 2/{k}.", k=k),
            step(_("Both draws must be weak"), f"{weak}/{k} × {weak - 1}/{k - 1}", none),
        ],
    )


@kind(lesson=8)
def paired_comparison(rng: Random) -> Question:
    forest = rng.sample(range(20, 45), 4)
    differences = rng.choices(range(-3, 10), k=4)
    centre = mean(differences)
    total = sum((d - centre) ** 2 for d in differences)
    sd = isqrt(int(total / 3))
    redraw_if(centre.denominator > 1 or sd == 0 or 3 * sd**2 != total)
    bagging = [a + d for a, d in zip(forest, differences, strict=True)]
    return Question(
        _(
            "Two models were tested on the same rows, for each of four seeds. The table gives the "
            "rows that each got wrong. Take each difference as bagging minus forest. For the "
            "standard deviation, divide by n − 1."
        ),
        [{_("seed"): range(4), _("bagging"): bagging, _("forest"): forest}],
        {_("The mean difference"): centre, _("The standard error of that mean"): Fraction(sd, 2)},
        [
            step(_("The mean difference"), f"({added(differences)}) / 4", centre),
            step(_("Variance"), f"({squares(d - centre for d in differences)}) / 3", sd**2),
            step(_("Standard error"), f"√{sd**2} / √4", Fraction(sd, 2)),
        ],
    )
